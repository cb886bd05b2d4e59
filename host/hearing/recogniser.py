"""What every recogniser offers."""

from typing import Protocol

from host.audio.samples import Samples
from host.judging.heard import Expected, Heard


class Recogniser(Protocol):
    def prepare(self, expected: Expected) -> tuple[str, ...]:
        """Build ahead whatever `hear` will need. Returns the answers and choices that this engine cannot hear."""

    def hear(self, samples: Samples, start: float, expected: Expected) -> Heard:
        """Judge one utterance, whose first sample is at `start` on the audio's clock."""
