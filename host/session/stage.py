"""What every part of the dialogue shares for an evening."""

import random
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

from host.engine.notes import Cause, Wishes
from host.packs.library import Library
from host.session.dealer import Dealer, Taste
from host.session.memory import Memory
from host.session.menu import Act, Menu
from host.session.script import Speaker
from host.settings import Settings

# After this long, a "yes" is more likely to be for someone else.
LAPSE_SECONDS = 30


@dataclass(frozen=True)
class Question:
    line: str
    menu: Menu
    lapses_at: float | None
    # What it names, such as the card that is on offer.
    about: str = ""
    causes: tuple[Cause, ...] = ()


class Stage:
    def __init__(self, settings: Settings, library: Library, memory: Memory, seed: int) -> None:
        self.settings = settings
        self.library = library
        self.memory = memory
        # Only until there is a game, whose journal has its own seed.
        self.chance = random.Random(seed)
        self.speaker = Speaker(seed)
        self.say: Callable[..., None] = self.speaker.say
        content = settings.content
        self.dealer = Dealer(memory, Taste(content.difficulty, content.kids, frozenset(content.avoid_topics)))
        self.volume = settings.voice.volume
        self.speed = settings.voice.speed
        self._as_set = self._choices()
        # "short" or "long", if the table has said which the next game is to be.
        self.length = ""
        self.question: Question | None = None
        self.questions_asked = 0
        self.now = 0.0
        # When the words that are being acted on began.
        self.heard_at: float | None = None

    @property
    def moment(self) -> float:
        """The time that a ruling goes by, however long its words took to recognise."""
        return self.now if self.heard_at is None else self.heard_at

    @property
    def wishes(self) -> Wishes:
        return Wishes(**{name: value for name, value in self._choices().items() if value != self._as_set[name]})

    def grant(self, wishes: Wishes) -> None:
        chosen = self._choices() | {name: value for name, value in vars(wishes).items() if value is not None}
        self.dealer.taste = replace(self.dealer.taste, **{field.name: chosen[field.name] for field in fields(Taste)})
        self.volume, self.speed = chosen["volume"], chosen["speed"]

    def _choices(self) -> dict[str, Any]:
        return {**vars(self.dealer.taste), "volume": self.volume, "speed": self.speed}

    def ask(self, key: str, menu: Menu, /, *, lapses: bool = True, on: str = "", **values: Any) -> None:
        """Only a question that no idle word could answer may wait for ever."""
        line = self.speaker.line(key, **values)
        self.question = Question(line, menu.as_answers(), self.now + LAPSE_SECONDS if lapses else None, on)
        self.questions_asked += 1
        self.speaker.read(line)

    def confirm(self, key: str, yes: Act, no: Act | None = None, /, **values: Any) -> None:
        self.ask(key, yes_or_no(yes, no or (lambda: self.say("table.okay"))), **values)


def yes_or_no(yes: Act, no: Act, *, no_first: bool = False) -> Menu:
    menu = Menu()
    answers = [(("answers.yes",), yes), (("answers.no", "answers.never-mind"), no)]
    for intents, act in reversed(answers) if no_first else answers:
        menu.add(intents, act, hint=True)
    return menu
