"""The things that a pack holds, once loaded and checked."""

from dataclasses import dataclass
from typing import Literal

Difficulty = Literal["easy", "medium", "hard"]
Topic = Literal[
    "geography", "science", "nature", "food", "words", "history", "sport", "arts", "everyday", "numbers",
    "film", "television", "music", "games", "brands", "people",
]  # fmt: skip
ChallengeKind = Literal["list", "parts", "chain", "sequence", "memory", "open", "actions"]
Link = Literal["last-letter", "rhyme", "alphabet"]
# How a word follows from the one before. Those beyond Link come only from a card's wording.
Tie = (
    Link
    | Literal["first-letter", "last-two-letters", "alphabet-backwards", "alphabet-later", "longer", "shorter"]
    | Literal["add", "subtract", "multiply", "halve", "square", "greater", "smaller"]
    | Literal["opposite", "plural", "past"]
)
# What counts where there is no list. "thing", "title" and "phrase" are whatever the table lets by.
Unlisted = Literal["word", "noun", "verb", "adjective", "adverb", "number", "thing", "title", "phrase"]
OPEN = ("thing", "title", "phrase")
Effect = Literal[
    "drink",
    "move",
    "roll-again",
    "miss-turn",
    "go-to-bar",
    "get-out-of-bar",
    "skip-drink",
    "light-up",
    "all-light-up",
    "none",
]
Who = Literal["self", "left", "right", "others", "all", "leader", "last"]


@dataclass(frozen=True)
class Entry:
    """A card of a category, or an answer to a challenge."""

    name: str
    also: tuple[str, ...] = ()
    fact: str = ""
    say: str = ""
    then: tuple["Entry", ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.also)


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str
    topics: tuple[str, ...] = ()
    difficulty: Difficulty = "medium"
    kids: bool = False


@dataclass(frozen=True, kw_only=True)
class Category(Item):
    title: str
    ins: tuple[Entry, ...]
    outs: tuple[Entry, ...]


@dataclass(frozen=True)
class Condition:
    """Something that an answer must meet. judging/conditions.py has the tests."""

    test: str
    # Alternatives, such as first letters.
    values: tuple[str, ...] = ()
    least: int = 0
    most: int | None = None
    denied: bool = False


@dataclass(frozen=True)
class PartRule:
    """What one part must be, besides on its list."""

    # To the part before.
    tie: Tie | None = None
    step: int = 1
    conditions: tuple[Condition, ...] = ()
    unlisted: Unlisted | None = None
    # Its answers are the `then` of the part before.
    depends: bool = False


@dataclass(frozen=True, kw_only=True)
class Challenge(Item):
    """Once dealt, a challenge stands alone: lists are read in, narrowing is applied and numbers are counted out."""

    kind: ChallengeKind
    prompt: str
    asked_as: tuple[str, ...] = ()
    answers: tuple[Entry, ...] = ()
    parts: tuple[str, ...] = ()
    # One list for each part, in place of `answers`. Without `part_rules`, the parts share a first letter.
    part_lists: tuple[tuple[Entry, ...], ...] = ()
    part_rules: tuple[PartRule, ...] = ()
    link: Tie | None = None
    # For a link between numbers, and for how far a sequence moves on at each answer.
    stride: int = 1
    loop: bool = False
    # A sequence may begin at any of its answers.
    any_start: bool = False
    conditions: tuple[Condition, ...] = ()
    # For the first word of a chain.
    opening: tuple[Condition, ...] = ()
    unlisted: Unlisted | None = None
    # For one that was built from its prompt: what the host made of that, and how much of it the host can check.
    reading: str = ""
    checks: Literal["all", "some", "none"] | None = None
    # What the table's lessons are kept under, where that is not the id.
    subject: str = ""


@dataclass(frozen=True, kw_only=True)
class Twister(Item):
    text: str


@dataclass(frozen=True, kw_only=True)
class Card(Item):
    text: str
    effect: Effect = "none"
    who: Who = "self"
    amount: int = 1


# A whole number, or one that ends in a half.
Points = int | float
Rounds = Literal["turns", "each", "open"]
Again = Literal["new-round", "adds", "replaces", "moves-on"]
Ends = Literal["at-once", "between-rounds"]
Means = Literal["points", "throw", "count", "par", "others", "rest", "bust", "bonus", "multiplies", "leftover", "out"]


@dataclass(frozen=True)
class Term:
    """A game's own name for a score. docs/sheets.md explains each field, here and below."""

    say: tuple[str, ...]
    means: Means = "points"
    points: Points | None = None
    times: int = 1
    least: int = 0
    most: int | None = None
    box: str = ""
    finishes: bool = False
    dealers: bool = False
    closes: bool = False
    weak: bool = False


@dataclass(frozen=True)
class Box:
    name: str
    say: tuple[str, ...] = ()
    points: int | None = None
    each: int | None = None
    least: int = 0
    most: int | None = None
    again: int = 0
    towards_bonus: bool = False


@dataclass(frozen=True, kw_only=True)
class Sheet(Item):
    """How one game is scored. Saves hold a copy, so these names and defaults are part of their format."""

    title: str
    also: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    unit: Literal["point", "stroke"] = "point"
    rounds: Rounds = "each"
    round: str = "round"
    again: Again = "new-round"
    deals: bool = False
    throws: int = 0
    start: int = 0
    target: int | None = None
    length: int | None = None
    ends: Ends = "between-rounds"
    lowest_wins: bool = False
    last_first: bool = False
    least: int | None = None
    most: int | None = None
    impossible: tuple[int, ...] = ()
    halves: bool = False
    round_total: int | None = None
    boxes: tuple[Box, ...] = ()
    bonus: int = 0
    bonus_at: int = 0
    terms: tuple[Term, ...] = ()
    filler: tuple[str, ...] = ()
    talk: tuple[str, ...] = ()
    any_word: bool = False

    def term_that(self, means: Means) -> Term | None:
        return next((term for term in self.terms if term.means == means), None)
