"""Cues, the mixer, and keeping the microphone in step with the speaker."""

import itertools

import numpy as np
import pytest
import soxr

from host.audio.card import Pairing
from host.audio.cues import cue_sound
from host.audio.mixer import ALL, SPEECH, Lane, Mixer
from host.audio.samples import RATE, Sound
from host.audio.utterances import Segmenter
from host.cues import Cue
from host.judging.heard import Expected
from tests.support.rooms import room_response
from tests.support.speech import padded


def steady(level, seconds=0.1):
    return Sound(np.full(round(seconds * RATE), level, np.float32), RATE)


@pytest.mark.parametrize("cue", Cue)
@pytest.mark.parametrize("gain", [0.2, 2])
@pytest.mark.slow
def test_a_cue_is_not_taken_for_speech(cue, gain):
    sound = cue_sound(cue)
    in_room = np.convolve(soxr.resample(sound.samples, sound.rate, RATE), room_response(gain=gain))
    assert Segmenter().feed(np.tile(padded(in_room, 0.3), 3), Expected(run=True)) == []


def test_verdicts_are_short_and_no_cue_clicks():
    assert all(cue_sound(cue).seconds < 0.2 for cue in (Cue.CORRECT, Cue.NOT_ACCEPTED, Cue.REPEAT))
    assert all(np.abs(cue_sound(cue).samples[[0, -1]]).max() < 0.001 for cue in Cue)


def test_cues_differ_in_pitch_or_length():
    def outline(cue):
        sound = cue_sound(cue)
        return np.log2([1 + np.argmax(np.abs(np.fft.rfft(sound.samples, sound.rate))), sound.seconds])

    for one, other in itertools.combinations(Cue, 2):
        assert np.abs(outline(one) - outline(other)).max() > 0.3, (one, other)


def test_a_lane_plays_in_order_and_lanes_play_together():
    mixer = Mixer()
    mixer.add(steady(0.2), Lane.TALK, 1, speech=True)
    mixer.add(steady(0.8), Lane.TALK, 0.5, speech=True)
    mixer.add(steady(0.1), Lane.CLOCK, 1)
    played = np.concatenate([mixer.pull(700) for _ in range(6)])[[800, 2400, 4000]]
    assert played[:, ALL] == pytest.approx([0.3, 0.4, 0])
    assert played[:, SPEECH] == pytest.approx([0.2, 0.4, 0])
    assert not mixer.playing


def test_a_cut_fades_one_lane_out():
    mixer = Mixer()
    mixer.add(steady(0.5, 2), Lane.TALK, 1)
    mixer.add(steady(0.5, 2), Lane.TALK, 1)
    mixer.add(steady(0.1, 2), Lane.VERDICTS, 1)
    mixer.cut(Lane.TALK)
    played = mixer.pull(RATE)[:, ALL]
    assert np.abs(np.diff(played)).max() < 0.01
    assert played[RATE // 20 :] == pytest.approx(0.1)


def paired(speaker_counts):
    """Each sample holds the number of the step in which it was made. The microphone makes 256 in each."""
    pairing = Pairing()
    blocks = [
        pairing.pair(np.full(256, step, np.float32), np.full((count, 2), step, np.float32))
        for step, count in enumerate(speaker_counts)
    ]
    heard = np.concatenate([block.heard for block in blocks])
    assert np.array_equal(heard, np.repeat(np.arange(len(speaker_counts)), 256)[: len(heard)])
    assert len(heard) > 256 * (len(speaker_counts) - 4)
    return heard - np.concatenate([block.played[:, ALL] for block in blocks])


@pytest.mark.parametrize(
    "counts",
    [[255] * 3000, [257] * 3000, [5000] + [256] * 400, [256] * 50 + [0] * 100 + [256] * 400],
    ids=["slow speaker", "fast speaker", "speaker started first", "speaker stalled"],
)
def test_the_two_clocks_stay_together_and_no_microphone_sample_is_lost(counts):
    assert np.abs(paired(counts)[-RATE:]).max() <= 3


def test_jitter_does_not_shift_the_reference():
    assert set(paired([0, 0, 768] * 100)) == {-2, -1, 0}
