"""The keys of a pack file and the values that each may take.

Every key of an item has a default, so that what is left of a faulty item can still be checked. REQUIRED names those
that a file must give.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from host.items import (
    Again,
    Box,
    Card,
    Category,
    Challenge,
    ChallengeKind,
    Difficulty,
    Effect,
    Ends,
    Entry,
    Item,
    Link,
    Means,
    Rounds,
    Sheet,
    Term,
    Twister,
    Who,
)
from host.packs import limits
from host.packs.pasted import keyword_of

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u2060\ufeff]")


def tidy(text: str) -> str:
    """Without stray spaces or the invisible marks that pasting brings. Raises ValueError for a control character."""
    if not (text.isascii() and text.isprintable()):
        if control := _CONTROL.search(text):
            raise ValueError(f"has a control character (U+{ord(control[0]):04X})")
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def _text(value: Any) -> Any:
    if type(value) is float or (type(value) is int and value.bit_length() <= 64):
        return str(value)
    return tidy(value) if isinstance(value, str) else value


def _keyword(value: Any) -> Any:
    return keyword_of(tidy(value)) if isinstance(value, str) else value


def _one_or_more(value: Any) -> Any:
    return value if isinstance(value, list | dict) else [value]


def _named(value: Any) -> Any:
    return value if isinstance(value, dict) else {"name": value}


Keyword = BeforeValidator(_keyword)
OneOrMore = BeforeValidator(_one_or_more)
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH), BeforeValidator(_text)]
Names = Annotated[list[Name], Field(max_length=limits.OTHER_NAMES), OneOrMore]
Sentence = Annotated[str, Field(min_length=1, max_length=limits.TEXT_LENGTH), BeforeValidator(_text)]
Remark = Annotated[str, Field(max_length=limits.TEXT_LENGTH), BeforeValidator(_text)]
Number = Annotated[int, Field(ge=-10_000, le=10_000)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class CardEntry(Table):
    name: Name
    also: Names = Field(default_factory=list)
    fact: Remark = ""
    say: Remark = ""

    def entry(self) -> Entry:
        return Entry(self.name, tuple(self.also), self.fact, self.say)


class AnswerEntry(CardEntry):
    then: list[Annotated["AnswerEntry", BeforeValidator(_named)]] = Field(
        default_factory=list, max_length=limits.ANSWERS
    )

    def entry(self) -> Entry:
        return Entry(self.name, tuple(self.also), self.fact, self.say, tuple(later.entry() for later in self.then))


Cards = Annotated[list[Annotated[CardEntry, BeforeValidator(_named)]], Field(max_length=limits.CARDS)]
Answers = Annotated[list[Annotated[AnswerEntry, BeforeValidator(_named)]], Field(max_length=limits.ANSWERS)]


@dataclass(frozen=True, kw_only=True)
class WrittenChallenge(Challenge):
    """A challenge as its file gives it, with what dealing needs to work out its answers."""

    sources: tuple[str, ...] = ()
    follow: str | None = None
    starts_with: tuple[str, ...] = ()
    ends_with: tuple[str, ...] = ()
    contains: tuple[str, ...] = ()
    letters: int | None = None
    start: int | None = None
    step: int = 1
    length: int = 100
    # It is judged as a printed card with those words would be.
    only_a_prompt: bool = False


class ItemTable(Table):
    REQUIRED: ClassVar[tuple[str, ...]] = ("id", "text")

    id: Name = ""
    topics: Annotated[list[Annotated[Name, Keyword]], Field(max_length=limits.OTHER_NAMES), OneOrMore] = Field(
        default_factory=list
    )
    difficulty: Annotated[Difficulty, Keyword] = "medium"
    kids: bool = False

    def item(self) -> Item:
        raise NotImplementedError

    def _values(self, *left_out: str) -> dict[str, Any]:
        return {key: tuple(value) if isinstance(value, list) else value for key, value in self if key not in left_out}


class CategoryTable(ItemTable):
    REQUIRED = ("id", "title")

    title: Sentence = ""
    ins: Cards = Field(default_factory=list, alias="in")
    outs: Cards = Field(default_factory=list, alias="out")

    def item(self) -> Category:
        ins, outs = (tuple(card.entry() for card in side) for side in (self.ins, self.outs))
        return Category(**self._values("ins", "outs"), ins=ins, outs=outs)


class ChallengeTable(ItemTable):
    REQUIRED = ("id", "prompt")

    kind: Annotated[ChallengeKind, Keyword] = "list"
    prompt: Sentence = ""
    asked_as: Annotated[list[Sentence], Field(max_length=limits.OTHER_NAMES), OneOrMore] = Field(default_factory=list)
    answers: Answers = Field(default_factory=list)
    sources: Annotated[list[Name], Field(max_length=limits.SOURCES), OneOrMore] = Field(
        default_factory=list, alias="from"
    )
    starts_with: Names = Field(default_factory=list)
    ends_with: Names = Field(default_factory=list)
    contains: Names = Field(default_factory=list)
    letters: Annotated[int, Field(ge=1, le=limits.NAME_LENGTH)] | None = None
    parts: Names = Field(default_factory=list)
    follow: Annotated[Literal["first-letter"] | None, Keyword] = None
    link: Annotated[Link | None, Keyword] = None
    loop: bool = False
    start: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    step: Number = WrittenChallenge.step
    length: Annotated[int, Field(ge=2, le=1000)] = WrittenChallenge.length

    def item(self) -> WrittenChallenge:
        answers = tuple(answer.entry() for answer in self.answers)
        only_a_prompt = self.model_fields_set <= {*ItemTable.model_fields, "prompt", "asked_as"}
        return WrittenChallenge(**self._values("answers"), answers=answers, only_a_prompt=only_a_prompt)


class TwisterTable(ItemTable):
    text: Sentence = ""

    def item(self) -> Twister:
        return Twister(**self._values())


class CardTable(ItemTable):
    text: Sentence = ""
    effect: Annotated[Effect, Keyword] = Card.effect
    who: Annotated[Who, Keyword] = Card.who
    amount: Annotated[int, Field(ge=-100, le=100)] = Card.amount

    def item(self) -> Card:
        return Card(**self._values())


Score = Annotated[int, Field(ge=-limits.SCORE, le=limits.SCORE)]
Count = Annotated[int, Field(ge=1, le=limits.SCORE)]
Templates = Annotated[list[Sentence], Field(max_length=limits.TERMS), OneOrMore]


class TermEntry(Table):
    say: Annotated[Templates, Field(min_length=1)]
    means: Annotated[Means, Keyword] = Term.means
    points: Annotated[float, Field(ge=-limits.SCORE, le=limits.SCORE, allow_inf_nan=False)] | None = None
    times: Number = Term.times
    least: Score = Term.least
    most: Score | None = None
    box: Remark = ""
    finishes: bool = False
    dealers: bool = False
    closes: bool = False
    weak: bool = False

    def term(self) -> Term:
        points = int(self.points) if self.points is not None and self.points.is_integer() else self.points
        fields: dict[str, Any] = {**dict(self), "say": tuple(self.say), "points": points}
        return Term(**fields)


class BoxEntry(Table):
    name: Name
    say: Templates = Field(default_factory=list)
    points: Score | None = None
    each: Count | None = None
    least: Score = Box.least
    most: Score | None = None
    again: Score = Box.again
    towards_bonus: bool = False

    def box(self) -> Box:
        fields: dict[str, Any] = {**dict(self), "say": tuple(self.say)}
        return Box(**fields)


class SheetTable(ItemTable):
    REQUIRED = ("id", "title")

    title: Name = ""
    also: Names = Field(default_factory=list)
    examples: Names = Field(default_factory=list)
    unit: Annotated[Literal["point", "stroke"], Keyword] = Sheet.unit
    rounds: Annotated[Rounds, Keyword] = Sheet.rounds
    round: Name = Sheet.round
    again: Annotated[Again, Keyword] = Sheet.again
    deals: bool = False
    throws: Annotated[int, Field(ge=0, le=limits.THROWS)] = 0
    start: Score = 0
    target: Annotated[int, Field(ge=0, le=limits.SCORE)] | None = None
    length: Annotated[int, Field(ge=1, le=limits.ROUNDS)] | None = None
    ends: Annotated[Ends, Keyword] = Sheet.ends
    lowest_wins: bool = False
    last_first: bool = False
    least: Score | None = None
    most: Score | None = None
    impossible: Annotated[list[Score], Field(max_length=limits.TERMS), OneOrMore] = Field(default_factory=list)
    halves: bool = False
    round_total: Count | None = None
    boxes: list[Annotated[BoxEntry, BeforeValidator(_named)]] = Field(default_factory=list, max_length=limits.ROUNDS)
    bonus: Score = 0
    bonus_at: Score = 0
    terms: list[TermEntry] = Field(default_factory=list, max_length=limits.TERMS)
    filler: Templates = Field(default_factory=list)
    talk: Templates = Field(default_factory=list)
    any_word: bool = False

    def item(self) -> Sheet:
        boxes, terms = tuple(box.box() for box in self.boxes), tuple(term.term() for term in self.terms)
        return Sheet(**self._values("boxes", "terms"), boxes=boxes, terms=terms)


TABLES: dict[str, type[ItemTable]] = {
    "category": CategoryTable,
    "challenge": ChallengeTable,
    "twister": TwisterTable,
    "card": CardTable,
    "sheet": SheetTable,
}
# What a list holds, where that is not cards.
ENTRIES: dict[str | int, type[Table]] = {"answers": AnswerEntry, "terms": TermEntry, "boxes": BoxEntry}


def keys_of(table: type[Table]) -> list[str]:
    return [field.alias or name for name, field in table.model_fields.items()]
