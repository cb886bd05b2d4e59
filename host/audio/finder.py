"""Finding where players may have spoken, in a microphone that also hears the host."""

import numpy as np

from host.audio.card import Block
from host.audio.echo import EchoGuard
from host.audio.utterances import Segmenter, Utterance
from host.judging.heard import Expected

# While the host speaks, the canceller may hide a player altogether, so each stretch this long is searched.
_SEARCH_SECONDS = 1.0


class SpeechFinder:
    def __init__(self, echo: EchoGuard) -> None:
        self._echo = echo
        self._segmenter = Segmenter()
        self._searched_until = 0.0

    @property
    def speaking(self) -> bool:
        return self._segmenter.speaking

    @property
    def settled(self) -> float:
        return self._segmenter.settled

    def feed(self, block: Block, expected: Expected, more_to_say: bool) -> list[Utterance]:
        samples = self._echo.clean(block, more_to_say)
        found = self._segmenter.feed(samples, expected, room_tone=not self._echo.ringing)
        # Over the host's voice, a pause may be only the canceller's doing.
        return [utterance for utterance in found if utterance.final or not self._echo.over_speech(utterance)]

    def above_room(self, utterance: Utterance) -> float:
        return self._segmenter.above_room(utterance)

    def accept(self, early: Utterance) -> None:
        self._segmenter.accept(early)

    def hidden(self, earliest: float) -> Utterance | None:
        """A stretch of the host's speech that is due to be searched for a player. It has no samples."""
        echo = self._echo
        since = max(self._searched_until, earliest, echo.now - 2 * _SEARCH_SECONDS)
        if self.speaking or echo.now - since < _SEARCH_SECONDS:
            return None
        self._searched_until = echo.now
        stretch = Utterance(np.zeros(0, np.float32), since, since, echo.now)
        return stretch if echo.cancelling and echo.delay is not None and echo.over_speech(stretch) else None
