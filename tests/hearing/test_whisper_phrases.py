"""Calls, commands and points, said by synthetic players across a table."""

import numpy as np
import pytest

from host.audio.samples import RATE
from host.errors import UserError
from host.hearing.listening import hear_recording
from host.hearing.whisper.model import WhisperModel
from host.judging.heard import Expected
from host.packs.library import load_library
from host.session.request import Request
from host.settings import default_settings
from host.table.table import Table
from tests.support.rooms import across_the_table
from tests.support.speech import JOHN, LINDA, padded, say, silence

pytestmark = pytest.mark.slow
CARDS = ("Berlin", "Dublin", "Trout", "Mars", "Austria", "Australia", "Ceres", "Apollo 13")
SIDES = [(f"{card}, {side}", f"{card} is {side}", f"{side} for {card}") for card in CARDS for side in ("in", "out")]
CHOICES = (*SIDES, *((card,) for card in CARDS), ("undo", "host, undo"), ("score",))
ROUND = Expected(CHOICES, names=CARDS, decisive=frozenset(["in", "out"]))


def hear(recogniser, text, voice=JOHN, expected=ROUND):
    return recogniser.hear(across_the_table(padded(say(text, voice))), 0.0, expected)


def meaning(heard):
    return next(choice[0] for choice in ROUND.choices if heard.text in choice) if heard.matched else None


@pytest.mark.parametrize(
    ("said", "voice", "meant"),
    [
        ("Berlin, in.", JOHN, "Berlin, in"),
        ("Berlin, out.", LINDA, "Berlin, out"),
        ("Trout is in.", JOHN, "Trout, in"),
        ("Out for Dublin.", LINDA, "Dublin, out"),
        ("Um, Mars, in.", JOHN, "Mars, in"),
        ("Austria is out.", LINDA, "Austria, out"),
        ("Australia is out.", LINDA, "Australia, out"),
        ("Apollo thirteen, in.", JOHN, "Apollo 13, in"),
        ("Host, undo.", LINDA, "undo"),
    ],
)
def test_a_call_is_heard_for_sure(recogniser, said, voice, meant):
    heard = hear(recogniser, said, voice)
    assert (meaning(heard), heard.sure) == (meant, True)


@pytest.mark.parametrize("card", ["Berlin", "Dublin", "Trout"])
@pytest.mark.parametrize("voice", [JOHN, LINDA])
def test_a_name_that_ends_like_a_call_is_not_one(recogniser, card, voice):
    heard = hear(recogniser, f"{card}.", voice)
    assert meaning(heard) == card or not heard.sure


@pytest.mark.parametrize("said", ["Mars, in, no, out.", "Mars isn't in.", "Mars is not in."])
def test_a_call_that_is_taken_back_is_not_matched_to_its_first_half(recogniser, said):
    heard = hear(recogniser, said, LINDA)
    assert not (meaning(heard) == "Mars, in" and heard.sure)
    assert "mars" in heard.text.lower()


@pytest.mark.parametrize("said", ["Is there any more lemonade?", "We went to Berlin in the summer.", "Oh, come on!"])
def test_table_talk_comes_back_as_its_transcript(recogniser, said):
    heard = hear(recogniser, said)
    assert not heard.matched and heard.text == heard.transcript
    assert said.split()[1].lower() in heard.text.lower()


@pytest.mark.parametrize("seconds", [0, 0.01, 1])
def test_silence_has_no_text(recogniser, seconds):
    assert recogniser.hear(silence(seconds), 0.0, ROUND).text == ""


def test_hiss_has_no_text(recogniser):
    hiss = np.random.default_rng(0).normal(0, 0.02, RATE).astype(np.float32)
    assert recogniser.hear(hiss, 0.0, ROUND).text == ""


def test_speech_that_whisper_takes_for_noise_is_still_heard(recogniser):
    heard = recogniser.hear(padded(say("Nelson Mandela, in.", LINDA)), 0.0, Expected((("Nelson Mandela, in",),)))
    assert heard.matched


@pytest.mark.parametrize("gain", [0.05, 10])
def test_the_microphones_level_does_not_matter(recogniser, gain):
    assert recogniser.hear(padded(say("Dublin is out.")) * gain, 0.0, ROUND).text == "Dublin is out"


def test_a_name_that_cannot_be_written_in_english_is_reported(recogniser):
    assert recogniser.prepare(Expected((("東京",), ("Tōkyō",)))) == ("東京",)


def test_a_damaged_model_is_named(tmp_path):
    with pytest.raises(UserError, match="tablehost setup"):
        WhisperModel(tmp_path, 1)


@pytest.fixture
def keeping_score(home):
    table = Table(Request("scores", ("Ann", "Ben")), default_settings(), load_library([], print), home, [], print, 1)
    table.start()
    return table


def play(table, recogniser, samples, confirming=False):
    for heard in hear_recording(samples, recogniser, table.expected):
        table.hear(heard)
        if confirming and not heard.sure:
            table.type("yes")
    return table.evening.match.state.totals


@pytest.mark.parametrize("voice", [JOHN, LINDA])
@pytest.mark.parametrize(
    ("said", "totals"),
    [("Five points to Ann.", (5, 0)), ("Ann twelve, Ben seven.", (12, 7)), ("Ben gets twenty-three.", (0, 23))],
)
def test_points_go_to_the_player_named_after_one_question_at_most(recogniser, keeping_score, said, voice, totals):
    assert play(keeping_score, recogniser, across_the_table(padded(say(said, voice))), confirming=True) == totals


@pytest.mark.parametrize("said", ["And then two of them fell over.", "We need ten more.", "About twelve."])
def test_talk_with_a_number_gives_no_points(recogniser, keeping_score, said):
    assert play(keeping_score, recogniser, across_the_table(padded(say(said)))) == (0, 0)


def test_a_teen_that_may_be_a_ty_has_the_other_for_its_rival(recogniser):
    # Somewhere among these cuts, the ending that tells the two apart is half gone.
    speech, expected = say("Ben gets fifteen.", LINDA), Expected(names=("Ann", "Ben"), numbers=True)
    heard = [recogniser.hear(padded(speech[: -int(cut * RATE)]), 0.0, expected) for cut in (0.01, 0.3, 0.36, 0.42)]
    assert heard[0].sure and "15" in heard[0].text
    doubted = [(one.text, *one.rivals) for one in heard if not one.sure]
    assert doubted and all({text.strip(".")[-2:] for text in texts} == {"15", "50"} for texts in doubted)


def test_human_chatter_changes_no_score(recogniser, keeping_score, recordings):
    from host.audio.files import read_audio

    for path in sorted((recordings / "clips" / "chatter").iterdir())[::4]:
        assert play(keeping_score, recogniser, padded(read_audio(path))) == (0, 0), path.name


@pytest.mark.parametrize("voice", [JOHN, LINDA])
def test_sound_that_a_phrase_does_not_account_for_makes_it_unsure(recogniser, voice):
    expected, word = Expected((("in",), ("out",)), decisive=ROUND.decisive), say("Out.", voice)
    # Whisper leaves out a sound that is no word.
    burst = np.random.default_rng(0).normal(0, 0.05, 3 * RATE // 4).astype(np.float32)
    alone, after = (recogniser.hear(padded(np.concatenate(parts)), 0.0, expected) for parts in ([word], [burst, word]))
    assert [(heard.text, heard.sure) for heard in (alone, after)] == [("out", True), ("out", False)]
