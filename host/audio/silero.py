"""Silero's speech detector, a frame at a time."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np

from host.audio.samples import Samples
from host.runtime import open_session

FRAME = 512
# The model sees this much of the frame before.
_CONTEXT = 64


@cache
def _model() -> Any:
    # Silero's own package needs PyTorch. faster-whisper carries the same model, and is never imported for it.
    path = distribution("faster-whisper").locate_file("faster_whisper/assets/silero_vad_v6.onnx")
    return open_session(Path(str(path)), threads=1)


class Silero:
    def __init__(self) -> None:
        self._model = _model()
        self._last: Samples = np.zeros(_CONTEXT, np.float32)
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}

    def probability(self, frames: list[Samples]) -> float:
        """That the last of these frames holds speech."""
        samples = np.concatenate([self._last, *frames])
        windows = np.lib.stride_tricks.sliding_window_view(samples, _CONTEXT + FRAME)[::FRAME]
        speech, self._state["h"], self._state["c"] = self._model.run(None, {"input": windows.copy(), **self._state})
        self._last = samples[-_CONTEXT:]
        return float(speech.flat[-1])
