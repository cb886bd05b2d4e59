"""A worked game for each sheet, with totals added up from the game's own rules."""

import pytest

from host.games.scores.throws import can_total, checkout
from tests.support.table import Playing, built_in


def on(sheet, players="Ann,Ben"):
    return Playing("scores", players, start_with=sheet)


def play(game, *steps):
    for said, totals in steps:
        reply = game.say(said)
        assert list(game["scores"].values()) == totals, f"{said}: {reply}"


def test_darts_a_leg_of_501():
    game = on("darts")
    play(
        game,
        ("one hundred and eighty", [321, 501]),
        ("treble twenty, five, one", [321, 435]),
        ("three treble twenties", [141, 435]),
        ("ton forty", [141, 295]),
    )
    assert game.reply.endswith("Ann needs 141: treble 20, treble 19, double 12.")
    play(game, ("treble twenty", [81, 295]), ("treble nineteen", [24, 295]))
    assert game.reply.endswith("Ann needs 24: double 12.")
    play(game, ("twelve", [12, 295]), ("bull, outer bull, miss", [12, 220]), ("double six", [0, 220]))
    assert game["winners"] == ["Ann"]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("sixty", 40),
        ("thirty-nine", 40),
        ("twenty, twenty", 40),
        ("ten, treble ten", 40),
        ("twenty, nineteen", 40),
        ("bust", 40),
        ("forty", 0),
        ("tops", 0),
        ("twenty, double ten", 0),
        ("game shot", 0),
    ],
)
def test_darts_ends_on_a_double_and_a_bust_changes_nothing(said, left):
    game = on("darts")
    game.say("set Ann to forty")
    assert ("Bust" in game.say(said), game["scores"]["Ann"]) == (left > 0, left)
    assert (game["turn"], game["winners"]) == (("Ben", []) if left else (None, ["Ann"]))


def test_darts_knows_which_visits_and_finishes_there_are():
    darts = built_in().sheets["darts"]
    assert [total for total in range(181) if not can_total(darts, total)] == [
        163,
        166,
        169,
        172,
        173,
        175,
        176,
        178,
        179,
    ]
    routes = {left: checkout(darts, left, 3) for left in range(2, 172)}
    assert [left for left, route in routes.items() if not route] == [159, 162, 163, 165, 166, 168, 169, 171]
    for left, route in routes.items():
        assert not route or (sum(aim.throw.points for aim in route), route[-1].throw.finishes) == (left, True)


def test_cribbage_to_121():
    game = on("cribbage")
    play(
        game,
        ("two for his heels", [2, 0]),
        ("Ben, fifteen for two", [2, 2]),
        ("Ann, thirty-one for two", [4, 2]),
        ("one for the go for Ben", [4, 3]),
        ("Ben, fifteen two, fifteen four, and a run of three is seven, and one for his nob", [4, 11]),
        ("Ann has nineteen", [4, 11]),
        ("Ann, fifteen two and a pair is four in the crib", [8, 11]),
    )
    assert game.say("whose deal") == "Ben deals."
    assert game.say("fifteen two, fifteen four") == "Who's that for?"
    play(game, ("Ben", [8, 15]), ("Ann, a double run", [16, 15]), ("set Ann to 119", [119, 15]))
    play(game, ("Ann two, Ben twelve", [121, 15]))
    assert game["winners"] == ["Ann"]


def test_hearts_ends_after_the_round_in_which_someone_reaches_100():
    game = on("hearts", "Ann,Ben,Cy,Di")
    play(game, ("Ann took six, Ben the queen and two hearts, Cy four, Di nothing", [6, 15, 4, 0]))
    assert game.reply.endswith("That's only 25: who has the other one?")
    play(
        game,
        ("Di", [6, 15, 4, 1]),
        ("Cy shot the moon", [32, 41, 4, 27]),
        ("Di shot the moon", [58, 67, 30, 27]),
        ("Ben 22, Ann 4", [62, 89, 30, 27]),
        ("Cy nothing", [62, 89, 30, 27]),
        ("Ben thirteen", [62, 102, 30, 27]),
    )
    assert (game["winners"], game["round"]) == ([], 5)
    play(game, ("Di got the rest", [62, 102, 30, 40]))
    assert game["winners"] == ["Cy"]


def test_hearts_says_when_a_round_is_over_26():
    game = on("hearts", "Ann,Ben,Cy")
    assert "2 too many" in game.say("Ann ten, Ben ten, Cy eight")
    play(game, ("Cy six", [10, 10, 6]))
    assert game["round"] == 2


