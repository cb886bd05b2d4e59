"""What the dialogues of all games share, and what each must supply."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic

from host.cues import Cue
from host.engine.game import SEAT_MOVES, Events, Game, Join, Leave, Rename, S, Sides, Won
from host.engine.history import History, Position
from host.errors import UserError
from host.judging.heard import Expected, Word
from host.language.names import MAX_PLAYERS
from host.session.memory import Lesson
from host.session.menu import Menu
from host.session.script import counted, listed, signed, wording
from host.session.stage import Stage


class GameTalk(ABC, Generic[S]):
    game: ClassVar[Game[Any]]
    fewest_sides: ClassVar[int] = 2
    wants_teams: ClassVar[bool] = False
    # The host only looks on, at a game whose players say "skip" and "pause" to each other.
    onlooker: ClassVar[bool] = False

    def __init__(self, stage: Stage, history: History[S]) -> None:
        self.stage = stage
        self.history = history
        self._seed = stage.chance.random()
        # Each with the number of steps that the history had, so that undo can unlearn it.
        self._taught: list[tuple[int, Lesson]] = []

    # Setting up

    @classmethod
    def sides_for(cls, players: Sequence[str]) -> Sides:
        return tuple((name,) for name in players)

    @classmethod
    def check(cls, sides: Sides) -> None:
        if len(sides) < cls.fewest_sides:
            raise UserError(wording("table.too-few-to-start", game=wording(f"{cls.game.name}.title")))

    @classmethod
    @abstractmethod
    def setup(cls, stage: Stage, sides: Sides, in_order: bool) -> object:
        """`in_order` says that the first named is to start."""

    @classmethod
    def start_with(cls, stage: Stage, item_id: str) -> None:
        raise UserError("--start-with picks a category of in-or-out or a challenge of spit-it-out.")

    def welcome(self) -> None:
        self.say("welcome")

    def say_rules(self) -> None:
        self.say("rules")

    # What each game supplies

    @property
    @abstractmethod
    def unit(self) -> str:
        """What its score counts, as a key of the units in table.toml."""

    @abstractmethod
    def menu(self) -> Menu:
        """What can be said while the game is on. Its first hint moves the game on."""

    @abstractmethod
    def narrate(self, event: object) -> None: ...

    @abstractmethod
    def prompt(self) -> None:
        """Say what is wanted next."""

    @abstractmethod
    def say_left(self) -> None: ...

    @abstractmethod
    def scores(self, state: S) -> Sequence[int]:
        """By side."""

    @abstractmethod
    def phase(self) -> str: ...

    @abstractmethod
    def scene(self) -> dict[str, Any]: ...

    def fields(self) -> dict[str, Any]:
        """This game's part of the `state` event."""
        return {}

    def corrections(self) -> Menu:
        """Ways to fix a ruling, which still work after a win."""
        return Menu()

    def follow_up(self, state: S) -> object | None:
        """A move that the host makes by itself, such as a deal."""
        return None

    def withdrawn(self, move: object) -> None:
        """Told of each move that has been undone."""
        return

    def speaker_name(self) -> str | None:
        return self.state.sides[self.state.turn][0]

    def expected(self, choices: tuple[tuple[str, ...], ...]) -> Expected:
        return Expected(choices, names=self.state.people)

    def likely_lines(self) -> list[str]:
        return []

    def say_again(self) -> bool:
        """Answer "repeat" with something better than the last lines."""
        return False

    def skip(self) -> None:
        self.say("no-skip")

    def taste_changed(self) -> None:
        return

    def say_score(self) -> None:
        self.stage.say("table.standings", standings=self.standings(self.scores(self.state), self.unit))

    def dispute(self) -> None:
        """Answer "that's wrong"."""
        if self.history.can_undo:
            self.stage.confirm("table.undo-that", self.undo)
        else:
            self.stage.say("table.nothing-to-undo")

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        """True if a timer ran out."""
        return False

    @property
    def timing(self) -> bool:
        """Whether a timed turn is running, in which speech comes as single words."""
        return False

    def hear_word(self, word: Word) -> None:
        return

    def stop_clock(self) -> None:
        """Stop any timer, and save where it stood."""
        return

    def drop_clock(self) -> None:
        """Stop any timer, when nothing can be saved."""
        return

    def progress(self, state: S) -> Sequence[int]:
        """By side, for the plot of the game so far."""
        return self.scores(state)

    def resume(self) -> None:
        self.prompt()

    # Shared

    @property
    def state(self) -> S:
        return self.history.head.state

    @property
    def on(self) -> bool:
        return not self.state.winners and len(self.state.playing) >= self.fewest_sides

    def say(self, name: str, /, **values: Any) -> None:
        self.stage.say(self.key(name), **values)

    def key(self, name: str) -> str:
        return f"{self.game.name}.{name}"

    def label(self, side: int) -> str:
        """A side as it is spoken of, even if everyone has since left it."""
        past = (position.state.sides[side] for position in self.history.head.backwards())
        names = next(names for names in past if names)
        return wording("table.team", name=names[0]) if len(names) > 1 else names[0]

    def labels(self, sides: Iterable[int]) -> str:
        return listed([self.label(side) for side in sides])

    def by_name(self, values: Sequence[Any]) -> dict[str, Any]:
        return {self.state.sides[side][0]: values[side] for side in self.state.playing}

    def standings(self, values: Sequence[int], unit: str, lowest: bool = False) -> str:
        """Best first, with those who are level together, and the unit said once."""
        parts: list[str] = []
        for value in sorted({values[side] for side in self.state.playing}, reverse=not lowest):
            sides = [side for side in self.state.playing if values[side] == value]
            amount = signed(value) if parts else counted(value, unit)
            everyone = len(sides) == len(self.state.playing) > 1
            key = "table.all-have" if everyone else "table.have" if len(sides) > 1 else "table.has"
            parts.append(wording(key, names=self.labels(sides), amount=amount))
        return ". ".join(parts)

    def chance(self, purpose: object) -> random.Random:
        """The same for the same purpose, so that undo is no way to roll again."""
        return random.Random(f"{self._seed}:{purpose}")

    def play(self, *moves: object, prompt: bool = True, **how: Any) -> None:
        """Make moves, narrate them, and prompt. `how` is as for History.play."""
        self.tell(self.commit(*moves, **how))
        if prompt:
            self.go_on()

    def commit(self, *moves: object, **how: Any) -> Events:
        before = self.history.head
        events = self.history.play(moves, follow_up=self._follow_up, **how)
        self._withdraw(before)
        return events

    def redo(self, old: Position[S], *moves: object) -> Events:
        """Put these moves in the place of an earlier one, and keep those after it that are still legal."""
        return self.commit(*moves, keep=old.depth - 1, again=self.history.head.moves_since(old.depth))

    def rewind(self, old: Position[S], *moves: object) -> Events:
        """Go back to before an earlier move. Whoever has joined or left since, still has."""
        seating = [move for move in self.history.head.moves_since(old.depth) if isinstance(move, SEAT_MOVES)]
        return self.commit(*moves, keep=old.depth - 1, again=seating)

    def go_on(self) -> None:
        if self.on:
            self.prompt()
        elif self.state.winners:
            self.stage.say("table.what-next")
        else:
            self.stage.say("table.too-few")

    def tell(self, events: Events) -> None:
        for event in events:
            match event:
                case Won(sides):
                    self.stage.speaker.cue(Cue.WIN)
                    self.stage.say("table.wins", many=len(sides) > 1, names=self.labels(sides))
                case Join(name):
                    others = [other for other in self.state.sides[self.state.side_of(name)] if other != name]
                    self.stage.say("table.joined-team" if others else "table.joined", name=name, team=listed(others))
                case Leave(name):
                    self.stage.say("table.left", name=name)
                case Rename(old, new):
                    self.stage.say("table.renamed", old=old, new=new)
                case _:
                    self.narrate(event)

    def change_seats(self, move: Join | Leave | Rename) -> None:
        if isinstance(move, Join) and move.name in self.state.people:
            self.stage.say("table.already-playing", name=move.name)
        elif isinstance(move, Join) and len(self.state.people) >= MAX_PLAYERS:
            self.stage.say("table.full")
        else:
            self.play(move)

    def undo(self) -> None:
        if not self.history.can_undo:
            self.stage.say("table.nothing-to-undo")
            return
        before = self.history.head
        self.history.undo()
        self._withdraw(before)
        while self._taught and self._taught[-1][0] > self.history.steps:
            self.stage.memory.forget(self._taught.pop()[1])
        self.say_undone(before)
        self.go_on()

    def say_undone(self, before: Position[S]) -> None:
        self.stage.say("table.undone")

    def teach(self, lesson: Lesson) -> None:
        self.stage.memory.learn(lesson)
        self._taught.append((self.history.steps, lesson))

    def _follow_up(self, state: S) -> object | None:
        return None if state.winners or len(state.playing) < self.fewest_sides else self.follow_up(state)

    def _withdraw(self, before: Position[S]) -> None:
        if self.history.head.before is before:
            return
        kept = {id(position.move) for position in self.history.head.backwards()}
        for position in before.backwards():
            if id(position.move) not in kept:
                self.withdrawn(position.move)
