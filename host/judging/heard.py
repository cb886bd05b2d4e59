"""What the host expects to hear, and what it heard. Times are seconds on the audio's clock."""

import math
from dataclasses import dataclass
from enum import Enum

from host.judging.answers import AnswerList


@dataclass(frozen=True)
class Expected:
    """Steers the recogniser."""

    # Each choice is one meaning, given as the ways to say it. Its first phrase stands for it.
    choices: tuple[tuple[str, ...], ...] = ()
    # A timer is running: speech is cut early and split into words.
    run: bool = False
    # What a run's words are matched against. None takes any words.
    answers: AnswerList | None = None
    # When the buzzer and its grace end. Speech still going on then is cut there.
    until: float | None = None
    # The tongue twister that is about to be attempted.
    twister: str | None = None
    # Names that free speech may hold, such as players' and cards'.
    names: tuple[str, ...] = ()
    # Short words that decide what a sentence means, and so must be heard and never guessed.
    decisive: frozenset[str] = frozenset()
    # Free speech is likely to hold numbers.
    numbers: bool = False
    # They are scores and not dice, so "8-4" is more likely to be eighty-four.
    amounts: bool = False


class Kind(Enum):
    ANSWER = "answer"  # on the list
    COMMAND = "command"  # one of the choices
    OTHER = "other"  # a word or short phrase that is on no list
    TALK = "talk"  # a sentence, with any answer inside it


@dataclass(frozen=True)
class Word:
    """One attempt within a run. Fillers and laughter make none."""

    start: float
    end: float
    heard: str
    kind: Kind
    # The answer's name, or the choice's first phrase.
    match: str | None = None
    sure: bool = True
    # It came after another thing in one refrain, such as "I went to the zoo and I saw".
    in_refrain: bool = False


@dataclass(frozen=True)
class Reading:
    """How an utterance compares with a tongue twister."""

    attempt: bool
    slips: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return self.attempt and not self.slips


@dataclass(frozen=True)
class Heard:
    """One utterance."""

    # The expected phrase if one beat "something else", otherwise the transcript with names put back. Empty for noise.
    text: str
    start: float
    end: float
    # The free transcript, whichever won.
    transcript: str = ""
    # Whether `text` is an expected phrase.
    matched: bool = False
    # False when the host should ask before acting: another choice, or something else, came close.
    sure: bool = True
    # What came close, likeliest first: the first phrases of other choices, or other ways to hear a free sentence.
    rivals: tuple[str, ...] = ()
    # It is short enough for a move, and the transcript is only a guess.
    unclear: bool = False
    # How far it stood above the room's noise, in decibels.
    above_room: float = math.inf
    # For a run.
    words: tuple[Word, ...] = ()
    # For a twister.
    reading: Reading | None = None
    typed: bool = False
