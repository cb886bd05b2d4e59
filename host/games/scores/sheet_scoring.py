"""Hearing scores on a sheet: writing them, querying them and correcting them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from host.engine.history import Position
from host.games.scores import ledger
from host.games.scores.asking import ask_which_amount
from host.games.scores.reading.doubts import side_to_ask_about
from host.games.scores.reading.entries import Entry, Line, read_line
from host.games.scores.reading.mentions import has_a_dash, parts_of_names
from host.games.scores.reading.placing import Placer
from host.games.scores.reading.plan import Missing, Plan
from host.games.scores.reading.tokens import Cutter, Token
from host.games.scores.state import Mark, Score, State
from host.games.scores.story import CORRECTION_SECONDS, Story
from host.language.declarations import Hint
from host.language.intents import Intent
from host.language.mentions import numbers
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import signed

_LONGEST_SCORE = 16


class SheetScoring:
    def __init__(self, match: Match[State], story: Story) -> None:
        self._match, self._stage, self._story = match, match.stage, story

    def hear(self, said: Said) -> Action | None:
        line = self._read(said)
        if not line:
            return self._ask_again(said)
        if line.opening and (action := self._correction(line, said)):
            return action
        if line.opening == "correction":
            line = replace(line, doubtful=True)
            if not any(entry.names for entry in line.entries):
                return None
        action = self._action(line, said) if self._match.on else None
        return replace(action, doubtful=False) if action and said.addressed and not _has_a_dash(said) else action

    def _ask_again(self, said: Said) -> Action | None:
        state = self._match.state
        if not self._match.on or said.sentence.text.endswith("?") or not 0 < len(said.sentence) <= _LONGEST_SCORE:
            return None
        side = side_to_ask_about(state, Cutter(state.sheet, state.people, said.sentence).tokens())
        if side is None:
            return None

        def hear(reply: Said) -> Action | None:
            line = self._read(reply)
            return self._action(replace(line, doubtful=False), reply, side) if line else None

        ask = partial(self._stage.ask, self._match.key("ask-again"), Menu(parsers=[hear]), name=self._match.label(side))
        return Action(ask, checks_itself=True, interrupts=False)

    def _read(self, said: Said) -> Line | None:
        state = self._match.state
        sentence = said.sentence
        if not said.heard.typed and sentence.text.endswith("?") and len(sentence.breaks) == 2:
            # A recogniser's question mark is only a guess.
            line = read_line(state.sheet, state.people, said.reworded(sentence.text.rstrip("?")).sentence)
            return replace(line, doubtful=True) if line else None
        return read_line(state.sheet, state.people, sentence)

    def _action(self, line: Line, said: Said, whose: int | None = None) -> Action | None:
        try:
            plan = Placer(self._match.state, line, whose).plan()
        except Missing as missing:
            return Action(partial(self._ask_for, missing, line, said, whose))
        if not plan or self._is_an_echo(line, plan, said):
            return None
        if _has_a_dash(said) and not ledger.counts_down(self._match.state):
            plan.doubtful = True
        if plan.impossible or plan.taken:
            return None if plan.doubtful and not said.addressed else Action(partial(self.query, plan))
        if action := self._between_rivals(plan, said):
            return action
        return Action(partial(self._match.play, *plan.moves), plan.doubtful, self._story.plainly(plan.moves))

    def _between_rivals(self, plan: Plan, said: Said) -> Action | None:
        for text in said.heard.rivals:
            line = self._read(said.reworded(text))
            rival = _plan_or_none(self._match.state, line) if line else None
            if not rival or [mark.side for mark in rival.marks] != [mark.side for mark in plan.marks]:
                continue
            for one, other in zip(plan.marks, rival.marks, strict=True):
                if one.points != other.points and not rival.impossible:
                    meant = {
                        abs(mark.points): partial(self._match.play, *its.moves)
                        for mark, its in ((one, plan), (other, rival))
                    }
                    if len(meant) > 1:
                        return Action(partial(ask_which_amount, self._match, (one.side,), meant), checks_itself=True)
        return None

    def _is_an_echo(self, line: Line, plan: Plan, said: Said) -> bool:
        """Someone adds up the darts that the host has just counted."""
        last = self._just_scored(said)
        if not last or not isinstance(last.move, Score) or len(plan.marks) != 1 or any(e.names for e in line.entries):
            return False
        old, new = last.move.marks[-1], plan.marks[0]
        total = ledger.points_at(self._match.state, old.row, old.side)
        return bool(old.throws) and not new.throws and 0 != new.points == total and new.side != old.side

    # Queries

    def query(self, plan: Plan) -> None:
        mark = (plan.impossible or plan.taken)[0]
        values = {"name": self._match.label(mark.side), "row": self._story.row_name(mark.row)}
        key = "box-taken" if not plan.impossible else "not-in-box" if self._match.state.sheet.boxes else "impossible"
        write = partial(self._match.play, *plan.moves)
        self._stage.confirm(self._match.key(key), write, points=signed(mark.points), **values)

    def _ask_for(self, missing: Missing, line: Line, said: Said, whose: int | None) -> None:
        def go_on(fuller: Line, side: int | None = whose) -> None:
            if action := self._action(fuller, said.reworded(""), side):
                action.act()

        def hear_more(more: Said) -> Action | None:
            fuller = _completed(line, self._read(more), missing)
            return Action(partial(go_on, fuller)) if fuller else None

        menu = self._who_menu(partial(go_on, line)) if missing.what == "whose" else Menu(parsers=[hear_more])
        menu.add(("answers.no", "answers.never-mind"), partial(self._stage.say, "table.okay"), literal=True)
        self._stage.ask(self._match.key(f"ask-{missing.what}"), menu, row=self._story.row_name(missing.row))

    def _who_menu(self, act: Callable[[int], object]) -> Menu:
        state = self._match.state

        def hear(intent: Intent, said: Said) -> Action | None:
            name = intent.one("player")
            return Action(partial(act, state.side_of(name))) if name else None

        hints: list[str] = [Hint(name, "scores.whose", {"player": name}) for name in state.people]
        menu = Menu(hints=hints, finders=[partial(parts_of_names, state.people)])
        menu.handle("scores.whose", hear, [(name,) for name in state.people], literal=True)
        return menu

    def check_the_round(self) -> bool:
        """Whether it has asked about a round that does not add up."""
        state = self._match.state
        total, rows = state.sheet.round_total, range(min(state.round + 1, len(state.rows)))
        for row in (row for row in reversed(rows) if total and not ledger.is_whole(state, row)):
            scored, latest = ledger.row_sum(state, row), self._match.history.head.move
            short = (total or 0) - scored
            if not isinstance(latest, Score) or all(mark.row != row for mark in latest.marks):
                continue
            if short < 0:
                self._match.say("too-many", sum=signed(scored), over=signed(-short))
            elif not ledger.missing(state, row):
                menu = self._who_menu(lambda side: self._match.play(Score((Mark(side, row, short),))))  # noqa: B023
                self._stage.ask(self._match.key("too-few" if short > 1 else "one-short"), menu, sum=scored, short=short)
            return True
        return False

    # Corrections

    def _just_scored(self, said: Said) -> Position[State] | None:
        last = self._match.history.latest(lambda move: isinstance(move, Score))
        recent = said.heard.start <= self._match.moved_at + CORRECTION_SECONDS
        return last if last and recent and last.state.sides == self._match.state.sides else None

    def _correction(self, line: Line, said: Said) -> Action | None:
        """The line is read as if it had been said in place of the last score."""
        last = self._just_scored(said)
        if not last or not isinstance(last.move, Score) or not line.entries:
            return None
        state, old = last.earlier.state, list(last.move.marks)
        if not any(entry.values for entry in line.entries):
            line = _given_to(line, old[-1], state)
        elif state.sheet.boxes and not any(token.kind == "box" for one in line.entries for token in one.values):
            line = _with(line, Token("box", 0, 0, old[-1].row)) if old[-1].row >= 0 else line
        plan = _plan_or_none(state, line, old[-1].side)
        if not plan or not plan.marks or plan.impossible or plan.taken or plan.before:
            return None
        marks = _replaced(old, plan.marks, moved=line.opening == "correction" or "was" in line.entries[0].marks)
        if not marks or marks == old:
            return None
        amend = partial(self._amend, last, Score(tuple(marks)))
        return Action(amend, plan.doubtful and line.doubtful, self._story.plainly(plan.moves))

    def _amend(self, old: Position[State], move: Score) -> None:
        events = self._match.amend(old, move)
        self._match.say("corrected")
        self._match.tell(events)
        self._match.go_on()


def _has_a_dash(said: Said) -> bool:
    found = list(numbers(said.sentence))
    return any(has_a_dash(said.sentence, one) and all(other.end != one.start for other in found) for one in found)


def _plan_or_none(state: State, line: Line, whose: int | None = None) -> Plan | None:
    try:
        return Placer(state, line, whose).plan()
    except Missing:
        return None


def _with(line: Line, *values: Token) -> Line:
    *others, last = line.entries
    return replace(line, entries=[*others, replace(last, values=[*last.values, *values])])


def _completed(line: Line, reply: Line | None, missing: Missing) -> Line | None:
    """With the answer to the host's question. None if the reply is a score of its own, or talk."""
    if not reply or any(entry.names for entry in reply.entries):
        return None
    values = [token for entry in reply.entries for token in entry.values]
    if missing.what == "par":
        pars = [*reply.places, *(Token("par", 0, 0, number=one.value) for one in values if one.kind == "number")]
        return replace(line, places=[*line.places, *pars]) if len(pars) == 1 else None
    kinds = [token.kind for token in values]
    fits = kinds == ["box"] if missing.what == "box" else bool(kinds) and "box" not in kinds
    # Their places are in another sentence.
    return _with(line, *(replace(token, start=-2, end=-1) for token in values)) if fits else None


def _given_to(line: Line, mark: Mark, state: State) -> Line:
    """For example, "no, that was Ben's": the same score, for someone else."""
    values = [Token("number", 0, 1, throw.points) for throw in mark.throws] or [Token("number", 0, 1, mark.points)]
    values += [Token("box", 2, 3, mark.row)] if state.sheet.boxes and mark.row >= 0 else []
    is_given = bool(line.entries[0].marks & {"was", "for"})
    return replace(line, entries=[Entry(line.entries[0].names[:1], values, {"was"})] if is_given else [])


def _replaced(old: list[Mark], new: list[Mark], moved: bool) -> list[Mark] | None:
    """The marks of one breath, with those that a correction names put right."""
    marks = list(old)
    for mark in new:
        at = next((at for at, one in reversed(list(enumerate(marks))) if one.side == mark.side), None)
        if at is None and not (moved and len(new) == 1 and mark.points == old[-1].points):
            return None
        was = marks[-1 if at is None else at]
        if len(mark.throws) == 1 and was.throws[1:] and at is not None:
            throws = (*was.throws[:-1], *mark.throws)
            mark = replace(mark, throws=throws, points=sum(throw.points for throw in throws))
        marks[-1 if at is None else at] = mark
    return marks
