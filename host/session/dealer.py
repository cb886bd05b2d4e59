"""Choosing the next category, challenge or twister: to the table's taste, and none again until all are played."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from host.items import Category, Challenge, Item
from host.session.memory import Memory

I = TypeVar("I", bound=Item)  # noqa: E741


@dataclass(frozen=True)
class Taste:
    difficulty: str
    kids: bool
    avoid_topics: frozenset[str]
    # For the next category or challenge alone.
    topic: str = ""

    def objections(self, item: Item) -> tuple[bool, ...]:
        """The weightiest first."""
        return (
            isinstance(item, Category | Challenge) and self.topic not in ("", *item.topics),
            bool(self.avoid_topics.intersection(item.topics)),
            self.kids and not item.kids,
            self.difficulty not in ("any", item.difficulty),
        )


class Dealer:
    def __init__(self, memory: Memory, taste: Taste) -> None:
        self.taste = taste
        self._memory = memory
        self._on_top: dict[str, str] = {}

    def draw(self, kind: str, items: Mapping[str, I], seed: int) -> I:
        """The same again until the memory has it as played."""
        if (chosen := self.take_top(kind)) in items:
            return items[chosen]
        item = self.fresh(kind, items, seed)[0]
        if isinstance(item, Category | Challenge):
            self.taste = replace(self.taste, topic="")
        return item

    def fresh(self, kind: str, items: Mapping[str, I], seed: int) -> list[I]:
        """Those that are still to come before the next shuffle, in order."""
        # Where nothing suits entirely, deal what suits best.
        fewest = min(map(self.taste.objections, items.values()))
        suitable = {item.id for item in items.values() if self.taste.objections(item) == fewest}
        played = [item_id for item_id in self._memory.played(kind) if item_id in suitable]
        fresh, shuffles = set(suitable), 0
        for item_id in played:
            fresh.discard(item_id)
            if not fresh:
                fresh, shuffles = set(suitable), shuffles + 1
        choices = [items[item_id] for item_id in fresh - set(played[-1:]) or fresh]
        return sorted(choices, key=lambda item: hashlib.sha1(f"{seed}:{shuffles}:{item.id}".encode()).digest())

    def take_top(self, kind: str) -> str:
        return self._on_top.pop(kind, "")

    def put_on_top(self, kind: str, item_id: str) -> None:
        self._on_top[kind] = item_id
