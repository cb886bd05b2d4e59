"""Best turns and comebacks in Spit It Out."""

from collections.abc import Iterator

from host.engine.history import Position
from host.games.spit_it_out.rules import Advance, State
from host.session.feats import Feat, comebacks, positions_to
from host.session.script import counted

_COMEBACK_SPACES = 8
_GREAT_TURN = 12


def feats(head: Position[State]) -> Iterator[Feat]:
    advances = [position for position in positions_to(head) if isinstance(position.move, Advance)]
    turns = [position.earlier.state for position in advances]
    # Whoever goes first is always ahead in mid-round.
    rounds = [state for state in turns if state.turn == turns[0].turn and not state.bonus_turn]
    unit = "point" if head.state.rules.own_board else "space"
    yield from comebacks([*rounds, head.state], lambda state: state.positions, unit, _COMEBACK_SPACES)
    for side in head.state.playing:
        if best := max((state.timed.count for state in turns if state.turn == side), default=0):
            yield Feat(side, "spit-it-out.best-turn", counted(best, "point"), best / _GREAT_TURN)
        short = head.state.rules.laps * len(head.state.board.spaces) - head.state.positions[side]
        if 0 < short <= best and not head.state.rules.own_board:
            yield Feat(side, "spit-it-out.just-short", counted(short, "space"), 0.9)
