"""The rules of "Corrections, in every game", one by one."""

import json

import pytest

from tests.play.test_in_or_out import PACK
from tests.support import packs
from tests.support.table import Playing

ANIMALS = packs.challenge(answers=["cat", "dog", "cow", "pig", "hen", "fox", "owl", "bat"])
SIX = "Ann,Ben,Cy,Di,Ed,Flo"


def lessons(home):
    return [lesson["name"] for lesson in json.loads((home / "memory.json").read_text())["lessons"]]


def a_turn(*words):
    game = Playing("spit-it-out", teams="Ann,Ben/Cy,Di", pack=ANIMALS, spit_it_out={"own_board": True})
    game.say("go", *words)
    game.wait(31)
    return game


def scored(game):
    return [word["word"] for word in game.scene["last_turn"]["words"] if word["verdict"] == "correct"]


def at_a_twister():
    game = Playing("pass-out", "Ann,Ben,Cy")
    while game["phase"] != "twister":
        game.say("roll")
    return game


def test_rule_1_the_rest_of_a_breath_stands():
    game = Playing("scores", "Ann,Ben,Cy,Di")
    game.say("Ann 12, Ben 7, Cy minus 5, Di 20", "Eve is joining", "no, Ben 9")
    assert game["scores"] == {"Ann": 12, "Ben": 9, "Cy": -5, "Di": 20, "Eve": 0}


def test_rule_1_a_struck_word_and_a_total_outlast_a_protest():
    game = a_turn("cat", "dog", "cow", "pig", "hen")
    game.say("strike cat", "protest", "upheld")
    assert (scored(game), game["scores"]["Ann"]) == (["dog", "cow", "pig"], 3)
    game.say("the word stands")
    assert (scored(game), game["scores"]["Ann"]) == (["dog", "cow", "pig", "hen"], 4)
    game.say("make it ten", "protest", "play on")
    assert (scored(game), game["scores"]["Ann"]) == (["dog", "cow", "pig", "hen"], 10)


def test_rule_1_a_struck_word_outlasts_an_overruled_repeat():
    game = a_turn("cat", "dog", "cow", "dog")
    game.say("strike cat", "that wasn't a repeat", "go", "pig")
    game.wait(31)
    assert scored(game) == ["dog", "cow", "pig"]


def test_rule_1_what_the_next_team_has_settled_outlasts_a_late_protest():
    game = a_turn("cat", "dog")
    game.say("Di starts", "protest", "upheld")
    assert game["turn"] == "Di"


def test_rule_1_a_team_still_goes_again_after_a_word_is_struck():
    game = a_turn("cat", "dog")
    game.say("go again", "strike cat")
    assert (game["team"], game["scores"]["Ann"]) == ("Ann", 1)


def test_rule_1_a_fine_outlasts_an_overruled_twister():
    game = at_a_twister()
    reader, sips = game["turn"], game["drinks"]
    other = next(name for name in sips if name != reader and not game.state.markers[game.state.side_of(name)].held)
    game.say(game["twister"], f"{other} lit up", "that was a slip")
    assert (game["drinks"][other], game["turn"]) == (sips[other] + 7, reader)


def test_rule_1_later_calls_stay_with_those_who_made_them():
    game = Playing("in-or-out", "Ann,Ben,Cy", pack=PACK)
    game.say("Mars in", "Pluto in", "Venus in", "I said Mars out")
    assert (game["chips"], game["turn"]) == ({"Ann": -1, "Ben": -1, "Cy": 1}, "Ann")


def test_rule_2_a_word_that_is_accepted_and_then_struck_is_unlearned(home):
    game = a_turn("cat", "quokka")
    game.say("yes")
    assert lessons(home) == ["quokka"]
    game.say("strike quokka")
    assert lessons(home) == []
    game.say("undo")
    assert lessons(home) == ["quokka"]


@pytest.mark.parametrize("lines", [["undo"], ["the card is wrong", "yes"], ["you misheard"]])
def test_rule_2_an_overruled_card_is_unlearned_even_after_a_restart(home, lines):
    Playing("in-or-out", "Ann,Ben", pack=PACK).say("Pluto in", "the card is wrong", "yes")
    assert lessons(home) == ["Pluto"]
    Playing(resume=True).say(*lines)
    assert lessons(home) == []


@pytest.mark.parametrize("asking", [["the card is wrong"], ["that's wrong"], ["I said Venus in"], ["another game"]])
def test_rule_3_a_late_okay_answers_nothing(asking):
    game = Playing("in-or-out", "Ann,Ben", pack=PACK)
    game.say("Pluto in", *asking)
    state = game.state
    assert game.scene["question"]
    game.wait(900)
    assert not game.say("okay")
    assert game.state is state


def test_rule_4_the_dice_to_come_are_the_same():
    game = Playing("pass-out", "Ann,Ben")
    game.say("roll", "roll")
    positions = game["positions"]
    game.say("undo", "undo")
    later = Playing(resume=True, seed=2)
    later.say("roll", "roll")
    assert later["positions"] == positions


