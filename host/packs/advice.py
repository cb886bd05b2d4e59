"""Warnings: what loads and plays, but may go wrong at the table."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import get_args

from host.items import Category, Challenge, Item, Topic, Twister
from host.language.declarations import intents_in, phrases
from host.language.numbers import MAX_DIGITS, easily_confused, spell
from host.language.sounds import is_word, pronunciations, spelled_by_sound
from host.language.text import key_of, plurals, words_of
from host.packs.problems import did_you_mean, quoted
from host.packs.reading import Pack
from host.packs.rules import repeats

# Consonants that a noisy room blurs into one another.
_BLURRED = {"M": "N", "NG": "N", "TH": "F", "DH": "V", "Z": "S", "ZH": "SH"}


def warnings_in(pack: Pack) -> list[str]:
    return [f"{found.place}: {advice}" for found in pack.found for advice in _advice(found.item)]


def _advice(item: Item) -> Iterator[str]:
    for topic in item.topics:
        if topic not in get_args(Topic):
            yield f"the host cannot filter by the topic {quoted(topic)}{did_you_mean(topic, get_args(Topic))}"
    match item:
        case Category():
            yield from _category_advice(item)
        case Challenge() if item.kind != "sequence":
            yield from (f"the answer {quoted(name)} is listed twice" for _, _, name in repeats(item.answers))
        case Twister():
            for word in dict.fromkeys(words_of(item.text)):
                if not is_word(word):
                    yield f"{quoted(word)} is not in the pronouncing dictionary, so it may be judged badly"


def _category_advice(category: Category) -> Iterator[str]:
    if bool(category.ins) != bool(category.outs):
        yield f"every card is {'in' if category.ins else 'out'}"
    earlier = _SoundIndex()
    for card in category.ins + category.outs:
        for name in card.names:
            for other in earlier.like(name)[:1]:
                if key_of(other) != key_of(name):
                    yield f"the cards {quoted(other)} and {quoted(name)} sound alike"
            for phrase in _commands().like(name)[:1]:
                yield f"the card {quoted(name)} sounds like the command {quoted(phrase)}"
        earlier.add(card.names)


class _SoundIndex:
    """Finds the names that are easily taken for a given one."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            sounds = _sounds_of(name)
            marks = [*_written_forms(name), *sounds, f"{'known' if sounds else 'unknown'} {spelled_by_sound(name)}"]
            for mark in marks:
                self._names.setdefault(mark, name)

    def like(self, name: str) -> list[str]:
        """Closest first. Spelling stands in for sound only where the dictionary lacks one of the two names."""
        sounds, spelling = _sounds_of(name), spelled_by_sound(name)
        marks = [*_written_forms(name), *sounds, f"unknown {spelling}", *([] if sounds else [f"known {spelling}"])]
        return [self._names[mark] for mark in marks if spelling and mark in self._names]


def _written_forms(name: str) -> list[str]:
    key = key_of(name)
    twin = easily_confused(int(key)) if key.isdecimal() and len(key) == 2 else None
    return [key, *plurals(key), *([str(twin)] if twin else [])]


def _sounds_of(name: str) -> list[str]:
    said = " ".join(spell(int(w)) if w.isdecimal() and len(w) <= MAX_DIGITS else w for w in words_of(name))
    return [" ".join(_BLURRED.get(phone, phone) for phone in phones) for phones in sorted(pronunciations(said))]


@cache
def _commands() -> _SoundIndex:
    index = _SoundIndex()
    for ways in (["in", "out"], *map(phrases, (*intents_in("commands"), *intents_in("answers")))):
        index.add(list(ways))
    return index
