"""Speaking of sides and their scores."""

from collections.abc import Mapping
from typing import Any

from host.engine.history import Position
from host.session.game_talk import Standing
from host.session.script import counted, listed, signed, wording


def label_of(position: Position[Any], side: int) -> str:
    """A side as it is spoken of, even if everyone has since left it."""
    names: tuple[str, ...] = next(filter(None, (past.state.sides[side] for past in position.backwards())))
    return wording("table.team", name=names[0]) if len(names) > 1 else names[0]


def standings(scores: Mapping[str, float], standing: Standing) -> str:
    """Best first, with those who are level together, and the unit said once."""
    parts: list[str] = []
    for value in sorted(set(scores.values()), reverse=not standing.lowest_wins):
        labels = [label for label, score in scores.items() if score == value]
        amount = signed(value) if parts else counted(value, standing.unit)
        key = "table.has" if len(labels) == 1 else "table.all-have" if len(labels) == len(scores) else "table.have"
        parts.append(wording(key, names=listed(labels), amount=amount))
    return ". ".join(parts)
