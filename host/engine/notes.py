"""What a save keeps besides its moves. Undo leaves these alone. Their names are part of the format of saves."""

from dataclasses import dataclass

from host.engine.game import Sides


@dataclass(frozen=True)
class Company:
    """How the table sat when the game began."""

    # Clockwise.
    seating: tuple[str, ...] = ()
    teams: Sides = ()
    # The game for which the teams were made.
    teams_for: str = ""


@dataclass(frozen=True)
class Wishes:
    """What the table has asked for aloud. None leaves a thing to the settings."""

    difficulty: str | None = None
    kids: bool | None = None
    avoid_topics: frozenset[str] | None = None
    topic: str | None = None
    volume: float | None = None
    speed: float | None = None


@dataclass(frozen=True)
class Cause:
    """An utterance that led to a question and to nothing else, so that hearing it again asks that question again."""

    text: str
    sure: bool = True
    rivals: tuple[str, ...] = ()
    typed: bool = False
    direct: bool = False


@dataclass(frozen=True)
class Notes:
    seed: int
    # How often chance has been drawn on outside the game's moves: for a coin, say, or the next game's seed.
    draws: int = 0
    company: Company = Company()
    # The table came to this game from another, and did not merely start the host again.
    follows_on: bool = False
    wishes: Wishes = Wishes()
    # Seconds on the game's own clock, and left on the table's timer.
    clock: float | None = None
    timer: float | None = None
    question: tuple[Cause, ...] = ()
