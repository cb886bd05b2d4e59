"""The cues, synthesised. They are chimes and clicks, with none of a voice's harmonics, so none passes for speech."""

from functools import cache
from typing import NamedTuple

import numpy as np

from host.audio.samples import Sound
from host.cues import Cue

_RATE = 48_000
_PEAK = 0.4
_ATTACK_SECONDS = 0.004
_BEAT_SECONDS = 0.35
# A struck bar's second mode, which a small speaker still plays when it cannot play a low note.
_OVERTONE, _OVERTONE_LEVEL = 2.76, 0.15


class _Note(NamedTuple):
    at: float
    hertz: float
    seconds: float


# Those that follow a word are over before the next word is well begun.
_TUNES = {
    Cue.CORRECT: (_Note(0, 1568, 0.06), _Note(0.045, 2093, 0.1)),
    Cue.NOT_ACCEPTED: (_Note(0, 466, 0.12),),
    Cue.REPEAT: (_Note(0, 1245, 0.05), _Note(0.055, 1047, 0.05), _Note(0.11, 880, 0.07)),
    Cue.START: (_Note(0, 1047, 0.08), _Note(0.06, 1319, 0.08), _Note(0.12, 1568, 0.16)),
    Cue.TEN_SECONDS: (_Note(0, 2637, 0.05), _Note(0.11, 2637, 0.05), _Note(0.22, 2637, 0.05)),
    Cue.TIME_UP: tuple(_Note(0.05 * strike, (1760, 1865)[strike % 2], 0.25) for strike in range(10)),
    Cue.DICE: tuple(_Note(0.04 * bounce**1.5, (1900, 2500, 1700)[bounce % 3], 0.02) for bounce in range(6)),
    Cue.WIN: (_Note(0, 1047, 0.2), _Note(0.12, 1319, 0.2), _Note(0.24, 1568, 0.2), _Note(0.36, 2093, 0.6)),
}


@cache
def cue_sound(cue: Cue) -> Sound:
    if cue is Cue.BEAT:
        return Sound(np.zeros(round(_BEAT_SECONDS * _RATE), np.float32), _RATE)
    notes = _TUNES[cue]
    samples = np.zeros(round(max(note.at + note.seconds for note in notes) * _RATE) + 1)
    for note in notes:
        time = np.arange(int(note.seconds * _RATE)) / _RATE
        phase = 2 * np.pi * note.hertz * time
        loudness = np.minimum(time / _ATTACK_SECONDS, 1) * (1 - time / note.seconds) ** 2
        first = int(note.at * _RATE)
        samples[first : first + len(time)] += loudness * (np.sin(phase) + _OVERTONE_LEVEL * np.sin(_OVERTONE * phase))
    return Sound((samples * _PEAK / np.abs(samples).max()).astype(np.float32), _RATE)
