"""Intents that come from buttons."""

import random
import tempfile

import pytest

from benchmarks.understanding import situations
from host.language.declarations import SHARED, files, intents_in
from host.session.taps import Tap
from tests.language.test_sentences import at
from tests.support.table import Playing

INTENTS = [intent for file in files() if file != SHARED for intent in intents_in(file)]


def test_a_tap_acts_on_the_player_that_it_names_whatever_the_names_sound_like():
    game = Playing("scores", "2,Ann Lee,Ann,Minus,Everyone")
    for points, name in enumerate(game["scores"], 1):
        game.type(Tap("scores.gain", {"number": points, "player": name}))
    assert list(game["scores"].values()) == [1, 2, 3, 4, 5]


def test_two_phones_that_tap_at_once_make_one_call():
    game = Playing("in-or-out", "Ann,Ben")
    first, second = (Tap("in-or-out.call-in", {"card": card}, game.scene["moment"]) for card in game["cards"][:2])
    game.type(first)
    assert "too late" in game.type(second)
    assert (len(game["cards"]), game["turn"]) == (11, "Ben")


def test_a_yes_for_one_question_does_not_answer_the_next():
    game = Playing("in-or-out", "Ann,Ben")
    game.say(f"{game['cards'][0]} in", "the card is wrong")
    yes = Tap("answers.yes", moment=game.scene["moment"])
    game.say("quit")
    game.type(yes)
    assert not game.table.over and game.scene["question"]


def test_a_command_stops_a_running_clock_as_if_the_host_were_named():
    game = Playing("spit-it-out", "Ann,Ben,Cy,Di", start_with="countries")
    game.say("go")
    game.type(Tap("commands.pause"))
    assert (game["phase"], game["running"]) == ("paused", False)


@pytest.mark.parametrize("name", ["", "   ", "!!", "x" * 41, "Eve\x1b[2J"])
def test_a_name_that_the_host_could_not_use_is_refused(name):
    game = Playing("in-or-out", "Ann,Ben")
    assert game.type(Tap("roster.join", {"name": name}))
    assert list(game["scores"]) == ["Ann", "Ben"]


@pytest.mark.slow
@pytest.mark.parametrize("name", situations())
def test_every_hint_can_be_tapped_and_no_tap_goes_unanswered_or_breaks_anything(name, monkeypatch, tmp_path):
    def afresh():
        """What one table has taught the host would change the next one's situation."""
        monkeypatch.setenv("TABLEHOST_HOME", tempfile.mkdtemp(dir=tmp_path))
        return at(name)

    for hint in afresh().scene["hints"]:
        if "intent" in hint:
            game = afresh()
            assert "can't be done" not in game.type(Tap(hint["intent"], hint["slots"])), hint
    game, chance = afresh(), random.Random(name)
    for intent in chance.sample(INTENTS, len(INTENTS)):
        values = {
            "player": [*game.table.evening.people, "Nobody"],
            "number": [0, -3, 2.5, 8, 10**14, "eight"],
            "card": [*game.states[-1].get("cards", ()), 4],
            "at": [0, 1, -1, 99],
            "name": ["Eve"],
            "duration": [0, 90, -1],
        }
        slots = {slot: chance.choice(values[slot]) for slot in chance.sample(sorted(values), chance.randint(0, 2))}
        assert game.type(Tap(intent, slots)) or game.cues or game.states[-1].get("running"), (intent, slots)
        if game.table.over or chance.random() < 0.1:
            game = afresh()
