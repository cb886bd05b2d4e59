"""Scorekeeping, rule by rule, as numbered in docs/scores.md."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.cues import Cue
from host.language.numbers import read_number, spell
from host.language.text import words_of
from tests.support.table import Playing

NAMES = "Ann,Ben,Cy,Di,Will,Mark,Max"
TALK = Path(__file__).with_name("table_talk.txt").read_text(encoding="utf-8").splitlines()


def keeping(players="Ann,Ben,Cy", **settings):
    return Playing("scores", players, scores=settings)


def test_rule_1_any_number_of_players_or_teams_who_may_join_or_leave():
    game = keeping("Ann")
    game.say("Ben is joining", "Ben gets two", "Ann is leaving")
    assert game["scores"] == {"Ben": 2}
    teams = Playing("scores", teams="Ann,Ben/Cy,Di")
    teams.say("five to Ben", "Cy's team gets three", "Ann and Ben get one")
    assert teams["scores"] == {"Ann": 6, "Cy": 3}


@pytest.mark.parametrize(
    ("said", "winners"),
    [
        (["first to fifty", "Ann 49"], []),
        (["first to fifty", "Ann 50, Ben 60"], ["Ben"]),
        (["lowest wins", "Ann 5, Ben 3, Cy 9", "game over"], ["Ben"]),
        (["lowest wins", "we're playing to a hundred", "Ann 5, Ben 103, Cy 9"], ["Ann"]),
        (["first to zero", "everyone starts on 501", "Ann loses one eighty"], []),
        (["first to zero", "everyone starts on 101", "Cy loses 101"], ["Cy"]),
    ],
)
def test_rule_1_highest_or_lowest_wins_with_or_without_a_target(said, winners):
    game = keeping()
    game.say(*said)
    assert game["winners"] == winners


@pytest.mark.parametrize(
    ("said", "changes"),
    [
        ("five points to Ann", {"Ann": 5}),
        ("Ben gets twenty-three", {"Ben": 23}),
        ("Cy loses two", {"Cy": -2}),
        ("minus ten for Di", {"Di": -10}),
        ("Ann twelve, Ben seven", {"Ann": 12, "Ben": 7}),
        ("everyone but Ben gets one", dict.fromkeys(["Ann", "Cy", "Di", "Will", "Mark", "Max"], 1)),
        ("set Ann to a hundred and five", {"Ann": 105}),
        ("Ann twenty, five for Ben", {"Ann": 20, "Ben": 5}),
        ("five to Ann ten to Ben and Cy loses 3", {"Ann": 5, "Ben": 10, "Cy": -3}),
        ("Ann and Ben get three each", {"Ann": 3, "Ben": 3}),
        ("two points each for Ann, Cy and Di", {"Ann": 2, "Cy": 2, "Di": 2}),
        ("Okay, give Ben a point, please.", {"Ben": 1}),
        ("take 4 points away from Cy", {"Cy": -4}),
        ("add 12,500 to Di", {"Di": 12500}),
        ("Di scored twenty-three thousand four hundred and six", {"Di": 23406}),
        ("Ann gets fifteen hundred", {"Ann": 1500}),
        ("Ann -7 Ben +2", {"Ann": -7, "Ben": 2}),
        ("Ben gets negative four", {"Ben": -4}),
        ("Ann gets a hundred and Ben five", {"Ann": 100, "Ben": 5}),
        ("Ann gets fifty, no, fifteen", {"Ann": 15}),
        ("Ann won ten points", {"Ann": 10}),
        ("Anne gets 3, Sigh gets 4, Dye 5", {"Ann": 3, "Cy": 4, "Di": 5}),
        ("5 points Ann", {"Ann": 5}),
        ("point to Ben", {"Ben": 1}),
        ("add a dozen to Ben's score", {"Ben": 12}),
        ("Ben takes four and Cy gets nothing", {"Ben": 4}),
        ("two points each", dict.fromkeys(NAMES.split(","), 2)),
        ("Will will get five", {"Will": 5}),
        ("mark five for Max", {"Max": 5}),
        ("Mark five, Max six", {"Mark": 5, "Max": 6}),
        ("Ann's score is 40", {"Ann": 40}),
        ("Ann 9 and everyone else 1", {"Ann": 9} | dict.fromkeys(["Ben", "Cy", "Di", "Will", "Mark", "Max"], 1)),
    ],
)
def test_rule_2_points_as_people_say_them(said, changes):
    game = keeping(NAMES)
    reply = game.say(said)
    assert {name: total for name, total in game["scores"].items() if total} == changes
    assert all(name in reply and str(abs(total)) in reply for name, total in changes.items())


def test_rule_2_a_bare_number_adds_and_the_new_total_is_said():
    game = keeping()
    game.say("Ann ten")
    assert "17" in game.say("Ann seven")


@pytest.mark.parametrize(
    ("said", "scores"),
    [
        (["Ann gets fifty", "no, fifteen"], [15, 0, 0]),
        (["Ann loses fifty", "sorry, I meant fifteen", "no, sixteen"], [-16, 0, 0]),
        (["Ann 1, Ben 2", "no, three"], [1, 3, 0]),
        (["five to Ann", "no, that was for Ben"], [0, 5, 0]),
        (["five to Ann", "no, fifteen", "undo"], [5, 0, 0]),
    ],
)
def test_a_correction_replaces_the_last_change(said, scores):
    game = keeping()
    game.say(*said)
    assert list(game["scores"].values()) == scores


def test_long_after_a_change_no_and_a_number_is_table_talk():
    game = keeping()
    game.say("Ann gets five")
    game.wait(120)
    assert not game.say("no, two")


def test_rule_3_questions_dice_and_a_timer():
    game = keeping()
    game.say("Ben 7, Ann 3")
    assert game.say("what's the score") == "Ben has 7 points. Ann has 3. Cy has 0."
    assert game.say("who's winning") == "Ben leads on 7, by 4 points."
    assert game.say("how long is left") == "There's no timer running."
    assert game.say("how many does Ben have") == "Ben has 7 points."
    assert {int(game.say("roll a die").strip("It's .")) for _ in range(60)} == {1, 2, 3, 4, 5, 6}
    assert "making" in game.say("roll two dice")
    game.say("set a timer for a minute and thirty seconds")
    assert not game.wait(89)
    assert (game.wait(1), game.cues) == ("Time's up!", [Cue.TIME_UP])


def test_rule_4_talk_that_holds_names_and_numbers_changes_nothing_and_gets_no_reply():
    assert sum(any(name in line for name in NAMES.split(",")) for line in TALK) >= 100
    game = keeping(NAMES)
    assert [line for line in TALK if game.say(line)] == []
    assert game.states[-1] == game.states[0]


def test_rule_4_thirteen_or_thirty_is_asked():
    game = keeping()
    assert game.hear("Ann gets 13", sure=False, rivals=("Ann gets 30",)) == "For Ann: 13 or 30?"
    assert game["scores"]["Ann"] == 0
    game.say("three zero")
    assert game["scores"]["Ann"] == 30


@pytest.mark.parametrize(
    ("heard", "points"), [("Ben loses too.", -2), ("Ben gets ate.", 8), ("Ben won.", 0), ("Ben wants some too.", 0)]
)
def test_a_number_that_was_written_as_another_word(heard, points):
    game = keeping()
    game.hear(heard)
    assert game["scores"]["Ben"] == points


@pytest.mark.parametrize(
    ("said", "cause"),
    [("Ann gets 2.25", "halves"), ("Ann gets " + "9" * 20, "999,999,999"), ("Ann gets 1,000,000,000", "999,999,999")],
)
def test_other_fractions_and_huge_scores_are_refused_aloud(said, cause):
    game = keeping()
    assert cause in game.say(said)
    assert game["scores"]["Ann"] == 0


@pytest.mark.parametrize("said", ["Ben-5", "Ben - 5", "Ben \u2013 5"])
def test_a_dash_before_a_number_is_checked_as_a_loss(said):
    game = keeping()
    assert game.type(said) == "Did you mean: Ben loses 5?"
    game.say("yes")
    assert game["scores"]["Ben"] == -5


@pytest.mark.parametrize(
    ("length", "seconds"),
    [("half an hour", 1800), ("a minute and a half", 90), ("1.5 minutes", 90), ("one hour", 3600)],
)
def test_rule_3_a_timer_of_any_length(length, seconds):
    game = keeping()
    game.say(f"set a timer for {length}")
    assert not game.wait(seconds - 1)
    assert game.wait(1) == "Time's up!"


def test_a_first_score_is_said_back_as_plain_points():
    assert {keeping().say("Ann gets twelve") for _ in range(2)} <= {"12 to Ann.", "12 for Ann."}


@pytest.mark.parametrize("said", ["Ben got one", "Ben has thirty points", "Ben got six points for speeding"])
def test_rule_4_what_may_be_either_is_checked(said):
    game = keeping()
    assert "?" in game.say(said)
    game.wait(60)
    game.say("yes")
    assert game["scores"]["Ben"] == 0


def test_rule_5_game_over_announces_the_standings_and_the_winners():
    game = keeping()
    game.say("Ann 4, Cy 4, Ben 1")
    reply = game.say("game over")
    assert "Ann and Cy share the win" in reply and "Ben has 1" in reply
    assert game["winners"] == ["Ann", "Cy"]


@pytest.mark.parametrize(
    ("said", "scores"),
    [
        (["seven and a half to Ann"], [7.5, 0, 0]),
        (["Ann gets 2.5", "Ann gets half a point"], [3, 0, 0]),
        (["Ben gets twenty-four plus fifty"], [0, 74, 0]),
        (["Ann gets one oh five"], [105, 0, 0]),
        (["Ann twelve, Ben eight, Cy nothing"], [12, 8, 0]),
        (["Ann pays Ben five"], [-5, 5, 0]),
        (["Cy takes three from Ann"], [-3, 0, 3]),
        (["move ten points from Ben to Ann"], [10, -10, 0]),
    ],
)
def test_rule_6_halves_sums_passing_and_nothing(said, scores):
    game = keeping()
    game.say(*said)
    assert list(game["scores"].values()) == scores


def test_rule_7_a_score_from_someone_who_has_not_had_the_round_puts_the_result_right():
    game = keeping("Ann,Ben")
    game.say("first to 100", "Ann 90, Ben 90", "Ann 15")
    assert game["winners"] == ["Ann"]
    assert not game.say("Ann 20")
    game.say("Ben 25")
    assert (game["winners"], game["scores"]) == (["Ben"], {"Ann": 105, "Ben": 115})
    assert not game.say("Ben 5")


@pytest.mark.parametrize("order", [1, -1])
def test_rule_7_playing_to_zero_counts_down_and_may_bust(order):
    game = keeping("Ann,Ben")
    game.say(*["everyone starts on 501", "first to zero"][::order], "Ann scores 60")
    assert game["scores"]["Ann"] == 441
    assert "Bust" in game.say("set Ann to 40", "Ann loses 60")
    assert (game["scores"]["Ann"], game["winners"]) == (40, [])
    game.say("Ann 40")
    assert game["winners"] == ["Ann"]


def test_an_earlier_round_is_asked_about_and_put_right():
    game = keeping("Ann,Ben")
    game.say("first to fifty", "Ann 5, Ben 7", "Ann 10, Ben 45")
    assert game.say("what did Ben get last round") == "Ben got 45 for round 2."
    game.say("Ben's first round was two")
    assert (game["scores"], game["winners"]) == ({"Ann": 15, "Ben": 47}, [])


def test_words_that_other_games_use_need_host():
    game = keeping()
    assert not game.say("pause", "skip", "quit")
    game.say("host, quit", "yes")
    assert game.table.over


def test_a_setting_makes_it_answer_only_after_host():
    game = keeping(needs_host=True)
    assert not game.say("five points to Ann", "score", "game over")
    game.say("host, five points to Ann", game["expects"][0], "host", "Ben gets two")
    assert game["scores"] == {"Ann": 10, "Ben": 2, "Cy": 0}


@given(st.integers(0, 2_000_000))
def test_every_number_is_read_as_it_is_spelled(number):
    words = words_of(spell(number))
    assert read_number(words) == (number, len(words))
