"""Putting expected names back into a free transcript, wherever the audio bears them out."""

import math
from dataclasses import astuple, dataclass

import numpy as np

from host.hearing.lookalikes import Lookalike, lacks_a_name, lookalikes
from host.hearing.whisper.transcript import Mending, Transcript
from host.hearing.wording import is_english
from host.judging.heard import Expected
from host.language.text import key_of

# How alike a name must sound: to no English word, to words that Whisper hesitated over, and to any others.
_LEAST_LIKENESS, _IF_HESITANT, _IF_CONFIDENT = 0.5, 0.55, 0.7
_HESITANT = -1.5
# The work stays the same however long the sentence and however many the names.
_MOST_NAMES, _MOST_FOR_A_NAME = 4, 4
# Where a name is plainly missing, more are tried, and less alike.
_MOST_IF_MISSING, _LEAST_IF_MISSING = 8, 0.3
_LOWEST_PRIOR = -25.0


@dataclass(frozen=True)
class Evidence:
    # The sentence's log-probability with the name in it, less that of the sentence as it was written.
    gain: float
    # The log-probability of the words that the name would replace.
    written: float
    # The name's log-probability with no audio. Whisper is slow to write a rare name, however well it fits.
    prior: float
    likeness: float
    # 1 if the words that it would replace are all in the dictionary.
    english: float
    # Its length, since a long name has a low prior even if it is common.
    log_letters: float

    @property
    def odds(self) -> float:
        return _BIAS + float(np.dot(astuple(self), astuple(_WEIGHTS)))


# A logistic regression, as `python -m benchmarks.hearing_sentences --fit` prints it.
_WEIGHTS = Evidence(gain=0.51, written=-0.03, prior=-0.41, likeness=4.92, english=-0.29, log_letters=-1.33)
_BIAS = -3.94


@dataclass(frozen=True)
class Hypothesis:
    """A name at one place in a sentence."""

    place: Lookalike
    evidence: Evidence

    @property
    def mending(self) -> Mending:
        return Mending(self.place.first, self.place.after, self.place.text, self.evidence.odds)


def weigh_names(transcript: Transcript, expected: Expected) -> list[list[Hypothesis]]:
    """For each name that may have been misheard, the ways to put it in, with the best fit to the audio first."""
    by_name: dict[str, list[Lookalike]] = {}
    missing = lacks_a_name(transcript.text, expected) and (transcript.hesitant or not is_english(transcript.text))
    least, most = (_LEAST_IF_MISSING, _MOST_IF_MISSING) if missing else (_LEAST_LIKENESS, _MOST_NAMES)
    for place in lookalikes(transcript.words, expected, least):
        if _is_worth_weighing(transcript, place, least if missing else _IF_HESITANT):
            by_name.setdefault(place.name, []).append(place)
    groups = [group[:_MOST_FOR_A_NAME] for group in list(by_name.values())[:most]]
    places = [place for group in groups for place in group]
    gains = transcript.gains([Mending(place.first, place.after, place.text, 0.0) for place in places])
    priors = transcript.decoding.model.priors([place.name for place in places])
    evidence = {
        place: Evidence(
            gain=gain,
            written=transcript.score_of(place.first, place.after),
            prior=max(_LOWEST_PRIOR, prior),
            likeness=place.likeness,
            english=float(is_english(" ".join(transcript.words[place.first : place.after]))),
            log_letters=math.log(len(key_of(place.name))),
        )
        for place, gain, prior in zip(places, gains, priors, strict=True)
    }
    hypotheses = ([Hypothesis(place, evidence[place]) for place in group] for group in groups)
    return [sorted(group, key=lambda one: -one.evidence.gain) for group in hypotheses]


def _is_worth_weighing(transcript: Transcript, place: Lookalike, if_hesitant: float) -> bool:
    if place.likeness >= _IF_CONFIDENT or not is_english(" ".join(transcript.words[place.first : place.after])):
        return True
    return place.likeness >= if_hesitant and transcript.score_of(place.first, place.after) < _HESITANT
