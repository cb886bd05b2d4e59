"""Changing what was agreed or written earlier: one cell, a total, the target, the dealer."""

from dataclasses import replace
from functools import partial

from host.games.scores import ledger
from host.games.scores.points import EVERYONE, PASSES, read_points
from host.games.scores.possible import is_countable, is_possible
from host.games.scores.reading.mentions import LAST
from host.games.scores.reading.plan import Plan, row_meant
from host.games.scores.sheet_scoring import SheetScoring
from host.games.scores.state import EXTRAS, LEFTOVERS, Deal, Mark, Score, State, Turn
from host.games.scores.story import row_name
from host.language.declarations import phrases
from host.language.intents import Intent
from host.language.mentions import declared
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import signed, wording

_ROUNDS = declared("rounds")


class Amending:
    def __init__(self, match: Match[State], scoring: SheetScoring) -> None:
        self._match, self._scoring = match, scoring

    def cells(self) -> Menu:
        menu = Menu()
        menu.handle("scores.correct", self._hear_cell, literal=True)
        return menu

    def agreements(self) -> Menu:
        state, menu = self._match.state, Menu(finders=[EVERYONE, _ROUNDS])
        sheet = state.rules.sheet
        menu.handle("scores.target", self._hear_target, literal=bool(sheet))
        for intent, lowest in (("scores.lowest", True), ("scores.highest", False)):
            menu.handle(intent, partial(self._hear_direction, lowest), [phrases(intent)], literal=bool(sheet))
        if not sheet:
            return menu
        menu.handle(("scores.set", *PASSES), self._hear_totals, literal=True)
        if not sheet.boxes:
            menu.handle("scores.length", self._hear_length, literal=True)
        if sheet.deals:
            menu.handle("scores.deals", partial(self._hear_seat, Deal), literal=True)
        if sheet.rounds == "turns":
            menu.handle("scores.starts", partial(self._hear_seat, Turn), literal=True)
        return menu

    def _hear_cell(self, intent: Intent, said: Said) -> Action | None:
        state, name, points = self._match.state, intent.one("player"), intent.one("number")
        if name not in state.people or points is None or intent.one("row") is None:
            return None
        side, sheet = state.side_of(name), state.rules.sheet
        row = row_meant(state, intent.one("row"), side)
        if not isinstance(row, int) or row < LEFTOVERS or (intent.one("row") == LAST and sheet and sheet.boxes):
            return None
        if row > max(len(state.rows), state.round, len(sheet.boxes) - 1 if sheet else 0):
            return Action(partial(self._match.say, "no-such-row", row=row_name(state, row)))
        if not is_countable(points):
            return Action(partial(self._match.say, "whole-points"))
        mark = Mark(side, row, ledger.tidy(points), how="rewrites")
        if sheet and not is_possible(state, mark):
            return Action(partial(self._scoring.query, Plan(marks=[mark], impossible=[mark])))
        meaning = wording("scores.plain-cell", name=name, points=signed(points), row=row_name(state, row))
        # "Ann's last round was seventy-two" may be about another day.
        doubtful = intent.one("row") == LAST and not said.addressed
        return Action(partial(self._match.play, Score((mark,))), doubtful, meaning)

    def _hear_totals(self, intent: Intent, said: Said) -> Action | None:
        """On a sheet, the difference goes in a row of its own."""
        state = self._match.state
        points = read_points(intent, said.sentence, state)
        if not points or not points.countable:
            return None
        first = points.changes[0]
        if first.sets and first.sides == state.playing and ledger.is_blank(state):
            fits = (
                first.points > 0 if state.rules.target == 0 else first.points < (state.rules.target or first.points + 1)
            )
            return Action(partial(self._match.play, replace(state.rules, start=first.points))) if fits else None
        sign = -1 if ledger.counts_down(state) else 1
        marks = [
            Mark(side, EXTRAS, ledger.tidy(sign * (change.points - state.totals[side] * change.sets)))
            for change in points.changes
            for side in change.sides
        ]
        return Action(partial(self._match.play, Score(tuple(marks))), points.doubtful)

    def _hear_target(self, intent: Intent, said: Said) -> Action | None:
        target, state = intent.one("number"), self._match.state
        if not isinstance(target, int) or target < 0:
            return None
        if state.rules.sheet and (target == 0) != ledger.counts_down(state):
            return None
        rules = replace(state.rules, lowest_wins=state.rules.lowest_wins or target == 0, target=target)
        # A change in the middle of a game might end it.
        doubtful = bool(rules.sheet) and not ledger.is_blank(state) and not said.addressed
        return Action(partial(self._match.play, rules), doubtful)

    def _hear_direction(self, lowest: bool, intent: Intent, said: Said) -> Action | None:
        """Once a sheet has scores on it, this is more often someone explaining a game."""
        state = self._match.state
        doubtful = bool(state.rules.sheet) and not ledger.is_blank(state) and not said.addressed
        if doubtful and lowest == state.rules.lowest_wins:
            return None
        return Action(partial(self._match.play, replace(state.rules, lowest_wins=lowest)), doubtful)

    def _hear_length(self, intent: Intent, said: Said) -> Action | None:
        length, state = intent.one("number"), self._match.state
        if not isinstance(length, int) or not 0 < length <= ledger.FURTHEST:
            return None
        doubtful = not ledger.is_blank(state) and not said.addressed
        return Action(partial(self._match.play, replace(state.rules, length=length)), doubtful)

    def _hear_seat(self, move: type[Deal] | type[Turn], intent: Intent, said: Said) -> Action | None:
        name = intent.one("player")
        return Action(partial(self._match.play, move(self._match.state.side_of(name)))) if name else None
