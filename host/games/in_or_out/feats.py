"""Streaks, perfect rounds and comebacks in In or Out."""

from collections.abc import Iterator, Sequence

from host.engine.history import Position
from host.games.in_or_out.rules import CARDS_IN_A_ROUND, Call, Revealed, State
from host.session.feats import Feat, Outcome, comebacks, longest_streaks, positions_to
from host.session.script import wording

NOTABLE_STREAK = 5
COMEBACK_GOLD = 2
# Fewer calls than this are all right too often to be worth a word.
_CALLS_IN_A_PERFECT_ROUND = 4


def calls_to(head: Position[State]) -> list[Position[State]]:
    return [position for position in positions_to(head) if isinstance(position.move, Call)]


def outcomes_to(head: Position[State]) -> list[Outcome]:
    return [(shown.side, shown.right) for shown in (call.state.revealed[-1] for call in calls_to(head))]


def perfect_sides(revealed: Sequence[Revealed]) -> list[int]:
    """Of a round, once it is over."""
    sides = [shown.side for shown in revealed] if len(revealed) == CARDS_IN_A_ROUND else []
    erred = {shown.side for shown in revealed if not shown.right}
    return [side for side in sorted(set(sides) - erred) if sides.count(side) >= _CALLS_IN_A_PERFECT_ROUND]


def feats(head: Position[State]) -> Iterator[Feat]:
    calls, outcomes = calls_to(head), outcomes_to(head)
    yield from comebacks([*(call.state for call in calls), head.state], lambda state: state.gold, "gold", COMEBACK_GOLD)
    for side in {side for call in calls for side in perfect_sides(call.state.revealed)}:
        yield Feat(side, "in-or-out.had-perfect-round", "", 1.3)
    for side, streak in longest_streaks(outcomes).items():
        results = [right for caller, right in outcomes if caller == side]
        if all(results) and streak >= NOTABLE_STREAK:
            yield Feat(side, "in-or-out.never-missed", str(streak), 1 + streak / NOTABLE_STREAK)
        elif streak > 2:
            yield Feat(side, "in-or-out.had-streak", str(streak), streak / NOTABLE_STREAK)
        share = wording("in-or-out.share", right=sum(results), calls=len(results))
        if any(results):
            yield Feat(side, "in-or-out.got-right", share, 0.9 * sum(results) / len(results))
        else:
            yield Feat(side, "in-or-out.no-luck", "", 0.1)
