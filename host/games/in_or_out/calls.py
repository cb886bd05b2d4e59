"""Reading a call of In or Out, in the forms that people use. The whole utterance must be the call."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from host.games.in_or_out.rules import Card
from host.judging.answers import AnswerList
from host.language.names import as_name
from host.language.text import key_of, words_of
from host.session.script import phrases

_LEAD_IN = (
    r"(?:okay|so|well|right|alright|then|and|yes|yeah|maybe"
    r"|probably|definitely|surely|lets (?:say|go(?: with| for)?|try)"
    r"|(?:ill|well|id|i will|we will|i would|(?:im|were|i am|we are) (?:going to|gonna)) "
    r"(?:say|take|try|pick|guess|call|go(?: with| for)?)|(?:im|were) (?:saying|going(?: with| for)?)"
    r"|(?:i|we) (?:think|say|reckon|guess|bet|believe|pick|choose|call)(?: that)?|my (?:guess|answer) is)"
)
_LINK = r"(?:is|s|are|was|were|its|thats|that is|must be|has to be|has got to be|got to be|gotta be|should be|as|goes)"
_SIDE = r"(?P<not>(?:not|isnt|arent) )?(?P<side>inn?|out)"
_TAIL = r"(?: (?:please|i think|i guess|i reckon|for sure|definitely|obviously|surely|maybe|then|final answer|host))*"
_BEFORE_CARD = re.compile(rf"(?:{_LEAD_IN} )*")
_SIDE_ALONE = re.compile(rf"(?:(?:{_LEAD_IN}|{_LINK}) )*{_SIDE}{_TAIL}")
_SIDE_FIRST = re.compile(rf"(?:{_LEAD_IN} )*{_SIDE} (?:(?:for|on|with) )?")
_CORRECTION = re.compile(r" (?:(?:no|nope|wait|sorry|actually|i mean|i meant|make that|make it|scratch that) )+")
_NOT_A_NAME = "the a an of and in out on at to for de la le van von new old great little big saint mount lake red blue"
_LONGEST_CALL = 24


@dataclass(frozen=True)
class SpokenCall:
    # More than one where only a part that they share was said; none where only the side was.
    cards: tuple[Card, ...]
    says_in: bool | None
    sure: bool = True


class CallReader:
    def __init__(self, left: Sequence[Card], gone: Sequence[Card]) -> None:
        self._cards = {card.name: card for card in (*left, *gone)}
        self._names = AnswerList(card.entry.names for card in self._cards.values())
        # A part names a card that is gone only if none on the table has it.
        self._parts = _by_part(gone) | _by_part(left)

    def names_for(self, card: Card) -> list[str]:
        """Its names, and its first or last word where that is enough."""
        words = card.name.split()
        ends = [word for word in dict.fromkeys((words[-1], words[0])) if len(words) > 1 and len(word) > 3]
        unique = [word for word in ends if self._parts.get(key_of(word)) == [card] and not self._names.exact(word)]
        return [*card.entry.names, *unique]

    def choices(self, card: Card, key: str) -> tuple[str, ...]:
        """Every form with the card's own name, and the commonest with its others."""
        name, *others = self.names_for(card)
        return (*phrases(key, card=name), *(form for other in others for form in phrases(key, card=other)[:2]))

    def read(self, words: str) -> SpokenCall | None:
        if len(words.split()) > _LONGEST_CALL:
            return None
        whole = self._read_one(words)
        if whole and whole.sure:
            return whole
        first, *corrections = (self._read_one(part) for part in _CORRECTION.split(words))
        for correction in corrections:
            if not first or not correction:
                return whole
            first = SpokenCall(correction.cards or first.cards, correction.says_in, first.sure and correction.sure)
        return first

    def _read_one(self, words: str) -> SpokenCall | None:
        calls = [call for name, says_in in _readings(words) if (call := self._call(name, says_in))]
        sure = next((call for call in calls if call.sure), None)
        if not sure and (side := _SIDE_ALONE.fullmatch(words)):
            return SpokenCall((), _says_in(side))
        # A near miss that has a side is likelier than one that swallows it.
        return sure or min(calls, key=lambda call: call.says_in is None, default=None)

    def _call(self, name: str, says_in: bool | None) -> SpokenCall | None:
        if found := self._names.exact(name):
            return SpokenCall((self._cards[found],), says_in)
        key = key_of(name)
        if cards := self._parts.get(key) or self._parts.get(key.removesuffix("s")):
            return SpokenCall(tuple(cards), says_in)
        if found := self._names.by_sound(name):
            return SpokenCall((self._cards[found],), says_in)
        found = self._names.near(name)
        return SpokenCall((self._cards[found],), says_in, sure=False) if found else None


def is_shaped_like_a_call(written: str) -> bool:
    """A name, a comma and a side: meant for the host, though the name is no card."""
    found = re.fullmatch(r"([^,]+), (?:in|out)[.!]?", written, re.IGNORECASE)
    return bool(found and as_name(found[1]))


def _readings(words: str) -> list[tuple[str, bool | None]]:
    """Each way to take the words as a name and a side, longest name first, so that "Inside Out" is a name."""
    spaces = [at for at, letter in enumerate(words) if letter == " "]
    readings: list[tuple[str, bool | None]] = []
    for start in [0, *(at + 1 for at in spaces)]:
        if _BEFORE_CARD.fullmatch(words[:start]):
            readings.append((words[start:], None))
            sides = [(end, _SIDE_ALONE.fullmatch(words[end + 1 :])) for end in reversed(spaces) if end > start]
            readings += [(words[start:end], _says_in(side)) for end, side in sides if side]
        # Without "for", "in France" is more often talk than a call.
        elif (side := _SIDE_FIRST.fullmatch(words[:start])) and words[:start].endswith(("for ", "on ", "with ")):
            readings.append((words[start:], _says_in(side)))
    return readings


def _says_in(side: re.Match[str]) -> bool:
    return (side["side"] != "out") != bool(side["not"])


def _by_part(cards: Sequence[Card]) -> dict[str, list[Card]]:
    parts: dict[str, list[Card]] = {}
    for card in cards:
        words = words_of(card.name)
        runs = {words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1)}
        for run in runs:
            if len("".join(run)) > 2 and not set(run) <= set(_NOT_A_NAME.split()):
                parts.setdefault(key_of(" ".join(run)), []).append(card)
    return parts
