"""Sentences as data: each has its situation, its intent and its slots, and talk has none."""

import tomllib
from pathlib import Path

import pytest

from benchmarks.understanding import situations
from host.judging.heard import Heard
from host.language.intents import Layer
from tests.support.table import Playing


def cases(name):
    return [
        pytest.param(situation, said, None if key == "talk" else value, id=f"{situation}: {said}")
        for situation, entries in tomllib.loads(Path(__file__).with_name(name).read_text("utf-8")).items()
        for key, value in entries.items()
        for said in (value if key == "talk" else [key])
    ]


def at(name):
    situation = situations()[name]
    request = situation.request
    game = Playing(request.game, ",".join(request.players), start_with=request.start_with, pack=situation.pack)
    for line in situation.before:
        game.wait(float(line.split()[1])) if line.startswith("/wait") else game.say(line)
    return game


def understood(game, text):
    conversation = game.table.conversation
    intent, action = next(conversation.menu.readings(conversation.said(Heard(text, 0, 0, typed=True))))
    assert intent.sure and not action.doubtful
    return intent


def shown(intent):
    values = [one.value for one in intent.slots if one.slot not in ("category", "side")]
    values = [part for value in values for part in (value if isinstance(value, tuple) else [value])]
    texts = [f"{value:g}" if isinstance(value, float) else str(getattr(value, "name", value)) for value in values]
    return ": ".join(filter(None, [intent.name, ", ".join(texts)]))


def assert_ignored(game, talk):
    assert not game.say(talk)
    assert game.states[-1] == game.states[-2]


@pytest.mark.parametrize("encoder", [False, True], ids=["no encoder", "encoder"])
@pytest.mark.parametrize(("situation", "said", "wanted"), cases("by_words.toml"))
def test_templates_and_clauses(situation, said, wanted, encoder, request):
    if not encoder:
        request.getfixturevalue("no_models")
    if wanted:
        assert shown(understood(at(situation), said)) == wanted
    else:
        assert_ignored(at(situation), said)


@pytest.mark.parametrize(("situation", "said", "wanted"), cases("by_meaning.toml"))
def test_meaning(situation, said, wanted):
    if wanted:
        intent = understood(at(situation), said)
        assert (intent.name, intent.layer) == (wanted, Layer.MEANING)
    else:
        assert_ignored(at(situation), said)
