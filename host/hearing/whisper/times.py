"""When each word of a transcript was spoken, from where the decoder was listening as it wrote."""

import numpy as np

from host.audio.samples import RATE, Samples
from host.hearing.whisper.features import FRAME_SECONDS, frame_power
from host.hearing.whisper.model import Decoding
from host.hearing.whisper.transcript import Transcript

# Sound this far below a word's loudest frame, in power, is not part of the word.
_QUIET = 0.03
_LEEWAY_FRAMES = 4


def word_edges(transcript: Transcript, samples: Samples) -> list[float]:
    """In seconds: the start of the utterance, the quietest moment between each two words, and the end."""
    starts = _token_starts(transcript.decoding, transcript.tokens)
    power = np.convolve(frame_power(samples), np.ones(3), "same")
    edges = [0]
    for ended, begins in zip(transcript.ends[:-1], transcript.begins[1:], strict=False):
        first = min(len(power) - 1, max(edges[-1], starts[ended] - _LEEWAY_FRAMES))
        edges.append(first + int(np.argmin(power[first : max(first, starts[begins] + _LEEWAY_FRAMES) + 1])))
    return [*(min(edge * FRAME_SECONDS, transcript.decoding.seconds) for edge in edges), transcript.decoding.seconds]


def _token_starts(decoding: Decoding, tokens: tuple[int, ...]) -> list[int]:
    """The frame in which each token begins, and then the last."""
    frames = max(1, int(decoding.seconds / FRAME_SECONDS))
    nodes = decoding.nodes(tokens[:at] for at in range(len(tokens) + 1))
    attention = np.array([node.attention[:frames] for node in nodes])
    attention /= attention.sum(axis=0) + 1e-9
    # best[row, frame] is the most attention that tokens up to `row` can have gathered by `frame`, in order.
    gathered = np.pad(np.cumsum(attention, axis=1), ((0, 0), (1, 0)))
    best = gathered.copy()
    for row in range(1, len(best)):
        best[row] = gathered[row] + np.maximum.accumulate(best[row - 1] - gathered[row])
    starts = [frames]
    for row in range(len(best) - 1, 0, -1):
        starts.append(int(np.argmax((best[row - 1] - gathered[row])[: starts[-1] + 1])))
    return [0, *starts[:1:-1], frames]


def trimmed(samples: Samples, start: float, end: float) -> tuple[float, float]:
    """The part of a stretch that is not quiet."""
    power = frame_power(samples[int(start * RATE) : int(end * RATE)])
    loud = np.flatnonzero(power >= _QUIET * power.max())
    return start + int(loud[0]) * FRAME_SECONDS, min(end, start + int(loud[-1] + 1) * FRAME_SECONDS)