def test_scrabble_with_a_bingo_and_the_tiles_left():
    game = on("scrabble", "Ann,Ben,Cy")
    play(
        game,
        ("horn for fourteen", [14, 0, 0]),
        ("Ben, farm, nine", [14, 9, 0]),
        ("twenty-four plus the bingo", [14, 9, 74]),
        ("Ann passes", [14, 9, 74]),
        ("a bingo for seventy-eight", [14, 87, 74]),
        ("Cy went out with twelve", [14, 87, 86]),
        ("Ann has ten left", [4, 87, 96]),
    )
    assert game.reply.endswith("What's left for Ben?")
    play(game, ("Ben three", [4, 84, 99]))
    assert game["winners"] == ["Cy"]


def test_yahtzee_thirteen_boxes_and_both_bonuses():
    game = on("yahtzee", "Ann")
    upper = [("three ones", 3), ("six in twos", 9), ("three threes", 18), ("fours, twelve", 30), ("three fives", 45)]
    play(game, *((said, [total]) for said, total in upper), ("three sixes", [98]))
    assert "already filled fives" in game.say("four fives")
    assert "can't score 31" in game.say("no", "thirty-one in chance")
    lower = [("full house", 123), ("small straight", 153), ("large straight", 193), ("Yahtzee", 243), ("Yahtzee", 343)]
    play(game, *((said, [total]) for said, total in lower), ("four of a kind, twenty-five", [368]))
    assert game.say("which boxes are left") == "Ann still has three of a kind and chance."
    assert game.say("twenty-two") == "In which box?"
    play(game, ("chance", [390]), ("scratch three of a kind", [390]))
    assert game["winners"] == ["Ann"]


def test_golf_counts_strokes_against_par():
    game = on("golf")
    game.say("we're playing three holes", "par four")
    play(game, ("birdie for Ann, Ben double bogey", [3, 6]), ("second hole, par five", [3, 6]))
    play(game, ("Ann two over", [10, 6]), ("eagle for Ben", [10, 9]))
    assert game.say("Ann made par") == "What's par for hole 3?"
    play(game, ("three", [13, 9]), ("hole in one for Ben", [13, 10]))
    assert game["winners"] == ["Ben"]
    assert "10 strokes" in game.reply


def test_quiz_teams_halves_and_standings_from_last_to_first():
    game = on("quiz", "The Quizzly Bears,Table Five,Les Quizerables")
    play(game, ("Bears seven and a half, Table Five six, Quizerables nine", [7.5, 6, 9]), ("round two", [7.5, 6, 9]))
    play(game, ("half a point to the Bears", [8, 6, 9]), ("Table Five four doubled", [8, 14, 9]))
    assert game.say("what did the Bears get in round one") == "The Quizzly Bears got 7 and a half for round 1."
    assert game.say("what are the scores") == (
        "In third place, on 8: The Quizzly Bears. In second place, on 9: Les Quizerables. "
        "And in first place, on 14: Table Five."
    )


def test_rounds_ends_only_between_rounds():
    game = on("rounds", "Ann,Ben,Cy")
    game.say("first to a hundred")
    play(game, ("Ann 60, Ben 70, Cy went out", [60, 70, 0]), ("Ann 45", [105, 70, 0]), ("Ben 40", [105, 110, 0]))
    assert (game["winners"], game.reply.endswith("Still to score: Cy.")) == ([], True)
    play(game, ("Cy minus five", [105, 110, -5]))
    assert game["winners"] == ["Ben"]


@pytest.mark.parametrize(
    ("sheet", "said", "totals"),
    [
        ("rounds", "two dozen for Ann", [24, 0]),
        ("golf", "we all had fives", [5, 5]),
        ("scrabble", "lineout for sixty eight including the bonus", [68, 0]),
        ("quiz", "Ann is on table two", [0, 0]),
        ("golf", "fives all round", [5, 5]),
        ("hearts", "Ann and Ben, uh, Ann has four and Ben has one", [4, 1]),
        ("scrabble", "bingo, eighteen plus the fifty", [68, 0]),
        ("cribbage", "Ann, two for the pair and one for last is three", [3, 0]),
    ],
)
def test_numbers_in_other_words(sheet, said, totals):
    play(on(sheet), (said, totals))


def test_darts_no_score_may_follow_a_bust_and_one_dart_may_finish():
    game = on("darts")
    game.say("180", "180", "180", "180", "121", "101")
    assert game.say("treble ten").startswith("Bust.")
    assert game.say("no score").startswith("0 for Ben")
    assert "so far" not in game.say("double ten")
    assert game["winners"] == ["Ann"]
