"""The rules of a game with a sheet: writing a score, whose turn it is, and when rounds and the game end."""

from dataclasses import replace

from host.engine.game import Events, Won, best_of, next_of
from host.games.scores import ledger
from host.games.scores.state import Cell, CountedDown, Mark, Marked, RoundOver, Score, State
from host.games.scores.throws import smallest_finish
from host.items import Points


def score(state: State, move: Score) -> tuple[State, Events]:
    """Legal after a win too, so that a mistaken correction which ends the game early loses no later score."""
    before, events = state, list[object]()
    for mark in move.marks:
        state, event = _write(state, mark)
        events.append(event)
        if not before.winners and _is_won_at_once(state):
            break
    state, caused = settle(state)
    return state, (*events, *caused)


def settle(state: State) -> tuple[State, Events]:
    """After any move: the totals, the round in hand, and the result."""
    before = state
    state = replace(state, totals=tuple(ledger.total_of(state, side) for side in range(len(state.sides))))
    if not state.playing:
        return state, ()
    state = replace(state, round=_round_in_hand(state))
    if state.turn not in _still_to_play(state):
        state = _turn_after(state, state.turn)
    if state.winners and _is_won_at_once(state) and not state.called_off:
        return state, ()
    state = replace(state, winners=leaders(state) if state.called_off or _is_decided(state) else ())
    if state.winners:
        return state, (Won(state.winners),) if state.winners != before.winners else ()
    return state, (RoundOver(state.round - 1),) if state.round > before.round else ()


def leaders(state: State) -> tuple[int, ...]:
    """Where what was left in hand has made a tie, the lead before that decides it."""
    best = best_of(state.totals, state.playing, state.rules.lowest_wins)
    unsettled = [total - ledger.settlement_of(state, side) for side, total in enumerate(state.totals)]
    return best_of(unsettled, best, state.rules.lowest_wins)


def _write(before: State, mark: Mark) -> tuple[State, object]:
    sheet, side = before.sheet, mark.side
    cell = _cell_after(before, mark)
    state = ledger.written(before, mark.row, side, cell)
    state = replace(state, totals=tuple(ledger.total_of(state, one) for one in range(len(state.sides))))
    corrects = mark.how == "rewrites" and not (before.throwing and before.turn == side and mark.row >= before.round)
    is_latest = bool(sheet.boxes) or mark.row == ledger.last_row_of(state, side)
    if (
        mark.row >= 0
        and sheet.rounds == "turns"
        and is_latest
        and not (corrects and ledger.cell_at(before, mark.row, side))
    ):
        goes_on = bool(mark.throws) and cell.throws < sheet.throws and not cell.bust
        state = replace(state, turn=side, throwing=True) if goes_on else _turn_after(state, side)
    elif sheet.rounds != "turns" and sheet.again != "moves-on":
        state = replace(state, round=max(state.round, mark.row))
    if ledger.counts_down(state) and mark.row >= 0 and (cell.bust or not corrects):
        return state, CountedDown(side, cell, state.totals[side])
    return state, Marked(mark, state.totals[side], ledger.bonus_of(state, side) > ledger.bonus_of(before, side))


def _cell_after(state: State, mark: Mark) -> Cell:
    old = ledger.cell_at(state, mark.row, mark.side) or Cell()
    kept = Cell() if mark.how == "rewrites" else old
    cell = Cell(
        ledger.tidy(kept.points + mark.points), kept.throws + len(mark.throws), kept.bust or mark.how == "busts"
    )
    if cell.bust or not ledger.counts_down(state):
        return cell
    left = state.totals[mark.side] + old.worth - kept.points
    least = smallest_finish(state.sheet)
    if not mark.throws:
        # A total that reaches zero is taken on trust.
        return replace(cell, bust=left != mark.points and _is_too_few(left - mark.points, least))
    for throw in mark.throws:
        left -= throw.points
        if left == 0 and (throw.finishes or not least):
            # Any further throws came after the game was won.
            return replace(cell, points=state.totals[mark.side] + old.worth)
        if _is_too_few(left, least):
            return replace(cell, bust=True)
    return cell


def _is_too_few(left: Points, smallest_finish: int) -> bool:
    return left <= 0 or left < smallest_finish


def _still_to_play(state: State) -> tuple[int, ...]:
    if state.sheet.boxes:
        return tuple(side for side in state.playing if ledger.free_boxes(state, side))
    if not state.rules.length:
        return state.playing
    # A turn that is under way already has its cell.
    return tuple(
        side for side in state.playing if ledger.next_row_of(state, side) - state.throwing < state.rules.length
    )


def _turn_after(state: State, side: int) -> State:
    return replace(state, turn=next_of(_still_to_play(state) or state.playing, side), throwing=False)


def _round_in_hand(state: State) -> int:
    if state.sheet.boxes:
        return len(state.sheet.boxes) - max(len(ledger.free_boxes(state, side)) for side in state.playing)
    row = state.round
    while state.sheet.rounds != "open" and ledger.is_whole(state, row):
        if state.throwing and row == ledger.last_row_of(state, state.turn):
            break
        row += 1
    return row


def _is_won_at_once(state: State) -> bool:
    return state.sheet.ends == "at-once" and ledger.has_reached_target(state)


def _is_decided(state: State) -> bool:
    length = len(state.sheet.boxes) or state.rules.length
    between_rounds = state.round > 0 and (bool(state.sheet.boxes) or not ledger.row_at(state, state.round))
    return (
        _is_won_at_once(state)
        or (between_rounds and ledger.has_reached_target(state))
        or bool(length and state.round >= length)
        or (ledger.is_settling(state) and not ledger.yet_to_settle(state))
    )
