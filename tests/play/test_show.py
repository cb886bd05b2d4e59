"""What makes the host good company: brevity, pauses, remarks, recaps and choices."""

import re

import pytest

from benchmarks.host_words import words_a_turn
from host.cues import Cue
from host.games.pass_out.pieces import Roll
from host.items import Topic
from host.session.script import wording
from tests.play.test_pass_out import SLIP, TWISTER, drinks, past_start, table
from tests.support.table import Playing, built_in

QUIET = {"table": {"commentary": False}}
COUNTRIES = ["France", "Peru", "Chad", "Spain", "Kenya", "Japan", "Chile", "Italy", "Egypt", "India", "Cuba", "Mali"]


def call(game, right=True):
    card = game.state.cards[0]
    return game.say(f"{card.name}, {'in' if card.is_in == right else 'out'}")


def a_round(game, right):
    """`right` is told whose call it is."""
    return " ".join(call(game, right(game["turn"])) for _ in range(12))


def a_turn(game, points):
    game.table.evening.stage.dealer.put_on_top("challenge", "countries")
    game.say("skip", "go", *COUNTRIES[:points])
    return game.wait(31)


def rolls(game):
    return [past.move for past in game.table.evening.match.history.head.backwards() if isinstance(past.move, Roll)]


def test_pass_out_takes_few_words_a_turn():
    assert words_a_turn(games=4) < 16


def test_a_twister_is_read_again_only_on_request_or_after_a_restart():
    game = past_start(table())
    assert TWISTER in game.reply
    assert TWISTER not in game.say(SLIP)
    assert game.say("repeat") == TWISTER
    assert TWISTER in Playing(resume=True).reply


def test_lighting_up_is_explained_once():
    game = table()
    first, second = game.say("I rolled eight"), game.say("I rolled eight")
    assert "light up your phone" in first and "seven sips" in first
    assert "Light-Up" in second and "phone" not in second


@pytest.mark.parametrize(
    ("minutes", "length"), [(1, "1 minute "), (1.5, "1 minute and 30 seconds"), (20, "20 minutes")]
)
def test_a_timed_game_says_its_length_properly(minutes, length):
    assert length in table(pass_out={"minutes": minutes}).reply


@pytest.mark.parametrize("seed", range(3))
def test_roll_for_us_stops_just_where_someone_has_something_to_do(seed):
    game, several = Playing("pass-out", "Ann,Ben,Cy,Di", seed=seed, pass_out={"elephants_to_win": 3}), 0
    game.say("roll for us")
    while not game["winners"]:
        before, count = game.state, len(rolls(game))
        if game["twister"] or game["phase"] == "bar":
            game.wait(10)
            assert game.state == before
            game.say(game["twister"] or "roll")
            continue
        game.wait(1)
        assert game.state == before
        reply = game.wait(3)
        on_the_way = [past.state for past in game.table.evening.match.history.head.backwards()]
        on_the_way = [state for state in on_the_way if before.rolls < state.rolls < game.state.rolls]
        assert all(drinks(state) == drinks(before) and not state.twister for state in on_the_way)
        sipped = drinks(game.state) != drinks(before)
        assert sipped or game["phase"] != "roll" or "Light-Up" in reply or "card" in reply
        assert len(re.findall(r"(Ann|Ben|Cy|Di) rolls ", reply)) == len(rolls(game)) - count > 0
        several += len(rolls(game)) - count > 1
    assert several


@pytest.mark.parametrize("stop", ["we'll roll", "I rolled four", "undo", "pause"])
def test_the_table_can_take_the_dice_back(stop):
    game = table()
    game.say("roll for us")
    game.say("roll", stop) if stop == "undo" else game.say(stop)
    count = len(rolls(game))
    game.wait(20)
    assert len(rolls(game)) == count


def test_rolling_for_the_table_outlasts_a_restart():
    table().say("roll for us")
    game = Playing(resume=True)
    count = len(rolls(game))
    game.wait(4)
    assert len(rolls(game)) > count


def test_cards_are_read_in_groups_with_pauses_and_so_repeated():
    game = Playing("in-or-out", "Ann,Ben", start_with="mammals")
    for _ in range(2):
        groups = [[card for card in game["cards"] if card in line] for line in game.lines]
        assert [group for group in groups if group] == [game["cards"][at : at + 3] for at in (0, 3, 6, 9)]
        assert game.cues.count(Cue.BEAT) == 4
        game.lines.clear()
        game.say("repeat")


