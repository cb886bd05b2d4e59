"""Telling talk and laughter from an attempt, by its words and its loudness."""

import re
from collections.abc import Sequence
from functools import cache

from host.judging.heard import Heard
from host.judging.lexicon import is_bare_verb
from host.judging.wordings import pattern_of, printed
from host.language.text import with_digits

# Decibels above the room's noise. Chatter from elsewhere stays under this.
_AT_THE_TABLE = 14.0


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(printed("turn")[name].split())


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern_of(printed('turn')[name], {})})+")


def _is_only(name: str, words: Sequence[str]) -> bool:
    return _pattern(name).fullmatch("".join(f" {word}" for word in with_digits(tuple(words)))) is not None


def is_distant(heard: Heard) -> bool:
    return heard.above_room < _AT_THE_TABLE


def is_a_halt(words: Sequence[str]) -> bool:
    """A bare "stop", however often it is shouted."""
    return _is_only("halt", words)


def is_aside(words: Sequence[str]) -> bool:
    """Such as "hang on", or "well done"."""
    return _is_only("asides", words)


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
