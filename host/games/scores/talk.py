"""Keeping score for any other game."""

from dataclasses import replace
from functools import partial

from host.engine.game import SEAT_MOVES, Sides, Won
from host.engine.history import Position
from host.games.scores import rules
from host.games.scores.points import (
    EVERYONE,
    GAINS,
    LOSSES,
    SETS,
    Points,
    amended,
    before_a_reason,
    read_points,
    with_last_word_as_a_number,
)
from host.games.scores.rules import Award, Change, State
from host.judging.heard import Expected
from host.language.declarations import phrases, word_list
from host.language.intents import Intent, Layer
from host.session.game_talk import GameKind, GameTalk, Standing, View
from host.session.match import Undone
from host.session.menu import Action, Choice, Menu
from host.session.said import Said
from host.session.script import signed, wording
from host.session.stage import Stage

# Later than this, "no, two" is about something else.
_CORRECTION_SECONDS = 20


def _setup(stage: Stage, sides: Sides, in_order: bool, seed: int) -> rules.Setup:
    chosen = stage.settings.scores
    return rules.Setup(sides, rules.Rules(chosen.lowest_wins, chosen.target or None))


class ScoresTalk(GameTalk[State]):
    def welcome(self) -> None:
        self.match.say("welcome", names=self.match.labels(self.match.state.playing))
        if self.match.state.rules != rules.Rules(False, None):
            self.narrate(self.match.state.rules)
        self.match.say(
            "how-with-host" if self.stage.settings.scores.needs_host else "how", name=self.match.state.people[0]
        )

    def say_rules(self) -> None:
        self.match.say("rules", name=next(iter(self.match.state.people), wording("table.example-player")))

    # Listening

    def menu(self) -> Menu:
        state, menu = self.match.state, self._points_menu()
        menu.parsers += [self._hear_points_with_a_reason, self._hear_misspelled_points]
        menu.hints += [
            phrases("scores.gain", number="five", player=state.people[0])[0],
            phrases("scores.lose", number="two", player=state.people[0])[0],
            phrases("commands.roll-dice")[0],
            phrases("commands.set-timer", duration=wording("table.example-duration"))[0],
        ]
        menu.add("scores.game-over", partial(self.match.play, rules.End()), hint=True, costly=True)
        menu.handle("scores.target", self._hear_target)
        for intent, lowest in (("scores.lowest", True), ("scores.highest", False)):
            menu.add(intent, partial(self.match.play, replace(state.rules, lowest_wins=lowest)))
        everyone_to_zero = partial(self._award, (Change(state.playing, 0, sets=True),))
        menu.add("scores.reset", partial(self.stage.confirm, self.match.key("really-reset"), everyone_to_zero))
        return menu

    def _points_menu(self) -> Menu:
        menu = Menu(finders=[EVERYONE])
        for intents in (GAINS, LOSSES, SETS, ("scores.amount",)):
            menu.handle(intents, self._hear_points)
        return menu

    def corrections(self) -> Menu:
        menu = Menu()
        if self._last_award():
            for intent in ("scores.amend-amount", "scores.amend-player", "scores.amend-points"):
                menu.handle(intent, self._hear_correction)
        return menu

    def expected(self, choices: tuple[Choice, ...]) -> Expected:
        return Expected(choices, names=(*self.match.state.people, *phrases("commands.host")), numbers=True)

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
        if not points.whole:
            return Action(partial(self.match.say, "whole-points"))
        for text in said.heard.rivals:
            rival = self._rival_points(said.reworded(text))
            if rival and _differ_in_amount(points, rival):
                return Action(partial(self._ask_amount, points.changes, rival.changes), checks_itself=True)
        doubtful = (points.doubtful or asks) and not said.addressed
        return Action(partial(self._award, points.changes), doubtful, ", ".join(map(self._plainly, points.changes)))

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
        number = signed(change.points) if change.sets else abs(change.points)
        return phrases(intent, player=self.match.labels(change.sides), number=number)[0]

    def _ask_amount(self, heard: tuple[Change, ...], rival: tuple[Change, ...]) -> None:
        one, other = next(pair for pair in zip(heard, rival, strict=True) if pair[0] != pair[1])
        meant = {abs(one.points): heard, abs(other.points): rival}

        def hear(intent: Intent, said: Said) -> Action | None:
            # "Three zero" is the way to be sure.
            number = "".join(str(part) for part in intent.all("number"))
            return Action(partial(self._award, meant[int(number)])) if number in map(str, meant) else None

        menu = Menu(hints=[str(number) for number in meant])
        ways = [phrases("scores.which-amount", number=number, digits=" ".join(str(number))) for number in meant]
        menu.handle("scores.which-amount", hear, ways)
        menu.add("answers.no", partial(self.stage.say, "table.okay"))
        low, high = sorted(meant)
        self.stage.ask(self.match.key("which-amount"), menu, low=low, high=high, names=self.match.labels(one.sides))

    def _award(self, changes: tuple[Change, ...], instead_of: Position[State] | None = None) -> None:
        events = self.match.amend(instead_of, Award(changes)) if instead_of else self.match.commit(Award(changes))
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
        return Action(partial(self._award, changes, instead_of), meaning=", ".join(map(self._plainly, changes)))

    def _just_given(self, said: Said) -> tuple[Change, ...]:
        last, recent = self._last_award(), said.heard.start <= self.match.moved_at + _CORRECTION_SECONDS
        changes = last.move.changes if recent and last and isinstance(last.move, Award) else ()
        return changes if all(set(change.sides) <= set(self.match.state.playing) for change in changes) else ()

    def _last_award(self) -> Position[State] | None:
        """If nothing but the seats has changed since."""
        last = self.match.history.latest(lambda move: not isinstance(move, SEAT_MOVES))
        return last if last and isinstance(last.move, Award) else None

    def _hear_target(self, intent: Intent, said: Said) -> Action | None:
        target = intent.one("number")
        if not isinstance(target, int) or target < 0:
            return None
        return Action(partial(self.match.play, rules.Rules(self.match.state.rules.lowest_wins or target == 0, target)))

    # Speaking

    def prompt(self) -> None:
        """Nothing is ever wanted: the table is busy with its own game."""

    def narrate(self, event: object) -> None:
        match event:
            case rules.Changed(change, totals):
                self._say_change(change, totals)
            case Won():
                self.say_score()
            case Undone(before):
                for side, (then, now) in enumerate(zip(before.totals, self.match.state.totals, strict=False)):
                    if then != now:
                        self.match.say("back-on", name=self.match.label(side), total=signed(now))
            case rules.Rules(lowest_wins, target):
                key = "lowest-wins" if lowest_wins else "highest-wins"
                self.match.say(key if target is None else f"{key}-to", target=target)

    def _say_change(self, change: Change, totals: tuple[int, ...]) -> None:
        names, many = self.match.labels(change.sides), len(change.sides) > 1
        if change.sets:
            self.match.say("set", many=many, names=names, total=signed(change.points))
            return
        from_zero = all(totals[side] == change.points for side in change.sides)
        key = "lost" if change.points < 0 else "first" if from_zero else "gained"
        said = [
            wording(self.match.key("total"), name=self.match.label(side), total=signed(totals[side]))
            for side in change.sides
        ]
        self.match.say(
            key,
            many=many,
            names=names,
            points=abs(change.points),
            total=signed(totals[change.sides[0]]),
            totals=", ".join(said),
        )

    # Showing

    def view(self) -> View[State]:
        scene = {
            "heading": "",
            "goal": self.match.state.rules.target,
            "lowest_wins": self.match.state.rules.lowest_wins,
        }
        return View("scoring", None, scene)


def _differ_in_amount(one: Points, other: Points) -> bool:
    same_people = [change.sides for change in one.changes] == [change.sides for change in other.changes]
    return same_people and one.changes != other.changes


def _standing(state: State) -> Standing:
    return Standing("point", state.totals, state.rules.lowest_wins)


SCORES = GameKind(rules.GAME, ScoresTalk, _setup, _standing, fewest_sides=1, onlooker=True)
