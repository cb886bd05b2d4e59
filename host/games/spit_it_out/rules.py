"""Spit It Out: teams take timed turns (timed_turn.py) and move their cones round a track by the points."""

from dataclasses import dataclass, replace

from host.engine.game import (
    SEAT_MOVES,
    Events,
    Game,
    Join,
    Leave,
    Rename,
    Seated,
    Sides,
    Won,
    best_of,
    next_of,
    put,
    renamed,
    require,
    seated,
    unseated,
)
from host.games.spit_it_out import timed_turn
from host.games.spit_it_out.timed_turn import Phase, Rules, Turn
from host.items import Challenge


@dataclass(frozen=True)
class Face:
    number: int
    # Moves as shown, whatever the space.
    signed: bool = False


@dataclass(frozen=True)
class Board:
    # From the start arrow on: "+", "-", "A", or "" for a plain space.
    spaces: tuple[str, ...]
    spinner: tuple[Face, ...]


@dataclass(frozen=True)
class Setup:
    sides: Sides
    rules: Rules
    board: Board


@dataclass(frozen=True)
class Deal:
    """None takes the challenge away, so that the table can read out another of its own."""

    challenge: Challenge | None


@dataclass(frozen=True)
class Starts:
    name: str


@dataclass(frozen=True)
class Advance:
    """Moves the cone. The spinner's face is used only if the cone lands on a sign."""

    spin: Face
    # On the table's own board, only the table knows of an A.
    again: bool = False


@dataclass(frozen=True)
class End:
    pass


@dataclass(frozen=True)
class Scored:
    side: int
    points: int


@dataclass(frozen=True)
class Spun:
    sign: str
    spaces: int


@dataclass(frozen=True)
class Lapped:
    side: int
    laps: int


@dataclass(frozen=True)
class GoAgain:
    pass


@dataclass(frozen=True, kw_only=True)
class State(Seated):
    rules: Rules
    board: Board
    positions: tuple[int, ...]
    laps: tuple[int, ...]
    # Each team's starter, counted back from its first name, since play passes to the right.
    starters: tuple[int, ...]
    timed: Turn
    challenge: Challenge | None = None
    bonus_turn: bool = False
    turns_played: int = 0
    # Those who joined during their team's turn, and wait for its next.
    waiting: tuple[str, ...] = ()

    @property
    def order(self) -> tuple[str, ...]:
        """The team's speaking order, from its starter."""
        team = [name for name in self.sides[self.turn] if name not in self.waiting] or list(self.sides[self.turn])
        return tuple(team[-(self.starters[self.turn] + place) % len(team)] for place in range(len(team)))

    @property
    def speaker(self) -> str:
        return self.order[len(self.timed.scored) % len(self.order)]


def start(setup: Setup) -> State:
    none = (0,) * len(setup.sides)
    timed = Turn(setup.rules.seconds)
    return State(
        sides=setup.sides, rules=setup.rules, board=setup.board, positions=none, laps=none, starters=none, timed=timed
    )


def step(state: State, move: object) -> tuple[State, Events]:
    require(not state.winners)
    ready = state.timed.phase is Phase.READY
    match move:
        case Deal(challenge):
            require(ready)
            return replace(state, challenge=challenge), (move,)
        case Starts(name):
            # Anyone may start the game; after that, a team picks only its own first starter.
            side = state.side_of(name)
            require(ready or side != state.turn)
            starters = put(state.starters, side, -state.sides[side].index(name) % len(state.sides[side]))
            opens = ready and not state.turns_played
            return replace(state, turn=side if opens else state.turn, starters=starters), (move,)
        case Rules():
            return replace(state, rules=move, timed=Turn(move.seconds) if ready else state.timed), (move,)
        case Advance():
            require(state.timed.phase is Phase.REVIEW)
            return _advance(state, move)
        case End():
            winners = best_of(state.positions, state.playing)
            return replace(state, winners=winners), (Won(winners),)
        case Join(name):
            # A team that everyone has left is the smallest, if the game cannot go on without it.
            teams = state.playing if len(state.playing) > 1 else range(len(state.sides))
            side = best_of([len(names) for names in state.sides], teams, lowest=True)[0]
            waiting = (*state.waiting, name) if side == state.turn and not ready else state.waiting
            return replace(state, sides=seated(state, name, side), waiting=waiting), (move,)
        case Leave(name):
            state = replace(state, sides=unseated(state, name))
            if not state.sides[state.turn]:
                state = replace(_next_turn(state, again=False), challenge=state.challenge if ready else None)
            return state, (move,)
        case Rename():
            return replace(state, sides=renamed(state, move)), (move,)
    require(state.challenge)
    timed, events = timed_turn.step(state.timed, move, state.rules)
    return replace(state, timed=timed), events


def _advance(state: State, move: Advance) -> tuple[State, Events]:
    points = state.timed.count
    state, lapped = _move_cone(state, points)
    events: Events = (Scored(state.turn, points), *lapped)
    symbol = "A" if move.again else ""
    if points and not (state.bonus_turn or state.winners or state.rules.own_board):
        symbol = state.board.spaces[state.positions[state.turn] % len(state.board.spaces)]
    if symbol in ("+", "-"):
        spaces = move.spin.number if move.spin.signed or symbol == "+" else -move.spin.number
        state, lapped = _move_cone(state, spaces)
        events += (Spun(symbol, spaces), *lapped)
    if symbol == "A":
        events += (GoAgain(),)
    return (state if state.winners else _next_turn(state, again=symbol == "A")), events


def _move_cone(state: State, spaces: int) -> tuple[State, Events]:
    side = state.turn
    position = max(0, state.positions[side] + spaces)
    state = replace(state, positions=put(state.positions, side, position))
    laps = min(position // len(state.board.spaces), state.rules.laps)
    if state.rules.own_board or laps <= state.laps[side] < state.rules.laps:
        return state, ()
    state = replace(state, laps=put(state.laps, side, max(laps, state.laps[side])))
    if state.laps[side] >= state.rules.laps:
        return replace(state, winners=(side,)), (Won((side,)),)
    return state, (Lapped(side, laps),)


def _next_turn(state: State, again: bool) -> State:
    fresh = Turn(state.rules.seconds)
    state = replace(state, timed=fresh, challenge=None, bonus_turn=again, turns_played=state.turns_played + 1)
    if again:
        return state
    starter = (state.starters[state.turn] + 1) % max(1, len(state.sides[state.turn]))
    starters = put(state.starters, state.turn, starter)
    return replace(state, starters=starters, turn=next_of(state.playing, state.turn), waiting=())


GAME = Game("spit-it-out", Setup, (Deal, Starts, Rules, Advance, End, *timed_turn.MOVES, *SEAT_MOVES), start, step)
