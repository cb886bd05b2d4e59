"""A game's moves so far, with undo and corrections. The same steps, replayed, give the same game."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Generic

from host.engine.game import SEAT_MOVES, Events, Game, IllegalMove, S, require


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

    def backwards(self) -> Iterator["Position[S]"]:
        position: Position[S] | None = self
        while position:
            yield position
            position = position.before

    def moves_since(self, depth: int) -> list[object]:
        return [position.move for position in islice(self.backwards(), max(0, self.depth - depth))][::-1]


# Told of each change, and whether the game is then over, before the change takes effect.
Recorder = Callable[[Step | Undo, bool], None]


class History(Generic[S]):
    def __init__(self, game: Game[S], setup: object, record: Recorder, earlier: Iterable[Step | Undo] = ()) -> None:
        self.game = game
        self._heads = [Position(game.start(setup))]
        self._record: Recorder = lambda step, over: None
        for step in earlier:
            if isinstance(step, Undo):
                self.undo()
            else:
                self.play(step.moves, keep=step.keep, minor=step.minor)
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

    def play(
        self,
        moves: Iterable[object],
        *,
        keep: int | None = None,
        again: Iterable[object] = (),
        follow_up: Callable[[S], object | None] = lambda state: None,
        minor: bool = False,
    ) -> Events:
        """Make one step: `moves`, then `again` silently for as long as they stay legal, then any follow-ups."""
        keep = self.head.depth if keep is None else keep
        require(0 <= keep <= self.head.depth)
        position = next(earlier for earlier in self.head.backwards() if earlier.depth == keep)
        events: list[object] = []
        for move in moves:
            position = self._after(position, move, events)
        derailed = False
        for move in again:
            try:
                require(not derailed or isinstance(move, SEAT_MOVES))
                position = self._after(position, move, [])
            except IllegalMove:
                derailed = True
        while (move := follow_up(position.state)) is not None:
            position = self._after(position, move, events)
        self._record(Step(keep, tuple(position.moves_since(keep)), minor), bool(position.state.winners))
        if minor:
            self._heads.pop()
        self._heads.append(position)
        return tuple(events)

    def undo(self) -> None:
        require(self.can_undo)
        self._record(Undo(), bool(self._heads[-2].state.winners))
        self._heads.pop()

    def _after(self, position: Position[S], move: object, events: list[object]) -> Position[S]:
        state, caused = self.game.step(position.state, move)
        events += caused
        return Position(state, move, position, position.depth + 1)
