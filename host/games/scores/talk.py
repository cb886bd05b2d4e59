"""Keeping score for any other game."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from host.cues import Cue
from host.engine.game import Sides
from host.engine.history import History, Position
from host.games.scores import rules
from host.games.scores.points import CORRECTION, Points, corrected, numbered, read_points, side_named
from host.games.scores.rules import Award, Change, State
from host.judging.heard import Expected
from host.session.game_talk import GameTalk
from host.session.menu import Action, Menu, Said
from host.session.script import counted, listed, phrases, signed, wording
from host.session.stage import Stage
from host.session.timer import Timer

# Later than this, "no, two" is about something else.
_CORRECTION_SECONDS = 20
_MOST_DICE, _MOST_FACES, _LONGEST_TIMER = 20, 1000, 86_400
_FRACTION = re.compile(r"\b\d+\.\d+\b|\b(?:\w+ and a half|half a)(?= points?\b)", re.IGNORECASE)
_HOW_MANY = re.compile(
    r"how many(?: points)? (?:does|has|is) (?P<a>.+) (?:have|got|on)"
    r"|whats (?P<b>.+) (?:score|total|on)|what does (?P<c>.+) have"
)
_TARGET = re.compile(
    r"(?:first to|(?:we |were |lets )?play(?:ing)? (?:up |down )?to"
    r"|the target is) (?P<target>\d+)(?: points)?(?: wins)?"
)
_DICE = re.compile(
    r"(?:roll|throw) (?:(?P<count>\d+)|an?|the|some) ?(?:(?P<dice>dice)"
    r"|die|d ?(?P<faces>\d+)|(?P<sided>\d+) sided (?:die|dice))"
)
_LENGTH = r"(?:(?P<minutes>\d+|an?) minutes?)?(?: and)? ?(?:(?P<seconds>\d+) seconds?)?"
_TIMERS = (
    re.compile(rf"(?:(?:set|start|run) )?(?:an? |the )?timer (?:for )?{_LENGTH}"),
    re.compile(rf"(?:(?:set|start|run) )?(?:an? )?{_LENGTH} timer"),
)


class ScoresTalk(GameTalk[State]):
    game = rules.GAME
    unit = "point"
    fewest_sides = 1
    onlooker = True

    def __init__(self, stage: Stage, history: History[State]) -> None:
        super().__init__(stage, history)
        self._timer: Timer | None = None
        self._paused_with: float | None = None
        self._last_award: tuple[Position[State], float] | None = None

    @classmethod
    def setup(cls, stage: Stage, sides: Sides, in_order: bool) -> rules.Setup:
        chosen = stage.settings.scores
        return rules.Setup(sides, rules.Rules(chosen.lowest_wins, chosen.target or None))

    def welcome(self) -> None:
        self.say("welcome", names=self.labels(self.state.playing))
        if self.state.rules != rules.Rules(False, None):
            self.narrate(self.state.rules)
        self.say("how-with-host" if self.stage.settings.scores.needs_host else "how", name=self.state.people[0])

    def say_rules(self) -> None:
        self.say("rules", name=self.state.people[0])

    # Listening

    def menu(self) -> Menu:
        state = self.state
        menu = Menu(
            parsers=[self._hear_points, self._hear_question, self._hear_target, self._hear_dice, self._hear_timer]
        )
        menu.hints += [example.format(name=state.people[0]) for example in phrases(self.key("examples"), name="{name}")]
        menu.add(phrases(self.key("game-over")), partial(self.play, rules.End()), hint=True)
        for key, lowest in (("lowest", True), ("highest", False)):
            menu.add(phrases(self.key(key)), partial(self.play, replace(state.rules, lowest_wins=lowest)))
        everyone_to_zero = partial(self._award, (Change(state.playing, 0, sets=True),))
        menu.add(
            phrases(self.key("reset")),
            partial(self.stage.confirm, self.key("really-reset"), everyone_to_zero, lapses=True),
        )
        menu.add(phrases(self.key("who-is-last")), self.say_score, aside=True)
        if self._timer:
            menu.add(phrases(self.key("stop-timer")), self._cancel_timer)
        menu.steering += [phrases(self.key("how-many"), name=name) for name in state.people]
        return menu

    def corrections(self) -> Menu:
        return Menu(parsers=[self._hear_correction])

    def expected(self, choices: tuple[tuple[str, ...], ...]) -> Expected:
        return Expected(choices, names=(*self.state.people, *phrases("table.host")), numbers=True)

    def _hear_points(self, said: Said) -> Action | None:
        points = read_points(said.written, self.state)
        if not points and (whole := _FRACTION.subn("1", said.written))[1] and read_points(whole[0], self.state):
            return Action(partial(self.say, "whole-points"))
        if not points or (said.heard.typed and said.written.endswith("?") and not said.addressed):
            return None
        rivals = [read_points(Said(replace(said.heard, text=rival)).written, self.state) for rival in said.heard.rivals]
        if rival := next((rival for rival in rivals if rival and _differ_in_amount(points, rival)), None):
            return Action(partial(self._ask_amount, points.changes, rival.changes), checks_itself=True)
        doubtful = (points.doubtful or said.written.endswith("?")) and not said.addressed
        return Action(partial(self._award, points.changes), doubtful)

    def _ask_amount(self, heard: tuple[Change, ...], rival: tuple[Change, ...]) -> None:
        one, other = next(pair for pair in zip(heard, rival, strict=True) if pair[0] != pair[1])
        menu = Menu()
        for change, changes in ((one, heard), (other, rival)):
            number = abs(change.points)
            menu.add(
                phrases(self.key("amount"), number=number, digits=" ".join(str(number))),
                partial(self._award, changes),
                hint=True,
            )
        menu.add(phrases("commands.no"), partial(self.stage.say, "table.okay"))
        low, high = sorted((abs(one.points), abs(other.points)))
        self.stage.ask(self.key("which-amount"), menu, lapses=True, low=low, high=high, names=self.labels(one.sides))

    def _award(self, changes: tuple[Change, ...], instead_of: Position[State] | None = None) -> None:
        events = self.redo(instead_of, Award(changes)) if instead_of else self.commit(Award(changes))
        self._last_award = (self.history.head, self.stage.now)
        if instead_of:
            self.say("corrected")
        self.tell(events)
        self.go_on()

    def _hear_correction(self, said: Said) -> Action | None:
        if not self._last_award or said.heard.start > self._last_award[1] + _CORRECTION_SECONDS:
            return None
        position, words = self._last_award[0], numbered(said.written)
        lead_in = re.match(CORRECTION, words)
        if position is not self.history.head or not isinstance(position.move, Award) or not lead_in:
            return None
        *others, last = position.move.changes
        rest = words[lead_in.end() :]
        change = corrected(last, rest)
        if (
            not change
            and (whose := re.fullmatch(r"(?:for|to) (.+)", rest))
            and (side := side_named(whose[1], self.state)) is not None
        ):
            change = replace(last, sides=(side,))
        if change:
            return Action(partial(self._award, (*others, change), position))
        points = read_points(rest, self.state)
        return Action(partial(self._award, points.changes, position)) if points else None

    def _hear_question(self, said: Said) -> Action | None:
        found = _HOW_MANY.fullmatch(said.core)
        side = side_named(found["a"] or found["b"] or found["c"], self.state) if found else None
        if side is None:
            return None
        return Action(
            partial(self.say, "has", name=self.label(side), points=counted(self.state.totals[side], "point")),
            aside=True,
        )

    def _hear_target(self, said: Said) -> Action | None:
        found = _TARGET.fullmatch(said.numbered)
        if not found:
            return None
        target = int(found["target"])
        return Action(partial(self.play, rules.Rules(self.state.rules.lowest_wins or target == 0, target)))

    def _hear_dice(self, said: Said) -> Action | None:
        found = _DICE.fullmatch(said.numbered)
        if not found:
            return None
        count = int(found["count"] or (2 if found["dice"] and " a " not in said.numbered else 1))
        faces = int(found["faces"] or found["sided"] or 6)
        if not (0 < count <= _MOST_DICE and 1 < faces <= _MOST_FACES):
            return Action(partial(self.say, "too-many-dice", dice=_MOST_DICE, faces=_MOST_FACES))
        return Action(partial(self._roll, count, faces))

    def _roll(self, count: int, faces: int) -> None:
        dice = [self.stage.chance.randint(1, faces) for _ in range(count)]
        self.stage.speaker.cue(Cue.DICE)
        self.say("dice", many=count > 1, dice=listed([str(die) for die in dice]), total=sum(dice))

    # The timer

    def _hear_timer(self, said: Said) -> Action | None:
        found = next((found for pattern in _TIMERS if (found := pattern.fullmatch(said.numbered))), None)
        if not found:
            return None
        minutes = int(found["minutes"]) if (found["minutes"] or "").isdecimal() else int(bool(found["minutes"]))
        seconds = 60 * minutes + int(found["seconds"] or 0)
        return Action(
            partial(self._start_timer, seconds) if 0 < seconds <= _LONGEST_TIMER else partial(self.say, "bad-timer")
        )

    def _start_timer(self, seconds: int) -> None:
        self._timer, self._paused_with = Timer(self.stage.now, seconds), None
        self.say("timer-set", length=_length(seconds))

    def _cancel_timer(self) -> None:
        self._timer = None
        self.say("timer-stopped")

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        if not self._timer or self._timer.due(self.stage.now) is not Cue.TIME_UP:
            return False
        self._timer = None
        self.stage.speaker.cue(Cue.TIME_UP)
        self.say("time-up")
        return True

    def stop_clock(self) -> None:
        if self._timer:
            self._paused_with = self._timer.left(self.stage.now)
            self._timer = None

    def resume(self) -> None:
        if self._paused_with is None:
            self.stage.say("table.okay")
        else:
            self._start_timer(math.ceil(self._paused_with))

    def say_left(self) -> None:
        if self._timer:
            self.say("time-left", length=_length(math.ceil(self._timer.left(self.stage.now))))
        else:
            self.say_score()

    # Speaking

    def prompt(self) -> None:
        """Nothing is ever wanted: the table is busy with its own game."""

    def narrate(self, event: object) -> None:
        match event:
            case rules.Changed(change, totals):
                self._say_change(change, totals)
            case rules.Rules(lowest_wins, target):
                key = "lowest-wins" if lowest_wins else "highest-wins"
                self.say(key if target is None else f"{key}-to", target=target)

    def _say_change(self, change: Change, totals: tuple[int, ...]) -> None:
        names, many = self.labels(change.sides), len(change.sides) > 1
        if change.sets:
            self.say("set", many=many, names=names, total=signed(change.points))
            return
        from_zero = all(totals[side] == change.points for side in change.sides)
        key = "lost" if change.points < 0 else "first" if from_zero else "gained"
        said = [wording(self.key("total"), name=self.label(side), total=signed(totals[side])) for side in change.sides]
        self.say(
            key,
            many=many,
            names=names,
            points=abs(change.points),
            total=signed(totals[change.sides[0]]),
            totals=", ".join(said),
        )

    def go_on(self) -> None:
        if self.state.winners:
            self.say_score()
        super().go_on()

    def say_score(self) -> None:
        self.stage.say(
            "table.standings", standings=self.standings(self.state.totals, self.unit, self.state.rules.lowest_wins)
        )

    def say_undone(self, before: Position[State]) -> None:
        super().say_undone(before)
        for side, (then, now) in enumerate(zip(before.state.totals, self.state.totals, strict=False)):
            if then != now:
                self.say("back-on", name=self.label(side), total=signed(now))

    # Showing

    def speaker_name(self) -> None:
        return None

    def scores(self, state: State) -> Sequence[int]:
        return state.totals

    def phase(self) -> str:
        return "scoring"

    def scene(self) -> dict[str, Any]:
        timer = round(self._timer.left(self.stage.now), 2) if self._timer else None
        return {
            "heading": "",
            "goal": self.state.rules.target,
            "lowest_wins": self.state.rules.lowest_wins,
            "timer": timer,
        }


def _differ_in_amount(one: Points, other: Points) -> bool:
    same_people = [change.sides for change in one.changes] == [change.sides for change in other.changes]
    return same_people and one.changes != other.changes


def _length(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return listed([counted(number, unit) for number, unit in ((minutes, "minute"), (seconds, "second")) if number])
