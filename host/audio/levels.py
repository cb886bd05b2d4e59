"""Whether a recording is too quiet or too clipped to trust."""

import numpy as np

from host.audio.files import Recording
from host.audio.samples import RATE, Samples

_FRAME = RATE // 20
# The level is that of the fourth loudest frame: a click is shorter than that, and one word is longer.
_LOUD_FRAMES = 4
# In decibels under full scale.
_QUIET, _USUAL, _MOST_GAIN = -35.0, -20.0, 40.0
_MOST_CLIPPED = 0.02


def levelled(recording: Recording) -> tuple[Samples, str]:
    """The samples to judge, turned up if they are faint, and what is wrong with them, if anything."""
    samples = recording.samples
    if recording.clipped > _MOST_CLIPPED:
        return samples, (
            f"is too clipped to trust: {recording.clipped:.0%} of its sound is at full scale. "
            "Record from further away, or with less gain."
        )
    if not samples.any():
        return samples, "is silent. Check that the microphone was on."
    frames = np.pad(samples, (0, _FRAME * _LOUD_FRAMES - len(samples) % _FRAME)).reshape(-1, _FRAME)
    level = float(10 * np.log10(np.sort(np.square(frames).mean(axis=1))[-_LOUD_FRAMES] + 1e-12))
    if level >= _QUIET:
        return samples, ""
    gain = 10 ** (min(_USUAL - level, _MOST_GAIN) / 20)
    return np.clip(samples * gain, -1, 1), (
        f"is too quiet to trust: its loudest words are at {level:.0f} dB. It was turned up, but words may be missed. "
        "Record from closer."
    )
