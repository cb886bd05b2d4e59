"""One game under way: making moves, taking them back, and speaking of its sides."""

import random
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from host.cues import Cue
from host.engine.game import Events, IllegalMove, Join, Leave, Rename, S, Won
from host.engine.history import Position
from host.engine.journal import Journal
from host.session.company import company_after
from host.session.game_talk import GameKind, GameTalk, Standing
from host.session.memory import Finished, Record, Trace
from host.session.recap import recap_of
from host.session.regulars import head_to_head
from host.session.script import counted, listed, wording
from host.session.seating import MAX_PLAYERS
from host.session.stage import Stage
from host.session.standings import label_of, standings

_BEATS_OF_SUSPENSE = 2


@dataclass(frozen=True)
class Undone:
    """An event: the state before an undo, and the moves that it took back."""

    before: Any
    moves: tuple[object, ...]


class Match(Generic[S]):
    def __init__(self, kind: GameKind, stage: Stage, journal: Journal[S]) -> None:
        self.kind = kind
        self.stage = stage
        self.journal = journal
        self.history = journal.history
        # By the table's clock. Long ago if the last step was an undo.
        self.moved_at = stage.now - (time.time() - journal.moved_at)
        self._recapped: tuple[int, ...] = ()
        self.talk: GameTalk[S] = kind.talk(self)

    @property
    def state(self) -> S:
        return self.history.head.state

    @property
    def on(self) -> bool:
        return not self.state.winners and len(self.state.playing) >= self.kind.fewest_sides

    @property
    def standing(self) -> Standing:
        return self.kind.standing(self.state)

    @property
    def title(self) -> str:
        return self.standing.title or wording(self.key("title"))

    def say(self, name: str, /, **values: Any) -> None:
        self.stage.say(self.key(name), **values)

    def remark(self, name: str, /, **values: Any) -> None:
        """Commentary, which a setting turns off."""
        if self.stage.settings.table.commentary:
            self.say(name, **values)

    def hold_back_verdict(self, name: str) -> None:
        self.remark(name)
        for _ in range(_BEATS_OF_SUSPENSE):
            self.stage.speaker.cue(Cue.BEAT)

    @property
    def recap(self) -> list[str]:
        told = self.state.winners and self.stage.settings.table.commentary
        return recap_of(self.kind, self.history.head) if told else []

    def record(self, side: int, state: S, size: int) -> Record:
        return Record(self.journal.path.stem, self.kind.name, state.sides[side], size)

    def record_beaten_by(self, size: int) -> int | None:
        """The best of other games, if this game has only now passed it with this size."""
        records = self.stage.memory.records(self.kind.name)
        earlier = [record.size for record in records if record.id != self.journal.path.stem]
        return earlier[0] if earlier and earlier[0] < size and sum(one.size >= size for one in records) == 1 else None

    def key(self, name: str) -> str:
        return f"{self.kind.name}.{name}"

    def label(self, side: int) -> str:
        return label_of(self.history.head, side)

    def labels(self, sides: Iterable[int]) -> str:
        return listed([self.label(side) for side in sides])

    def by_name(self, values: Sequence[Any]) -> dict[str, Any]:
        return {self.state.sides[side][0]: values[side] for side in self.state.playing}

    def say_standings(self) -> None:
        scores = {self.label(side): self.standing.scores[side] for side in self.state.playing}
        self.stage.say("table.standings", standings=standings(scores, self.standing))

    def say_score_of(self, name: str) -> None:
        side = self.state.side_of(name)
        amount = counted(self.standing.scores[side], self.standing.unit)
        self.stage.say("table.standings", standings=wording("table.has", names=self.label(side), amount=amount))

    def chance(self, purpose: object) -> random.Random:
        """The same for the same purpose, so that neither undo nor a restart is a way to roll again."""
        return random.Random(f"{self.journal.notes.seed}:{purpose}")

    def play(self, *moves: object, prompt: bool = True) -> None:
        """Make moves, narrate them, and prompt."""
        self.tell(self.commit(*moves))
        if prompt:
            self.go_on()

    def commit(self, *moves: object, minor: bool = False) -> Events:
        before = self.history.head
        events = self.history.play(moves, self._follow_up, minor)
        self._remember_since(before)
        self.moved_at = self.moved_at if minor else self.stage.now
        return events

    def amend(self, old: Position[S], *moves: object) -> Events:
        """Every correction: these moves, or none, take the place of an earlier one, and whatever came after stands."""
        before = self.history.head
        events = self.history.amend(old, moves, self._follow_up)
        self._remember_since(before)
        self.moved_at = self.stage.now
        return events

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
                    self._look_back()
                case Join(name):
                    others = [other for other in self.state.sides[self.state.side_of(name)] if other != name]
                    self.stage.say("table.joined-team" if others else "table.joined", name=name, team=listed(others))
                case Leave(name):
                    self.stage.say("table.left", name=name)
                case Rename(old, new):
                    self.stage.say("table.renamed", old=old, new=new)
                case _:
                    self.talk.narrate(event)

    def _look_back(self) -> None:
        """A correction that leaves the winners as they were does not need it all again."""
        if self.state.winners != self._recapped and (recap := self.recap):
            self._recapped = self.state.winners
            # An onlooker has just read out every total.
            told = recap[:1] if self.kind.onlooker else recap
            for sentence in (*told, head_to_head(self.stage.memory, self.state)):
                self.stage.speaker.read(sentence)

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
        self._remember_since(before)
        self.moved_at = -float("inf")
        self.stage.say("table.undone")
        self.talk.narrate(Undone(before.state, tuple(position.move for position in before.since(self.history.head))))
        self.go_on()

    def offer_undo(self) -> None:
        if self.history.can_undo:
            self.stage.confirm("table.undo-that", self.undo)
        else:
            self.stage.say("table.nothing-to-undo")

    def _follow_up(self, state: S) -> object | None:
        return None if state.winners or len(state.playing) < self.kind.fewest_sides else self.talk.follow_up(state)

    def _remember_since(self, before: Position[S]) -> None:
        """The memory follows the moves that stand, so undoing or reversing one unlearns what it taught."""
        gone, new = self._traces(before.since(self.history.head)), self._traces(self.history.head.since(before))
        gone, new = gone + self._result(before.state), new + self._result(self.state)
        self.stage.memory.change(add=list((new - gone).elements()), remove=list((gone - new).elements()))
        if self.state.people != before.state.people and self.on:
            self.stage.memory.meet(company_after(self.journal).seating)

    def _result(self, state: S) -> Counter[Trace]:
        winners = tuple(name for side in state.winners for name in state.sides[side])
        result = Finished(self.journal.path.stem, self.kind.name, tuple(filter(None, state.sides)), winners)
        return Counter([result] if winners else [])

    def _traces(self, positions: list[Position[S]]) -> Counter[Trace]:
        return Counter(trace for position in positions for trace in self.talk.traces(position))
