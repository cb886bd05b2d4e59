"""Properties of whole games, played at random through everything that the host listens for."""

import os
import random
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.table import Playing

pytestmark = pytest.mark.slow
GAMES = ["in-or-out", "spit-it-out", "pass-out", "scores"]
SEEDS = st.integers(0, 10**6)
SHORT = {"in_or_out": {"gold_to_win": 2}, "spit_it_out": {"laps": 1}, "pass_out": {"elephants_to_win": 3}}
EXTRAS = [
    "Ed is joining",
    "Flo is joining",
    "Ben is leaving",
    "change Cy to Zed",
    "that's wrong",
    "undo",
    "yes",
    "banana",
]


def new_game(name, seed):
    os.environ["TABLEHOST_HOME"] = tempfile.mkdtemp(dir=os.path.dirname(os.environ["TABLEHOST_HOME"]))  # noqa: PTH120
    players = ",".join(["Ann", "Ben", "Cy", "Di", "Gus"][: 4 + seed % 2])
    return Playing(name, players, seed=seed, **SHORT)


def play_on(game, chance):
    """One ordinary thing that moves the game on."""
    if game["game"] == "scores":
        game.say(
            "game over"
            if chance.random() < 0.05
            else f"{chance.choice(list(game['scores']))} gets {chance.randrange(99)}"
        )
    elif not game.states[-1].get("running"):
        game.say(chance.choice(game["expects"][: 2 if game["phase"] == "calling" else 1]))
    elif chance.random() < 0.1:
        game.wait(30)
    else:
        game.say(chance.choice([entry.name for entry in game.state.challenge.answers] or ["yes", "cat", "tap", "hat"]))


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=4)
@given(seed=SEEDS)
def test_every_game_ends_and_undo_retraces_it_exactly(name, seed):
    game, chance = new_game(name, seed), random.Random(seed)
    history = game.table.evening.match.history
    states, match = {0: game.state}, game.table.evening.match
    commit = match.commit

    def noting(*moves, **options):
        """One line may take two steps, as when a turn ends and needs no review."""
        events = commit(*moves, **options)
        states[history.steps] = game.state
        return events

    match.commit = noting
    for _ in range(3000):
        if game["winners"]:
            break
        play_on(game, chance)
        states[history.steps] = game.state
    assert game["winners"]
    match.commit = commit
    while history.can_undo:
        game.say("undo")
        assert game.state == states[history.steps]
    assert game.state == states[0]


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=6)
@given(seed=SEEDS)
def test_whatever_is_said_each_line_gets_one_state_and_replay_equals_live(name, seed):
    game, chance = new_game(name, seed), random.Random(seed)
    for _ in range(120):
        shown, luck = len(game.states), chance.random()
        if luck < 0.5 and game["turn"]:
            play_on(game, chance)
        elif luck < 0.6:
            game.say(chance.choice(EXTRAS))
        elif luck < 0.75:
            game.say(chance.choice(game["expects"]))
        else:
            game.say(chance.choice(chance.choice(game.table.expected().choices)))
        assert len(game.states) == shown + 1
        if game.table.over:
            break
    game.table.leave()
    assert not game.warnings
    if game.table.evening.match and not game["winners"] and game.table.evening.match.history.can_undo:
        assert Playing(resume=True).state == game.state


@pytest.mark.parametrize("name", GAMES[:3])
def test_the_first_hint_always_moves_a_game_on_from_the_very_start(name):
    game = Playing(name)
    for _ in range(35):
        before = len(game.lines), game.states[-1]
        game.wait(30) if game.states[-1].get("running") else game.say(game["expects"][0])
        assert (len(game.lines), game.states[-1]) != before
    assert game.table.evening.match.history.steps > 10
