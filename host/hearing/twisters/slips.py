"""Weighing each word of a reading against the words that it is easily confused with."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from host.hearing.twisters.confusions import Confusion, confusions, have_same_consonants
from host.hearing.twisters.letters import Letters
from host.hearing.whisper.model import Decoding

# A word's place, and what it may have become.
Option = tuple[int, Confusion]
# How many options the first look scores in full, and how many of those the second.
_MOST_SCORED, _MOST_SCORED_AGAIN = 10, 3
# In choosing them: the letter model's say, and the nats for a word that the transcript has.
_LETTERS_SHARE, _IF_WRITTEN = 0.5, 3.0
# Gains beyond this many nats say no more.
_MOST_GAIN = 12.0
# The log-odds from which a slip counts. Mishearing must not cost a drink, and nor must an accent, which moves vowels.
_PLAIN, _PLAIN_VOWEL = 0.0, 3.0


class Evidence(NamedTuple):
    # How much better the reading fits with the other word in it, in nats.
    by_letters: float
    by_whisper: float
    # How much readier Whisper is to write the other word with no audio at all.
    prior: float
    # 1 if it brings in a sound that the twister plays on.
    own: float


# A logistic regression, as `python -m benchmarks.twisters --fit` prints it.
_WEIGHTS, _BIAS = Evidence(by_letters=0.17, by_whisper=0.71, prior=-0.3, own=0.22), -1.8


class Slip(NamedTuple):
    at: int
    evidence: Evidence
    of_a_vowel: bool

    @property
    def is_plain(self) -> bool:
        odds = _BIAS + float(np.dot(self.evidence, _WEIGHTS))
        return odds > (_PLAIN_VOWEL if self.of_a_vowel else _PLAIN)


def likeliest_slips(
    words: Sequence[str], written: Sequence[str], heard: Sequence[str], looks: Sequence[Decoding], letters: Letters
) -> list[Slip]:
    """`words` are as they are spelled by ear, `written` as the twister has them, and `heard` the transcript's."""
    first, second = looks[0], looks[-1]
    options = [(at, other) for at, group in enumerate(confusions(tuple(words), first.vocabulary)) for other in group]
    if not options:
        return []
    plain, *fits = letters.fit(["".join(words), *("".join(_with(words, option)) for option in options)])
    by_letters = {option: float(fit - plain) for option, fit in zip(options, fits, strict=True)}

    def likeliest(gains: dict[Option, float], most: int) -> list[Option]:
        return sorted(gains, key=lambda option: -gains[option] - _LETTERS_SHARE * by_letters[option])[:most]

    rough = {one: gain + _IF_WRITTEN * (one[1].word in heard) for one, gain in _opening_gains(first, written, options)}
    options = likeliest(_gains(first, written, likeliest(rough, _MOST_SCORED)), _MOST_SCORED_AGAIN)
    slips = []
    for (at, other), gain in _gains(second, written, options).items():
        its_prior, prior = first.model.priors([other.word, words[at]])
        its_letters, its_whisper = np.clip([by_letters[at, other], gain], -_MOST_GAIN, _MOST_GAIN)
        evidence = Evidence(its_letters, its_whisper, its_prior - prior, other.own)
        slips.append(Slip(at, evidence, have_same_consonants(words[at], other.word)))
    return slips


def _with(words: Sequence[str], option: Option) -> list[str]:
    at, (other, _) = option
    return [*words[:at], other.capitalize() if words[at].istitle() else other, *words[at + 1 :]]


def _opening_gains(decoding: Decoding, written: Sequence[str], options: list[Option]) -> list[tuple[Option, float]]:
    """By the first token alone, which costs one pass for them all."""
    tokens = decoding.vocabulary.tokens
    before = decoding.nodes(tokens(" ".join(written[:at])) if at else () for at in range(len(written)))

    def opening(at: int, words: Sequence[str]) -> float:
        return float(before[at].following[tokens(words[at])[0]])

    return [(option, opening(option[0], _with(written, option)) - opening(option[0], written)) for option in options]


def _gains(decoding: Decoding, written: Sequence[str], options: list[Option]) -> dict[Option, float]:
    """Each is judged with the word that follows it."""
    ways = [(option[0], way) for option in options for way in (_with(written, option), written)]
    nodes = decoding.nodes(decoding.vocabulary.tokens(" ".join(way[: at + 2])) for at, way in ways)
    last = len(written) - 1
    scores = [decoding.ended(node) if at == last else node.score for node, (at, _) in zip(nodes, ways, strict=True)]
    return dict(zip(options, np.subtract(scores[::2], scores[1::2]).tolist(), strict=True))
