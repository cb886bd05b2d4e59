"""Hearing a recorded twister as live play does: a reading that has not passed may go on after a breath."""

from collections.abc import Iterator

from host.audio.samples import Samples
from host.audio.utterances import Segmenter
from host.hearing.recogniser import Recogniser
from host.judging.heard import Expected, Heard
from host.judging.twisters import BREATH_SECONDS


def hear_twister(samples: Samples, recogniser: Recogniser, twister: str) -> Iterator[Heard]:
    expected, segmenter = Expected(twister=twister), Segmenter()
    waiting = [found for found in (*segmenter.feed(samples, expected), *segmenter.flush()) if found.final]
    while waiting:
        utterance = waiting.pop(0)
        heard = recogniser.hear(utterance.samples, utterance.start, expected)
        goes_on = waiting and waiting[0].speech_start - utterance.speech_end <= BREATH_SECONDS
        if goes_on and not (heard.reading and heard.reading.passed):
            waiting[0] = utterance.joined(waiting[0])
        else:
            yield heard
