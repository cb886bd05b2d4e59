"""What a game must supply to be hosted."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from host.engine.game import Game, S, Sides
from host.engine.history import Position
from host.judging.heard import Expected, Word
from host.session.feats import Feat
from host.session.memory import Trace
from host.session.menu import Choice, Menu
from host.session.stage import Stage

if TYPE_CHECKING:
    from host.session.match import Match


def one_each(players: Sequence[str]) -> Sides:
    return tuple((name,) for name in players)


@dataclass(frozen=True)
class Standing:
    # What the scores count, as a key of the units in table.toml.
    unit: str
    # By side.
    scores: Sequence[float]
    lowest_wins: bool = False
    # Where the game has one of its own.
    title: str = ""


@dataclass(frozen=True)
class GameKind:
    """How a game is set up."""

    rules: Game[Any]
    talk: Callable[["Match[Any]"], "GameTalk[Any]"]
    # From the sides, whether the first named is to start, and a seed. It and the state both have `rules`.
    setup: Callable[[Stage, Sides, bool, int], Any]
    standing: Callable[[Any], Standing]
    sides_for: Callable[[Sequence[str]], Sides] = one_each
    fewest_sides: int = 2
    most_sides: int | None = None
    wants_teams: bool = False
    # The host only looks on, at a game whose players say "skip" and "pause" to each other.
    onlooker: bool = False
    # For the recap, from the last position.
    feats: Callable[[Position[Any]], Iterable[Feat]] = lambda head: ()
    # From a state, the rules of a long game (True) or a short one.
    resized: Callable[[Any, bool], Any] | None = None
    # The kind of item that --start-with picks.
    deals: str | None = None
    # Other names for the game, which bring rules of their own: "we're playing darts". It is given the state of any
    # game under way, and what to call with those rules.
    variants: Callable[[Stage, Any, Callable[[Any], object]], Menu] = lambda stage, state, choose: Menu()

    @property
    def name(self) -> str:
        return self.rules.name


@dataclass(frozen=True)
class View(Generic[S]):
    phase: str
    speaker: str | None
    # What the screen draws.
    scene: dict[str, Any]
    # This game's part of the `state` event.
    fields: dict[str, Any] = field(default_factory=dict)
    # What the screen plots, where that is not the scores.
    progress: Callable[[S], Sequence[float]] | None = None


class Clock:
    """A game's own clock. This one is for games that have none."""

    @property
    def timing(self) -> bool:
        """Whether a timed turn is running, in which speech comes as single words."""
        return False

    @property
    def reading(self) -> float | None:
        """For the journal, while time passes with no move to note it."""
        return None

    def recover(self, reading: float | None) -> None:
        """From the last reading that the journal has."""
        return

    def hear_word(self, word: Word) -> None:
        return

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        """True if time ran out."""
        return False

    def stop(self, save: bool = True) -> None:
        return

    def restart(self) -> bool:
        """After a pause. True if play has gone on with it, and needs no prompt."""
        return False


class GameTalk(ABC, Generic[S]):
    """From intents to moves, and from events to lines."""

    def __init__(self, match: "Match[S]") -> None:
        self.match = match
        self.stage = match.stage
        self.clock = Clock()

    @abstractmethod
    def menu(self) -> Menu:
        """What can be said while the game is on. Its first hint moves the game on, and it may take over a command."""

    @abstractmethod
    def narrate(self, event: object) -> None: ...

    @abstractmethod
    def prompt(self) -> None:
        """Say what is wanted next."""

    @abstractmethod
    def view(self) -> View[S]: ...

    @abstractmethod
    def welcome(self) -> None: ...

    @abstractmethod
    def say_rules(self) -> None: ...

    def say_score(self) -> None:
        self.match.say_standings()

    def corrections(self) -> Menu:
        """Ways to fix a ruling, which still work after a win."""
        return Menu()

    def expected(self, choices: tuple[Choice, ...]) -> Expected:
        return Expected(choices, names=self.match.state.people)

    def follow_up(self, state: S) -> object | None:
        """A move that the host makes by itself, such as a deal."""
        return None

    def traces(self, position: Position[S]) -> Iterable[Trace]:
        """What the move that led here dealt or taught."""
        return ()

    def taste_changed(self) -> None:
        return

    def likely_lines(self) -> list[str]:
        return []
