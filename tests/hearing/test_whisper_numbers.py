"""Scores called aloud, which Whisper often writes in pieces."""

import numpy as np
import pytest

from host.judging.heard import Expected
from host.language.text import with_digits, words_of
from tests.support.speech import CORI, JOHN, LINDA, padded, say, silence

pytestmark = pytest.mark.slow
SCORING = Expected(names=("Ann", "Ben"), numbers=True, amounts=True)


def written(text):
    return with_digits(words_of(text))


def test_a_number_in_pieces_is_made_whole(recogniser):
    calls = [("One hundred and eighty.", JOHN), ("One hundred and sixty-two!", JOHN), ("Sixty-three.", LINDA)]
    hiss, broken = np.random.default_rng(0), 0
    for text, voice in calls:
        # Where the sound begins decides how Whisper writes it.
        for lead in np.linspace(0.1, 0.3, 8):
            samples = np.concatenate([silence(lead), say(text, voice), silence(0.15)])
            heard = recogniser.hear(samples + hiss.uniform(-1e-4, 1e-4, len(samples)).astype(np.float32), 0.0, SCORING)
            assert written(heard.text) == written(text), heard
            broken += written(heard.transcript) != written(text)
    assert broken, "nothing needed mending"


@pytest.mark.parametrize(
    "text", ["Six, three.", "Three, four.", "Fifteen two.", "Ninety for Ben.", "Twenty to Ben.", "Fifty points."]
)
@pytest.mark.parametrize("voice", [JOHN, CORI])
def test_what_was_said_in_pieces_stays_so(recogniser, text, voice):
    heard = recogniser.hear(padded(say(text, voice)), 0.0, SCORING)
    assert written(heard.text) == written(text)


def test_a_number_that_may_have_swallowed_its_to_is_never_sure(recogniser):
    heard = recogniser.hear(padded(say("Twenty-two, Ben.", JOHN)), 0.0, SCORING)
    assert not heard.sure
    in_a_round = recogniser.hear(padded(say("Ann twenty-two, Ben twenty-four.", JOHN)), 0.0, SCORING)
    assert written(in_a_round.text)[1::2] == ("22", "24")
    assert written(in_a_round.text)[::2] == ("ann", "ben") or not in_a_round.sure


@pytest.mark.parametrize(("text", "number"), [("Eighty-four.", "84"), ("Sixty-five.", "65"), ("Forty-five.", "45")])
def test_a_quick_ty_is_not_lost(recogniser, text, number):
    for lead in (0.1, 0.17, 0.25):
        heard = recogniser.hear(np.concatenate([silence(lead), say(text, JOHN), silence(0.2)]), 0.0, SCORING)
        assert written(heard.text) == (number,), heard
