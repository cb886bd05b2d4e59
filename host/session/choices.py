"""What the table may ask for in the games to come: easier, for children, on a topic, short or long."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from host.items import Difficulty, Topic
from host.language.intents import Intent
from host.language.mentions import declared
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import wording
from host.session.stage import Stage

_TOPICS = declared("topic")
_LENGTHS = declared("length")


class Choices:
    def __init__(self, stage: Stage, match: Match[Any] | None) -> None:
        self._stage, self._dealer = stage, stage.dealer
        self._match = match if match and match.on else None

    def menu(self) -> Menu:
        taste, levels = self._dealer.taste, get_args(Difficulty)
        level = levels.index(taste.difficulty) if taste.difficulty in levels else 1
        easier, harder = levels[max(0, level - 1)], levels[min(len(levels) - 1, level + 1)]
        menu = Menu(finders=[_TOPICS, _LENGTHS])
        menu.add("commands.easier", partial(self._prefer, easier, difficulty=easier))
        menu.add("commands.harder", partial(self._prefer, harder, difficulty=harder, kids=False))
        menu.add("commands.kids", partial(self._prefer, "kids", kids=True, difficulty="any"))
        everything: dict[str, Any] = {"difficulty": "any", "kids": False, "avoid_topics": frozenset(), "topic": ""}
        menu.add("commands.anything", partial(self._prefer, "anything", **everything))
        menu.add_each("commands.avoid", "topic", get_args(Topic), self._avoid)
        menu.add_each("commands.topic", "topic", get_args(Topic), self._ask_for)
        for length in ("short", "long"):
            menu.add(f"commands.{length}-game", partial(self._set_length, length))
        return menu

    def _avoid(self, topic: str) -> None:
        self._prefer("avoiding", topic, avoid_topics=self._dealer.taste.avoid_topics | {topic}, topic="")

    def _ask_for(self, topic: str) -> None:
        match, library = self._match, self._stage.library
        kind = match.kind.deals if match else "category"
        items = {"category": library.categories, "challenge": library.challenges}[kind] if kind else {}
        if any(topic in item.topics for item in items.values()):
            self._prefer("topic-next", topic, topic=topic)
        else:
            self._stage.say("table.no-topic", topic=wording(f"table.topic-{topic}"))

    def _prefer(self, line: str, about: str = "", /, **changes: Any) -> None:
        self._dealer.taste = replace(self._dealer.taste, **changes)
        self._stage.say(f"table.{line}", topic=about and wording(f"table.topic-{about}"))
        if self._match:
            self._match.talk.taste_changed()

    def _set_length(self, length: str) -> None:
        if self._match and (resized := self._match.kind.resized):
            self._match.play(resized(self._match.state, length == "long"))
        else:
            self._stage.length = length
            self._stage.say(f"table.{length}-game")


def with_length(stage: Stage, choose: Callable[[], object]) -> Callable[[Intent, Said], Action]:
    """For choosing a game, perhaps as "a short game of Pass-Out"."""

    def hear(intent: Intent, said: Said) -> Action:
        def act() -> None:
            stage.length = next((one.value for one in _LENGTHS(said.sentence)), stage.length)
            choose()

        return Action(act)

    return hear
