"""From a line to moves: whose cell each score goes in, or what has to be asked first."""

from dataclasses import replace

from host.games.scores import ledger, rules
from host.games.scores.possible import is_possible
from host.games.scores.reading.doubts import is_a_description, is_slight
from host.games.scores.reading.entries import Entry, Line
from host.games.scores.reading.mentions import LAST, NEXT, THIS
from host.games.scores.reading.plan import Missing, Plan, row_meant
from host.games.scores.reading.worth import Worth, amount, as_corrected, boxed, summed, thrown
from host.games.scores.state import EXTRAS, LEFTOVERS, BeginRound, GoOut, Mark, Par, Score, State
from host.items import Points


class Placer:
    """Of one line. `whose` is the side that a score with no name goes to, where the host has been told."""

    def __init__(self, state: State, line: Line, whose: int | None = None) -> None:
        self._state, self._sheet, self._line, self._whose = state, state.sheet, line, whose
        self._plan = Plan(doubtful=line.doubtful)
        self._row = next((token.value for token in line.places if token.kind == "row"), None)

    def plan(self) -> Plan | None:
        """None where it comes to nothing. Raises Missing."""
        if isinstance(self._row, int) and self._row >= (
            self._state.rules.length or self._state.round + ledger.FURTHEST
        ):
            return None
        self._open_the_round()
        for entry in self._line.entries:
            entry = replace(entry, values=as_corrected(entry.values))
            for side in self._sides(entry) if entry.values else ():
                self._place(entry, side)
        return self._plan if self._plan.moves else None

    def _open_the_round(self) -> None:
        state = self._state
        if self._row == NEXT:
            self._row = state.round + bool(ledger.row_at(state, state.round))
        if isinstance(self._row, int) and self._row >= state.round and self._sheet.rounds != "turns":
            self._plan.doubtful |= self._row > state.round + 1
            if self._row > state.round or not any(entry.values for entry in self._line.entries):
                self._make(BeginRound(self._row))
        for par in (token for token in self._line.places if token.kind == "par" and token.number):
            self._make(Par(self._row if isinstance(self._row, int) else state.round, (int(par.number or 0),)))

    def _make(self, move: object) -> None:
        self._plan.before.append(move)
        self._state = rules.step(self._state, move)[0]

    def _sides(self, entry: Entry) -> tuple[int, ...]:
        state, kinds = self._state, {token.kind for token in entry.names}
        named = tuple(dict.fromkeys(state.side_of(token.value) for token in entry.names if token.kind == "player"))
        if "others" in kinds:
            named += tuple(mark.side for mark in self._plan.marks)
            return tuple(side for side in ledger.missing(state, state.round) if side not in named)
        if "each" in entry.marks and not kinds and (self._sheet.rounds == "turns" or self._sheet.round_total):
            return ()
        if "everyone" in kinds or ("each" in entry.marks and not named):
            self._plan.doubtful |= self._sheet.rounds == "turns" or "everyone" not in kinds
            return tuple(side for side in state.playing if side not in named)
        if named:
            self._plan.doubtful |= len(named) > 1 and self._sheet.rounds == "turns" and "each" not in entry.marks
            out_of_turn = self._sheet.rounds == "turns" and state.turn not in named and not ledger.is_settling(state)
            self._plan.doubtful |= out_of_turn and self._is_alone(entry) and is_slight(entry.values[0])
            return named
        return self._unnamed(entry)

    def _unnamed(self, entry: Entry) -> tuple[int, ...]:
        state, terms = self._state, [token.term for token in entry.values if token.term]
        if self._whose is not None:
            return (self._whose,)
        if any(term.means in ("leftover", "out") for term in terms) and len(terms) == len(entry.values):
            return ()
        if any(term.dealers for term in terms):
            return (ledger.dealer_of(state),)
        if self._sheet.rounds == "turns" or len(state.playing) == 1:
            self._plan.doubtful |= len(entry.values) == 1 and is_slight(entry.values[0]) and not state.throwing
            self._plan.doubtful |= bool(entry.marks & {"loses", "extra"} and not terms) or "is" in entry.values[0].after
            self._plan.doubtful |= any(state.side_of(name) != state.turn for name in self._line.bystanders)
            return (state.turn,)
        if any(not term.weak for term in terms) and not self._line.doubtful:
            raise Missing("whose")
        return ()

    def _place(self, entry: Entry, side: int) -> None:
        state, meanings = self._state, {token.means for token in entry.values}
        self._plan.doubtful |= bool(entry.names) and self._is_alone(entry) and is_a_description(entry.values[0])
        if "others" in meanings:
            points = next(amount(token) or 0 for token in entry.values if token.means == "others")
            self._plan.marks += [
                Mark(one, state.round, points * (one != side), how="rewrites") for one in state.playing
            ]
        elif "leftover" in meanings or (ledger.is_settling(state) and "out" not in meanings):
            self._settle(entry, side)
        elif mark := self._boxed(entry, side) if self._sheet.boxes else self._in_a_round(entry, side):
            self._add(mark)
        if "out" in meanings:
            self._plan.after.append(GoOut(side))
        if any(token.term and token.term.closes for token in entry.values) and self._plan.marks:
            self._plan.after.append(BeginRound(state.round + 1))

    def _is_alone(self, entry: Entry) -> bool:
        return len(self._line.entries) == 1 and len(entry.values) == 1 and self._row is None and not self._line.opening

    def _settle(self, entry: Entry, side: int) -> None:
        points = summed(entry.values).points
        if points is not None and side != self._state.out:
            self._plan.doubtful |= not ledger.is_settling(self._state) and len(self._line.entries) == 1
            self._plan.marks.append(Mark(side, LEFTOVERS, abs(points), how="rewrites"))

    def _add(self, mark: Mark) -> None:
        state, plan = self._state, self._plan
        cell = ledger.cell_at(state, mark.row, mark.side)
        whole = cell.points + mark.points if cell and mark.throws and mark.how == "adds" else None
        if mark.how != "busts" and not is_possible(state, mark, whole):
            plan.impossible.append(mark)
        plan.marks.append(mark)
        if self._sheet.rounds == "turns":
            self._state = rules.step(state, Score((mark,)))[0]

    def _boxed(self, entry: Entry, side: int) -> Mark | None:
        row, worth = boxed(self._sheet, entry.values)
        self._plan.doubtful |= worth.doubtful
        if row is None and self._line.doubtful:
            # A strange word may be the table's own name for the one box that gives this score.
            row = next(
                (at for at, box in enumerate(self._sheet.boxes) if box.points and box.points == worth.points), None
            )
            if row is None:
                return None
        if row is None:
            if worth.points is None or (not entry.names and is_slight(entry.values[0])):
                return None
            raise Missing("box")
        box, cell = self._sheet.boxes[row], ledger.cell_at(self._state, row, side)
        if worth.points is None:
            if self._line.doubtful or (not entry.names and "filler" in entry.marks):
                return None
            raise Missing("points", row)
        if cell and cell.points and box.again and worth.points in (box.points, box.again):
            return Mark(side, EXTRAS, box.again)
        mark = Mark(side, row, worth.points, how="rewrites" if cell else "adds")
        self._plan.taken += [mark] if cell and "was" not in entry.marks else []
        return mark

    def _in_a_round(self, entry: Entry, side: int) -> Mark | None:
        state, sheet = self._state, self._sheet
        under_way = state.throwing and side == state.turn
        row = self._row_for(side, under_way)
        if row is None:
            return None
        cell, meanings = ledger.cell_at(state, row, side), {token.means for token in entry.values}
        if "bust" in meanings:
            return Mark(side, row, how="busts")
        worth = self._worth(entry, side, row, cell.points if cell and under_way else None)
        points = worth.points
        if points is None:
            return None
        if "has" in entry.marks and points and points == state.totals[side] and self._is_alone(entry):
            # It only repeats a total, unless the round is waiting for that player.
            if cell or not ledger.row_at(state, row):
                return None
            self._plan.doubtful = True
        self._plan.doubtful |= worth.doubtful or self._row == LAST
        if "loses" in entry.marks and not ledger.counts_down(state):
            points = -abs(points)
        is_extra = "extra" in entry.marks or (points < 0 and sheet.rounds == "turns")
        if is_extra and self._row is None and len(entry.values) == 1 and not (sheet.round_total or sheet.throws):
            self._plan.doubtful |= not entry.names and self._whose is None
            return Mark(side, EXTRAS, points)
        said = [token for one in self._line.entries for token in one.values]
        just_added_up = sheet.round_total and row and not ledger.row_at(state, row)
        if just_added_up and not ledger.cell_at(state, row - 1, side) and not any(map(amount, said)):
            # Those who took none may say so afterwards.
            row -= 1
        return Mark(
            side, row, points, worth.throws, "rewrites" if cell and self._replaces(entry, row, worth) else "adds"
        )

    def _row_for(self, side: int, under_way: bool) -> int | None:
        state, sheet = self._state, self._sheet
        if self._row not in (None, THIS):
            return row_meant(state, self._row, side)
        if under_way:
            return ledger.last_row_of(state, side)
        moves_on = sheet.rounds == "turns" or (sheet.rounds == "each" and sheet.again in ("new-round", "moves-on"))
        return ledger.next_row_of(state, side) if moves_on else state.round

    def _replaces(self, entry: Entry, row: int, worth: Worth) -> bool:
        """Of a score for a cell that has one."""
        state, sheet = self._state, self._sheet
        if sheet.rounds == "turns":
            return self._row not in (None, THIS) or not worth.throws
        if sheet.round_total and row == state.round:
            completes = ledger.row_sum(state, row) + (worth.points or 0) == sheet.round_total
            return not (completes or "extra" in entry.marks or any(token.means == "bonus" for token in entry.values))
        corrects = row < state.round or ("was" in entry.marks and self._row is not None)
        return corrects or (sheet.rounds == "each" and sheet.again != "adds")

    def _worth(self, entry: Entry, side: int, row: int, so_far: Points | None) -> Worth:
        state, sheet, meanings = self._state, self._sheet, {token.means for token in entry.values}
        if "par" in meanings and not ledger.par_at(state, row) and "number" not in meanings:
            raise Missing("par", row)
        worth = (
            thrown(sheet, entry.values, so_far)
            if sheet.throws
            else summed(entry.values, ledger.par_at(state, row) or 0)
        )
        if "rest" not in meanings:
            return worth
        if sheet.round_total:
            said = sum(mark.points for mark in self._plan.marks)
            rest = sheet.round_total - ledger.row_sum(state, row) - said
            return Worth(rest) if worth.points is None else worth
        left = state.totals[side]
        # "Game shot, on double top" may name only the last dart.
        names_it_all = worth.points == left and bool(worth.throws)
        return (
            worth
            if names_it_all
            else Worth(left + (so_far or 0), doubtful=not worth.throws and worth.points not in (None, left))
        )
