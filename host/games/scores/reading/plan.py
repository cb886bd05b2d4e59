"""The moves that a line comes to, or what it lacks."""

from dataclasses import dataclass, field
from typing import Literal

from host.games.scores import ledger
from host.games.scores.reading.mentions import LAST, NEXT, THIS
from host.games.scores.state import Mark, Score, State


class Missing(Exception):
    """What the host must be told before it can write the score."""

    def __init__(self, what: Literal["whose", "par", "box", "points"], row: int = 0) -> None:
        self.what, self.row = what, row


@dataclass
class Plan:
    before: list[object] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    after: list[object] = field(default_factory=list)
    doubtful: bool = False
    # Those that the game cannot give, and those whose box is already filled.
    impossible: list[Mark] = field(default_factory=list)
    taken: list[Mark] = field(default_factory=list)

    @property
    def moves(self) -> tuple[object, ...]:
        return (*self.before, *([Score(tuple(self.marks))] if self.marks else ()), *self.after)


def row_meant(state: State, row: int | str, side: int) -> int | None:
    if row == LAST:
        return ledger.last_row_of(state, side)
    return state.round if row == THIS else state.round + 1 if row == NEXT else int(row)
