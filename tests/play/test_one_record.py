"""Properties of random evenings: no restart, correction or undo loses anything."""

import random
from dataclasses import replace

import pytest

from tests.support.evenings import (
    GAMES,
    SHEET_LINES,
    SHORT,
    a_correction,
    last_turn,
    lines_of_an_evening,
    moves_named,
    new_evening,
    remembered,
    take,
)
from tests.support.table import Playing

pytestmark = pytest.mark.slow
EVENINGS = pytest.mark.parametrize(
    ("name", "seed"),
    [(name, 3 * at + n) for at, name in enumerate(GAMES) for n in range(3)]
    + [(sheet, seed) for seed, sheet in enumerate(SHEET_LINES)],
)


def picture(game):
    """All that the table could tell two evenings apart by. Only dice and coins need the host's words."""
    thrown = game.reply if game.reply.startswith(("Heads", "Tails")) or "dice" in game.cues else ""
    state = game.state
    if game["game"] == "spit-it-out":
        state = replace(state, timed=replace(state.timed, left=0))
    numbers = [word for word in thrown.replace(".", "").split() if word.isdecimal() or word in ("Heads", "Tails")]
    return state, game.states[-1], remembered(), numbers if game["game"] == "scores" else []


def restarted(game):
    """Killed, started again with another seed, and brought back to where it was."""
    if game["winners"]:
        again = Playing(seed=999, **SHORT)
        again.say("go back to the last game")
    else:
        again = Playing(resume=True, seed=999, **SHORT)
    if game.states[-1].get("running"):
        again.say("go")
    return again


@EVENINGS
def test_restarting_after_any_line_changes_nothing(name, seed):
    game, script = new_evening(name, seed), []
    for line in lines_of_an_evening(game, seed, 45):
        take(game, line)
        script.append((line, picture(game)))
    game = new_evening(name, seed)
    for number, (line, expected) in enumerate(script):
        game = restarted(game)
        take(game, line)
        assert picture(game) == expected, " / ".join(str(line) for line, _ in script[: number + 1])
        assert not game.warnings


def rulings(game):
    """Each call, word, fine or score that stands, under what a correction would name it by."""
    match = game.table.evening.match
    if game["game"] == "in-or-out":
        shown = [position.state.revealed[-1] for position in moves_named(game, "Call")]
        return [(one.card.name, (one.side, one.call.says_in, one.is_in)) for one in shown]
    if game["game"] == "spit-it-out":
        return [(one.word, one.verdict) for one in last_turn(game).attempts if one.verdict != "repeat"]
    if game["game"] == "pass-out":
        return [("", match.history.game.step(lit.before.state, lit.move)[1][0]) for lit in moves_named(game, "LitUp")]
    return list(game["scores"].items())


@EVENINGS
def test_a_correction_leaves_all_that_it_does_not_name(name, seed):
    game, chance, made = new_evening(name, seed), random.Random(seed), 0
    for line in lines_of_an_evening(game, seed, 110):
        take(game, line)
        busy = game["phase"] in ("setup", "running") or game.scene["question"]
        if busy or chance.random() < 0.5 or not (correction := a_correction(game, chance)):
            continue
        (lines, named), before, state = correction, rulings(game), game.state
        game.say(*lines)
        # Calls that came after a game has turned out to be decided were never made.
        if getattr(game.state, "tied", ()) == getattr(state, "tied", ()) and game.state.winners == state.winners:
            assert [one for one in rulings(game) if one[0] != named] == [one for one in before if one[0] != named], (
                lines
            )
            assert game.state.sides == state.sides
            made += game.state != state
    assert made >= 2


@EVENINGS
def test_undo_is_exact_and_takes_back_lessons_and_deals(name, seed):
    game, chance, undone = new_evening(name, seed), random.Random(seed), 0
    for line in lines_of_an_evening(game, seed, 90):
        match = game.table.evening.match
        steps, before = match.history.steps, picture(game)
        take(game, line)
        if game.table.evening.match is match and match.history.steps == steps + 1 and chance.random() < 0.4:
            after = game.state
            game.say("host, undo")
            assert (picture(game)[0], remembered()) == (before[0], before[2]), line
            undone += after != game.state
    assert undone >= 5
