"""Hearing points where there is no sheet, and corrections to them."""

from dataclasses import replace
from functools import partial

from host.engine.game import SEAT_MOVES
from host.engine.history import Position
from host.games.scores.asking import ask_which_amount
from host.games.scores.awards import may_come_late
from host.games.scores.points import (
    EVERYONE,
    GAINS,
    LOSSES,
    PASSES,
    SETS,
    Points,
    amended,
    before_a_reason,
    read_points,
    with_last_word_as_a_number,
)
from host.games.scores.reading.mentions import halves, sums
from host.games.scores.state import Award, Change, State
from host.games.scores.story import CORRECTION_SECONDS
from host.language.declarations import phrases, word_list
from host.language.intents import Intent, Layer
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import signed


class PlainScoring:
    def __init__(self, match: Match[State]) -> None:
        self.match = match

    def menu(self) -> Menu:
        return self._points_menu() + Menu(parsers=[self._hear_points_with_a_reason, self._hear_misspelled_points])

    def _points_menu(self, literal: bool = False) -> Menu:
        menu = Menu(finders=[EVERYONE, sums, halves])
        menu.handle(PASSES, self._hear_points, literal=True)
        for intents in (GAINS, LOSSES, SETS, ("scores.amount",)):
            menu.handle(intents, self._hear_points, literal=literal)
        return menu

    def corrections(self) -> Menu:
        menu = Menu()
        if self._last_award():
            for intent in ("scores.amend-amount", "scores.amend-player", "scores.amend-points"):
                menu.handle(intent, self._hear_correction)
        # The rest of the round in which the target was reached.
        return menu + self._points_menu(literal=True) if self.match.state.winners else menu

    def _hear_points(self, intent: Intent, said: Said) -> Action | None:
        points = read_points(intent, said.sentence, self.match.state)
        asks = (
            said.sentence.text.rstrip().endswith("?")
            and not said.addressed
            and not word_list("requests").intersection(said.sentence.words)
        )
        if not points or (asks and said.heard.typed):
            return None
        if intent.layer is not Layer.TEMPLATE and not said.addressed and points.changes == self._just_given(said):
            # People say back what the host has just given: "Fourteen, Grace, well done".
            return None
        if self.match.state.winners and not may_come_late(self.match.state, points.changes):
            return None
        if not points.countable:
            return Action(partial(self.match.say, "whole-points"))
        for text in said.heard.rivals:
            rival = self._rival_points(said.reworded(text))
            if rival and _differ_in_amount(points, rival):
                return Action(partial(self._ask_amount, points.changes, rival.changes), checks_itself=True)
        doubtful = points.dashed or ((points.doubtful or asks) and not said.addressed)
        return Action(partial(self.award, points.changes), doubtful, ", ".join(map(self._plainly, points.changes)))

    def _hear_points_with_a_reason(self, said: Said) -> Action | None:
        action = self._plain_points(said, before_a_reason(said.sentence))
        return replace(action, doubtful=not said.addressed) if action else None

    def _hear_misspelled_points(self, said: Said) -> Action | None:
        return None if said.heard.typed else self._plain_points(said, with_last_word_as_a_number(said.sentence))

    def _plain_points(self, said: Said, words: str | None) -> Action | None:
        found = next(self._points_menu().readings(said.reworded(words)), None) if words else None
        return found[1] if found and found[0].layer is Layer.TEMPLATE else None

    def _rival_points(self, said: Said) -> Points | None:
        intent = next(self._points_menu().understanding(said).intents(), None)
        return read_points(intent, said.sentence, self.match.state) if intent else None

    def _plainly(self, change: Change) -> str:
        intent = "scores.set" if change.sets else "scores.lose" if change.points < 0 else "scores.gain"
        number = signed(change.points) if change.sets else signed(abs(change.points))
        return phrases(intent, player=self.match.labels(change.sides), number=number)[0]

    def _ask_amount(self, heard: tuple[Change, ...], rival: tuple[Change, ...]) -> None:
        one, other = next(pair for pair in zip(heard, rival, strict=True) if pair[0] != pair[1])
        meant = {abs(one.points): partial(self.award, heard), abs(other.points): partial(self.award, rival)}
        ask_which_amount(self.match, one.sides, meant)

    def award(self, changes: tuple[Change, ...], instead_of: Position[State] | None = None) -> None:
        move = Award(changes, may_bust=True)
        events = self.match.amend(instead_of, move) if instead_of else self.match.commit(move)
        if instead_of:
            self.match.say("corrected")
        self.match.tell(events)
        self.match.go_on()

    def _hear_correction(self, intent: Intent, said: Said) -> Action | None:
        given = self._just_given(said)
        changes = amended(given, intent, said.sentence, self.match.state) if given else None
        instead_of = self._last_award()
        if not changes or not instead_of:
            return None
        if any(side not in instead_of.state.playing for change in changes for side in change.sides):
            return None
        return Action(partial(self.award, changes, instead_of), meaning=", ".join(map(self._plainly, changes)))

    def _just_given(self, said: Said) -> tuple[Change, ...]:
        last, recent = self._last_award(), said.heard.start <= self.match.moved_at + CORRECTION_SECONDS
        changes = last.move.changes if recent and last and isinstance(last.move, Award) else ()
        return changes if all(set(change.sides) <= set(self.match.state.playing) for change in changes) else ()

    def _last_award(self) -> Position[State] | None:
        """If nothing but the seats has changed since."""
        last = self.match.history.latest(lambda move: not isinstance(move, SEAT_MOVES))
        return last if last and isinstance(last.move, Award) else None


def _differ_in_amount(one: Points, other: Points) -> bool:
    same_people = [change.sides for change in one.changes] == [change.sides for change in other.changes]
    return same_people and one.changes != other.changes
