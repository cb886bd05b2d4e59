"""One game under way: making moves, taking them back, and speaking of its sides."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from host.cues import Cue
from host.engine.game import SEAT_MOVES, Events, IllegalMove, Join, Leave, Rename, S, Won
from host.engine.history import History, Position
from host.session.game_talk import GameKind, GameTalk
from host.session.memory import Lesson
from host.session.script import counted, listed, signed, wording
from host.session.seating import MAX_PLAYERS
from host.session.stage import Stage


@dataclass(frozen=True)
class Undone:
    """An event: the state before an undo, and the moves that it took back."""

    before: Any
    moves: tuple[object, ...]


class Match(Generic[S]):
    def __init__(self, kind: GameKind, stage: Stage, history: History[S]) -> None:
        self.kind = kind
        self.stage = stage
        self.history = history
        self._seed = stage.chance.random()
        # Each with the number of steps that the history had, so that undo can unlearn it.
        self._taught: list[tuple[int, Lesson]] = []
        self.talk: GameTalk[S] = kind.talk(self)

    @property
    def state(self) -> S:
        return self.history.head.state

    @property
    def on(self) -> bool:
        return not self.state.winners and len(self.state.playing) >= self.kind.fewest_sides

    def say(self, name: str, /, **values: Any) -> None:
        self.stage.say(self.key(name), **values)

    def key(self, name: str) -> str:
        return f"{self.kind.name}.{name}"

    def label(self, side: int) -> str:
        """A side as it is spoken of, even if everyone has since left it."""
        past = (position.state.sides[side] for position in self.history.head.backwards())
        names = next(names for names in past if names)
        return wording("table.team", name=names[0]) if len(names) > 1 else names[0]

    def labels(self, sides: Iterable[int]) -> str:
        return listed([self.label(side) for side in sides])

    def by_name(self, values: Sequence[Any]) -> dict[str, Any]:
        return {self.state.sides[side][0]: values[side] for side in self.state.playing}

    def say_standings(self, lowest: bool = False) -> None:
        """Best first, with those who are level together, and the unit said once."""
        view, parts = self.talk.view(), list[str]()
        values, unit = view.scores(self.state), view.unit
        for value in sorted({values[side] for side in self.state.playing}, reverse=not lowest):
            sides = [side for side in self.state.playing if values[side] == value]
            amount = signed(value) if parts else counted(value, unit)
            everyone = len(sides) == len(self.state.playing) > 1
            key = "table.all-have" if everyone else "table.have" if len(sides) > 1 else "table.has"
            parts.append(wording(key, names=self.labels(sides), amount=amount))
        self.stage.say("table.standings", standings=". ".join(parts))

    def say_score_of(self, name: str) -> None:
        view, side = self.talk.view(), self.state.side_of(name)
        amount = counted(view.scores(self.state)[side], view.unit)
        self.stage.say("table.standings", standings=wording("table.has", names=self.label(side), amount=amount))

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
            self.talk.prompt()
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
                    self.talk.narrate(event)
                case Join(name):
                    others = [other for other in self.state.sides[self.state.side_of(name)] if other != name]
                    self.stage.say("table.joined-team" if others else "table.joined", name=name, team=listed(others))
                case Leave(name):
                    self.stage.say("table.left", name=name)
                case Rename(old, new):
                    self.stage.say("table.renamed", old=old, new=new)
                case _:
                    self.talk.narrate(event)

    def change_seats(self, move: Join | Leave | Rename, prompt: bool = True) -> None:
        if isinstance(move, Join) and move.name in self.state.people:
            self.stage.say("table.already-playing", name=move.name)
        elif isinstance(move, Join) and len(self.state.people) >= MAX_PLAYERS:
            self.stage.say("table.full")
        else:
            try:
                self.play(move, prompt=prompt)
            except IllegalMove:
                if not isinstance(move, Join):
                    raise
                self.say("no-seat", name=move.name)

    def undo(self) -> None:
        if not self.history.can_undo:
            self.stage.say("table.nothing-to-undo")
            return
        before = self.history.head
        self.history.undo()
        self._withdraw(before)
        while self._taught and self._taught[-1][0] > self.history.steps:
            self.stage.memory.forget(self._taught.pop()[1])
        self.stage.say("table.undone")
        self.talk.narrate(Undone(before.state, tuple(before.moves_since(self.history.head.depth))))
        self.go_on()

    def offer_undo(self) -> None:
        if self.history.can_undo:
            self.stage.confirm("table.undo-that", self.undo)
        else:
            self.stage.say("table.nothing-to-undo")

    def teach(self, lesson: Lesson) -> None:
        self.stage.memory.learn(lesson)
        self._taught.append((self.history.steps, lesson))

    def _follow_up(self, state: S) -> object | None:
        return None if state.winners or len(state.playing) < self.kind.fewest_sides else self.talk.follow_up(state)

    def _withdraw(self, before: Position[S]) -> None:
        if self.history.head.before is before:
            return
        kept = {id(position.move) for position in self.history.head.backwards()}
        for position in before.backwards():
            if id(position.move) not in kept:
                self.talk.withdrawn(position.move)
