"""What the host keeps between evenings: what has been played, what the table has taught it, and who plays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Lesson:
    kind: Literal["card", "answer"]
    # The id of the category or challenge.
    subject: str
    name: str
    is_in: bool = True
    under: tuple[str, ...] = ()


@dataclass(frozen=True)
class Played:
    kind: str
    id: str


@dataclass(frozen=True)
class Finished:
    # The name of its save.
    id: str
    game: str
    sides: tuple[tuple[str, ...], ...]
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Record:
    """A turn or a streak that may be the table's best. Each game has at most one kind."""

    # The name of its save.
    id: str
    game: str
    names: tuple[str, ...]
    size: int


# What a move leaves in the memory, for as long as the move stands.
Trace = Lesson | Played | Finished | Record
_MOST_GAMES = 2000
# More than one, since the best may be undone.
_MOST_RECORDS_OF_A_GAME = 30
# Enough for the largest deck to be told from its last time through.
_MOST_PLAYED = 20_000


@dataclass
class Remembered:
    # By kind of item: each deal, oldest first.
    played: dict[str, list[str]] = field(default_factory=dict)
    lessons: list[Lesson] = field(default_factory=list)
    # Who played last, clockwise.
    regulars: tuple[str, ...] = ()
    games: list[Finished] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)

    def add(self, trace: Trace) -> None:
        match trace:
            case Played(kind, item_id):
                self.played[kind] = [*self.played.get(kind, ()), item_id][-_MOST_PLAYED:]
            case Lesson():
                self.lessons = [*(old for old in self.lessons if old != trace), trace]
            case Finished():
                self.games = [*self.games, trace][-_MOST_GAMES:]
            case Record():
                self.records = sorted([*self.records, trace], key=lambda record: -record.size)
                for worst in [one for one in self.records if one.game == trace.game][_MOST_RECORDS_OF_A_GAME:]:
                    self.records.remove(worst)

    def remove(self, trace: Trace) -> None:
        match trace:
            case Played(kind, item_id) if item_id in (ids := self.played.get(kind, [])):
                del ids[-1 - ids[::-1].index(item_id)]
            case Lesson():
                self.lessons = [old for old in self.lessons if old != trace]
            case Finished():
                self.games = [old for old in self.games if old.id != trace.id]
            case Record() if trace in self.records:
                self.records.remove(trace)


Edit = Callable[[Remembered], None]


class Memory:
    def __init__(self, remembered: Remembered, store: Callable[[Edit], Remembered]) -> None:
        """`store` edits what is stored, which another host may have added to, and returns the result."""
        self._remembered = remembered
        self._store = store

    def played(self, kind: str) -> list[str]:
        return list(self._remembered.played.get(kind, ()))

    def lessons(self, kind: str | None = None, subject: str | None = None) -> list[Lesson]:
        """Oldest first."""
        lessons = self._remembered.lessons
        return [one for one in lessons if kind in (None, one.kind) and subject in (None, one.subject)]

    @property
    def regulars(self) -> tuple[str, ...]:
        return self._remembered.regulars

    def games(self) -> list[Finished]:
        """Oldest first."""
        return list(self._remembered.games)

    def records(self, game: str | None = None) -> list[Record]:
        """Best first."""
        return [record for record in self._remembered.records if game in (None, record.game)]

    def meet(self, people: tuple[str, ...]) -> None:
        def edit(remembered: Remembered) -> None:
            remembered.regulars = people

        if people != self.regulars:
            self._remembered = self._store(edit)

    def forget_people(self) -> None:
        def edit(remembered: Remembered) -> None:
            remembered.regulars, remembered.games, remembered.records = (), [], []

        self._remembered = self._store(edit)

    def change(self, add: Sequence[Trace] = (), remove: Sequence[Trace] = ()) -> None:
        def edit(remembered: Remembered) -> None:
            for trace in remove:
                remembered.remove(trace)
            for trace in add:
                remembered.add(trace)

        if add or remove:
            self._remembered = self._store(edit)
