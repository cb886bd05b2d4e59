"""Clean twisters, slips, visits to the Bar and comebacks in Pass-Out. Sips are never praised."""

from collections.abc import Iterator

from host.engine.history import Position
from host.games.pass_out.pieces import Attempt, State
from host.session.feats import Feat, Outcome, comebacks, longest_streaks, positions_to
from host.session.script import counted, times

NOTABLE_STREAK = 4
COMEBACK_ELEPHANTS = 2


def elephants(state: State) -> list[int]:
    return [marker.elephants for marker in state.markers]


def attempts_to(head: Position[State]) -> list[Outcome]:
    return [(one.earlier.state.turn, one.move.passed) for one in positions_to(head) if isinstance(one.move, Attempt)]


def feats(head: Position[State]) -> Iterator[Feat]:
    positions, attempts = positions_to(head), attempts_to(head)
    yield from comebacks([one.state for one in positions], elephants, "elephant", COMEBACK_ELEPHANTS)
    for side, streak in longest_streaks(attempts).items():
        slips = attempts.count((side, False))
        if streak > 1:
            key = "pass-out.had-streak" if slips else "pass-out.never-slipped"
            yield Feat(side, key, counted(streak, "twister"), streak / NOTABLE_STREAK)
        if slips > 1:
            yield Feat(side, "pass-out.kept-trying", str(slips), min(0.9, slips / 8))
    for side in head.state.playing:
        visits = sum(_is_in_bar(one.state, side) and not _is_in_bar(one.earlier.state, side) for one in positions)
        if visits > 1:
            yield Feat(side, "pass-out.went-to-bar", times(visits), visits / 3)


def _is_in_bar(state: State, side: int) -> bool:
    return side in state.playing and state.markers[side].in_bar
