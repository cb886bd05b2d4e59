"""Spit It Out, rule by rule, as numbered in docs/spit-it-out.md."""

from dataclasses import replace

import pytest

from benchmarks.boards import spit_it_out_minutes
from host.cues import Cue
from host.errors import UserError
from host.games.spit_it_out import rules, timed_turn
from host.games.spit_it_out.board import spit_it_out_board
from host.games.spit_it_out.rules import Advance, Board, Face
from host.items import Challenge
from host.judging.heard import Kind, Word
from tests.support.table import Playing, built_in

PACK = """
[[challenge]]
id = "countries"
kind = "list"
prompt = "Name countries"
answers = [
    "France", "Spain", "Peru", "Chad", "Niger", "Nigeria", "New Zealand", "Italy", "Chile",
    { name = "United States", also = ["USA", "America"] },
]
"""
TEAMS = "Ann,Ben,Cy/Di,Ed"


def countries(**settings):
    return Playing("spit-it-out", teams=TEAMS, pack=PACK, spit_it_out=settings)


def running(*words, **settings):
    game = countries(**settings)
    game.say("go", *words)
    return game


def challenge(name, *words):
    game = Playing("spit-it-out", teams=TEAMS, start_with=name)
    game.say("go", *words)
    return game


def hear_word(game, name, start, end, kind=Kind.ANSWER, sure=True):
    word = Word(start, end, name.lower(), kind, None if kind is Kind.OTHER else name, sure)
    return game.hear(name, start=start, end=end, words=(word,))


def on_track(track, *turns, laps=4):
    """Each turn is its points, and the spinner's face."""
    board = Board(tuple(space.strip(".") for space in track), ())
    state = rules.start(
        rules.Setup((("Ann", "Ben"), ("Cy", "Di")), timed_turn.Rules(laps, 30, True, False, False, False), board)
    )
    for points, spin in turns:
        deal = rules.Deal(Challenge(id="any", kind="actions", prompt="Clap"))
        for move in (deal, timed_turn.Clock(30), timed_turn.TimeUp(), timed_turn.Review(total=points), Advance(spin)):
            state, _ = rules.step(state, move)
    return state


TWO = Face(2)


def test_rule_1_teams_and_who_starts():
    with pytest.raises(UserError, match="at least two"):
        Playing("spit-it-out", teams="Ann,Ben")
    assert Playing("spit-it-out", "Ann,Ben,Cy,Di,Ed").scene["sides"] == {
        "Ann": ["Ann", "Ben", "Cy"],
        "Di": ["Di", "Ed"],
    }
    game = countries()
    assert (game["team"], game["turn"]) == ("Ann", "Ann")
    game.say("Ed starts")
    assert (game["team"], game["turn"]) == ("Di", "Ed")


def test_fewer_than_four_people_are_offered_teams_of_one():
    game = Playing("spit-it-out", "Ann,Ben,Cy")
    assert "teams of one" in game.reply
    game.say("yes")
    assert list(game["scores"]) == ["Ann", "Ben", "Cy"]


@pytest.mark.parametrize(("said", "laps"), [("score", 4), ("seven laps", 7), ("the full game", 10), ("one lap", 1)])
def test_rule_2_the_table_agrees_the_laps(said, laps):
    game = countries()
    game.say(said)
    assert game.state.rules.laps == laps


def test_rule_3_the_challenge_is_read_again_on_request_and_the_timer_starts_on_go():
    game = countries()
    assert "Name countries" in game.reply
    assert "Name countries" in game.say("repeat")
    game.say("France")
    game.wait(40)
    assert (game["running"], game["count"], game["seconds_left"]) == (False, 0, 30)
    assert not game.say("go")
    game.wait(12)
    assert (game["running"], game["seconds_left"]) == (True, 18)


def test_rule_4_speaking_and_starting_both_pass_to_the_right():
    game = running("France", "Spain", "Peru")
    assert [state["turn"] for state in game.states[1:]] == ["Ann", "Cy", "Ben", "Ann"]
    game.say("Chad")
    game.wait(30)
    game.say("go")
    game.wait(30)
    assert (game["team"], game["turn"]) == ("Ann", "Cy")


