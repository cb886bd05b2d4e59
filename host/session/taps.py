"""A button's intent, which reaches the menu without going through English."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Self

from host.language.declarations import declaration
from host.language.intents import Finder, Intent, Mention
from host.language.names import MAX_NAME_LENGTH
from host.language.sentence import read_sentence
from host.language.text import key_of

Value = str | int | float
# Slots for an index, which mean nothing to a reader, and all the slots that take a number as it is.
_PLACES = ("at", "row")
_COUNTING = ("number", "duration", *_PLACES)


class Tap(str):
    """As text, it is the intent's plain phrase, for the transcript."""

    intent: str
    slots: Mapping[str, Value]
    # The moment that the page was showing, for a tap that would mean something else at any other.
    moment: str | None

    def __new__(cls, intent: str, slots: Mapping[str, Value] | None = None, moment: str | None = None) -> Self:
        slots = slots or {}
        named = {slot: value for slot, value in slots.items() if slot not in _PLACES}
        whole = (phrase for phrase in declaration(intent).say if set(re.findall(r"{(\w+)}", phrase)) == set(named))
        unphrased = " ".join([intent.partition(".")[2].replace("-", " "), *map(str, named.values())])
        tap = super().__new__(cls, next((phrase.format(**named) for phrase in whole), unphrased))
        tap.intent, tap.slots, tap.moment = intent, slots, moment
        return tap

    def resolved(self, finders: Sequence[Finder], people: Sequence[str]) -> Intent | None:
        """None if it names something that is not on the table, or leaves out what the intent needs."""
        declared = declaration(self.intent)
        ways = (part for way in (*declared.say, *declared.templates) for part in _alternatives(way))
        needs = (Counter(re.findall(r"{(\w+)}", way)) for way in ways)
        if not any(needed <= Counter(list(self.slots)) for needed in needs):
            return None
        values = [_value(slot, given, finders, people) for slot, given in self.slots.items()]
        mentions = (
            Mention(slot, at, at + 1, value) for at, (slot, value) in enumerate(zip(self.slots, values, strict=True))
        )
        return None if None in values else Intent(self.intent, tuple(mentions))


def _alternatives(template: str) -> list[str]:
    """Without optional words, and parted where each side of a bar has a slot: "(the {option} one|{number})"."""
    parts = re.sub(r"\[[^\[\]{}]*\]", "", template).split("|")
    return parts if all("{" in part for part in parts) else [template]


def _value(slot: str, given: Value, finders: Sequence[Finder], people: Sequence[str]) -> object:
    if not isinstance(given, str):
        return given if slot in _COUNTING else None
    if slot == "player":
        return given if given in people else None
    if slot == "name":
        name = " ".join(given.split())
        return name if key_of(name) and name.isprintable() and len(name) <= MAX_NAME_LENGTH else None
    sentence = read_sentence(given)
    found = [one for find in finders for one in find(sentence) if one.slot == slot and one.sure]
    return max(found, key=lambda one: one.end - one.start).value if found else None
