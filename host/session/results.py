"""How finished games came out, from their saves."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from host.engine.journal import Journal
from host.session.game_talk import GameKind, Standing
from host.session.script import listed, times, wording
from host.session.stage import Stage
from host.session.standings import label_of, standings


@dataclass(frozen=True)
class Result:
    journal: Journal[Any]
    standing: Standing

    @property
    def title(self) -> str:
        return self.standing.title or wording(f"{self.journal.history.game.name}.title")

    @property
    def winners(self) -> tuple[str, ...]:
        state = self.journal.history.head.state
        return tuple(name for side in state.winners for name in state.sides[side])

    @property
    def totals(self) -> str:
        head = self.journal.history.head
        return standings(
            {label_of(head, side): self.standing.scores[side] for side in head.state.playing}, self.standing
        )


def results_of(journals: Iterable[Journal[Any]], games: Mapping[str, GameKind]) -> list[Result]:
    """Of those that were won."""
    won = (journal for journal in journals if journal.history.head.state.winners)
    return [Result(one, games[one.history.game.name].standing(one.history.head.state)) for one in won]


def say_results(stage: Stage, results: Sequence[Result]) -> None:
    for (names, title), count in Counter((listed(one.winners), one.title) for one in results).items():
        stage.say("table.won-tonight", names=names, game=title, times=f" {times(count)}" * (count > 1))
    if results:
        stage.say("table.last-totals", game=results[-1].title, standings=results[-1].totals)
    else:
        stage.say("table.none-won")