def test_a_beat_comes_before_a_close_verdict_and_no_other():
    game = Playing("in-or-out", "Ann,Ben")
    for _ in range(11):
        call(game)
        assert Cue.BEAT not in game.cues[:1]
    call(game)
    assert game.cues[:3] == [Cue.BEAT, Cue.BEAT, Cue.CORRECT]
    a_round(game, lambda name: name == "Ann")
    assert game.cues[0] is Cue.NOT_ACCEPTED


def test_a_streak_is_noticed_only_in_the_first_to_reach_it():
    game = Playing("in-or-out", "Ann,Ben")
    said = a_round(game, lambda name: True)
    assert len(re.findall(r"5 in a row", said)) == 1 and "all twelve right" in said


def test_a_perfect_round_and_a_comeback_are_noticed_and_the_recap_is_true():
    game = Playing("in-or-out", "Ann,Ben")
    assert "A perfect round for Ann" in a_round(game, lambda name: name == "Ann")
    a_round(game, lambda name: name == "Ann")
    assert "caught up" not in a_round(game, lambda name: name == "Ben")
    assert "Ben has caught up from 2 gold behind" in a_round(game, lambda name: name == "Ben")
    ending = a_round(game, lambda name: name == "Ben")
    assert game.scene["recap"] == ["Ben got 18 right in a row.", "Ann had a perfect round."]
    assert " ".join(game.scene["recap"]) in ending
    game.say("undo")
    assert game.scene["recap"] == []


@pytest.mark.parametrize("name", ["in-or-out", "spit-it-out", "pass-out", "scores"])
@pytest.mark.parametrize("count", [4, 9])
def test_a_recap_is_short_and_names_everyone(name, count):
    people = ["Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy"][:count]
    short = {"in_or_out": {"gold_to_win": 1}, "spit_it_out": {"laps": 1}, "pass_out": {"elephants_to_win": 2}}
    game = Playing(name, ",".join(people), **short)
    while not game["winners"]:
        if name == "in-or-out":
            call(game, game["turn"] == "Ann")
        elif name == "spit-it-out":
            a_turn(game, 12)
        else:
            game.say(*(["Ann 5", "game over"] if name == "scores" else [game["twister"] or "roll"]))
    recap = game.scene["recap"]
    assert len(recap) <= 5 and game["winners"][0] in recap[0]
    assert sorted(re.findall("|".join(people), " ".join(recap))) == people


def test_the_evening_ends_with_its_honours():
    game = Playing("in-or-out", "Ann,Ben", in_or_out={"gold_to_win": 1})
    for winner in ("Ann", "Ben", "Ann"):
        a_round(game, lambda name, winner=winner: name == winner)
        game.say("rematch")
    assert "Tonight's honours go to Ann, with 2 wins. At In or Out, " in game.say("quit", "yes")


def test_a_setting_turns_the_commentary_off():
    game = Playing("in-or-out", "Ann,Ben", in_or_out={"gold_to_win": 1}, **QUIET)
    said = a_round(game, lambda name: name == "Ann") + game.say("quit", "yes")
    assert not re.search("in a row|perfect|honours|missed", said)


def finish_a_game(winner, players="Ann,Ben,Cy,Di", **settings):
    game = Playing("in-or-out", players, in_or_out={"gold_to_win": 1}, **settings)
    game.reply = a_round(game, lambda name: name == winner)
    return game


@pytest.mark.parametrize(
    ("answers", "people"),
    [
        (["yes"], "Ann Ben Cy Di"),
        (["same as last time"], "Ann Ben Cy Di"),
        (["no", "Eve and Flo", "yes", "no"], "Eve Flo"),
        (["Eve and Flo", "yes", "no"], "Eve Flo"),
        (["Ann and Eve", "yes", "no"], "Ann Eve"),
        (["yes, and Eve", "yes", "no"], "Ann Ben Cy Di Eve"),
        (["Ben is not playing", "yes", "no"], "Ann Cy Di"),
    ],
)
def test_regulars_are_offered_and_not_made_to_hear_of_the_rules(answers, people):
    finish_a_game("Cy")
    game = Playing()
    assert game.say("In or Out") == "Same four as last time: Ann, Ben, Cy and Di?"
    reply = game.say(*answers)
    assert (game["phase"], " ".join(game["scores"])) == ("calling", people)
    assert ("Cy won this last time" in reply) == (people == "Ann Ben Cy Di")


