"""Winning margins, best scores and comebacks, in any game that is scored."""

from collections.abc import Iterator

from host.engine.history import Position
from host.games.scores import ledger
from host.games.scores.state import State
from host.items import Points
from host.session.feats import Feat, comebacks, positions_to
from host.session.script import counted, signed

# Of all that the winner scored, the deficit that makes a comeback.
_COMEBACK_SHARE = 0.15


def feats(head: Position[State]) -> Iterator[Feat]:
    state = head.state
    unit = state.rules.sheet.unit if state.rules.sheet else "point"
    # In mid-round, whoever has yet to score only seems to be behind.
    level = [one.state for one in positions_to(head) if _is_between_rounds(one.state)]
    scored = max(abs(state.totals[side] - state.rules.start) for side in state.winners)
    yield from comebacks([*level, state], _merits, unit, max(2, _COMEBACK_SHARE * scored))
    for winner in state.winners:
        gaps = [_merits(state)[winner] - _merits(state)[side] for side in state.playing if side not in state.winners]
        if gaps and min(gaps) > 0:
            yield Feat(winner, "scores.won-by", counted(ledger.tidy(min(gaps)), unit), 0.5)
    if not state.rules.lowest_wins or ledger.counts_down(state):
        best = {side: max(scores) for side in state.playing if len(scores := _scores(state, side)) > 1}
        for side in (side for side in best if best[side] > 0):
            yield Feat(side, "scores.best-score", signed(best[side]), 0.7 if best[side] == max(best.values()) else 0.3)


def _is_between_rounds(state: State) -> bool:
    return len({ledger.last_row_of(state, side) for side in state.playing}) == 1 and not state.throwing


def _merits(state: State) -> list[Points]:
    """More is better."""
    return [-total if state.rules.lowest_wins else total for total in state.totals]


def _scores(state: State, side: int) -> list[Points]:
    return [cell.worth for row in range(len(state.rows)) if (cell := ledger.cell_at(state, row, side))]