def test_rule_5_a_word_is_in_time_by_the_audio_clock_with_a_quarter_second_of_grace():
    game = running()
    assert not game.tick(now=32, settled=29)
    assert game.cues == [Cue.TIME_UP]
    hear_word(game, "France", 29.0, 29.6)
    hear_word(game, "Spain", 29.7, 30.2)
    hear_word(game, "Peru", 30.0, 30.4)
    assert game["count"] == 2
    game.tick(now=32.1, settled=31)
    assert game["positions"]["Ann"] == 2


def test_rule_6_every_correct_part_scores_and_each_pass_needs_new_words():
    game = challenge("country-city", "France", "Madrid", "Paris", "Spain", "Madrid", "Italy")
    assert game["count"] == 5
    assert "France" in game.say("Rome", "France")
    assert not game["running"]


def test_rule_7_free_openings_actions_and_repeating():
    assert challenge("last-letter", "zebra", "apple", "egg")["count"] == 3
    memory = next(name for name, one in built_in().challenges.items() if one.kind == "memory")
    game = challenge(memory)
    first, second = ([entry.name for entry in game.state.challenge.answers] or ["hat", "sock"])[:2]
    game.say(first, f"{first}, {second}")
    assert (game["count"], game["running"]) == (3, True)


def test_rules_8_and_10_a_repeat_ends_the_turn_and_the_points_stand():
    game = running("France", "Spain", "France", "Peru")
    assert (game["running"], game["team"], game["positions"]["Ann"]) == (False, "Di", 2)


def test_rule_9_after_a_wrong_word_the_same_player_tries_again():
    game = running("France", "Paris", "London", "Zealand")
    assert (game["running"], game["turn"], game["count"]) == (True, "Cy", 1)
    assert game.cues == [Cue.NOT_ACCEPTED]


def test_rule_11_a_protest_stops_the_timer_and_play_on_resumes_it():
    game = running("France")
    game.wait(10)
    for _ in range(2):
        assert "France" in game.say("protest")
        game.wait(60)
        assert (game["running"], game["seconds_left"]) == (False, 20)
        assert not game.say("play on")
        assert (game["running"], game["seconds_left"], game["count"]) == (True, 20, 1)


@pytest.mark.parametrize("ruling", ["upheld", "we can't agree"])
def test_rule_11_an_upheld_protest_ends_the_turn_without_the_word(ruling):
    game = running("France", "Spain", "protest", ruling)
    assert (game["team"], game["positions"]["Ann"]) == ("Di", 1)


def test_rule_11_a_setting_lets_the_list_break_a_deadlock():
    game = running("France", "protest", "we can't agree", "go", list_breaks_deadlock=True)
    assert (game["running"], game["count"]) == (True, 1)


@pytest.mark.parametrize(
    "said",
    [
        ["Spain", "Narnia", "protest", "upheld", "none"],
        ["Spain", "Spain", "protest", "upheld"],
        ["Spain", "protest", "the word stands", "upheld"],
        ["Spain", "protest", "upheld", "the word stands"],
    ],
)
def test_rule_12_a_word_is_safe_after_another_attempt_or_when_it_stands(said):
    game = running("France", *said)
    assert (game["team"], game["positions"]["Ann"]) == ("Di", 2)


def test_rule_12_a_protest_goes_by_when_it_began():
    game = running()
    game.tick(now=9, settled=5)
    words = (
        Word(5, 5.5, "france", Kind.ANSWER, "France"),
        Word(6, 6.5, "protest", Kind.COMMAND, "protest"),
        Word(6.6, 7, "spain", Kind.ANSWER, "Spain"),
    )
    assert "France" in game.hear("France protest Spain", start=5, end=7, words=words)
    assert (game["count"], game["seconds_left"]) == (1, 24)


def test_rule_12_the_last_word_can_be_protested_after_the_buzzer():
    game = running("France", "Spain")
    game.wait(30)
    assert "Spain" in game.say("protest")
    game.say("upheld")
    assert (game["team"], game["positions"]["Ann"]) == ("Di", 1)


@pytest.mark.parametrize(
    ("sign", "spin", "position"),
    [("+", TWO, 12), ("-", TWO, 8), ("+", Face(-8, True), 2), ("-", Face(8, True), 18), (".", TWO, 10)],
)
def test_rule_13_the_cone_moves_by_the_points_and_then_by_the_spinner(sign, spin, position):
    assert on_track("." * 10 + sign + "." * 10, (10, spin)).positions == (position, 0)


