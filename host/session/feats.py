"""What is worth mentioning in a game's history. Each game finds its own feats, with the help of these."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from host.engine.game import S
from host.engine.history import Position
from host.session.script import counted

# A side, and whether it succeeded.
Outcome = tuple[int, bool]


@dataclass(frozen=True)
class Feat:
    side: int
    # Of a line with {names} and {amount}.
    key: str
    amount: str
    # From 1 up it is remarkable. Below that it will do as a mention.
    merit: float


def positions_to(head: Position[S]) -> list[Position[S]]:
    """After each move, oldest first."""
    return list(head.backwards())[-2::-1]


def longest_streaks(outcomes: Iterable[Outcome]) -> Counter[int]:
    running, longest = Counter[int](), Counter[int]()
    for side, succeeded in outcomes:
        running[side] = running[side] + 1 if succeeded else 0
        longest[side] = max(longest[side], running[side])
    return longest


def latest_streak(outcomes: Sequence[Outcome]) -> int:
    """Of whoever went last."""
    own = (succeeded for side, succeeded in reversed(outcomes) if side == outcomes[-1][0])
    return len(list(takewhile(bool, own)))


def is_first_to_reach(outcomes: Sequence[Outcome], lengths: Collection[int]) -> bool:
    streak = latest_streak(outcomes)
    return streak in lengths and streak > max(longest_streaks(outcomes[:-1]).values(), default=0)


def deficits(states: Iterable[S], scores: Callable[[S], Sequence[float]], side: int) -> list[float]:
    """How far behind the best of the others it stood each time."""
    return [
        max(scores(state)[other] for other in state.playing if other != side) - scores(state)[side]
        for state in states
        if side in state.playing and len(state.playing) > 1
    ]


def made_up(behind: Sequence[float]) -> float:
    """The deficit that the last move has wiped out, or zero."""
    still_behind = not behind or behind[-1] > 0
    return 0 if still_behind else max(takewhile(lambda gap: gap > 0, behind[-2::-1]), default=0)


def comebacks(states: Sequence[S], scores: Callable[[S], Sequence[float]], unit: str, least: float) -> Iterator[Feat]:
    """Of the winners. The last state is the game's end."""
    for side in states[-1].winners:
        if (worst := max(deficits(states[:-1], scores, side), default=0)) >= least:
            yield Feat(side, "table.came-back", counted(worst, unit), 1 + worst / least)
