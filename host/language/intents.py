"""What a sentence asks for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from host.language.sentence import Sentence


@dataclass(frozen=True)
class Mention:
    """Words that could fill a slot, such as a card's name or a number."""

    slot: str
    start: int
    end: int
    value: Any
    # False for a near miss, such as a misspelling.
    sure: bool = True
    # False where the words are as likely to be ordinary ones, so that they get no placeholder.
    masks: bool = True
    # As fourteen is in "forty, not fourteen".
    denied: bool = False

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end


Finder = Callable[[Sentence], Iterable[Mention]]


class Layer(Enum):
    TEMPLATE = "template"
    CLAUSE = "clause"
    MEANING = "meaning"


@dataclass(frozen=True)
class Intent:
    name: str
    slots: tuple[Mention, ...] = ()
    layer: Layer = Layer.TEMPLATE
    confidence: float = 1.0
    # False when the host should check before it acts.
    sure: bool = True
    # The others that were said in the same breath.
    then: tuple["Intent", ...] = ()
    # What the sentence mentions outside the words that were understood.
    unused: tuple[Mention, ...] = ()
    # By meaning: those that come to the same thing and are about as likely, this one included.
    close: tuple[str, ...] = ()
    # Where its clause ends.
    end: int = 0

    def mentions(self, slot: str) -> list[Mention]:
        """Without those that are denied, unless all are."""
        found = [mention for mention in self.slots if mention.slot == slot]
        return [mention for mention in found if not mention.denied] or found

    def all(self, slot: str) -> tuple[Any, ...]:
        return tuple(mention.value for mention in self.mentions(slot))

    def one(self, slot: str) -> Any:
        """The slot's value. None if it has none, or several that differ."""
        found = self.mentions(slot)
        values = [mention.value for mention in [mention for mention in found if mention.masks] or found]
        return values[0] if values and all(value == values[0] for value in values) else None
