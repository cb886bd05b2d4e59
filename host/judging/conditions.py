"""Conditions on an answer: its spelling, its sound, or for a number its arithmetic."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from host.items import Condition, Entry
from host.judging.lexicon import classes_of
from host.language.numbers import MAX_DIGITS, spell
from host.language.sounds import pronunciations, rhymes
from host.language.text import key_of, words_of

VOWELS = "aeiou"


@lru_cache(maxsize=65536)
def letters_of(name: str) -> str:
    """A name as a spelling rule sees it: The Bahamas starts with B."""
    words = words_of(name)
    return "".join(words[1:] if len(words) > 1 and words[0] == "the" else words)


def number_in(name: str) -> int | None:
    key = key_of(name)
    return int(key) if key.isdecimal() and len(key) <= MAX_DIGITS else None


def _spelling(name: str) -> str:
    return letters_of(spell(int(name)) if name.isdecimal() and len(name) <= MAX_DIGITS else name)


def _syllables(name: str) -> set[int]:
    """One count for each way to say it. Runs of vowels stand in for a name that the dictionary lacks."""
    counts = {sum(phone[0] in "AEIOU" for phone in phones) for phones in pronunciations(name)}
    return counts or {len(re.findall("[aeiouy]+", re.sub(r"(?<=[^aeioul])e\b", "", " ".join(words_of(name)))))}


def _doubled(name: str) -> set[str]:
    return {one for word in words_of(name) for one, other in pairwise(word) if one == other}


def _is_silent(letter: str, name: str) -> bool:
    letters = letters_of(name)
    if letter in VOWELS:
        return letters.endswith(letter) and any(phones[-1][0] not in "AEIOU" for phones in pronunciations(name))
    # Two letters that make one sound are both heard.
    written = re.sub(r"c(?=k)|[cpst]h|ng(?!n)|ti(?=[ao])|(?<=[aeo])w", "", letters)
    sound = {"h": "HH", "c": "K"}.get(letter, letter.upper())
    return letter in written and any(
        phones.count(sound) < len(re.findall(f"{letter}+", written)) for phones in pronunciations(name)
    )


def _within(count: int, rule: Condition) -> bool:
    return rule.least <= count and (rule.most is None or count <= rule.most)


_OF_LETTERS: dict[str, Callable[[str, Condition], bool]] = {
    "starts": lambda letters, rule: letters.startswith(rule.values),
    "ends": lambda letters, rule: letters.endswith(rule.values),
    "contains": lambda letters, rule: any(value in letters for value in rule.values),
    "twice": lambda letters, rule: any(letters.count(value) > 1 for value in rule.values),
    "exactly-twice": lambda letters, rule: any(letters.count(value) == 2 for value in rule.values),
    "nth-letter": lambda letters, rule: letters[rule.least - 1 :].startswith(rule.values),
    "middle": lambda letters, rule: any(value in letters[1:-1] for value in rule.values),
    "double-ending": lambda letters, rule: letters[-1:] == letters[-2:-1],
    "all-vowels": lambda letters, rule: set(VOWELS) <= set(letters),
    "vowel-pair": lambda letters, rule: any(one in VOWELS and other in VOWELS for one, other in pairwise(letters)),
    "same-ends": lambda letters, rule: letters[:1] == letters[-1:],
    "repeated-letter": lambda letters, rule: len(set(letters)) < len(letters),
    "palindrome": lambda letters, rule: letters == letters[::-1],
    "made-from": lambda letters, rule: Counter(letters) <= Counter(rule.values[0]) and letters != rule.values[0],
    "only-vowel": lambda letters, rule: set(letters) & set(VOWELS) == set(rule.values),
    "even-length": lambda letters, rule: len(letters) % 2 == 0,
    "odd-length": lambda letters, rule: len(letters) % 2 == 1,
    "compound": lambda letters, rule: any(
        classes_of(letters[:at]) and classes_of(letters[at:]) for at in range(3, len(letters) - 2)
    ),
    "letters": lambda letters, rule: _within(len(letters), rule),
    "vowels": lambda letters, rule: _within(sum(letter in VOWELS for letter in letters), rule),
}
_OF_NAMES: dict[str, Callable[[str, Condition], bool]] = {
    "double-letter": lambda name, rule: bool(_doubled(name)),
    "double-vowel": lambda name, rule: bool(_doubled(name) & set(VOWELS)),
    "double-consonant": lambda name, rule: bool(_doubled(name) - set(VOWELS)),
    "rhymes-with": lambda name, rule: any(rhymes(name, word) and key_of(name) != key_of(word) for word in rule.values),
    "silent": lambda name, rule: any(_is_silent(letter, name) for letter in rule.values),
    "syllables": lambda name, rule: any(_within(count, rule) for count in _syllables(name)),
    "words": lambda name, rule: _within(len(name.split()), rule),
}
OF_NUMBERS: dict[str, Callable[[int, Condition], bool]] = {
    "size": _within,
    "multiple": lambda number, rule: number % rule.least == 0,
    "factor": lambda number, rule: number > 0 and rule.least % number == 0,
    "has-digit": lambda number, rule: any(value in str(number) for value in rule.values),
    "ends-digit": lambda number, rule: str(number).endswith(rule.values),
    "digit-sum": lambda number, rule: sum(map(int, str(number))) == rule.least,
}


def _holds(name: str, rule: Condition) -> bool:
    if rule.test in OF_NUMBERS:
        number = number_in(name)
        return number is not None and OF_NUMBERS[rule.test](number, rule) != rule.denied
    if rule.test in _OF_NAMES:
        return _OF_NAMES[rule.test](name, rule) != rule.denied
    letters = letters_of(name) if any(map(str.isdecimal, rule.values)) else _spelling(name)
    return _OF_LETTERS[rule.test](letters, rule) != rule.denied


def meets(name: str, conditions: Iterable[Condition]) -> bool:
    return all(_holds(name, rule) for rule in conditions)


def narrowed(entries: tuple[Entry, ...], conditions: Sequence[Condition]) -> tuple[Entry, ...]:
    """Conditions apply to each name: starting with B, Burma counts and Myanmar does not."""
    if not conditions:
        return entries
    kept = []
    for entry in entries:
        if names := [name for name in entry.names if meets(name, conditions)]:
            say = entry.say if names[0] == entry.name else ""
            kept.append(replace(entry, name=names[0], also=tuple(names[1:]), say=say))
    return tuple(kept)
