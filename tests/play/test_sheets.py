"""What all score sheets share: rule 8 of docs/scores.md, corrections, questions and talk."""

import re
import tomllib
from pathlib import Path

import pytest

from benchmarks.score_sheets import SETS, scoring_outcomes, talk_outcomes
from host.errors import UserError
from host.packs.checking import check_files
from host.paths import CONTENT
from tests.play.test_scores import NAMES, TALK
from tests.play.test_sheet_games import on
from tests.support.table import Playing, built_in

SHEETS = ["cribbage", "darts", "golf", "hearts", "quiz", "rounds", "scrabble", "yahtzee"]
# Talk where there is no sheet, but just how a score is given at hearts or golf.
WORDED_AS_SCORES = {"Will has two", "Mark had four", "Ben won one", "Cy took two", "Di made three"}
WORDED_AS_SCORES |= {"Everyone but Ben had two"}
# These expect the tiles left to pass in two steps. The host passes them at once, and comes to the same totals.
PASSED_IN_TWO_STEPS = {"Tariq's left with five on his rack, so take five off him", "and Meena gets those five"}
MANUAL = Path(__file__).parents[2] / "docs" / "sheets.md"


@pytest.mark.parametrize(
    ("said", "sheet", "start"),
    [
        ("we're playing darts", "darts", 501),
        ("let's play three oh one", "darts", 301),
        ("we're playing darts from 701", "darts", 701),
        ("keep score for crib", "cribbage", 0),
        ("we're playing a game of dominoes", "rounds", 0),
        ("we're having a game of cribbage", "cribbage", 0),
        ("let's have a round of golf", "golf", 0),
        ("we're playing Catan", None, 0),
    ],
)
def test_rule_8_naming_a_game_picks_its_sheet(said, sheet, start):
    plain = Playing("scores", "Ann,Ben")
    assert plain.say(said)
    lobby = Playing(None, "Ann,Ben")
    lobby.say(said, "no")
    for game in (plain, lobby):
        assert (game["phase"], game["sheet"], game["scores"]["Ann"]) == ("scoring", sheet, start)


def test_rule_8_once_something_is_scored_another_game_is_confirmed():
    game = Playing("scores", "Ann,Ben")
    assert "Leave this game?" in game.say("Ann five", "we're playing hearts")
    game.say("yes")
    assert (game["sheet"], game["scores"]) == ("hearts", {"Ann": 0, "Ben": 0})


def test_rule_8_a_score_goes_to_whoever_is_named_or_else_to_whoever_is_next():
    game = on("scrabble", "Ann,Ben,Cy")
    assert "Ben" in game.say("twelve")
    game.say("Cy twenty", "thirty")
    assert (game["scores"], game["turn"]) == ({"Ann": 42, "Ben": 0, "Cy": 20}, "Ben")


@pytest.mark.parametrize(("sheet", "points"), [("darts", 179), ("cribbage", 27), ("hearts", 30), ("golf", 40)])
def test_rule_8_a_score_that_the_game_cannot_give_is_queried(sheet, points):
    game = on(sheet)
    before = game["scores"]["Ann"]
    assert "anyway?" in game.say(f"Ann {points}")
    assert game["scores"]["Ann"] == before
    game.say("yes")
    assert abs(game["scores"]["Ann"] - before) == points


@pytest.mark.parametrize(
    ("said", "left", "turn"),
    [
        (["sixty", "no, sixteen"], [485, 501, 501], "Ben"),
        (["sixty", "no, that was Ben's"], [501, 441, 501], "Cy"),
        (["twenty, twenty, twenty", "sorry, treble twenty"], [401, 501, 501], "Ben"),
        (["Ann 60, Ben 45", "no, Ann 50"], [451, 456, 501], "Cy"),
        (["sixty", "forty", "Ann's first visit was twelve"], [489, 461, 501], "Cy"),
        (["sixty", "forty", "undo"], [441, 501, 501], "Ben"),
        (["twenty, twenty, five", "that's forty-five"], [456, 501, 501], "Ben"),
        (["sixty", "oh no, twenty-six"], [441, 475, 501], "Cy"),
    ],
)
def test_a_correction_changes_only_what_it_names(said, left, turn):
    game = on("darts", "Ann,Ben,Cy")
    game.say(*said)
    assert (list(game["scores"].values()), game["turn"]) == (left, turn)


def test_correcting_a_cell_puts_the_result_right():
    game = on("rounds")
    game.say("Ann 30, Ben 20", "Ann 5, Ben 5", "game over", "Ben's first round was forty")
    assert game["winners"] == ["Ben"]
    darts = on("darts")
    darts.say("we're playing 301", "180", "sixty", "121")
    assert darts["winners"] == ["Ann"]
    darts.say("Ann's first visit was 140")
    assert (darts["winners"], darts["scores"]["Ann"]) == ([], 40)


def test_questions():
    game = on("rounds", "Ann,Ben,Cy")
    game.say("Ben deals", "first to 100", "Ann 30, Ben 20, Cy 5")
    assert game.say("what did Ben get last round") == "Ben got 20 for round 1."
    assert game.say("whose deal") == "Cy deals."
    assert game.say("how far behind is Cy") == "Cy is 25 points behind Ann."
    assert game.say("who's winning") == "Ann leads on 30, by 10 points."
    assert "Ben is 10 points behind Ann." in game.say("how far behind am I")
    assert game.say("what does Ann need") == "Ann needs 70."