def test_rule_13_the_spinner_has_its_eights():
    assert {Face(8, True), Face(-8, True)} <= set(spit_it_out_board().spinner)


def test_rule_14_go_again_keeps_the_team_and_its_starter():
    state = on_track("..A.......", (2, TWO))
    assert (state.turn, state.speaker, state.challenge) == (0, "Ann", None)


def test_rule_15_one_bonus_a_turn_and_none_for_no_points():
    assert on_track("..+.A.....", (2, TWO)).turn == 1
    state = on_track("..A.+.....", (2, TWO), (2, TWO))
    assert (state.positions, state.turn) == ((4, 0), 1)
    assert on_track("..+.+.....", (2, TWO), (0, TWO), (0, TWO)).positions == (4, 0)


def test_rule_16_laps_count_at_once_and_are_neither_taken_back_nor_earned_twice():
    back = on_track(".-........", (11, Face(3)))
    assert (back.positions[0], back.laps[0]) == (8, 1)
    assert on_track(".-........", (11, Face(3)), (0, TWO), (4, TWO)).laps[0] == 1
    assert on_track(".-........", (1, Face(6))).positions[0] == 0
    assert on_track("..........", (10, TWO), laps=1).winners == (0,)
    assert on_track(".-........", (11, Face(6)), laps=1).winners == (0,)


def test_rule_17_a_repeat_under_another_name_is_called_and_can_be_overruled():
    game = running("America", "France")
    game.wait(10)
    assert "United States" in game.say("USA")
    assert game["team"] == "Di"
    game.say("that's wrong", "go")
    assert (game["team"], game["running"], game["seconds_left"], game["count"]) == ("Ann", True, 20, 2)


def test_rule_17_an_unsure_repeat_an_echo_and_talk_do_not_end_the_turn():
    game = running("France", "Spain", "Spain", "she already said France", "I think Peru is next to it")
    hear_word(game, "France", 1, 2, sure=False)
    assert (game["running"], game["count"]) == (True, 2)


def test_rule_17_a_setting_makes_a_repeat_only_buzz():
    game = running("France", "Spain", "France", repeat_ends_turn=False)
    assert (game["running"], game["count"], game.cues) == (True, 2, [Cue.REPEAT])


def test_rule_18_going_on_past_a_wrong_word_is_left_to_a_protest():
    game = challenge("count-in-sevens", "seven", "fifteen", "twenty-one")
    assert (game["running"], game["count"]) == (True, 2)
    game.say("protest", "upheld")
    assert game["positions"]["Ann"] == 1


def test_rule_19_a_running_timer_has_cues_and_no_talk():
    game = countries()
    cues = []
    for said in ("go", "France", "Narnia", "score", "help", "quit", "undo"):
        assert not game.say(said)
        cues += game.cues[:1] if said in ("go", "France", "Narnia") else []
    assert not game.wait(20)
    assert cues + game.cues == [Cue.START, Cue.CORRECT, Cue.NOT_ACCEPTED, Cue.TEN_SECONDS]
    assert game["running"]


@pytest.mark.parametrize(
    ("answer", "points"), [("all", 2), ("none", 0), ("just Kenya", 1), ("all but Kenya", 1), ("Kenya and Mali", 2)]
)
def test_rule_19_doubtful_words_are_offered_in_one_question(answer, points):
    game = running("Kenya", "Mali", "Kenya")
    assert "kenya and mali" in game.wait(30).lower()
    assert game["positions"]["Ann"] == 0
    game.say(answer)
    assert (game["team"], game["positions"]["Ann"]) == ("Di", points)


def test_rule_19_only_the_few_likeliest_are_offered():
    game = running("table", "chair", "lamp", "sofa", "Nigeriah")
    reply = game.wait(30)
    assert "Nigeria" in reply and "sofa" not in reply


def test_rule_19_accepted_words_last_between_evenings_until_forgotten():
    game = running("Kenya")
    game.wait(30)
    game.say("yes")
    later = running("Kenya")
    assert later["count"] == 1
    assert "kenya" in later.say("host, forget that").lower()
    assert running("Kenya")["count"] == 0


