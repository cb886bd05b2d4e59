"""What the host keeps between evenings: what has been played, and what the table has taught it."""

from collections.abc import Callable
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


@dataclass
class Remembered:
    # By kind of item, oldest first.
    played: dict[str, list[str]] = field(default_factory=dict)
    lessons: list[Lesson] = field(default_factory=list)


class Memory:
    def __init__(self, remembered: Remembered, keep: Callable[[Remembered], None]) -> None:
        self._remembered = remembered
        self._keep = keep

    def played(self, kind: str) -> list[str]:
        return list(self._remembered.played.get(kind, ()))

    def set_played(self, kind: str, ids: list[str]) -> None:
        self._remembered.played[kind] = ids
        self._keep(self._remembered)

    def lessons(self, kind: str | None = None, subject: str | None = None) -> list[Lesson]:
        """Oldest first."""
        lessons = self._remembered.lessons
        return [one for one in lessons if kind in (None, one.kind) and subject in (None, one.subject)]

    def learn(self, lesson: Lesson) -> None:
        self._remembered.lessons = [*(old for old in self._remembered.lessons if old != lesson), lesson]
        self._keep(self._remembered)

    def forget(self, lesson: Lesson) -> None:
        self._remembered.lessons = [old for old in self._remembered.lessons if old != lesson]
        self._keep(self._remembered)
