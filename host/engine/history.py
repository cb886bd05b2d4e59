"""A game's moves so far, with undo and corrections. The same steps, replayed, give the same game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Generic

from host.engine.game import Events, Game, IllegalMove, S, require


@dataclass(frozen=True)
class Step:
    """One thing to undo: keep the first `keep` moves, then make these."""

    keep: int
    moves: tuple[object, ...]
    # Bookkeeping, undone along with the step before it.
    minor: bool = False


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True, eq=False, repr=False)
class Position(Generic[S]):
    state: S
    move: object = None
    before: "Position[S] | None" = None
    depth: int = 0

    @property
    def earlier(self) -> "Position[S]":
        """Where its move was made from."""
        assert self.before
        return self.before

    def backwards(self) -> Iterator["Position[S]"]:
        position: Position[S] | None = self
        while position:
            yield position
            position = position.before

    def since(self, other: "Position[S]") -> list["Position[S]"]:
        """Those that led here and not to the other, oldest first."""
        shared = self
        while shared is not other:
            shared, other = (shared.earlier, other) if shared.depth > other.depth else (shared, other.earlier)
        return list(takewhile(lambda position: position is not shared, self.backwards()))[::-1]


# Told of each change, and whether the game is then over, before the change takes effect.
Recorder = Callable[[Step | Undo, bool], None]
# A move that the host makes by itself, such as a deal.
FollowUp = Callable[[S], object | None]


class History(Generic[S]):
    def __init__(self, game: Game[S], setup: object, record: Recorder) -> None:
        self.game = game
        self._heads = [Position(game.start(setup))]
        self._record = record

    @property
    def head(self) -> Position[S]:
        return self._heads[-1]

    @property
    def steps(self) -> int:
        return len(self._heads) - 1

    @property
    def can_undo(self) -> bool:
        return self.steps > 0

    def latest(self, wanted: Callable[[object], bool]) -> Position[S] | None:
        """The position just after the last such move."""
        return next((position for position in self.head.backwards() if wanted(position.move)), None)

    def play(self, moves: Iterable[object], follow_up: FollowUp[S] = lambda state: None, minor: bool = False) -> Events:
        return self._make(self.head, moves, (), follow_up, minor)

    def amend(self, old: Position[S], moves: Iterable[object], follow_up: FollowUp[S] = lambda state: None) -> Events:
        """Put these moves in the place of an earlier one. Each move since stands, silently, if it is still legal."""
        since = [self.game.pinned(later.earlier.state, later.move) for later in self.head.since(old)]
        return self._make(old.earlier, moves, since, follow_up, minor=False)

    def undo(self) -> None:
        require(self.can_undo)
        self._record(Undo(), bool(self._heads[-2].state.winners))
        self._heads.pop()

    def replay(self, step: Step | Undo) -> None:
        """A step that is already recorded."""
        if isinstance(step, Undo):
            require(self.can_undo)
            self._heads.pop()
            return
        position = next((earlier for earlier in self.head.backwards() if earlier.depth == step.keep), None)
        if not position:
            raise IllegalMove
        for move in step.moves:
            position = self._after(position, move, [])
        self._arrive(position, step.minor)

    def _make(
        self, start: Position[S], moves: Iterable[object], again: Sequence[object], follow_up: FollowUp[S], minor: bool
    ) -> Events:
        position, events = start, list[object]()
        for move in moves:
            position = self._after(position, move, events)
        for move in again:
            with suppress(IllegalMove):
                position = self._after(position, move, [])
        while (move := follow_up(position.state)) is not None:
            position = self._after(position, move, events)
        made = tuple(new.move for new in position.since(start))
        if made or not minor:
            self._record(Step(start.depth, made, minor), bool(position.state.winners))
            self._arrive(position, minor)
        return tuple(events)

    def _arrive(self, position: Position[S], minor: bool) -> None:
        if minor:
            self._heads.pop()
        self._heads.append(position)

    def _after(self, position: Position[S], move: object, events: list[object]) -> Position[S]:
        state, caused = self.game.step(position.state, move)
        events += caused
        return Position(state, move, position, position.depth + 1)
