"""Hearing a recording, as live play would."""

from collections.abc import Callable, Iterator

from host.audio.samples import Samples
from host.audio.silero import FRAME
from host.audio.utterances import Segmenter, Utterance
from host.hearing.recogniser import Recogniser
from host.judging.heard import Expected, Heard


def hear_recording(samples: Samples, recogniser: Recogniser, expected: Callable[[], Expected]) -> Iterator[Heard]:
    """Each utterance in turn. `expected` is asked afresh, so what was heard may change what is listened for."""
    for utterance in _utterances(samples, expected):
        if utterance.final:
            yield recogniser.hear(utterance.samples, utterance.start, expected())


def _utterances(samples: Samples, expected: Callable[[], Expected]) -> Iterator[Utterance]:
    segmenter = Segmenter()
    for at in range(0, len(samples), FRAME):
        yield from segmenter.feed(samples[at : at + FRAME], expected())
    yield from segmenter.flush()
