"""Pass-Out: roll, move, obey the square, and collect Pink Elephants by way of tongue twisters."""

from dataclasses import replace
from typing import Any

from host.engine.game import (
    SEAT_MOVES,
    Events,
    Game,
    IllegalMove,
    Join,
    Leave,
    Rename,
    Won,
    best_of,
    next_of,
    put,
    renamed,
    require,
    seated,
    unseated,
)
from host.games.pass_out import pieces as p
from host.games.pass_out.pieces import COLOURS, AfterTwister, Marker, Square, State
from host.items import Card

TWISTER_TRIES = 5
BAR_TRIES = 3
BAR_ROLLS = (7, 11)
LIGHT_UP_FINE = 7


def start(setup: p.Setup) -> State:
    require(len(setup.sides) <= len(COLOURS))
    markers = (Marker(),) * len(setup.sides)
    return State(sides=setup.sides, rules=setup.rules, board=setup.board, deck=setup.deck, markers=markers)


def free_marker(state: State) -> int | None:
    return next((side for side in range(len(COLOURS)) if side not in state.playing), None)


def step(state: State, move: object) -> tuple[State, Events]:
    require(not state.winners)
    play = _Play(state)
    play.make(move)
    return play.state, tuple(play.events)


class _Play:
    """Gathers the state and the events while one move's consequences unfold."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[object] = []

    def make(self, move: object) -> None:
        state = self.state
        to_roll = state.after_twister is None
        in_bar = to_roll and state.marker.in_bar and state.marker.failed_rolls < BAR_TRIES
        match move:
            case p.Roll(total) if to_roll and 2 <= total <= 12:
                self._roll(total)
            case p.DealTwister(_, text) if not to_roll and not state.failures:
                self._set(twister=text)
                self.events.append(move)
            case p.Attempt() if state.twister:
                self._attempt(move)
            case p.Decline() if state.twister and not state.failures:
                self.events.append(move)
                self._after_twister()
            case p.TwisterForBar() if in_bar:
                self._set(after_twister=AfterTwister.LEAVING_BAR)
            case p.LeaveBar(with_card, side) if in_bar if side is None else state.markers[side].in_bar:
                side = state.turn if side is None else side
                require(not with_card or self._use_held(side, "get-out-of-bar"))
                self._leave_bar(side)
            case p.LitUp(side, allowed) if side in state.playing:
                fine = 0 if (state.markers[side].may_light_up if allowed is None else allowed) else LIGHT_UP_FINE
                self.events.append(p.Fined(side, fine))
                self._drink((side,), fine)
            case p.Skip(side) if side in (None, state.turn):
                self.events.append(p.MissedTurn(state.turn))
                self._next_turn()
            case p.Elapsed(seconds):
                self._set(seconds_played=seconds)
            case p.Rules():
                self._set(rules=move)
                self.events.append(move)
            case Join(name) if (free := free_marker(state)) is not None:
                self._set(sides=seated(state, name, free), markers=put(state.markers, free, Marker()))
                self.events.append(move)
            case Join(name) if not state.rolls:
                smallest = best_of([len(names) for names in state.sides], state.playing, lowest=True)[0]
                self._set(sides=seated(state, name, smallest))
                self.events.append(move)
            case Leave():
                self._leave_game(move)
            case Rename():
                self._set(sides=renamed(state, move))
                self.events.append(move)
            case _:
                raise IllegalMove

    def _roll(self, total: int) -> None:
        side, marker = self.state.turn, self.state.marker
        self._set(rolls=self.state.rolls + 1)
        self._mark(side, may_light_up=False)
        self.events.append(p.Rolled(side, total))
        if marker.in_bar:
            if total in BAR_ROLLS and marker.failed_rolls < BAR_TRIES:
                self._leave_bar(side)
            elif marker.failed_rolls + 1 >= BAR_TRIES:
                self._leave_bar(side, drinks=total)
            else:
                self._stay_in_bar()
                return
        self._walk(total, then=AfterTwister.SQUARE)

    def _walk(self, squares: int, then: AfterTwister) -> None:
        reached = self.state.marker.square + squares
        self._mark(self.state.turn, square=reached % len(self.state.board))
        self._set(after_twister=then)
        if reached < len(self.state.board):
            self._after_twister()

    def _attempt(self, attempt: p.Attempt) -> None:
        side, marker = self.state.turn, self.state.marker
        for_bar = self.state.after_twister is AfterTwister.LEAVING_BAR
        if attempt.passed:
            self.events.append(attempt)
        else:
            self._set(failures=self.state.failures + 1)
            tries_left = 0 if for_bar else TWISTER_TRIES - self.state.failures
            self.events.append(p.Failed(attempt.slips, tries_left, costs_drink=not for_bar))
            self._drink((side,), 0 if for_bar else 1)
            if tries_left:
                return
        self._mark(side, twisters_taken=marker.twisters_taken + 1)
        if not for_bar:
            self._take_elephant()
            return
        self._after_twister()
        if attempt.passed:
            self._leave_bar(side)
        else:
            self._stay_in_bar()

    def _take_elephant(self) -> None:
        side, elephants = self.state.turn, self.state.marker.elephants + 1
        self._mark(side, elephants=elephants)
        self.events.append(p.TookElephant(side, elephants))
        if elephants >= self.state.rules.elephants_to_win and not self.state.rules.minutes:
            self._win((side,))
        else:
            self._after_twister()

    def _after_twister(self) -> None:
        then = self.state.after_twister
        self._set(after_twister=None, twister=None, failures=0)
        if then is AfterTwister.SQUARE:
            self._obey_square()
        elif then is AfterTwister.NEXT_TURN:
            self._next_turn()

    def _obey_square(self) -> None:
        state, side = self.state, self.state.turn
        square = state.board[state.marker.square]
        self.events.append(p.Landed(side, square))
        if square is Square.PASS_OUT and state.deck:
            self._draw()
            return
        if square is Square.TAKE_A_DRINK:
            self._drink((side,), 1)
        elif square is Square.ALL_DRINK:
            self._drink(state.playing, 1)
        elif square in COLOURS and COLOURS.index(square) in state.playing:
            self._drink((COLOURS.index(square),), 1)
        elif square is Square.LIGHT_UP:
            self._mark(side, may_light_up=True)
        elif square is Square.GO_TO_BAR:
            self._mark(side, square=state.board.index(Square.BAR), in_bar=True)
        self._next_turn()

    def _draw(self) -> None:
        state, side = self.state, self.state.turn
        card, rest = state.deck[0], state.deck[1:]
        held = card.effect in ("get-out-of-bar", "skip-drink")
        self._set(deck=rest if held else (*rest, card))
        drinkers = self._drinkers(card) if card.effect == "drink" else ()
        self.events.append(p.Drew(side, card, drinkers))
        self._drink(drinkers, card.amount)
        if held:
            self._mark(side, held=(*state.marker.held, card))
        elif card.effect in ("light-up", "all-light-up"):
            for allowed in state.playing if card.effect == "all-light-up" else (side,):
                self._mark(allowed, may_light_up=True)
        elif card.effect == "miss-turn":
            self._mark(side, misses_turn=True)
        if card.effect == "go-to-bar":
            self._mark(side, in_bar=True)
            self._walk((state.board.index(Square.BAR) - state.marker.square) % len(state.board), AfterTwister.NEXT_TURN)
        elif card.effect == "move":
            self._walk(card.amount, AfterTwister.NEXT_TURN)
        elif card.effect != "roll-again":
            self._next_turn()

    def _drinkers(self, card: Card) -> tuple[int, ...]:
        side, playing = self.state.turn, self.state.playing
        elephants = [marker.elephants for marker in self.state.markers]
        return {
            "self": (side,),
            "left": (next_of(playing, side),),
            "right": (playing[playing.index(side) - 1],),
            "others": tuple(other for other in playing if other != side),
            "all": playing,
            "leader": best_of(elephants, playing),
            "last": best_of(elephants, playing, lowest=True),
        }[card.who]

    def _drink(self, sides: tuple[int, ...], drinks: int) -> None:
        for side in sides:
            for _ in range(drinks):
                if self._use_held(side, "skip-drink"):
                    self.events.append(p.DrinkSkipped(side))
                else:
                    self._mark(side, drinks=self.state.markers[side].drinks + 1)

    def _use_held(self, side: int, effect: str) -> bool:
        held = list(self.state.markers[side].held)
        if card := self.state.markers[side].holding(effect):
            held.remove(card)
            self._mark(side, held=tuple(held))
            self._set(deck=(*self.state.deck, card))
        return card is not None

    def _stay_in_bar(self) -> None:
        failed = self.state.marker.failed_rolls + 1
        self._mark(self.state.turn, failed_rolls=failed)
        self.events.append(p.StayedInBar(self.state.turn, BAR_TRIES - failed))
        # A third failure by twister still needs the dice, to say how far to move.
        if failed < BAR_TRIES:
            self._next_turn()

    def _leave_bar(self, side: int, drinks: int = 0) -> None:
        self._mark(side, in_bar=False, failed_rolls=0)
        self.events.append(p.LeftBar(side, drinks))
        self._drink((side,), drinks)

    def _leave_game(self, move: Leave) -> None:
        side = self.state.side_of(move.name)
        self._set(sides=unseated(self.state, move.name))
        self.events.append(move)
        if not self.state.sides[side]:
            self._set(deck=self.state.deck + self.state.markers[side].held)
            self._mark(side, held=())
            if side == self.state.turn:
                self._next_turn()

    def _next_turn(self) -> None:
        state = self.state
        self._mark(state.turn, turns_taken=state.marker.turns_taken + 1)
        if state.time_is_up:
            self._win(best_of([marker.elephants for marker in state.markers], state.playing))
            return
        self._set(after_twister=None, twister=None, failures=0, turn=next_of(state.playing, state.turn))
        while self.state.marker.misses_turn:
            self.events.append(p.MissedTurn(self.state.turn))
            self._mark(self.state.turn, misses_turn=False)
            self._set(turn=next_of(state.playing, self.state.turn))

    def _win(self, sides: tuple[int, ...]) -> None:
        self._set(winners=sides, after_twister=None, twister=None)
        self.events.append(Won(sides))

    def _set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def _mark(self, side: int, **changes: Any) -> None:
        self._set(markers=put(self.state.markers, side, replace(self.state.markers[side], **changes)))


def _pinned(state: State, move: object) -> object:
    match move:
        case p.LitUp(side, None):
            return p.LitUp(side, state.markers[side].may_light_up)
        case p.Skip(None) | p.LeaveBar(_, None):
            return replace(move, side=state.turn)
    return move


_MOVES = (p.Roll, p.DealTwister, p.Attempt, p.Decline, p.LeaveBar, p.TwisterForBar, p.LitUp, p.Skip, p.Elapsed, p.Rules)
GAME = Game("pass-out", p.Setup, (*_MOVES, *SEAT_MOVES), start, step, _pinned)
