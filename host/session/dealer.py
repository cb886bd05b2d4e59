"""Choosing the next category, challenge or twister: to the table's taste, and none again until all are played."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from host.items import Item
from host.session.memory import Memory

I = TypeVar("I", bound=Item)  # noqa: E741


@dataclass(frozen=True)
class Taste:
    difficulty: str
    kids: bool
    avoid_topics: frozenset[str]

    def objections(self, item: Item) -> tuple[bool, bool, bool]:
        """The weightiest first."""
        return (
            bool(self.avoid_topics.intersection(item.topics)),
            self.kids and not item.kids,
            self.difficulty not in ("any", item.difficulty),
        )


class Dealer:
    def __init__(self, memory: Memory, taste: Taste, chance: random.Random) -> None:
        self.taste = taste
        self._memory = memory
        self._chance = chance
        self._on_top: dict[str, str] = {}

    def draw(self, kind: str, items: Mapping[str, I]) -> I:
        played = self._memory.played(kind)
        chosen = self._on_top.pop(kind, None)
        if chosen not in items:
            # Where nothing suits entirely, deal what suits best.
            fewest = min(map(self.taste.objections, items.values()))
            suitable = [item.id for item in items.values() if self.taste.objections(item) == fewest]
            fresh = sorted(set(suitable) - set(played))
            if not fresh:
                fresh = [other for other in suitable if other != played[-1]] or suitable
                played = [other for other in played if other not in suitable]
            chosen = self._chance.choice(fresh)
        assert chosen is not None
        self._memory.set_played(kind, [*(other for other in played if other != chosen), chosen])
        return items[chosen]

    def put_on_top(self, kind: str, item_id: str) -> None:
        self._on_top[kind] = item_id

    def put_back(self, kind: str, item_id: str) -> None:
        self._memory.set_played(kind, [other for other in self._memory.played(kind) if other != item_id])
        self.put_on_top(kind, item_id)
