"""Scorekeeping for any other game: plainly, or on a sheet."""

from dataclasses import replace

from host.engine.game import (
    SEAT_MOVES,
    Events,
    Game,
    IllegalMove,
    Join,
    Leave,
    Rename,
    Won,
    renamed,
    require,
    seated,
    unseated,
)
from host.games.scores.awards import award, rewrite, row_for
from host.games.scores.ledger import FURTHEST, put_padded
from host.games.scores.marks import leaders, score, settle
from host.games.scores.state import (
    Award,
    BeginRound,
    Deal,
    End,
    GoOut,
    Par,
    Rules,
    Score,
    Setup,
    SheetChosen,
    State,
    Turn,
)


def start(setup: Setup) -> State:
    state = State(sides=setup.sides, rules=setup.rules, totals=(setup.rules.start,) * len(setup.sides))
    return replace(state, turn=next(iter(state.playing), 0))


def step(state: State, move: object) -> tuple[State, Events]:
    match move:
        case Award() if not state.rules.sheet:
            return award(state, move)
        case Score():
            return score(state, move) if state.rules.sheet else rewrite(state, move)
        case End():
            require(not state.winners)
            return replace(state, winners=leaders(state), called_off=True), (Won(leaders(state)),)
        case Rules() if move.sheet != state.rules.sheet:
            return start(Setup(state.sides, move)), (SheetChosen(),)
    state = _arranged(state, move)
    state, events = settle(state) if state.rules.sheet else (state, ())
    return state, (move, *events)


def _arranged(state: State, move: object) -> State:
    """By a move that scores nothing."""
    match move:
        case Rules():
            return replace(state, rules=move)
        case Join(name):
            return replace(
                state, sides=seated(state, name, len(state.sides)), totals=(*state.totals, state.rules.start)
            )
        case Leave(name):
            return replace(state, sides=unseated(state, name))
        case Rename():
            return replace(state, sides=renamed(state, move))
        case BeginRound(row) if 0 <= row <= len(state.rows) + FURTHEST:
            return replace(state, round=max(state.round, row))
        case Par(first, strokes) if 0 <= first <= len(state.rows) + FURTHEST:
            for row, par in enumerate(strokes, first):
                state = replace(state, pars=put_padded(state.pars, row, par, 0))
            return state
        case Deal(side) if side in state.playing:
            return replace(state, dealt=(state.round, side))
        case Turn(side) if side in state.playing:
            return replace(state, turn=side, throwing=False)
        case GoOut(side) if side in state.playing:
            return replace(state, out=side)
    raise IllegalMove


def _pinned(state: State, move: object) -> object:
    return replace(move, row=row_for(state, move.changes)) if isinstance(move, Award) and move.row is None else move


_MOVES = (Award, Score, BeginRound, Par, Deal, Turn, GoOut, End, Rules, *SEAT_MOVES)
GAME = Game("scores", Setup, _MOVES, start, step, _pinned)
