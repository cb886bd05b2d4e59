"""Speaking of what the memory holds from other evenings: wins and records."""

from collections.abc import Iterable, Sequence

from host.engine.game import Seated
from host.language.text import key_of
from host.session.memory import Finished, Memory
from host.session.script import counted, listed, wording
from host.session.stage import Stage

_MOST_NAMED = 6


def _who(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(key_of, names))


def last_played_by(memory: Memory, game: str, people: Sequence[str]) -> Finished | None:
    """That game, by just these people."""
    games = (one for one in reversed(memory.games()) if one.game == game)
    return next((one for one in games if _who(name for side in one.sides for name in side) == _who(people)), None)


def head_to_head(memory: Memory, state: Seated) -> str:
    """A lone winner against whoever has beaten them most often. Empty unless they have met before."""
    if len(state.winners) > 1:
        return ""
    winner = state.sides[state.winners[0]]
    tallies = {side: _wins(memory, winner, side) for side in filter(None, state.sides) if side != winner}
    rival = max(tallies, key=lambda side: tallies[side][::-1], default=None)
    if not rival or sum(tallies[rival]) < 2:
        return ""
    wins, losses = tallies[rival]
    return wording(
        "table.head-to-head",
        names=listed(winner),
        wins=counted(wins, "win"),
        rival=listed(rival),
        losses=losses or "none",
    )


def _wins(memory: Memory, one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    both = [game for game in memory.games() if {_who(one), _who(other)} <= set(map(_who, game.sides))]
    winners = [_who(game.winners) for game in both]
    return sum(_who(one) <= won for won in winners), sum(_who(other) <= won for won in winners)


def say_records(stage: Stage, people: Sequence[str]) -> None:
    memory = stage.memory
    wins = {
        name: sum(key_of(name) in _who(game.winners) for game in memory.games()) for name in people or memory.regulars
    }
    best = sorted(filter(wins.get, wins), key=lambda name: -wins[name])[:_MOST_NAMED]
    if best:
        stage.say("table.all-wins", wins=", ".join(f"{name} {wins[name]}" for name in best))
    records = [found[0] for game in sorted({one.game for one in memory.records()}) if (found := memory.records(game))]
    for record in records:
        stage.say(f"{record.game}.record-is", names=listed(record.names), size=record.size)
    if not (best or records):
        stage.say("table.no-records")


def forget_regulars(stage: Stage) -> None:
    stage.memory.forget_people()
    stage.say("table.forgot-us")
