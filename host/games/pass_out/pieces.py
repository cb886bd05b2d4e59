"""The pieces, moves and events of Pass-Out. The rules that join them are in rules.py."""

from dataclasses import dataclass
from enum import StrEnum

from host.engine.game import Seated, Sides
from host.items import Card


class Square(StrEnum):
    START = "start"
    BAR = "bar"
    GO_TO_BAR = "go-to-bar"
    TAKE_A_DRINK = "take-a-drink"
    ALL_DRINK = "all-drink"
    LIGHT_UP = "light-up"
    PASS_OUT = "pass-out"
    REST = "rest"
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"


# A side's index is its colour.
COLOURS = (Square.RED, Square.BLUE, Square.GREEN, Square.YELLOW)


class AfterTwister(StrEnum):
    """What the twister has interrupted."""

    SQUARE = "square"
    NEXT_TURN = "next-turn"
    LEAVING_BAR = "leaving-bar"


@dataclass(frozen=True)
class Rules:
    elephants_to_win: int
    # Zero for a game without a time limit.
    minutes: float
    # For everyone, without being asked each time.
    host_rolls: bool = False


@dataclass(frozen=True)
class Setup:
    sides: Sides
    rules: Rules
    board: tuple[Square, ...]
    # Already shuffled.
    deck: tuple[Card, ...]


@dataclass(frozen=True)
class Marker:
    square: int = 0
    drinks: int = 0
    elephants: int = 0
    in_bar: bool = False
    failed_rolls: int = 0
    held: tuple[Card, ...] = ()
    may_light_up: bool = False
    misses_turn: bool = False
    # Partners take turns at each.
    turns_taken: int = 0
    twisters_taken: int = 0

    def holding(self, effect: str) -> Card | None:
        return next((card for card in self.held if card.effect == effect), None)


@dataclass(frozen=True, kw_only=True)
class State(Seated):
    rules: Rules
    board: tuple[Square, ...]
    deck: tuple[Card, ...]
    markers: tuple[Marker, ...]
    # Set while a twister is due or under way.
    after_twister: AfterTwister | None = None
    twister: str | None = None
    failures: int = 0
    rolls: int = 0
    seconds_played: float = 0

    @property
    def marker(self) -> Marker:
        return self.markers[self.turn]

    @property
    def speaker(self) -> str:
        partners = self.sides[self.turn]
        return partners[(self.marker.twisters_taken if self.after_twister else self.marker.turns_taken) % len(partners)]

    @property
    def time_is_up(self) -> bool:
        return 0 < self.rules.minutes * 60 <= self.seconds_played


@dataclass(frozen=True)
class Roll:
    total: int
    # With the table's own dice.
    thrown: bool = False


@dataclass(frozen=True)
class DealTwister:
    id: str
    text: str


@dataclass(frozen=True)
class Attempt:
    passed: bool
    slips: tuple[str, ...] = ()


@dataclass(frozen=True)
class Decline:
    pass


@dataclass(frozen=True)
class LeaveBar:
    """By Get Out Of Bar Free, or else by a finished drink."""

    with_card: bool
    # None for whoever's turn it is.
    side: int | None = None


@dataclass(frozen=True)
class TwisterForBar:
    pass


@dataclass(frozen=True)
class LitUp:
    side: int
    # None to go by whether the marker has a Light-Up.
    allowed: bool | None = None


@dataclass(frozen=True)
class Skip:
    # None for whoever's turn it is.
    side: int | None = None


@dataclass(frozen=True)
class Elapsed:
    seconds: float


@dataclass(frozen=True)
class Rolled:
    side: int
    total: int


@dataclass(frozen=True)
class Landed:
    side: int
    square: Square


@dataclass(frozen=True)
class Drew:
    side: int
    card: Card
    drinkers: tuple[int, ...] = ()


@dataclass(frozen=True)
class DrinkSkipped:
    side: int


@dataclass(frozen=True)
class StayedInBar:
    side: int
    tries_left: int


@dataclass(frozen=True)
class LeftBar:
    side: int
    drinks: int = 0


@dataclass(frozen=True)
class Failed:
    slips: tuple[str, ...]
    tries_left: int
    costs_drink: bool


@dataclass(frozen=True)
class TookElephant:
    side: int
    elephants: int


@dataclass(frozen=True)
class MissedTurn:
    side: int


@dataclass(frozen=True)
class Fined:
    side: int
    drinks: int
