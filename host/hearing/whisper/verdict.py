"""How likely it is that a listed name was said, and not something else."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np
from rapidfuzz import fuzz

from host.hearing.whisper.model import WhisperModel
from host.hearing.whisper.search import Spellings
from host.hearing.wording import Difference, difference, is_english, negations
from host.language.sounds import pronunciations, spelled_by_sound
from host.language.text import key_of, plurals

# Log-odds. From the first a name is accepted, and from the second it is worth asking about.
SURE, UNSURE = 0.0, -2.0
NEARLY_SURE = -0.1
# How far behind the free transcript a name may be, in nats, and still be weighed.
REACH = 14.0
# What stands in for a rival that the search did not meet: this many nats behind its best text.
_UNMET = 4.0
_LOWEST_PRIOR = -25.0
# A misheard word is likelier to be a name when the rest of a phrase is heard around it.
_PER_SHARED_WORD = 1.0
_BENEFIT, _SHORT_LIST = 0.8, 30
# However long a list is, players draw on a few hundred of its names.
_FEWEST_CHOICES, _MOST_CHOICES = 10, 300


@dataclass(frozen=True)
class Evidence:
    # Log-probabilities given the audio: of the name, of all other texts, and of those made of real words.
    listed: float
    rivals: float
    real_rivals: float
    # The name's log-probability with no audio. Whisper is slow to write a rare name, however well it fits.
    prior: float
    # From 0 to 1: how like the name the free transcript is spelled.
    likeness: float
    # The more names there are, the likelier that one fits by chance.
    log_choices: float

    @property
    def odds(self) -> float:
        return _BIAS + float(np.dot(astuple(self), astuple(_WEIGHTS)))


# A logistic regression, as benchmarks/hearing_fit.py prints it.
_WEIGHTS = Evidence(listed=0.61, rivals=-0.65, real_rivals=-0.21, prior=-0.30, likeness=1.13, log_choices=-0.75)
_BIAS = 1.35


@dataclass(frozen=True)
class Candidate:
    """A listed name or phrase that may have been said."""

    name: str
    meaning: str
    evidence: Evidence
    # It is the free transcript, or sounds just like it.
    transcribed: bool
    difference: Difference
    odds: float


def weigh(
    model: WhisperModel, listed: Sequence[tuple[str, str, float]], free: Sequence[tuple[str, float]], among: Spellings
) -> list[Candidate]:
    """`listed` holds names with their meanings and scores, and `free` the likeliest texts of all, best first."""
    transcript, best = free[0]
    parts = [difference(name, transcript) for name, _, _ in listed]
    priors = model.priors([own or name for (own, _, _), (name, _, _) in zip(parts, listed, strict=True)])
    candidates = []
    for (name, meaning, score), part, prior in zip(listed, parts, priors, strict=True):
        own, other, shared = part
        rivals = {text: its_score for text, its_score in free if not _same_sound(text, name)}
        transcribed = transcript not in rivals
        evidence = Evidence(
            listed=max(score, _total([its_score for text, its_score in free if text not in rivals])),
            rivals=max(best - _UNMET, _total(list(rivals.values()))),
            real_rivals=max(best - _UNMET, _total([rivals[text] for text in rivals if is_english(text)])),
            prior=max(_LOWEST_PRIOR, prior),
            likeness=1.0 if transcribed else fuzz.ratio(spelled_by_sound(own), spelled_by_sound(other)) / 100,
            log_choices=math.log(min(_MOST_CHOICES, max(_FEWEST_CHOICES, among.choices))),
        )
        if transcribed:
            odds = evidence.odds
        elif own and other and negations(other) <= negations(own):
            odds = evidence.odds + _PER_SHARED_WORD * min(shared, 2) + _benefit_of_the_doubt(name, among)
        else:
            # No mishearing: the transcript is half of the name ("Sierra"), or says more than it ("don't skip").
            odds = min(NEARLY_SURE, score - best)
        candidates.append(Candidate(name, meaning, evidence, transcribed, part, odds))
    return sorted(candidates, key=lambda candidate: -candidate.odds)


def _benefit_of_the_doubt(name: str, among: Spellings) -> float:
    """In a turn most words are right, and a short list seldom has a name that fits a wrong one by chance."""
    return _BENEFIT if name in among.answers and among.choices <= _SHORT_LIST else 0.0


def _same_sound(text: str, name: str) -> bool:
    own, other, _ = difference(name, text)
    written = key_of(text) == key_of(name) or key_of(other) in map(key_of, (own, *plurals(own)))
    return written or bool(pronunciations(own) & pronunciations(other))


def _total(scores: list[float]) -> float:
    return float(np.logaddexp.reduce(scores))
