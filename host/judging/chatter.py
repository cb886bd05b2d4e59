"""Telling talk and laughter from an attempt, by the words alone."""

import re
from collections.abc import Sequence
from functools import cache

from host.judging.lexicon import is_bare_verb
from host.judging.wordings import pattern_of, printed
from host.language.text import with_digits


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(printed("turn")[name].split())


@cache
def _asides() -> re.Pattern[str]:
    return re.compile(f"(?:{pattern_of(printed('turn')['asides'], {})})+")


def is_aside(words: Sequence[str]) -> bool:
    """Such as "hang on", or "well done"."""
    return _asides().fullmatch("".join(f" {word}" for word in with_digits(tuple(words)))) is not None


def is_noise(words: Sequence[str]) -> bool:
    """A laugh, a cough or a scream, however long it was held."""

    def plain(word: str) -> str:
        return re.sub(r"^(\w{2,3}?)\1+h?$", r"\1", re.sub(r"(.)\1+", r"\1", word))

    noises = set(map(plain, _words("noises")))
    return all(word in _words("noise-words") or plain(word) in noises for word in words)


def is_an_order(words: Sequence[str]) -> bool:
    """Such as "pass the crisps"."""
    return len(words) > 1 and is_bare_verb(words[0]) and words[1] in _words("objects")


def is_a_fragment(words: Sequence[str]) -> bool:
    return words[0] in _words("loose-ends") or words[-1] in _words("loose-ends")
