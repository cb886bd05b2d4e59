"""The short sounds that the host can make, by name."""

from enum import StrEnum


class Cue(StrEnum):
    CORRECT = "correct"
    NOT_ACCEPTED = "not-accepted"
    REPEAT = "repeat"
    START = "start"
    TEN_SECONDS = "ten-seconds"
    TIME_UP = "time-up"
    DICE = "dice"
    WIN = "win"
    # A silence, between groups of cards or before a close verdict.
    BEAT = "beat"
