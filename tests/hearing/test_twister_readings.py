"""Twisters judged from audio, by the real models."""

import numpy as np
import pytest
import soundfile

from host.hearing.twisters.confusions import Confusion, confusions
from host.hearing.twisters.listening import hear_twister
from host.judging.heard import Expected
from host.table.recording import judge_twister
from tests.support.speech import LINDA, padded, say, silence

pytestmark = pytest.mark.slow
TWISTER = "Brave knights bring bright blue blankets to breakfast."
EXPECTED = Expected((("repeat", "say it again"), ("skip",)), twister=TWISTER)
HUMAN = "/usr/share/pocketsphinx/test/data/librivox/sense_and_sensibility_01_austen_64kb-0930.wav"


def heard(recogniser, *parts):
    samples = np.concatenate([piece for part in parts for piece in (silence(0.3), say(part, LINDA))])
    return recogniser.hear(padded(samples), 0, EXPECTED)


@pytest.mark.parametrize(
    "parts",
    [
        [TWISTER],
        ["Brave knights bring,", "bright blue blankets to breakfast."],
        ["Brave knights bring, um, bright blue blankets to breakfast."],
        ["Okay, here goes.", TWISTER, "Got it!"],
    ],
)
def test_a_good_reading_passes_with_a_breath_a_filler_or_talk_around_it(recogniser, parts):
    assert heard(recogniser, *parts).reading.passed


def test_a_homophone_passes(recogniser):
    samples = padded(say("Eight knights rode through the night to see the sea.", LINDA))
    expected = Expected(twister="Ate nights road threw the knight two sea the see.")
    assert recogniser.hear(samples, 0, expected).reading.passed


@pytest.mark.parametrize(
    ("said", "slips"),
    [
        ("Brave knights bring bright blue pillows to breakfast.", ("blankets",)),
        ("Brave knights bling bright blue blankets to breakfast.", ("bring",)),
        ("Brave knights bring bright brew blankets to breakfast.", ("blue",)),
        ("Brave knights bring blue blankets to breakfast.", ("bright",)),
        ("Brave knights bring bright blue blankets to.", ("breakfast",)),
        ("Brave knights bring blue bright blankets to breakfast.", ("bright", "blue")),
        ("Brave knights bring bring bright blue blankets to breakfast.", ("bring",)),
        ("Brave knights bring bright blue blank, blankets to breakfast.", ("blankets",)),
    ],
)
def test_a_slip_fails_and_is_named(recogniser, said, slips):
    reading = heard(recogniser, said).reading
    assert (reading.attempt, reading.slips) == (True, slips)


def test_a_word_is_checked_against_the_twisters_own_sounds(recogniser):
    sea = confusions(("she", "sells", "sea", "shells"), recogniser._model.vocabulary)[2]
    assert Confusion("she", own=True) in sea and Confusion("tea", own=False) in sea
    assert not {"see", "seas"} & {confusion.word for confusion in sea}


def test_starting_again_fails(recogniser):
    assert heard(recogniser, "Brave knights bring,", TWISTER).reading.slips == ("bring",)


@pytest.mark.parametrize(("pause", "passed"), [(1.0, True), (3.0, False)])
def test_a_recorded_reading_goes_on_after_a_breath_but_not_after_giving_up(recogniser, pause, passed):
    first, rest = say("Brave knights bring,", LINDA), say("bright blue blankets to breakfast.", LINDA)
    samples = padded(np.concatenate([first, silence(pause), rest]))
    assert judge_twister(hear_twister(samples, recogniser, TWISTER), TWISTER).passed == passed


def test_a_jumble_is_a_failed_attempt(recogniser):
    reading = heard(recogniser, "Breakfast blankets, blue knights, brave.").reading
    assert reading.attempt
    assert not reading.passed


@pytest.mark.parametrize("said", ["Ha ha ha ha!", "You will never get the bit about breakfast."])
def test_laughter_and_heckling_are_not_attempts(recogniser, said):
    assert heard(recogniser, said).reading is None


def test_a_command_is_still_matched(recogniser):
    command = heard(recogniser, "Say it again.")
    assert (command.text, command.matched, command.reading) == ("say it again", True, None)


def test_a_human_sentence(recogniser):
    try:
        samples = padded(soundfile.read(HUMAN, dtype="float32")[0])
    except soundfile.SoundFileError:
        pytest.skip("needs Debian's pocketsphinx-testdata")
    sentence = "He might even have been made amiable himself"
    assert recogniser.hear(samples, 0, Expected(twister=sentence)).reading.passed
    assert recogniser.hear(samples, 0, Expected(twister=sentence.replace("might", "would"))).reading.slips == ("would",)
