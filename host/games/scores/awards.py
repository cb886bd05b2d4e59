"""The rules of plain scorekeeping, for a game with no sheet."""

from dataclasses import replace

from host.engine.game import Events, Won, best_of, put, require
from host.games.scores.ledger import (
    cell_at,
    counts_down,
    has_reached_target,
    is_blank,
    is_whole,
    missing,
    points_at,
    tidy,
    written,
)
from host.games.scores.state import Award, Cell, Change, Changed, CountedDown, Marked, Rules, Score, State
from host.items import Points


def row_for(state: State, changes: tuple[Change, ...]) -> int:
    """A round lasts until someone scores for a second time."""
    last = max(0, len(state.rows) - 1)
    return last + any(cell_at(state, last, side) for change in changes for side in change.sides)


def may_come_late(state: State, changes: tuple[Change, ...]) -> bool:
    """Whether these are all from sides that had not had the round in which the target was reached."""
    waiting = set(missing(state, len(state.rows) - 1)) if state.rows and not state.called_off else set()
    return all(waiting.issuperset(change.sides) and not change.sets for change in changes)


def award(state: State, move: Award) -> tuple[State, Events]:
    require(not state.winners or move.row is not None or may_come_late(state, move.changes))
    before, row = state, row_for(state, move.changes) if move.row is None else move.row
    events: Events = ()
    for change in move.changes:
        state, caused = _change(state, change, row, move.may_bust)
        events += caused
    first = move.changes[0]
    # Giving everyone a starting total is not reaching the target.
    starting = len(move.changes) == 1 and first.sets and len(first.sides) > 1
    if move.may_bust and len(move.changes) == 1 and first.sets and _starts_afresh(before, first):
        state = replace(state, rows=(), rules=replace(state.rules, start=first.points))
    state = replace(state, round=max(0, len(state.rows) - 1) + is_whole(state, max(0, len(state.rows) - 1)))
    reached = any(_reaches(state.rules, before.totals[side], state.totals[side]) for side in state.playing)
    if not before.winners and (starting or not reached):
        return state, events
    winners = best_of(state.totals, state.playing, state.rules.lowest_wins)
    return replace(state, winners=winners), events + ((Won(winners),) if winners != before.winners else ())


def rewrite(state: State, move: Score) -> tuple[State, Events]:
    """Cells are put right, and with them the totals and the result."""
    before, events = state, list[object]()
    for mark in move.marks:
        gain = mark.points - points_at(state, mark.row, mark.side)
        state = written(state, mark.row, mark.side, Cell(mark.points))
        total = tidy(state.totals[mark.side] + (-gain if counts_down(state) else gain))
        state = replace(state, totals=put(state.totals, mark.side, total))
        events.append(Marked(mark, total))
    over = state.called_off or (has_reached_target(state) and (state.rules.target != 0 or counts_down(state)))
    winners = best_of(state.totals, state.playing, state.rules.lowest_wins) if over else ()
    return replace(state, winners=winners), (
        *events,
        *([Won(winners)] if winners and winners != before.winners else ()),
    )


def _starts_afresh(state: State, change: Change) -> bool:
    return set(change.sides) == set(state.playing) and (len(change.sides) > 1 or is_blank(state))


def _change(state: State, change: Change, row: int, may_bust: bool) -> tuple[State, Events]:
    events: Events = ()
    counting_up: tuple[int, ...] = ()
    for side in change.sides:
        require(side in state.playing)
        total = state.totals[side]
        down = may_bust and state.rules.target == 0 and total > 0
        if change.sets:
            cell, after = Cell(total - change.points if down else change.points - total), change.points
        elif down:
            cell = Cell(abs(change.points), bust=abs(change.points) > total)
            after = total - cell.worth
            events += (CountedDown(side, cell, tidy(after)),)
        else:
            cell, after = Cell(change.points), total + change.points
        counting_up += () if down and not change.sets else (side,)
        if not (change.sets and is_blank(state)):
            state = written(state, row, side, replace(cell, points=tidy(cell.points + points_at(state, row, side))))
        state = replace(state, totals=put(state.totals, side, tidy(after)))
    return state, events + ((Changed(replace(change, sides=counting_up), state.totals),) if counting_up else ())


def _reaches(rules: Rules, before: Points, after: Points) -> bool:
    if rules.target is None:
        return False
    if not rules.lowest_wins:
        return after >= rules.target
    # Up to a limit, or down to one.
    return before < rules.target <= after or before > rules.target >= after
