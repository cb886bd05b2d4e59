"""What the host keeps between evenings: what has been played, and what the table has taught it."""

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


# What a move leaves in the memory, for as long as the move stands.
Trace = Lesson | Played
# Enough for the largest deck to be told from its last time through.
_MOST_PLAYED = 20_000


@dataclass
class Remembered:
    # By kind of item: each deal, oldest first.
    played: dict[str, list[str]] = field(default_factory=dict)
    lessons: list[Lesson] = field(default_factory=list)

    def add(self, trace: Trace) -> None:
        if isinstance(trace, Played):
            self.played[trace.kind] = [*self.played.get(trace.kind, ()), trace.id][-_MOST_PLAYED:]
        else:
            self.lessons = [*(old for old in self.lessons if old != trace), trace]

    def remove(self, trace: Trace) -> None:
        if isinstance(trace, Lesson):
            self.lessons = [old for old in self.lessons if old != trace]
        elif trace.id in (ids := self.played.get(trace.kind, [])):
            del ids[-1 - ids[::-1].index(trace.id)]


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

    def change(self, add: Sequence[Trace] = (), remove: Sequence[Trace] = ()) -> None:
        def edit(remembered: Remembered) -> None:
            for trace in remove:
                remembered.remove(trace)
            for trace in add:
                remembered.add(trace)

        if add or remove:
            self._remembered = self._store(edit)