def test_wins_are_counted_head_to_head_between_evenings_and_an_undone_win_is_not():
    assert "Head to head" not in finish_a_game("Cy").reply
    finish_a_game("Ben").say("undo")
    finish_a_game("Ann")
    game = finish_a_game("Ann", "Cy,Ann")
    assert "Head to head, that's 2 wins for Ann, and 1 for Cy." in game.reply
    assert "Ann 2, Cy 1" in game.say("what are the records")


def test_the_tables_best_turn_is_remembered_and_follows_corrections():
    def start():
        return Playing("spit-it-out", teams="Ann,Ben/Cy,Di")

    assert "best turn" not in a_turn(start(), 5)
    game = start()
    assert "best turn" not in a_turn(game, 5)
    assert "best turn" in a_turn(game, 7)
    game.say("strike France")
    assert (
        start().say("what's the record")
        == "The best turn at Spit It Out is 6, by " + " and ".join(game.state.sides[1]) + "."
    )


def test_forget_us_clears_the_regulars_and_nothing_else(home):
    finish_a_game("Cy").say("forget us")
    assert "Cy" not in (home / "memory.json").read_text()
    game = Playing()
    assert game.say("In or Out").startswith("Who's playing?")
    assert game.table.evening.stage.memory.played("category")


@pytest.mark.parametrize("topic", Topic.__args__)
def test_a_topic_can_be_asked_for(topic):
    game = Playing("in-or-out", "Ann,Ben")
    game.say(f"something about {wording(f'table.topic-{topic}')}")
    assert topic in built_in().categories[game["category"]].topics


def test_a_topic_is_for_one_deal_and_waits_for_the_round_to_end_even_over_a_restart():
    game = Playing("in-or-out", "Ann,Ben", start_with="mammals")
    call(game)
    game.say("a film one")
    game = Playing(resume=True)
    assert game["category"] == "mammals"
    for _ in range(11):
        call(game)
    dealt = [game["category"], *(game.say("skip") and game["category"] for _ in range(3))]
    films = ["film" in built_in().categories[one].topics for one in dealt]
    assert films[0] and not all(films)


def test_a_topic_picks_a_challenge_too():
    game = Playing("spit-it-out", "Ann,Ben,Cy,Di")
    game.say("can we have a music one")
    assert "music" in built_in().challenges[game["challenge"]].topics


@pytest.mark.parametrize(
    ("answer", "place"), [("the second one", 1), ("number three", 2), ("{0}", 0), ("ooh, {2} please", 2)]
)
@pytest.mark.parametrize("seed", range(3))
def test_one_of_three_offered_categories_can_be_chosen(answer, place, seed):
    game = Playing("in-or-out", "Ann,Ben", seed=seed)
    asked = game.say("give us a choice")
    titles = game["expects"][:3]
    assert len(set(titles)) == 3 and all(title in asked for title in titles)
    game.say(answer.format(*titles))
    assert game.scene["heading"] == titles[place]


def test_talk_against_an_offered_category_chooses_nothing():
    game = Playing("in-or-out", "Ann,Ben")
    game.say("give us a choice")
    dealt = game["category"]
    game.say(f"not {game['expects'][0]}")
    assert game["category"] == dealt


@pytest.mark.parametrize(
    ("name", "title", "rule", "short", "long"),
    [
        ("in-or-out", "In or Out", "gold_to_win", 2, 5),
        ("spit-it-out", "Spit It Out", "laps", 4, 10),
        ("pass-out", "Pass-Out", "elephants_to_win", 5, 15),
    ],
)
def test_a_game_can_be_short_or_long(name, title, rule, short, long):
    game = Playing(players="Ann,Ben,Cy,Di")
    game.say(f"let's play a long game of {title}", "no")
    assert getattr(game.state.rules, rule) == long
    game.say("make it a short game")
    assert getattr(game.state.rules, rule) == short


def test_shortening_a_game_never_ends_it():
    game = Playing("in-or-out", "Ann,Ben", in_or_out={"gold_to_win": 5})
    for _ in range(2):
        a_round(game, lambda name: name == "Ann")
    assert "First to 3 gold" in game.say("a short game")


def test_a_scored_games_comeback_goes_by_whole_rounds():
    game = Playing("scores", "Ann,Ben")
    game.say("Ann 40", "Ben 10", "Ann 50", "Ben 95", "game over")
    assert game.scene["recap"] == ["Ben came back from 30 points behind.", "Ann had a best score of 50."]
