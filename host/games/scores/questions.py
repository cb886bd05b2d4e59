"""What the table asks a scorer."""

from collections.abc import Callable
from functools import partial

from host.games.scores import ledger
from host.games.scores.marks import leaders
from host.games.scores.reading.mentions import LAST
from host.games.scores.reading.plan import row_meant
from host.games.scores.state import Mark, Score, State
from host.games.scores.story import Story
from host.language.intents import Intent
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import counted, listed, signed


def _for_each(sides: tuple[int, ...], answer: Callable[[int], None]) -> None:
    for side in sides:
        answer(side)


class Questions:
    def __init__(self, match: Match[State], story: Story) -> None:
        self._match, self._story, self._say = match, story, match.say

    def menu(self) -> Menu:
        state, menu = self._match.state, Menu()
        sheet = state.rules.sheet
        menu.add("scores.leader", self._story.say_leader, aside=True, literal=True)
        menu.handle("scores.what-got", self._hear_what_got, harmless=True, literal=True)
        self._about_a_side(menu, "scores.behind", self._say_gap)
        if not self._match.on:
            return menu
        if state.rules.target is not None and (ledger.counts_down(state) or not state.rules.lowest_wins):
            self._about_a_side(menu, "scores.needs", self._story.say_needs)
        if not sheet:
            return menu
        if sheet.boxes:
            self._about_a_side(menu, ("scores.boxes-left", "commands.left"), self._say_boxes)
        else:
            menu.add("scores.which-round", self._say_round, aside=True, literal=True)
        if sheet.deals:
            dealer = self._match.label(ledger.dealer_of(state))
            menu.add("scores.whose-deal", partial(self._say, "dealer", name=dealer), aside=True, literal=True)
        if sheet.rounds == "turns":
            menu.add("commands.turn", self._say_turn, aside=True, literal=True)
        return menu

    def _about_a_side(self, menu: Menu, intents: str | tuple[str, ...], answer: Callable[[int], None]) -> None:
        def hear(intent: Intent, said: Said) -> Action:
            sides = self._asked_about(intent)
            return Action(partial(_for_each, sides, answer), aside=True)

        menu.handle(intents, hear, harmless=True, literal=True)

    def _asked_about(self, intent: Intent) -> tuple[int, ...]:
        """One microphone cannot tell who "I" is, so that is whoever's turn it is, or else everyone."""
        state, name = self._match.state, intent.one("player")
        if name:
            return (state.side_of(name),)
        has_turns = state.rules.sheet and state.sheet.rounds == "turns" and intent.name != "scores.behind"
        return (state.turn,) if has_turns else state.playing

    def _hear_what_got(self, intent: Intent, said: Said) -> Action:
        row, sides = intent.one("row"), self._asked_about(intent)
        return Action(
            partial(_for_each, sides, partial(self._say_cell, asked=LAST if row is None else row)), aside=True
        )

    def _say_cell(self, side: int, asked: int | str) -> None:
        state, name = self._match.state, self._match.label(side)
        row = self._last_box(side) if asked == LAST and state.rules.sheet and state.sheet.boxes else None
        row = row_meant(state, asked, side) if row is None else row
        if asked == LAST and state.rules.sheet and state.sheet.round_total and state.round:
            row = state.round - 1
        cell = None if row is None else ledger.cell_at(state, row, side)
        if row is None or not (cell or 0 <= row < state.round):
            self._say("no-score", name=name)
        else:
            key = "got-bust" if cell and cell.bust else "got"
            self._say(key, name=name, points=signed(cell.points if cell else 0), row=self._story.row_name(row))

    def _last_box(self, side: int) -> int | None:
        moves = (position.move for position in self._match.history.head.backwards())
        marks: list[Mark] = [mark for move in moves if isinstance(move, Score) for mark in move.marks]
        return next((mark.row for mark in marks if mark.side == side and mark.how == "adds"), None)

    def _say_gap(self, side: int) -> None:
        match, state = self._match, self._match.state
        best = leaders(state)
        if side == best[0]:
            self._story.say_leader()
        elif side in best:
            self._say("shares-lead", name=match.label(side))
        else:
            gap = counted(abs(state.totals[side] - state.totals[best[0]]), match.standing.unit)
            self._say("behind", name=match.label(side), gap=gap, leaders=match.labels(best))

    def _say_boxes(self, side: int) -> None:
        free = [self._story.row_name(row) for row in ledger.free_boxes(self._match.state, side)]
        self._say("boxes-left" if free else "no-boxes", name=self._match.label(side), boxes=listed(free))

    def _say_round(self) -> None:
        state = self._match.state
        self._say("row", row=self._story.row_name(state.round))
        if par := ledger.par_at(state, state.round):
            self._say("par", par=par)

    def _say_turn(self) -> None:
        self._match.stage.say("table.turn", name=self._match.label(self._match.state.turn))
