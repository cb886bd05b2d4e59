"""The sheet as the screen draws it: rounds down, players across."""

from typing import Any

from host.games.scores import ledger
from host.games.scores.state import EXTRAS, LEFTOVERS, State
from host.games.scores.story import row_name
from host.session.script import wording

_MOST_ROWS = 200


def grid_of(state: State) -> list[dict[str, Any]]:
    """`row` is what the intent scores.correct takes, and is null where the cells are only worked out."""
    sheet = state.rules.sheet
    count = len(sheet.boxes if sheet else ()) or max(len(state.rows), 0 if state.winners else state.round + 1)
    rows = [*range(count)[-_MOST_ROWS:], *(row for row in (EXTRAS, LEFTOVERS) if ledger.row_at(state, row))]
    grid = [_row(state, row) for row in rows]
    if sheet and sheet.bonus:
        cells = [{"points": ledger.bonus_of(state, side) or None, "bust": False} for side in state.playing]
        grid.append({"row": None, "name": wording("scores.bonus-row"), "par": None, "now": False, "cells": cells})
    return grid


def _row(state: State, row: int) -> dict[str, Any]:
    cells = [ledger.cell_at(state, row, side) for side in state.playing]
    return {
        "row": row,
        "name": row_name(state, row),
        "par": ledger.par_at(state, row),
        "now": row == state.round and not (state.rules.sheet and state.rules.sheet.boxes),
        "cells": [{"points": cell.points if cell else None, "bust": bool(cell and cell.bust)} for cell in cells],
    }
