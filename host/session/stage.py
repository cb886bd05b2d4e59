"""What every part of the dialogue shares for an evening."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from host.packs.library import Library
from host.session.dealer import Dealer, Taste
from host.session.memory import Memory
from host.session.menu import Act, Menu
from host.session.script import Speaker
from host.settings import Settings

# After this long, a "yes" is more likely to be for someone else.
_LAPSE_SECONDS = 30


@dataclass(frozen=True)
class Question:
    line: str
    menu: Menu
    lapses_at: float | None


class Stage:
    def __init__(self, settings: Settings, library: Library, memory: Memory, seed: int) -> None:
        self.settings = settings
        self.library = library
        self.memory = memory
        self.chance = random.Random(seed)
        self.speaker = Speaker(seed)
        self.say: Callable[..., None] = self.speaker.say
        content = settings.content
        self.dealer = Dealer(
            memory, Taste(content.difficulty, content.kids, frozenset(content.avoid_topics)), self.chance
        )
        self.volume = settings.voice.volume
        self.speed = settings.voice.speed
        self.question: Question | None = None
        self.now = 0.0
        # When the words that are being acted on began.
        self.heard_at: float | None = None

    @property
    def moment(self) -> float:
        """The time that a ruling goes by, however long its words took to recognise."""
        return self.now if self.heard_at is None else self.heard_at

    def ask(self, key: str, menu: Menu, /, *, lapses: bool = False, **values: Any) -> None:
        line = self.speaker.line(key, **values)
        self.question = Question(line, menu.as_answers(), self.now + _LAPSE_SECONDS if lapses else None)
        self.speaker.read(line)

    def confirm(self, key: str, yes: Act, no: Act | None = None, /, *, lapses: bool = False, **values: Any) -> None:
        self.ask(key, yes_or_no(yes, no or (lambda: self.say("table.okay"))), lapses=lapses, **values)


def yes_or_no(yes: Act, no: Act, *, no_first: bool = False) -> Menu:
    menu = Menu()
    answers = [(("answers.yes",), yes), (("answers.no", "answers.never-mind"), no)]
    for intents, act in reversed(answers) if no_first else answers:
        menu.add(intents, act, hint=True)
    return menu
