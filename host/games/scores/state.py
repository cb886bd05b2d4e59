"""Scorekeeping's state, moves and events. The moves are stored in saves."""

from dataclasses import dataclass
from typing import Literal

from host.engine.game import Seated, Sides
from host.items import Points, Sheet

# Rows under the rounds: for points that belong to no round, and for what is left in hand at the end.
EXTRAS, LEFTOVERS = -1, -2


@dataclass(frozen=True)
class Rules:
    lowest_wins: bool
    target: int | None
    # None for plain scorekeeping.
    sheet: Sheet | None = None
    start: Points = 0
    # In rounds.
    length: int | None = None


@dataclass(frozen=True)
class Setup:
    sides: Sides
    rules: Rules


@dataclass(frozen=True)
class Change:
    sides: tuple[int, ...]
    points: Points
    # The points replace the total instead of adding to it.
    sets: bool = False


@dataclass(frozen=True)
class Award:
    """All the plain changes said in one breath, so that a target is checked only after the last."""

    changes: tuple[Change, ...]
    # False in saves from before scores could count down or bust.
    may_bust: bool = False
    # None for the round in hand.
    row: int | None = None


@dataclass(frozen=True)
class Throw:
    points: int
    finishes: bool = False


@dataclass(frozen=True)
class Mark:
    """A score on a sheet. It names its own cell, so that no correction to an earlier one can move it."""

    side: int
    row: int
    points: Points = 0
    # Where it was given throw by throw.
    throws: tuple[Throw, ...] = ()
    how: Literal["adds", "rewrites", "busts"] = "adds"


@dataclass(frozen=True)
class Score:
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class BeginRound:
    row: int


@dataclass(frozen=True)
class Par:
    row: int
    strokes: tuple[int, ...]


@dataclass(frozen=True)
class Deal:
    side: int


@dataclass(frozen=True)
class Turn:
    side: int


@dataclass(frozen=True)
class GoOut:
    side: int


@dataclass(frozen=True)
class End:
    pass


@dataclass(frozen=True)
class Cell:
    points: Points = 0
    throws: int = 0
    bust: bool = False

    @property
    def worth(self) -> Points:
        return 0 if self.bust else self.points


# By side. It stops at the last side that has scored.
Row = tuple[Cell | None, ...]


@dataclass(frozen=True, kw_only=True)
class State(Seated):
    rules: Rules
    totals: tuple[Points, ...]
    rows: tuple[Row, ...] = ()
    # EXTRAS and LEFTOVERS.
    margins: tuple[Row, ...] = ((), ())
    # How many rounds are over, which is also the row in hand.
    round: int = 0
    # The side whose turn it is has made some of its throws.
    throwing: bool = False
    # By row. Zero where it is not known.
    pars: tuple[int, ...] = ()
    # A round, and the side that dealt it.
    dealt: tuple[int, int] = (0, 0)
    out: int | None = None
    # The table ended the game itself.
    called_off: bool = False

    @property
    def sheet(self) -> Sheet:
        assert self.rules.sheet
        return self.rules.sheet


@dataclass(frozen=True)
class Changed:
    change: Change
    totals: tuple[Points, ...]


@dataclass(frozen=True)
class CountedDown:
    side: int
    cell: Cell
    left: Points


@dataclass(frozen=True)
class Marked:
    mark: Mark
    total: Points
    earned_bonus: bool = False


@dataclass(frozen=True)
class RoundOver:
    row: int


@dataclass(frozen=True)
class SheetChosen:
    pass
