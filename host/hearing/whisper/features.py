"""The log-mel spectrogram that Whisper takes."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from host.audio.samples import RATE, Samples

_HOP = 160
# The encoder gives one frame for two of the spectrogram's.
FRAME_SECONDS = 2 * _HOP / RATE
_WIDTH = 400
_BANDS = 80
_RANGE_IN_BELS = 8
# Whisper hears worse when the sound is loud, so every utterance's loud frames are brought to one RMS.
_LOUDNESS, _FAINTEST = 0.05, 0.001


@cache
def _filters() -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mels) and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    bins = np.fft.rfftfreq(_WIDTH, 1 / RATE)
    triangles = [np.interp(bins, edges[at : at + 3], [0, 2 / (edges[at + 2] - edges[at]), 0]) for at in range(_BANDS)]
    return np.array(triangles, np.float32)


def log_mel(samples: Samples, padded_length: int) -> NDArray[np.float32]:
    """As [band, frame], for the samples followed by silence."""
    loudness = np.sqrt(np.percentile(frame_power(samples), 95))
    padded = np.pad(samples * np.float32(_LOUDNESS / max(loudness, _FAINTEST)), (_WIDTH // 2, _WIDTH))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WIDTH)[::_HOP][: padded_length // _HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WIDTH + 1)[:-1].astype(np.float32))) ** 2
    mel = np.zeros((_BANDS, padded_length // _HOP), np.float32)
    # einsum keeps clear of BLAS, whose threads would spin against the encoder's.
    mel[:, : len(frames)] = np.einsum("bf,tf->bt", _filters(), power)
    bels = np.log10(np.maximum(mel, 1e-10))
    return np.asarray((np.maximum(bels, bels.max() - _RANGE_IN_BELS) + 4) / 4, np.float32)


def frame_power(samples: Samples) -> NDArray[np.float32]:
    """The mean square of each of the encoder's frames. There is always one."""
    size = 2 * _HOP
    return np.asarray(np.square(np.pad(samples, (0, size - len(samples) % size))).reshape(-1, size).mean(axis=1))
