"""A judged word. It is a move of Spit It Out, so its name and fields are stored in saves."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    CORRECT = "correct"
    UNSURE = "unsure"  # may have been a listed answer
    UNKNOWN = "unknown"  # on no list, but may be right
    WRONG = "wrong"  # does not meet the challenge at this point
    REPEAT = "repeat"
    ECHO = "echo"  # the word that has just scored, again
    STRUCK = "struck"  # scored, then taken away by the table


@dataclass(frozen=True)
class Attempt:
    word: str
    verdict: Verdict
    # Seconds left when the word ended: below zero after the buzzer.
    left: float
    listed: bool = False
    # The earlier parts that it answers to, such as a city's country.
    under: tuple[str, ...] = ()
