"""Numbers as people say them, both ways."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from text_to_num import text2num

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

MAX_DIGITS = 9
ORDINAL_ENDING = r"(?:\d(?:st|nd|rd|th)|first|second|third|(?:four|fif|six|eigh|nin|twelf|en|tie)th)\b"
_SCALES = ("hundred", "thousand", "million")
_MOST_WORDS = 16


@cache
def _speller() -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language("en")


@lru_cache(maxsize=4096)
def spell(number: int) -> str:
    return _speller().format_number(number, ruleset_names=["spellout-numbering-verbose"]).text.replace(",", "")


@lru_cache(maxsize=256)
def spell_ordinal(number: int, digits: bool = False) -> str:
    """Such as "eighth", or with `digits` "8th"."""
    words = _speller().format_number(number, ruleset_names=["spellout-ordinal"]).text
    return f"{number}{words[-2:]}" if digits else words


def read_ordinal(word: str) -> int | None:
    """Of "eighth", "twenty-third" or "8th", up to 99."""
    return _ordinals().get(word) if re.search(ORDINAL_ENDING, word) else None


@cache
def _ordinals() -> dict[str, int]:
    return {spell_ordinal(number, digits): number for number in range(1, 100) for digits in (False, True)}


def read_number(words: Sequence[str], at: int = 0) -> tuple[int, int] | None:
    """The longest number that begins at a word, and the index after it."""
    if at >= len(words):
        return None
    first, scaled = words[at], at + 1 < len(words) and words[at + 1] in _SCALES
    if first.isdecimal():
        if len(first) > MAX_DIGITS:
            return None
        if not scaled:
            return int(first), at + 1
        first = spell(int(first))
    first = "one" if first == "a" and scaled else first
    if not (value := _value(first)):
        # The library would read "zero five" as five.
        return (0, at + 1) if first == "zero" else None
    found, text = (value, at + 1), first
    for after in range(at + 1, min(len(words), at + _MOST_WORDS)):
        # Version 2 of the library, which Intel Macs get, does not read "and".
        if words[after] != "and":
            text += f" {words[after]}"
            if not (value := _value(text)) or not _value(words[after]):
                break
            found = (value, after + 1)
        elif words[after - 1] not in _SCALES:
            break
    return found


@lru_cache(maxsize=16384)
def _value(text: str) -> int | None:
    # "Hundreds" and "sixes" are no numbers.
    if text.endswith("s") or not text.isascii():
        return None
    try:
        value: int = text2num(text, "en")
    except ValueError:
        return None
    return value if len(str(value)) <= MAX_DIGITS else None


def ordinal_at(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """One of one word or two, such as "twenty first", and the index after it."""
    ends = (end for end in (at + 2, at + 1) if end <= len(words))
    return next(((number, end) for end in ends if (number := read_ordinal("-".join(words[at:end])))), None)


def singular(word: str) -> int | None:
    """Twenty for "twenties"."""
    stems = (word.removesuffix("ies") + "y", word[:-1], word[:-2]) if word.endswith("s") else ()
    return next((found[0] for stem in stems if stem and (found := read_number([stem]))), None)


def easily_confused(number: int) -> int | None:
    """Thirty for thirteen, and thirteen for thirty."""
    if 13 <= number <= 19:
        return (number - 10) * 10
    return number // 10 + 10 if number in range(30, 100, 10) else None
