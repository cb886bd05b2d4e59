"""Whether a game can give a score."""

from host.games.scores.state import Mark, State
from host.games.scores.throws import can_total
from host.items import Box, Points

LIMIT = 999_999_999


def is_countable(points: Points, halves: bool = True) -> bool:
    return points % (0.5 if halves else 1) == 0


def is_possible(state: State, mark: Mark, whole_cell: Points | None = None) -> bool:
    """`whole_cell` is what the cell would come to, where the mark is only a part of it."""
    sheet = state.sheet
    points = mark.points if whole_cell is None else whole_cell
    if not is_countable(mark.points, sheet.halves):
        return False
    if mark.row < 0:
        return True
    if sheet.boxes:
        return mark.row < len(sheet.boxes) and fits(sheet.boxes[mark.row], points)
    if sheet.rounds == "open" and mark.how == "rewrites":
        # Any number of scores may have gone into it.
        return sheet.least is None or sheet.least < 0 or points >= 0
    if sheet.throws and (len(mark.throws) > sheet.throws or not can_total(sheet, points)):
        return False
    return _is_within(points, sheet.least, sheet.most) and points not in sheet.impossible


def fits(box: Box, points: Points) -> bool:
    """Any box may be given up for nothing."""
    if box.points is not None:
        return points in (0, box.points)
    return points == 0 or (_is_within(points, box.least, box.most) and points % (box.each or 1) == 0)


def _is_within(points: Points, least: int | None, most: int | None) -> bool:
    return (least is None or points >= least) and (most is None or points <= most)
