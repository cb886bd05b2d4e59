"""Scorekeeping for any other game."""

from dataclasses import dataclass, replace

from host.engine.game import (
    SEAT_MOVES,
    Events,
    Game,
    IllegalMove,
    Join,
    Leave,
    Rename,
    Seated,
    Sides,
    Won,
    best_of,
    put,
    renamed,
    require,
    seated,
    unseated,
)


@dataclass(frozen=True)
class Rules:
    lowest_wins: bool
    target: int | None


@dataclass(frozen=True)
class Setup:
    sides: Sides
    rules: Rules


@dataclass(frozen=True)
class Change:
    sides: tuple[int, ...]
    points: int
    # The points replace the total instead of adding to it.
    sets: bool = False


@dataclass(frozen=True)
class Award:
    """All the changes said in one breath, so that a target is checked only after the last."""

    changes: tuple[Change, ...]


@dataclass(frozen=True)
class End:
    pass


@dataclass(frozen=True)
class Changed:
    change: Change
    totals: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class State(Seated):
    rules: Rules
    totals: tuple[int, ...]


def start(setup: Setup) -> State:
    return State(sides=setup.sides, rules=setup.rules, totals=(0,) * len(setup.sides))


def step(state: State, move: object) -> tuple[State, Events]:
    require(not state.winners)
    match move:
        case Award(changes):
            return _award(state, changes)
        case End():
            winners = best_of(state.totals, state.playing, state.rules.lowest_wins)
            return replace(state, winners=winners), (Won(winners),)
        case Rules():
            return replace(state, rules=move), (move,)
        case Join(name):
            return replace(state, sides=seated(state, name, len(state.sides)), totals=(*state.totals, 0)), (move,)
        case Leave(name):
            return replace(state, sides=unseated(state, name)), (move,)
        case Rename():
            return replace(state, sides=renamed(state, move)), (move,)
    raise IllegalMove


def _award(state: State, changes: tuple[Change, ...]) -> tuple[State, Events]:
    totals = state.totals
    events: Events = ()
    for change in changes:
        for side in change.sides:
            require(side in state.playing)
            totals = put(totals, side, change.points + (0 if change.sets else totals[side]))
        events += (Changed(change, totals),)
    # Giving everyone a starting total, as in darts, is not reaching the target.
    starting = len(changes) == 1 and changes[0].sets and len(changes[0].sides) > 1
    reached = not starting and any(_reaches(state.rules, state.totals[side], totals[side]) for side in state.playing)
    state = replace(state, totals=totals)
    if not reached:
        return state, events
    state, won = step(state, End())
    return state, events + won


def _reaches(rules: Rules, before: int, after: int) -> bool:
    if rules.target is None:
        return False
    if not rules.lowest_wins:
        return after >= rules.target
    # Up to a limit, as in Hearts, or down to zero, as in darts.
    return before < rules.target <= after or before > rules.target >= after


GAME = Game("scores", Setup, (Award, End, Rules, *SEAT_MOVES), start, step)
