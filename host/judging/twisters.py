"""Comparing the words that were said with a tongue twister's."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz

from host.judging.heard import Reading
from host.language.numbers import MAX_DIGITS, spell
from host.language.sounds import is_word, sound_alike
from host.language.text import is_filler, words_of

# "About half": three words of seven make an attempt.
ATTEMPT_SHARE = 0.4
# The longest pause in the middle of one reading.
BREATH_SECONDS = 1.5
# A mangled word ("plicked" for "picked") still shows that the player was trying.
_MANGLED_RATIO = 75
# Said before or after a reading, these take nothing from it; on their own they make no attempt.
_SMALL_WORDS = frozenset(["a", "an", "the", "and", "of", "on", "in", "to", "at", "for", "is", "it", "i", "you"])
# One word may be written as two, and two as one: "sea shells".
_JOINS = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))


@dataclass(frozen=True)
class TwisterWord:
    written: str
    plain: str


@lru_cache(maxsize=256)
def twister_words(twister: str) -> tuple[TwisterWord, ...]:
    """Each word as it is spoken, with the twister's own spelling to name it by."""
    return tuple(
        TwisterWord(written, plain)
        for written in re.findall(r"[^\W_]+(?:['\u2019][^\W_]+|,\d{3}\b)*|&", twister)
        for plain in _spoken(written)
    )


def read_twister(twister: str, said: str) -> Reading:
    """A dropped, swapped, wrong or repeated word slips. Homophones, fillers and talk on either side do not."""
    if not twister_words(twister):
        return Reading(False, ())
    slipped = slipped_places(twister, said)
    return Reading(not slipped or is_attempt(twister, said), named(twister, slipped))


def slipped_places(twister: str, said: str) -> tuple[int, ...]:
    wanted = [word.plain for word in twister_words(twister)]
    return _slipped(wanted, [word for word in _spoken(said) if not is_filler(word) or word in wanted])


def named(twister: str, places: Sequence[int]) -> tuple[str, ...]:
    """The twister's words at these places, in order, each once."""
    return tuple(dict.fromkeys(twister_words(twister)[at].written for at in sorted(places)))


def is_attempt(twister: str, said: str) -> bool:
    """Whether about half of the twister's words are there, in any order."""
    every = [word.plain for word in twister_words(twister)]
    heard = _spoken(said)
    left = Counter(heard)
    found: list[str] = []
    for alike in (_same, _mangled):
        for word in (Counter(every) - Counter(found)).elements():
            if match := next((other for other in left if left[other] and alike(word, other)), None):
                left[match] -= 1
                found.append(word)
    telling = not _SMALL_WORDS.issuperset(found) or _SMALL_WORDS.issuperset(every)
    return bool(found) and telling and len(found) >= ATTEMPT_SHARE * len(every)


def _spoken(text: str) -> list[str]:
    spelled = (spell(int(word)) if word.isdecimal() and len(word) <= MAX_DIGITS else word for word in words_of(text))
    return [part for word in spelled for part in re.split(r"[ -]", word)]


@lru_cache(maxsize=8192)
def _same(one: str, other: str) -> bool:
    return one.replace(" ", "") == other.replace(" ", "") or sound_alike(one, other)


def _mangled(word: str, other: str) -> bool:
    return len(word) > 3 and fuzz.ratio(word, other) >= (_MANGLED_RATIO if is_word(other) else _MANGLED_RATIO - 10)


def _slipped(wanted: list[str], heard: list[str]) -> tuple[int, ...]:
    """The places of the slips in the alignment that has fewest."""
    if not wanted:
        return ()
    # By how many words of each are used: the cost, then the places.
    best: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {(0, 0): (0, ())}
    for at in range(len(wanted) + 1):
        for used in range(len(heard) + 1):
            cost, places = best[at, used]
            for step, taken, price, blamed in _steps(wanted, heard, at, used):
                option = (cost + price, places + blamed)
                best[at + step, used + taken] = min(option, best.get((at + step, used + taken), option))
    return best[len(wanted), len(heard)][1]


def _steps(wanted: list[str], heard: list[str], at: int, used: int) -> list[tuple[int, int, float, tuple[int, ...]]]:
    """The ways on from here: words of the twister, words heard, the cost, and the place to blame."""
    steps: list[tuple[int, int, float, tuple[int, ...]]] = [
        (step, taken, 0, ())
        for step, taken in _JOINS
        if at + step <= len(wanted)
        and used + taken <= len(heard)
        and _same(" ".join(wanted[at : at + step]), " ".join(heard[used : used + taken]))
    ]
    if at < len(wanted):
        steps.append((1, 0, 1, (at,)))
    if at < len(wanted) and used < len(heard):
        steps.append((1, 1, 1, (at,)))
    if used < len(heard):
        blamed = _blame_extra(wanted, at, heard[used])
        steps.append((0, 1, 1 if blamed else 0.01, blamed))
    return steps


def _blame_extra(wanted: list[str], at: int, extra: str) -> tuple[int, ...]:
    """The word that an extra one stumbles over. Outside the reading, only a stutter counts."""
    if at < len(wanted) and (_same(wanted[at], extra) or (wanted[at].startswith(extra) and extra not in _SMALL_WORDS)):
        return (at,)
    if at and _same(wanted[at - 1], extra):
        return (at - 1,)
    if at == 0 and extra in wanted and extra not in _SMALL_WORDS:
        return (wanted.index(extra),)
    return (at,) if 0 < at < len(wanted) else ()
