"""What all games share. Setups and moves are stored in saves, so their names and fields are part of that format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

# A side is a player, a team or a marker, known by its index. One that everybody has left stays, empty.
Sides = tuple[tuple[str, ...], ...]
Events = tuple[object, ...]
T = TypeVar("T")


class IllegalMove(Exception):
    pass


@dataclass(frozen=True, kw_only=True)
class Seated:
    sides: Sides
    turn: int = 0
    winners: tuple[int, ...] = ()

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(side for side, names in enumerate(self.sides) if names)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for names in self.sides for name in names)

    def side_of(self, name: str) -> int:
        require(name in self.people)
        return next(side for side, names in enumerate(self.sides) if name in names)


S = TypeVar("S", bound=Seated)


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    setup: type
    moves: tuple[type, ...]
    start: Callable[..., S]
    step: Callable[[S, object], tuple[S, Events]]
    # A move with what it took from the state written into it, such as whose it was, so that correcting an earlier
    # move cannot make it mean something else.
    pinned: Callable[[S, object], object] = lambda state, move: move


@dataclass(frozen=True)
class Join:
    name: str


@dataclass(frozen=True)
class Leave:
    name: str


@dataclass(frozen=True)
class Rename:
    old: str
    new: str


@dataclass(frozen=True)
class Won:
    sides: tuple[int, ...]


SEAT_MOVES = (Join, Leave, Rename)


def require(legal: object) -> None:
    if not legal:
        raise IllegalMove


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """Replace one value, or add one just past the end."""
    return (*values[:index], value, *values[index + 1 :])


def next_of(among: Sequence[int], after: int) -> int:
    """The next side clockwise."""
    return next((side for side in among if side > after), among[0] if among else after)


def best_of(values: Sequence[float], among: Sequence[int], lowest: bool = False) -> tuple[int, ...]:
    best = (min if lowest else max)((values[side] for side in among), default=0)
    return tuple(side for side in among if values[side] == best)


def seated(state: Seated, name: str, side: int) -> Sides:
    require(name not in state.people)
    return put(state.sides, side, (*(state.sides[side] if side < len(state.sides) else ()), name))


def unseated(state: Seated, name: str) -> Sides:
    require(name in state.people)
    return tuple(tuple(other for other in names if other != name) for names in state.sides)


def renamed(state: Seated, move: Rename) -> Sides:
    require(move.old in state.people and move.new not in state.people)
    return tuple(tuple(move.new if name == move.old else name for name in names) for names in state.sides)
