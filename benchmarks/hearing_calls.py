"""In or Out and table talk, heard at a real table: what the host does about each utterance."""

import random
import tempfile
from pathlib import Path

from host.hearing.listening import hear_recording
from host.packs.library import load_library
from host.session.request import Request
from host.settings import default_settings
from host.table.table import Table
from tests.support.speech import PLAYERS, say

PLAYER_NAMES = ("Ann", "Ben", "Cy")
FORMS = (
    *["{card}, {side}."] * 3,
    "{card} is {side}.",
    "I'll say {card} is {side}.",
    "{side} for {card}.",
    "Um, {card}, {side}.",
    "{card}, {other}, no, {side}.",
)
CALLS_IN_A_ROUND = 6


def open_table(game, home, seed, library):
    table = Table(Request(game, PLAYER_NAMES), default_settings(), library, Path(home), [], print, seed)
    table.start()
    return table


def calls(recogniser, recordings, count=216):
    """Synthetic players call cards of the built-in categories, in the home room."""
    chance, library, rows = random.Random(1), load_library([], print), []
    for number in range(count):
        with tempfile.TemporaryDirectory() as home:
            table = open_table("in-or-out", home, number // CALLS_IN_A_ROUND, library)
            card, says_in = table.evening.match.state.cards[number % CALLS_IN_A_ROUND], chance.random() < 0.5
            side, other = ("in", "out") if says_in else ("out", "in")
            text = chance.choice(FORMS).format(card=card.entry.say or card.name, side=side, other=other)
            samples = recordings.in_room("home", say(text, PLAYERS[number % len(PLAYERS)]), number)
            heard = list(hear_recording(samples, recogniser, table.expected))
            answered = any([table.hear(utterance).sounds for utterance in heard])  # noqa: C419 (every one is heard)
            outcome = "asked" if answered else "ignored"
            for shown in table.evening.match.state.revealed:
                right_side = "taken" if shown.call.says_in == says_in else "wrong side"
                outcome = right_side if shown.card == card else "wrong card"
            rows.append({"said": text, "heard": [(h.text, h.transcript) for h in heard], "outcome": outcome})
    return rows


def table_talk(recogniser, recordings, every=2):
    """Clips that are no answer, said during In or Out in the home room."""
    library, rows = load_library([], print), []
    for trial in [trial for trial in recordings.trials if not trial.expected][::every]:
        with tempfile.TemporaryDirectory() as home:
            table = open_table("in-or-out", home, trial.number, library)
            before = table.evening.match.state
            heard = list(hear_recording(recordings.heard_in("home", trial), recogniser, table.expected))
            answered = any([table.hear(utterance).sounds for utterance in heard])  # noqa: C419 (every one is heard)
            outcome = "moved" if table.evening.match.state != before else "answered" if answered else "ignored"
            rows.append({"said": trial.text, "heard": [(h.text, h.sure) for h in heard], "outcome": outcome})
    return rows
