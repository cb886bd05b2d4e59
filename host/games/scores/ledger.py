"""Reading and writing the cells of a game: rounds down, sides across."""

from dataclasses import replace
from typing import TypeVar

from host.engine.game import next_of, put, require
from host.games.scores.state import EXTRAS, LEFTOVERS, Cell, Row, State
from host.items import Points

# How far beyond the last row a move may write.
FURTHEST = 100
T = TypeVar("T")


def tidy(points: Points) -> Points:
    """Two halves make an int."""
    return int(points) if points == int(points) else points


def put_padded(values: tuple[T, ...], index: int, value: T, blank: T) -> tuple[T, ...]:
    return put((*values, *[blank] * (index - len(values))), index, value)


def row_at(state: State, row: int) -> Row:
    return state.margins[-1 - row] if row < 0 else state.rows[row] if row < len(state.rows) else ()


def cell_at(state: State, row: int, side: int) -> Cell | None:
    cells = row_at(state, row)
    return cells[side] if side < len(cells) else None


def points_at(state: State, row: int, side: int) -> Points:
    return (cell_at(state, row, side) or Cell()).worth


def written(state: State, row: int, side: int, cell: Cell) -> State:
    require(side in state.playing and LEFTOVERS <= row <= len(state.rows) + FURTHEST)
    cells = put_padded(row_at(state, row), side, cell, None)
    if row < 0:
        return replace(state, margins=put(state.margins, -1 - row, cells))
    return replace(state, rows=put_padded(state.rows, row, cells, ()))


def is_blank(state: State) -> bool:
    return not (state.rows or any(state.margins) or state.out is not None)


def last_row_of(state: State, side: int) -> int | None:
    return next((row for row in reversed(range(len(state.rows))) if cell_at(state, row, side)), None)


def next_row_of(state: State, side: int) -> int:
    last = last_row_of(state, side)
    return max(state.round, 0 if last is None else last + 1)


def missing(state: State, row: int) -> tuple[int, ...]:
    return tuple(side for side in state.playing if not cell_at(state, row, side))


def row_sum(state: State, row: int) -> Points:
    return tidy(sum(cell.worth for cell in row_at(state, row) if cell))


def is_whole(state: State, row: int) -> bool:
    sheet = state.rules.sheet
    if not sheet or not sheet.round_total:
        return bool(row_at(state, row)) and not missing(state, row)
    scored = [cell.points for cell in row_at(state, row) if cell and cell.points]
    to_others = sheet.term_that("others")
    all_but_one = bool(to_others and scored and scored == [to_others.points] * (len(state.playing) - 1))
    return all_but_one or row_sum(state, row) == sheet.round_total


def free_boxes(state: State, side: int) -> tuple[int, ...]:
    return tuple(row for row in range(len(state.sheet.boxes)) if not cell_at(state, row, side))


def towards_bonus(state: State, side: int) -> Points:
    return sum(points_at(state, row, side) for row, box in enumerate(state.sheet.boxes) if box.towards_bonus)


def bonus_of(state: State, side: int) -> int:
    return state.sheet.bonus if towards_bonus(state, side) >= state.sheet.bonus_at else 0


def settlement_of(state: State, side: int) -> Points:
    """Each loses what it has left, and the side that went out gains it all."""
    return (row_sum(state, LEFTOVERS) if side == state.out else 0) - points_at(state, LEFTOVERS, side)


def counts_down(state: State) -> bool:
    return state.rules.target == 0 and state.rules.start > 0


def total_of(state: State, side: int) -> Points:
    """On a sheet."""
    scored = sum(points_at(state, row, side) for row in range(EXTRAS, len(state.rows)))
    scored += bonus_of(state, side) + settlement_of(state, side)
    return tidy(state.rules.start + (-scored if counts_down(state) else scored))


def has_reached_target(state: State) -> bool:
    target, totals = state.rules.target, [state.totals[side] for side in state.playing]
    return target is not None and any(total <= 0 if counts_down(state) else total >= target for total in totals)


def is_settling(state: State) -> bool:
    return state.out is not None or bool(row_at(state, LEFTOVERS))


def yet_to_settle(state: State) -> tuple[int, ...]:
    return tuple(side for side in missing(state, LEFTOVERS) if side != state.out)


def par_at(state: State, row: int) -> int | None:
    return (state.pars[row] if 0 <= row < len(state.pars) else 0) or None


def dealer_of(state: State) -> int:
    """The deal passes to the left with each round."""
    row, side = state.dealt
    first = state.playing.index(next_of(state.playing, side - 1))
    return state.playing[(first + state.round - row) % len(state.playing)]
