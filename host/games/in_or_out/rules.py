"""In or Out: sort twelve cards into those that belong to a category and those that don't."""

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
    next_of,
    put,
    renamed,
    require,
    seated,
    unseated,
)
from host.items import Entry

CARDS_IN_A_ROUND = 12


@dataclass(frozen=True)
class Rules:
    gold_to_win: int
    clear_chips: bool
    rotate_start: bool


@dataclass(frozen=True)
class Setup:
    sides: Sides
    rules: Rules
    starter: int


@dataclass(frozen=True)
class Card:
    entry: Entry
    is_in: bool

    @property
    def name(self) -> str:
        return self.entry.name


@dataclass(frozen=True)
class Deal:
    category: str
    title: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Call:
    card: str
    says_in: bool
    # The table has ruled that the card itself is wrong.
    overruled: bool = False
    # None for whoever's turn it is.
    side: int | None = None


@dataclass(frozen=True)
class Starts:
    side: int


@dataclass(frozen=True)
class Revealed:
    side: int
    card: Card
    call: Call

    @property
    def is_in(self) -> bool:
        return self.card.is_in != self.call.overruled

    @property
    def right(self) -> bool:
        return self.call.says_in == self.is_in


@dataclass(frozen=True)
class RoundEnded:
    gold_for: tuple[int, ...]
    greens: int


@dataclass(frozen=True)
class SuddenDeath:
    sides: tuple[int, ...]


@dataclass(frozen=True)
class KnockedOut:
    side: int


@dataclass(frozen=True, kw_only=True)
class State(Seated):
    rules: Rules
    # Greens minus reds, since the two cancel.
    chips: tuple[int, ...]
    gold: tuple[int, ...]
    opener: int
    deal: Deal | None = None
    revealed: tuple[Revealed, ...] = ()
    # Those still standing in sudden death.
    tied: tuple[int, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        gone = {shown.card.name for shown in self.revealed}
        return tuple(card for card in self.deal.cards if card.name not in gone) if self.deal else ()

    @property
    def callers(self) -> tuple[int, ...]:
        return self.tied or self.playing


def start(setup: Setup) -> State:
    none = (0,) * len(setup.sides)
    return State(sides=setup.sides, rules=setup.rules, chips=none, gold=none, turn=setup.starter, opener=setup.starter)


def step(state: State, move: object) -> tuple[State, Events]:
    require(not state.winners)
    match move:
        case Deal():
            require(not (state.cards and state.revealed))
            return replace(state, deal=move, revealed=(), opener=state.turn), (move,)
        case Call():
            return _call(state, move)
        case Starts(side):
            require(side in state.callers and not state.revealed)
            return replace(state, turn=side, opener=side), (move,)
        case Rules():
            return replace(state, rules=move), (move,)
        case Join(name):
            sides = seated(state, name, len(state.sides))
            return replace(state, sides=sides, chips=(*state.chips, 0), gold=(*state.gold, 0)), (move,)
        case Leave(name):
            state = replace(state, sides=unseated(state, name))
            state, events = _drop(state, [side for side in state.tied if not state.sides[side]])
            return replace(state, turn=next_of(state.callers, state.turn - 1)), (move, *events)
        case Rename():
            return replace(state, sides=renamed(state, move)), (move,)
    raise IllegalMove


def _call(state: State, call: Call) -> tuple[State, Events]:
    cards = [card for card in state.cards if card.name == call.card]
    require(cards and call.side in (None, *state.callers))
    shown = Revealed(state.turn if call.side is None else call.side, cards[0], call)
    state = replace(state, revealed=(*state.revealed, shown))
    events: Events = ()
    if not state.tied:
        chips = state.chips[shown.side] + (1 if shown.right else -1)
        state = replace(state, chips=put(state.chips, shown.side, chips))
        if not state.cards:
            state, events = _end_round(state)
    elif not shown.right:
        state, won = _drop(state, [shown.side])
        events = (KnockedOut(shown.side), *won)
    after = state.opener if state.rules.rotate_start and not state.cards else shown.side
    return replace(state, turn=next_of(state.callers, after)), (shown, *events)


def _end_round(state: State) -> tuple[State, Events]:
    greens = max(0, *(state.chips[side] for side in state.playing))
    gold_for = best_of(state.chips, state.playing) if greens else ()
    state = replace(
        state,
        gold=tuple(gold + (side in gold_for) for side, gold in enumerate(state.gold)),
        chips=tuple(
            0 if side in gold_for or state.rules.clear_chips else max(0, chips)
            for side, chips in enumerate(state.chips)
        ),
    )
    ended = RoundEnded(gold_for, greens)
    leaders = best_of(state.gold, state.playing)
    if state.gold[leaders[0]] < state.rules.gold_to_win:
        return state, (ended,)
    if len(leaders) == 1:
        return replace(state, winners=leaders), (ended, Won(leaders))
    return replace(state, tied=leaders), (ended, SuddenDeath(leaders))


def _drop(state: State, sides: list[int]) -> tuple[State, Events]:
    """Take sides out of sudden death."""
    tied = tuple(side for side in state.tied if side not in sides)
    if len(tied) == 1:
        return replace(state, tied=tied, winners=tied), (Won(tied),)
    return replace(state, tied=tied), ()


def _pinned(state: State, move: object) -> object:
    return replace(move, side=state.turn) if isinstance(move, Call) and move.side is None else move


GAME = Game("in-or-out", Setup, (Deal, Call, Starts, Rules, *SEAT_MOVES), start, step, _pinned)