@pytest.mark.parametrize(("calls", "answer", "points"), [(["yes", "yes yes", "banana"], "yes", 3), ([], "eleven", 11)])
def test_rule_20_an_opponent_counts_actions(calls, answer, points):
    pack = '[[challenge]]\nid = "claps"\nkind = "actions"\nprompt = "Clap"'
    game = Playing("spit-it-out", teams=TEAMS, pack=pack, spit_it_out={"own_board": True})
    game.say("go", *calls)
    game.wait(30)
    game.say(answer)
    assert game["scores"]["Ann"] == points


def test_rule_21_a_short_game_takes_about_twenty_minutes():
    board = spit_it_out_board()
    assert 18 <= spit_it_out_minutes(board, games=60) <= 22
    assert spit_it_out_minutes(replace(board, spaces=board.spaces * 2), games=20) > 30


def test_run_on_speech_is_split_and_near_names_are_kept_apart():
    game = running("France um Spain New Zealand Peru", "Niger Nigeria haha")
    assert game["count"] == 6


def test_a_command_after_host_stops_the_clock_before_the_host_speaks():
    game = running("France")
    game.wait(5)
    assert "25 seconds" in game.say("host, what's the score?")
    game.wait(100)
    game.say("resume")
    assert (game["running"], game["seconds_left"]) == (True, 25)
    game.say("host pause", "Spain")
    assert (game["running"], game["count"], game["phase"]) == (False, 1, "paused")
    game.say("go", "host", "Spain", "pause")
    assert (game["running"], game["count"]) == (True, 2)
    game.say("host", "pause")
    assert not game["running"]


def test_a_resumed_turn_has_its_timer_paused():
    game = running("France")
    game.wait(12)
    game.table.leave()
    later = Playing(resume=True)
    assert (later["running"], later["seconds_left"], later["count"]) == (False, 18, 1)
    later.say(later["expects"][0], "Spain")
    assert later["count"] == 2


def test_an_open_challenge_is_read_back_so_that_the_table_can_strike_words():
    game = challenge(
        "things-that-are-red", "fire engine", "um", "I can't think of any", "tomato", "sky", "apples", "rose"
    )
    assert "fire engine, tomato, sky, apples and rose" in game.wait(30)
    game.say("strike sky")
    assert game["positions"]["Ann"] == 4


def test_the_last_turn_can_be_put_right_until_the_next_begins():
    game = running("France", "Spain", own_board=True)
    game.wait(30)
    assert "France and Spain" in game.say("that's wrong")
    game.say("strike Spain")
    assert game["scores"]["Ann"] == 1
    game.say("make it six")
    assert (game["scores"]["Ann"], game["team"]) == (6, "Di")


def test_the_table_s_own_cards_are_judged_by_a_list_if_there_is_one():
    game = Playing("spit-it-out", teams=TEAMS)
    game.say("we have our own cards")
    assert game["challenge"] is None
    assert "I'll check each one" in game.say("Name as many different countries as you can.")
    assert game["challenge"] == "countries"
    assert "can't check" in game.say("skip", "pass the crisps", "Name worlds that my aunt has visited")
    assert not game.say("lovely weather")
    assert "aunt" in game.scene["heading"]
    game.say("go", "Narnia", "Mordor", "Narnia")
    assert (game["running"], game["count"]) == (False, 2)


def test_with_the_table_s_own_board_the_host_only_keeps_totals():
    game = countries()
    game.say("we have our own board", "go", "France", "Spain", "Peru")
    assert "spin" not in game.wait(30)
    game.say("go again")
    assert (game["team"], game["scores"]) == ("Ann", {"Ann": 3, "Di": 0})
    game.say("game over")
    assert game["winners"] == ["Ann"]


def test_skipping_joining_and_leaving():
    game = Playing("spit-it-out", teams="Di,Ed/Ann,Ben,Cy", start_with="animals")
    game.say("skip")
    dealt = game["challenge"]
    game.say("go", "host, skip", "Flo is joining")
    assert "animals" != dealt == game["challenge"]
    assert (game.scene["sides"]["Di"], game.state.order) == (["Di", "Ed", "Flo"], ("Di", "Ed"))
    assert "saved" in game.say("Ann is leaving", "Ben is leaving", "Cy is leaving")
