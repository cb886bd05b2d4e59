"""The real Vosk library, with its Korean model and espeak-ng's Korean voice. This says nothing of English accuracy."""

import io
import subprocess
from functools import cache

import numpy as np
import pytest
import soundfile
import soxr

from host.audio.samples import RATE
from host.errors import UserError
from host.hearing.engines import open_recogniser
from host.hearing.vosk.model import Guess, Timed
from host.hearing.vosk.recogniser import choose_phrase, run_words
from host.hearing.vosk.sentences import hear_sentence
from host.judging.answers import AnswerList
from host.judging.heard import Expected, Kind
from host.settings import default_settings
from tests.support.speech import padded, silence

FATHER, SONG, HEAD, CAT, APPLE = "아버지", "노래", "머리", "고양이", "사과"


def opened(folder):
    return open_recogniser(default_settings(hearing={"engine": "vosk", "vosk_folder": str(folder)}))


@pytest.fixture(scope="module")
def vosk(korean_vosk_folder):
    return opened(korean_vosk_folder)


@cache
def korean(word):
    wav = subprocess.run(["espeak-ng", "-v", "ko", "-s", "140", "--stdout", word], capture_output=True, check=True)
    samples, rate = soundfile.read(io.BytesIO(wav.stdout), dtype="float32")
    return soxr.resample(samples, rate, RATE) * 0.6


def spoken(*words):
    return np.concatenate([padded(korean(word)) for word in words])


@pytest.mark.slow
def test_a_choice_is_matched(vosk):
    heard = vosk.hear(spoken(FATHER), 5.0, Expected(((APPLE,), ("dad", FATHER))))
    assert (heard.text, heard.matched, heard.sure, heard.start) == (FATHER, True, True, 5.0)


@pytest.mark.slow
def test_the_free_rival_refuses_what_a_grammar_alone_would_take(vosk):
    assert vosk._model.hear_within((HEAD,), spoken(CAT))[0].text == HEAD
    heard = vosk.hear(spoken(CAT), 0, Expected(((HEAD,),)))
    assert not heard.matched
    assert heard.text == heard.transcript != ""


@pytest.mark.slow
def test_silence_is_nothing(vosk):
    heard = vosk.hear(silence(1), 0, Expected(((FATHER,),)))
    assert (heard.text, heard.matched) == ("", False)


@pytest.mark.slow
def test_what_is_outside_the_vocabulary_is_reported(vosk):
    answers = AnswerList([["zebra"], ["father", FATHER], [f"{SONG} quokka"]])
    expected = Expected(((APPLE,), ("undo", "go back")), run=True, answers=answers, names=("Siobhan",))
    assert vosk.prepare(expected) == ("zebra", f"{SONG} quokka", "undo", "Siobhan")


@pytest.mark.slow
def test_a_run_has_each_word_at_its_time_again_and_again(vosk):
    expected = Expected(run=True, answers=AnswerList([["father", FATHER], [SONG], [APPLE]]))
    second = len(spoken(FATHER)) / RATE + 0.2
    for start in (0.0, 20.0):
        words = vosk.hear(spoken(FATHER, SONG), start, expected).words
        assert [(word.kind, word.match) for word in words] == [(Kind.ANSWER, "father"), (Kind.ANSWER, SONG)]
        assert [word.start - start for word in words] == pytest.approx([0.2, second], abs=0.2)


@pytest.mark.slow
def test_a_twister_passes_and_a_dropped_word_is_named(vosk):
    samples = spoken(FATHER, SONG)
    assert vosk.hear(samples, 0, Expected(twister=f"{FATHER} {SONG}")).reading.passed
    assert vosk.hear(samples, 0, Expected(twister=f"{FATHER} {CAT} {SONG}")).reading.slips == (CAT,)


@pytest.mark.slow
def test_a_twisters_word_outside_the_vocabulary_cannot_fail_it(vosk):
    assert vosk.hear(spoken(FATHER, SONG), 0, Expected(twister=f"{FATHER} quokka {SONG}")).reading.passed


def test_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(UserError, match="no such folder"):
        opened(tmp_path / "absent")
    with pytest.raises(UserError, match=r"no am/final\.mdl"):
        opened(tmp_path)
    (tmp_path / "am").mkdir()
    (tmp_path / "am" / "final.mdl").touch()
    with pytest.raises(UserError, match="damaged or incomplete"):
        opened(tmp_path)


def guess(text, score=0.0):
    return Guess(tuple(Timed(word, at * 0.4, at * 0.4 + 0.4) for at, word in enumerate(text.split())), score)


CALLS = {"mars in": ("Mars, in", "Mars in"), "mars out": ("Mars, out", "Mars out")}


@pytest.mark.parametrize(
    ("free", "listed", "verdict"),
    [
        ([guess("um mars in")], [guess("mars in", 5)], ("Mars, in", True, ())),
        ([guess("mars inn")], [guess("mars in", -1)], ("Mars, in", True, ())),
        ([guess("bars and")], [guess("mars in", 2)], ("Mars, in", False, ())),
        ([guess("mars in")], [guess("mars in", 5), guess("mars out", 4.5)], ("Mars, in", False, ("Mars out",))),
        ([guess("pass the crisps")], [guess("mars in", 2)], (None, True, ())),
        ([guess("mars in the sky")], [guess("mars in [unk]", 5), guess("mars in", -9)], (None, True, ())),
    ],
)
def test_weighing_a_grammar_against_its_rival(free, listed, verdict):
    assert choose_phrase(free, listed, CALLS) == verdict


def test_a_grammar_mends_only_what_sounds_like_an_answer():
    expected = Expected(run=True, answers=AnswerList([["France"], ["Spain"], ["Peru"], ["Chad"]]))
    words = run_words(guess("france spin banana chad"), guess("france spain peru chad"), 0, expected)
    assert [word.match or word.heard for word in words] == ["France", "Spain", "banana", "Chad"]


ROUND = Expected(names=("Ann", "Toronto", "New Zealand", "Marzipan"), decisive=frozenset(["in", "out"]))


@pytest.mark.parametrize(
    ("transcript", "text", "sure"),
    [
        ("i reckon knew zealand is out", "i reckon New Zealand is out", True),
        ("maybe mars a pan is in", "maybe Marzipan is in", True),
        ("maybe mars a pin is in", "maybe Marzipan is in", False),
        ("toronto must be inn", "toronto must be in", True),
        ("we stayed at an inn", "we stayed at an inn", True),
        ("pass the frying pan", "pass the frying pan", True),
    ],
)
def test_names_are_put_back_by_sound(transcript, text, sure):
    assert hear_sentence(transcript, [], ROUND) == (text, sure, ())


def test_a_close_transcript_is_a_rival_only_if_it_decides_otherwise():
    others = ["so toronto is in", "toronto isn't in", "toronto is out"]
    assert hear_sentence("toronto is in", others, ROUND) == ("toronto is in", False, tuple(others[1:]))
