"""What a scorer says: each change with its total, who is next, and what they need."""

from collections.abc import Iterable

from host.engine.game import Won
from host.games.scores import ledger
from host.games.scores.marks import leaders
from host.games.scores.state import (
    EXTRAS,
    LEFTOVERS,
    BeginRound,
    Change,
    Changed,
    CountedDown,
    Deal,
    GoOut,
    Marked,
    Par,
    RoundOver,
    Rules,
    Score,
    SheetChosen,
    State,
)
from host.games.scores.throws import checkout
from host.items import Points
from host.language.numbers import spell_ordinal
from host.packs.wordings import first_wording
from host.session.match import Match, Undone
from host.session.script import counted, listed, signed, wording

# Later than this, "no, two" is about something else.
CORRECTION_SECONDS = 20


def row_name(state: State, row: int) -> str:
    sheet = state.rules.sheet
    if row < 0:
        return wording("scores.extras" if row == EXTRAS else "scores.leftovers")
    if sheet and row < len(sheet.boxes):
        return sheet.boxes[row].name
    return f"{sheet.round if sheet else wording('scores.round')} {row + 1}"


class Story:
    def __init__(self, match: Match[State]) -> None:
        self._match, self._say = match, match.say

    def row_name(self, row: int) -> str:
        return row_name(self._match.state, row)

    def narrate(self, event: object) -> None:
        match, state = self._match, self._match.state
        match event:
            case Changed(change, totals):
                self._say_change(change, totals)
            case Marked():
                self._say_mark(event)
            case CountedDown(side, cell, left):
                key = (
                    "bust"
                    if cell.bust
                    else "checked-out"
                    if not left
                    else "so-far"
                    if state.throwing
                    else "counted-down"
                )
                self._say(key, name=match.label(side), points=signed(cell.points), left=signed(left))
            case Won():
                self.say_standings()
            case Undone(before):
                for side, (then, now) in enumerate(zip(before.totals, state.totals, strict=False)):
                    if then != now:
                        self._say("back-on", name=match.label(side), total=signed(now))
            case Rules():
                self.say_goal()
            case SheetChosen():
                self.say_sheet()
            case RoundOver(row) if state.sheet.rounds == "each" and ledger.row_at(state, row):
                self.say_leader()
                self._say_dealer()
            case BeginRound(row) if not state.winners:
                self._say("row", row=self.row_name(row))
                self._say_dealer(state.sheet.rounds == "open")
            case Par(_, strokes):
                self._say("par", par=listed([str(par) for par in strokes]))
            case Deal():
                self._say("dealer", name=match.label(ledger.dealer_of(state)))
            case GoOut(side):
                self._say("went-out", name=match.label(side))

    def _say_dealer(self, wanted: bool = True) -> None:
        if wanted and self._match.state.sheet.deals:
            self._say("dealer", name=self._match.label(ledger.dealer_of(self._match.state)))

    def _say_change(self, change: Change, totals: tuple[Points, ...]) -> None:
        match = self._match
        names, many = match.labels(change.sides), len(change.sides) > 1
        if change.sets:
            self._say("set", many=many, names=names, total=signed(change.points))
            return
        from_zero = all(totals[side] == change.points for side in change.sides)
        key = "lost" if change.points < 0 else "first" if from_zero else "gained"
        said = [wording("scores.total", name=match.label(side), total=signed(totals[side])) for side in change.sides]
        points, total = signed(abs(change.points)), signed(totals[change.sides[0]])
        self._say(key, many=many, names=names, points=points, total=total, totals=", ".join(said))

    def _say_mark(self, event: Marked) -> None:
        mark, state = event.mark, self._match.state
        sheet = state.rules.sheet
        if mark.row == LEFTOVERS:
            key = "left-with"
        elif mark.row >= 0 and sheet and sheet.boxes:
            key = "boxed"
        elif mark.how == "rewrites" and not (sheet and sheet.round_total and mark.row >= len(state.rows) - 1):
            key = "rewritten"
        else:
            key = "marked-first" if event.total == mark.points else "marked"
        values = {"points": signed(mark.points), "total": signed(event.total), "row": self.row_name(mark.row)}
        self._say(key, name=self._match.label(mark.side), **values)
        if event.earned_bonus:
            self._say("bonus", bonus=state.sheet.bonus)

    def plainly(self, moves: Iterable[object]) -> str:
        """For "Did you mean…?"."""
        label, parts = self._match.label, []
        for move in moves:
            match move:
                case Score(marks):
                    for mark in marks:
                        state = self._match.state
                        replaces = mark.how == "rewrites" and ledger.cell_at(state, mark.row, mark.side)
                        in_row = replaces or mark.row == LEFTOVERS or state.sheet.boxes
                        key = "plain-bust" if mark.how == "busts" else "plain-cell" if in_row else "plain-mark"
                        values = {"points": signed(mark.points), "row": self.row_name(mark.row)}
                        parts.append(wording(f"scores.{key}", name=label(mark.side), **values))
                case BeginRound(row) if self._match.state.sheet.rounds != "open" or not parts:
                    parts.append(self.row_name(row))
                case Par(_, strokes):
                    parts.append(wording("scores.par", par=strokes[0]).rstrip("."))
                case GoOut(side):
                    parts.append(wording("scores.went-out", name=label(side)).rstrip("."))
        return ", ".join(parts)

    def say_sheet(self) -> None:
        state = self._match.state
        self._say("sheet", title=state.sheet.title)
        self.say_goal()
        self._say_dealer()

    def say_goal(self) -> None:
        state = self._match.state
        rules, sheet = state.rules, state.rules.sheet
        if ledger.counts_down(state):
            self._say("down-from", start=signed(rules.start))
            return
        if sheet and rules.length:
            self._say("length", length=rules.length, round=sheet.round)
        key = "lowest-wins" if rules.lowest_wins else "highest-wins"
        self._say(key if rules.target is None else f"{key}-to", target=rules.target)

    def say_next(self) -> None:
        match, state = self._match, self._match.state
        if ledger.is_settling(state):
            self._say("ask-leftovers", names=match.labels(ledger.yet_to_settle(state)))
        elif state.sheet.rounds == "turns" and ledger.counts_down(state):
            if not state.throwing or self._route(state.turn):
                self.say_needs(state.turn)
        elif state.sheet.rounds == "turns" and len(state.playing) > 1:
            self._say("next", name=match.label(state.turn))
        elif state.sheet.rounds == "each" and ledger.has_reached_target(state) and not state.sheet.round_total:
            self._say("last-round", names=match.labels(ledger.missing(state, state.round)))

    def say_needs(self, side: int) -> None:
        state = self._match.state
        needs, route = abs((state.rules.target or 0) - state.totals[side]), self._route(side)
        self._say("needs-by" if route else "needs", name=self._match.label(side), points=signed(needs), route=route)

    def _route(self, side: int) -> str:
        state = self._match.state
        if not (state.rules.sheet and ledger.counts_down(state)):
            return ""
        cell = ledger.cell_at(state, ledger.last_row_of(state, side) or 0, side)
        used = cell.throws if cell and state.throwing and side == state.turn else 0
        aims = checkout(state.sheet, state.totals[side], state.sheet.throws - used)
        return ", ".join(first_wording(aim.term.say[0], aim.number) for aim in aims)

    def say_leader(self) -> None:
        match, state = self._match, self._match.state
        best = leaders(state)
        total = state.totals[best[0]]
        gaps = [abs(state.totals[side] - total) for side in state.playing if side not in best]
        if len(state.playing) == 1:
            match.say_standings()
        elif not gaps:
            self._say("level", total=signed(total))
        else:
            lead = counted(min(gaps), match.standing.unit)
            self._say("leads", many=len(best) > 1, names=match.labels(best), total=signed(total), lead=lead)

    def say_standings(self) -> None:
        match, state = self._match, self._match.state
        if not (state.rules.sheet and state.sheet.last_first):
            match.say_standings()
            return
        totals = [state.totals[side] for side in state.playing]
        for total in sorted(set(totals), reverse=state.rules.lowest_wins):
            sides = [side for side in state.playing if state.totals[side] == total]
            place = 1 + sum(other < total if state.rules.lowest_wins else other > total for other in totals)
            key = "top-place" if place == 1 else "place"
            self._say(key, place=spell_ordinal(place), names=match.labels(sides), total=signed(total))