@pytest.mark.parametrize("said", ["four", "nothing", "that's a six"])
def test_a_lone_small_number_is_checked(said):
    game = on("darts")
    assert game.say(said).startswith("Did you mean")
    assert game["turn"] == "Ann"
    game.say("yes")
    assert game["turn"] == "Ben"


def test_sixteen_or_sixty_is_asked():
    game = on("darts")
    assert game.hear("Sixty.", sure=False, rivals=("Sixteen.",)) == "For Ann: 16 or 60?"
    game.say("one six")
    assert game["scores"]["Ann"] == 485


def test_a_restart_and_a_rematch_keep_the_sheet_and_what_was_agreed():
    on("darts").say("we're playing 301", "treble twenty")
    game = Playing(resume=True)
    game.say("twenty", "one")
    assert (game["scores"], game["turn"]) == ({"Ann": 220, "Ben": 301}, "Ben")
    game.say("game over", "rematch")
    assert (game["sheet"], game["scores"]) == ("darts", {"Ann": 301, "Ben": 301})


def test_players_come_and_go():
    game = on("darts")
    game.say("sixty", "Cy is joining", "Ben is leaving", "forty-five")
    assert (game["scores"], game["turn"]) == ({"Ann": 441, "Cy": 456}, "Ann")


@pytest.mark.parametrize("sheet", [None, *SHEETS])
def test_talk_that_only_resembles_joining_seats_nobody(sheet):
    game = on(sheet)
    game.hear("I think it should be a break for Zoe, but I think")
    assert list(game["scores"]) == ["Ann", "Ben"]


def test_with_the_setting_a_sheet_answers_only_after_host():
    game = Playing("scores", "Ann,Ben", start_with="darts", scores={"needs_host": True})
    game.say("sixty", "host, forty-five")
    assert game["scores"] == {"Ann": 456, "Ben": 501}


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_understands_its_own_examples_and_what_it_steers_for(sheet):
    game = on(sheet)
    offered = [*game["expects"], *(choice[0] for choice in game.table.expected().choices)]
    assert [phrase for phrase in offered if not game.weigh(phrase).for_host] == []


@pytest.mark.parametrize("sheet", SHEETS)
def test_rule_4_talk_that_holds_names_and_numbers_changes_no_sheet(sheet):
    game = {"sheet": sheet, "players": NAMES.split(","), "lines": []}
    changed = {text for _, text, outcome, _ in talk_outcomes([game], TALK) if outcome == "changed"}
    assert changed <= (set() if built_in().sheets[sheet].rounds == "turns" else WORDED_AS_SCORES)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SETS.glob("set-*.toml")), ids=lambda path: path.stem)
def test_the_written_games_are_scored_and_their_talk_changes_nothing(path):
    written = tomllib.loads(path.read_text("utf-8"))
    outcomes = [outcome for _, said, outcome, _ in scoring_outcomes(written["game"]) if said not in PASSED_IN_TWO_STEPS]
    assert set(outcomes) <= {"taken", "asked"} and outcomes.count("taken") >= 0.9 * len(outcomes)
    assert [one for one in talk_outcomes(written["game"], written["talk"]) if one[2] == "changed"] == []


def test_the_built_in_sheets_pass_their_check():
    report = check_files(sorted((CONTENT / "sheets").glob("*.toml")))
    assert (sorted(built_in().sheets), len(report.sound)) == (SHEETS, len(SHEETS))


def ninth_sheet():
    return re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


def test_the_manuals_own_sheet_is_played_and_outlives_its_pack():
    game = Playing("scores", "Ann,Ben", pack=ninth_sheet())
    game.say("we're playing farkle", "three pairs", "farkled", "Ann banks four fifty")
    assert game["scores"] == {"Ann": 1950, "Ben": 0}
    again = Playing(resume=True)
    again.say("a straight plus fifty")
    assert again["scores"] == {"Ann": 1950, "Ben": 1550}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('rounds = "sometimes"', "rounds"),
        ('terms = [{ say = "(big|small", points = 1 }]', "lacks a closing"),
        ('terms = [{ say = "{colour} ball", points = 1 }]', "unknown slot"),
        ('terms = [{ say = "ringer", pionts = 3 }]', "points"),
        ("target = 0", "needs a start"),
        ("throws = 3", 'needs rounds = "turns"'),
        (f'filler = "{"(a|b|c|d) " * 12}"', "limit of 20,000"),
    ],
)
def test_a_faulty_sheet_is_refused_with_the_cause(fields, cause):
    with pytest.raises(UserError, match=re.escape(cause)):
        Playing("scores", "Ann", pack=f'format = 1\n[[sheet]]\nid = "mine"\ntitle = "Mine"\n{fields}\n')


@pytest.mark.parametrize("word", ["off", "bonus", "ten", "pass", "never"])
def test_any_word_can_be_played_at_scrabble(word):
    game = on("scrabble")
    game.say(f"Ann played {word} for 14")
    assert game["scores"] == {"Ann": 14, "Ben": 0}


def test_explaining_who_wins_does_not_turn_a_sheet_round():
    game = on("quiz")
    game.say("Ann 7", "lowest score wins")
    assert not game.state.rules.lowest_wins
    game.say("yes")
    assert game.state.rules.lowest_wins


@pytest.mark.parametrize(
    "said", ["Ann, quizzers across both triples, hmm, eighty two all told", "jinx twice across 82"]
)
def test_a_score_that_cannot_be_read_is_asked_for(said):
    game = on("scrabble")
    assert game.say(said).endswith("?")
    game.say("82")
    assert game["scores"] == {"Ann": 82, "Ben": 0}