def test_rule_4_a_timer_comes_back_paused():
    game = Playing("scores", "Ann")
    game.say("set a timer for two minutes")
    game.wait(30)
    game.say("host, quit", "yes")
    later = Playing(resume=True)
    assert "paused, with 1 minute and 30 seconds left" in later.reply
    assert not later.wait(500)
    later.say("resume")
    assert not later.wait(89)
    assert "Time's up" in later.wait(1)


def tick_for(game, seconds):
    for _ in range(seconds * 10):
        game.tick(game.table.now + 0.1, game.table.now)


def test_rule_4_a_kill_gives_a_timed_turn_no_time_back():
    game = Playing("spit-it-out", teams="Ann/Ben", pack=ANIMALS)
    game.say("go", "cat")
    tick_for(game, 20)
    later = Playing(resume=True)
    assert (later["phase"], later["count"]) == ("stopped", 1)
    assert 10 <= later["seconds_left"] <= 11.2


def test_rule_4_a_kill_gives_a_timed_game_no_time_back():
    game = Playing("pass-out", "Ann,Ben", pass_out={"minutes": 0.5})
    game.say("roll")
    tick_for(game, 20)
    later = Playing(resume=True)
    assert not later.wait(9.5)
    assert "Time's up" in later.wait(2)


def test_rule_4_an_open_question_is_asked_again():
    Playing("in-or-out", "Ann,Ben", pack=PACK).say("Pluto in", "that's wrong", "the card is wrong")
    later = Playing(resume=True)
    assert later.reply.endswith("Shall I count Pluto as in, from now on?")
    later.say("yes")
    assert later["chips"]["Ann"] == 1


def test_rule_4_a_finished_game_can_be_asked_about_shown_and_played_again():
    Playing("scores", "Ann,Ben").say("lowest wins", "Ann 5, Ben 9", "game over")
    later = Playing()
    assert later.say("who has won tonight") == (
        "Ann won Scorekeeping. At the end of Scorekeeping: Ann has 5 points. Ben has 9."
    )
    assert "Ben has 9" in later.say("what's the score")
    later.say("go back to the last game")
    assert (later["phase"], later["winners"], later["scores"]) == ("over", ["Ann"], {"Ann": 5, "Ben": 9})
    again = Playing()
    again.say("rematch")
    assert (again["scores"], again.scene["lowest_wins"]) == ({"Ann": 0, "Ben": 0}, True)


def test_rule_4_another_days_games_are_not_tonights(home):
    Playing("scores", "Ann,Ben").say("Ann 5", "game over")
    (path,) = (home / "saves").iterdir()
    records = [json.loads(line) for line in path.read_text().splitlines()]
    path.write_text("".join(json.dumps(record | {"at": record["at"] - 86_400}) + "\n" for record in records))
    assert "Nobody" in Playing().say("who has won tonight")


@pytest.mark.parametrize(
    ("name", "agreed"),
    [
        ("scores", ["lowest wins", "first to 100"]),
        ("in-or-out", ["a long game"]),
        ("spit-it-out", ["seven laps", "we have our own cards"]),
        ("pass-out", ["first to three"]),
    ],
)
def test_rule_5_a_rematch_keeps_the_rules_and_the_sides(name, agreed):
    game = Playing(name, SIX)
    as_set = game.state.rules
    game.say(*agreed, "change Cy to Sid", "Ben is leaving")
    before = game.state
    game.say("host, rematch", "yes")
    assert game.state.rules == before.rules != as_set
    assert game.state.sides == tuple(filter(None, before.sides))


def test_rule_5_seating_and_teams_outlast_other_games_and_a_restart():
    game = Playing("spit-it-out", SIX, teams="Ann,Cy,Ed/Ben,Di,Flo")
    game.say("let's play Pass-Out", "change Cy to Sid")
    assert game.state.sides == (("Ann", "Ed"), ("Ben", "Flo"), ("Sid",), ("Di",))
    game = Playing(resume=True)
    game.say("let's play In or Out", "yes")
    assert list(game["scores"]) == ["Ann", "Ben", "Sid", "Di", "Ed", "Flo"]
    game.say("let's play Spit It Out")
    assert game.state.sides == (("Ann", "Sid", "Ed"), ("Ben", "Di", "Flo"))


def test_a_fifth_player_is_a_partner_before_the_first_roll():
    game = Playing("pass-out", "Ann,Ben,Cy,Di")
    assert "Eve joins Ann" in game.say("Eve is joining")
    assert "first roll" in game.say("roll", "Flo is joining")


@pytest.mark.parametrize("line", ["another game", "let's play In or Out"])
def test_leaving_a_game_under_way_is_confirmed_once(line):
    game = Playing("pass-out", "Ann,Ben")
    assert game.say("roll") and "Leave this game?" in game.say(line)
    game.say("no")
    assert game["game"] == "pass-out"
    game.say(line, "yes")
    assert game["game"] != "pass-out"
