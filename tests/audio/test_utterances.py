from itertools import pairwise

import numpy as np
import pytest

from benchmarks.hearing_trials import Recordings
from host.audio.cues import cue_sound
from host.audio.samples import RATE
from host.audio.utterances import Segmenter
from host.cues import Cue
from host.judging.heard import Expected
from tests.support.speech import JOHN, LINDA, say, silence

pytestmark = pytest.mark.slow
CALL, RUN = Expected(), Expected(run=True)


def finals(samples, expected=CALL, block=RATE):
    segmenter = Segmenter()
    found = [u for at in range(0, len(samples), block) for u in segmenter.feed(samples[at : at + block], expected)]
    return [utterance for utterance in found + segmenter.flush() if utterance.final]


def test_an_utterance_is_timed_on_the_audios_clock():
    speech = say("Berlin, in.")
    samples = np.concatenate([silence(2), speech, silence(1)])
    (found,) = finals(samples)
    assert found.speech_start == pytest.approx(2, abs=0.15)
    assert found.speech_end == pytest.approx(2 + len(speech) / RATE, abs=0.2)
    assert np.array_equal(found.samples, samples[round(found.start * RATE) : round(found.end * RATE)])


@pytest.mark.parametrize("word", ["In.", "Out.", "No."])
def test_a_bare_short_word_is_kept(word):
    assert len(finals(np.concatenate([silence(1), say(word), silence(1)]))) == 1


def test_how_the_audio_is_divided_changes_nothing():
    samples = np.concatenate([say("France."), silence(0.4), say("Spain."), silence(0.4)])
    times = [[(u.start, u.end) for u in finals(samples, RUN, block)] for block in (161, 512, len(samples))]
    assert times[0] == times[1] == times[2]
    assert len(times[0]) == 2


def test_a_short_pause_does_not_end_a_call():
    assert len(finals(np.concatenate([say("Mars"), silence(0.3), say("in."), silence(1)]))) == 1


def test_an_early_utterance_has_the_audio_of_the_final_one():
    segmenter = Segmenter()
    (early,) = segmenter.feed(np.concatenate([silence(0.5), say("Mars is in."), silence(0.35)]), CALL)
    assert not early.final and segmenter.speaking and segmenter.settled == early.speech_start
    (final,) = segmenter.feed(silence(0.5), CALL)
    assert final.final and final.same_audio(early) and segmenter.settled == segmenter.now


@pytest.mark.parametrize("goes_on", [False, True])
def test_an_early_utterance_is_accepted_only_if_nothing_followed(goes_on):
    segmenter = Segmenter()
    (early,) = segmenter.feed(np.concatenate([say("Mars is in."), silence(0.3)]), CALL)
    segmenter.feed(say("No, out.") if goes_on else silence(0.05), CALL)
    assert segmenter.accept(early) is not goes_on
    assert len(segmenter.flush()) == goes_on


def test_speech_that_runs_on_is_cut_up_and_none_is_lost():
    samples = say("France Spain Peru Chile Norway Sweden Egypt Kenya China Japan India Brazil Canada Mexico Poland")
    found = finals(samples, RUN)
    assert len(found) > 1 and all(utterance.end - utterance.start < 4.1 for utterance in found)
    assert all(later.start <= earlier.end for earlier, later in pairwise(found))


def test_speech_is_cut_at_the_buzzer():
    first, *_ = finals(say("France Spain Peru Chile Norway Sweden"), Expected(run=True, until=1.0))
    assert first.end == pytest.approx(1.0, abs=0.04)


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_not_speech(cue):
    sound = cue_sound(cue)
    assert not finals(np.concatenate([silence(0.5), sound.samples[:: sound.rate // RATE], silence(0.5)]), RUN)


def test_chatter_in_the_background_does_not_hold_a_call_open():
    talk = "We should have left the car at the station and walked along the river to get here before the rain began"
    voices = [np.resize(say(talk, voice), 12 * RATE) for voice in (JOHN, LINDA)]
    samples = sum(np.roll(voice, shift * 9001) for voice in voices for shift in range(3)) / 25
    call = say("Berlin, in.")
    samples[6 * RATE : 6 * RATE + len(call)] += call
    (found,) = [utterance for utterance in finals(samples) if utterance.speech_start < 6.5 < utterance.speech_end]
    assert found.speech_end - found.speech_start < len(call) / RATE + 1


@pytest.mark.parametrize("room", ["home", "party"])
def test_words_are_still_found_after_long_chatter(recordings, room):
    if not recordings.with_name("crowd").is_dir():
        pytest.skip("needs ordinary people's speech in ../shared/crowd")
    crowd = Recordings(recordings.with_name("crowd"))
    samples, times = crowd.turn([trial for trial in crowd.trials if trial.fold % 2][::12], 2.5, 1, room)
    found = finals(samples)
    assert (
        sum(any(u.speech_start < end and start < u.speech_end for u in found) for start, end in times) >= len(times) - 1
    )
