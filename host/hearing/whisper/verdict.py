"""How likely it is that a listed name was said, and not something else."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from host.hearing.whisper.model import Decoding
from host.hearing.whisper.search import Spellings
from host.hearing.wording import Difference, difference, is_english, negations
from host.language.sounds import pronunciations, spelled_by_sound
from host.language.text import key_of, plurals, words_of

# Log-odds. From the first a name is accepted, and from the second it is worth asking about.
SURE, UNSURE = 0.0, -3.0
NEARLY_SURE = -0.1
# How far behind the free transcript a name may be, in nats, and still be weighed.
REACH = 14.0
# What stands in for a rival, and for a second name, that the search did not meet: this many nats behind.
_UNMET, _UNMET_NAME = 4.0, 6.0
_LOWEST_PRIOR, _PRIORS_SHARE = -25.0, 0.4
_MOST_PRIORS = 3
_MOST_SHARED = 2
# However long a list is, players draw on a few hundred of its names.
_FEWEST_CHOICES, _MOST_CHOICES = 10, 300

Priors = Callable[[Sequence[str]], list[float]]


class Evidence(NamedTuple):
    # Log-probabilities given the audio: of the name, of the next likeliest name, of all other texts, and of those
    # made of real words.
    listed: float
    runner_up: float
    rivals: float
    real_rivals: float
    # The name's log-probability with no audio. Whisper is slow to write a rare name, however well it fits.
    prior: float
    # The likeliest real rivals, with the same allowance for their own priors.
    rare_rivals: float
    # From 0 to 1: how like the name the free transcript is spelled.
    likeness: float
    # 1 if the transcript is real words, and other ones.
    other_words: float
    # How many words of a phrase were heard around the misheard part.
    shared: float
    # The more names there are, the likelier that one fits by chance.
    log_choices: float
    # 1 where a name is likely, as in a timed turn or beside a number. Most of what is said between moves is talk.
    in_turn: float
    partial: float
    bias: float = 1.0


# Logistic regressions for the first look and the second, as `python -m benchmarks.hearing_fit` prints them.
WEIGHTS = (
    Evidence(
        listed=0.977,
        runner_up=-0.393,
        rivals=-0.967,
        real_rivals=0.486,
        prior=-0.409,
        rare_rivals=-0.072,
        likeness=0.218,
        other_words=-1.06,
        shared=2.523,
        log_choices=-1.066,
        in_turn=1.659,
        partial=0.012,
        bias=-0.154,
    ),
    Evidence(
        listed=0.99,
        runner_up=-0.352,
        rivals=-0.685,
        real_rivals=0.22,
        prior=-0.415,
        rare_rivals=-0.105,
        likeness=-0.291,
        other_words=-1.056,
        shared=3.225,
        log_choices=-0.953,
        in_turn=2.051,
        partial=0.511,
        bias=0.163,
    ),
)


@dataclass(frozen=True)
class Contest:
    """Listed names against whatever else may have been said. Scores are log-probabilities given the audio."""

    # Each with its meaning and score.
    listed: Sequence[tuple[str, str, float]]
    # The transcript comes first.
    free: Sequence[tuple[str, float]]
    choices: int
    in_turn: bool
    # It is over some words of a longer utterance.
    partial: bool
    second_look: bool

    @classmethod
    def of(
        cls,
        decoding: Decoding,
        listed: Sequence[tuple[str, str, float]],
        free: Sequence[tuple[str, float]],
        among: Spellings,
        partial: bool = False,
    ) -> "Contest":
        return cls(listed, free, among.choices, bool(among.answers) or partial, partial, decoding.second_look)


@dataclass(frozen=True)
class Candidate:
    """A listed name or phrase that may have been said."""

    name: str
    meaning: str
    evidence: Evidence
    # It is the free transcript, or sounds just like it.
    transcribed: bool
    difference: Difference
    # False where the transcript is no mishearing of it, but half of it ("Sierra") or more ("don't skip").
    comparable: bool
    odds: float


def weigh(contest: Contest, priors: Priors) -> list[Candidate]:
    """Best first. `priors` gives texts' log-probabilities with no audio."""
    transcript, best = contest.free[0]
    parts = [difference(name, transcript) for name, _, _ in contest.listed]
    real = [text for text, _ in sorted(contest.free, key=lambda rival: -rival[1]) if is_english(text)][:_MOST_PRIORS]
    # Each is taken without the words that it shares with the other side.
    cores = {text: (difference(contest.listed[0][0], text).other or text).lower() for text in real}
    cores |= {name: part.own or name for (name, _, _), part in zip(contest.listed, parts, strict=True)}
    prior = dict(zip(cores, np.maximum(priors(list(cores.values())), _LOWEST_PRIOR).tolist(), strict=True))
    candidates = []
    for (name, meaning, score), part in zip(contest.listed, parts, strict=True):
        rivals = {text: its_score for text, its_score in contest.free if not _same_sound(text, name)}
        transcribed = transcript not in rivals
        listed = max(score, _total([its_score for text, its_score in contest.free if text not in rivals]))
        rare = [rivals[text] - _PRIORS_SHARE * prior[text] for text in real if text in rivals]
        evidence = Evidence(
            listed=listed,
            runner_up=max([listed - _UNMET_NAME, *(its for _, other, its in contest.listed if other != meaning)]),
            rivals=max(best - _UNMET, _total(list(rivals.values()))),
            real_rivals=max(best - _UNMET, _total([rivals[text] for text in rivals if is_english(text)])),
            prior=prior[name],
            rare_rivals=max(best, _total(rare)),
            likeness=1.0 if transcribed else _likeness(part.own, part.other or transcript),
            other_words=not transcribed and is_english(transcript),
            shared=0 if transcribed else min(part.shared, _MOST_SHARED),
            log_choices=math.log(min(_MOST_CHOICES, max(_FEWEST_CHOICES, contest.choices))),
            in_turn=contest.in_turn,
            partial=contest.partial,
        )
        misheard = part.own and (part.other or not part.shared) and negations(part.other) <= negations(part.own)
        comparable = transcribed or bool(misheard)
        odds = np.dot(evidence, WEIGHTS[contest.second_look]) if comparable else min(NEARLY_SURE, score - best)
        candidates.append(Candidate(name, meaning, evidence, transcribed, part, comparable, float(odds)))
    return sorted(candidates, key=lambda candidate: -candidate.odds)


def _likeness(one: str, other: str) -> float:
    return fuzz.ratio(spelled_by_sound(one), spelled_by_sound(other)) / 100


def _same_sound(text: str, name: str) -> bool:
    # Whisper sometimes writes a lone word twice.
    if len(set(words := words_of(text))) == len(words_of(name)) == 1:
        text = words[0]
    own, other, _ = difference(name, text)
    written = key_of(text) == key_of(name) or key_of(other) in map(key_of, (own, *plurals(own)))
    return written or bool(pronunciations(own) & pronunciations(other))


def _total(scores: list[float]) -> float:
    return float(np.logaddexp.reduce(scores))
