"""One timed turn of Spit It Out: the words, protests and the review that settle its points."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from host.engine.game import Events, IllegalMove, put, require
from host.judging.attempts import Attempt, Verdict

GRACE_SECONDS = 0.25


class Phase(StrEnum):
    READY = "ready"
    TIMED = "timed"
    PROTEST = "protest"
    REVIEW = "review"


class Ending(StrEnum):
    TIME = "time"
    REPEAT = "repeat"
    UPHELD = "upheld"
    FINISHED = "finished"


@dataclass(frozen=True)
class Rules:
    laps: int
    seconds: float
    repeat_ends_turn: bool
    list_breaks_deadlock: bool
    own_cards: bool
    own_board: bool


@dataclass(frozen=True)
class Clock:
    """Starts the turn, or notes the seconds left when its timer is stopped."""

    left: float


@dataclass(frozen=True)
class Protest:
    left: float


@dataclass(frozen=True)
class WordStands:
    pass


@dataclass(frozen=True)
class PlayOn:
    pass


@dataclass(frozen=True)
class Uphold:
    deadlock: bool = False


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class Finished:
    """The team has reached the end of a sequence."""


@dataclass(frozen=True)
class NoRepeat:
    """The table overrules the repeat that ended the turn, which goes on."""


@dataclass(frozen=True)
class Review:
    """The table's say on the attempts, by index."""

    accept: tuple[int, ...] = ()
    strike: tuple[int, ...] = ()
    total: int | None = None


@dataclass(frozen=True)
class Ended:
    ending: Ending
    word: str = ""


@dataclass(frozen=True)
class Turn:
    left: float
    phase: Phase = Phase.READY
    attempts: tuple[Attempt, ...] = ()
    ending: Ending | None = None
    word_stands: bool = False
    # Points that the table gave or took, beyond the words.
    adjustment: int = 0
    # The table has had its say on the doubtful words, and which of the attempts it let score.
    reviewed: bool = False
    accepted: tuple[int, ...] = ()

    @property
    def scored(self) -> tuple[int, ...]:
        return tuple(at for at, attempt in enumerate(self.attempts) if attempt.verdict is Verdict.CORRECT)

    def words(self, indexes: Iterable[int]) -> list[str]:
        return [self.attempts[at].word for at in indexes]

    @property
    def count(self) -> int:
        return max(0, len(self.scored) + self.adjustment)

    @property
    def at_stake(self) -> Attempt | None:
        """The word that an upheld protest takes away. Any later attempt makes it safe."""
        exposed = self.attempts and self.attempts[-1].verdict is Verdict.CORRECT and not self.word_stands
        return self.attempts[-1] if exposed else None


MOVES = (Clock, Attempt, Protest, WordStands, PlayOn, Uphold, TimeUp, Finished, NoRepeat, Review)


def in_time(left: float) -> bool:
    return left >= -GRACE_SECONDS


def step(turn: Turn, move: object, rules: Rules) -> tuple[Turn, Events]:
    match turn.phase, move:
        case Phase.READY | Phase.TIMED, Clock(left):
            return replace(turn, phase=Phase.TIMED, left=left), ()
        case Phase.TIMED, Attempt() as attempt if in_time(attempt.left):
            turn = replace(turn, attempts=(*turn.attempts, attempt), left=max(0, attempt.left))
            if attempt.verdict is Verdict.REPEAT and rules.repeat_ends_turn:
                return _end(turn, Ending.REPEAT), (attempt, Ended(Ending.REPEAT, attempt.word))
            return turn, (attempt,)
        case Phase.TIMED, TimeUp():
            return _end(replace(turn, left=0), Ending.TIME), (Ended(Ending.TIME),)
        case Phase.TIMED, Finished():
            return _end(turn, Ending.FINISHED), (Ended(Ending.FINISHED),)
        case Phase.TIMED | Phase.REVIEW, Protest(left):
            return replace(turn, phase=Phase.PROTEST, left=max(0, left), word_stands=False), (move,)
        case Phase.PROTEST, WordStands():
            return replace(turn, word_stands=True), (move,)
        case Phase.PROTEST, Uphold(deadlock=True) if rules.list_breaks_deadlock and _listed(turn):
            turn, events = step(turn, PlayOn(), rules)
            return turn, (WordStands(), *events)
        case Phase.PROTEST, Uphold():
            lost = turn.at_stake
            turn = _ruled(turn, [len(turn.attempts) - 1] if lost else [], Verdict.STRUCK)
            return _end(turn, Ending.UPHELD), (Ended(Ending.UPHELD, lost.word if lost else ""),)
        case Phase.PROTEST, PlayOn():
            if turn.ending or not turn.left:
                return _end(turn, turn.ending or Ending.TIME), ()
            return replace(turn, phase=Phase.TIMED), (move,)
        case Phase.REVIEW, NoRepeat() if turn.ending is Ending.REPEAT:
            return replace(turn, phase=Phase.TIMED, ending=None, attempts=turn.attempts[:-1], reviewed=False), ()
        case Phase.REVIEW, Review(accept, strike, total):
            require(all(0 <= at < len(turn.attempts) for at in accept))
            doubted = (at for at in accept if turn.attempts[at].verdict is not Verdict.STRUCK)
            turn = replace(turn, reviewed=True, accepted=(*turn.accepted, *doubted))
            turn = _ruled(_ruled(turn, list(accept), Verdict.CORRECT), list(strike), Verdict.STRUCK)
            return turn if total is None else replace(turn, adjustment=total - len(turn.scored)), ()
    raise IllegalMove


def _listed(turn: Turn) -> bool:
    return turn.at_stake is not None and turn.at_stake.listed


def _end(turn: Turn, ending: Ending) -> Turn:
    return replace(turn, phase=Phase.REVIEW, ending=ending)


def _ruled(turn: Turn, indexes: list[int], verdict: Verdict) -> Turn:
    attempts = turn.attempts
    for at in indexes:
        require(0 <= at < len(attempts))
        attempts = put(attempts, at, replace(attempts[at], verdict=verdict))
    return replace(turn, attempts=attempts)
