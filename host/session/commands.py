"""The commands that are always there."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from host.cues import Cue
from host.items import Difficulty, Topic
from host.session.evening import GAMES, Evening
from host.session.game_talk import GameTalk
from host.session.lobby import asking_for
from host.session.menu import Act, Menu, Option
from host.session.script import phrases
from host.session.stage import yes_or_no

_ASIDES = (
    "repeat",
    "score",
    "turn",
    "left",
    "help",
    "rules",
    "louder",
    "quieter",
    "slower",
    "faster",
    "tonight",
    "pause",
    "resume",
)
_HINTED = ("score", "undo", "help")
# Other games use these words, so a host that only keeps score waits to be named.
_SHARED_WITH_OTHER_GAMES = ("skip", "pause", "quit", "rematch", "wrong", "turn", "rules", "faster", "slower", "forget")
_VOLUMES, _VOLUME_STEP = (0.1, 1.0), 1.4
_SPEEDS, _SPEED_STEP = (0.5, 2.0), 1.15
_HINTS_READ = 4


class Commands:
    def __init__(self, evening: Evening, hints: Callable[[], list[str]]) -> None:
        self._evening = evening
        self._stage = evening.stage
        self._hints = hints
        # For "repeat".
        self.last_lines: list[str] = []

    def menu(self) -> Menu:
        evening, talk = self._evening, self._evening.talk
        acts: dict[str, Act] = {
            "repeat": self._repeat,
            "score": self._in_game(lambda talk: talk.say_score(), ended_too=True),
            "turn": self._say_turn,
            "left": self._in_game(lambda talk: talk.say_left()),
            "rules": talk.say_rules if talk else partial(self._stage.say, "table.about"),
            "undo": self._in_game(lambda talk: talk.undo(), ended_too=True),
            "wrong": self._in_game(lambda talk: talk.dispute(), ended_too=True),
            "help": self._help,
            "skip": self._in_game(lambda talk: talk.skip()),
            "pause": self._pause,
            "resume": evening.resume,
            "louder": partial(self._adjust, "volume", _VOLUME_STEP, _VOLUMES, "louder"),
            "quieter": partial(self._adjust, "volume", 1 / _VOLUME_STEP, _VOLUMES, "quieter"),
            "faster": partial(self._adjust, "speed", _SPEED_STEP, _SPEEDS, "faster"),
            "slower": partial(self._adjust, "speed", 1 / _SPEED_STEP, _SPEEDS, "slower"),
            "quit": partial(self._confirm, "really-quit", evening.quit, "quit"),
            "tonight": evening.say_results,
            "forget": self._forget,
        }
        hinted: tuple[str, ...] = _HINTED if talk else ("help",)
        if talk:
            acts["another-game"] = evening.another_game
            acts["rematch"] = (
                partial(self._confirm, "really-restart", evening.rematch, "rematch") if talk.on else evening.rematch
            )
        if talk and not talk.on:
            hinted = ("rematch", "another-game", "quit", "undo")
        onlooker = bool(talk and talk.on and talk.onlooker)
        menu = Menu()
        for name in dict.fromkeys((*hinted, *acts)):
            needs_host = onlooker and name in _SHARED_WITH_OTHER_GAMES
            aside = name in _ASIDES
            menu.include(
                Option(phrases(f"commands.{name}"), acts[name], name in hinted, needs_host, aside, command=True)
            )
        if talk:
            for name, game in GAMES.items():
                menu.add(
                    asking_for(name), acts["rematch"] if game is type(talk) else partial(evening.another_game, game)
                )
        return menu if onlooker else menu + self._taste_menu()

    def note(self, sounds: list[str | Cue]) -> None:
        self.last_lines = [sound for sound in sounds if not isinstance(sound, Cue)] or self.last_lines

    def _in_game(self, act: Callable[[GameTalk[Any]], None], ended_too: bool = False) -> Act:
        talk = self._evening.talk
        if talk and (talk.on or ended_too):
            return partial(act, talk)
        return partial(self._stage.say, "table.game-is-over" if talk else "table.no-game")

    def _repeat(self) -> None:
        talk = self._evening.talk
        if self._stage.question or not (talk and talk.on and talk.say_again()):
            for line in self.last_lines:
                self._stage.speaker.read(line)

    def _say_turn(self) -> None:
        talk = self._evening.talk
        name = talk.speaker_name() if talk and talk.on else None
        self._stage.say("table.turn" if name else "table.no-turn", name=name)

    def _help(self) -> None:
        talk = self._evening.talk
        general = {phrases(f"commands.{name}")[0] for name in _HINTED}
        hints = [hint for hint in self._hints() if hint not in general][:_HINTS_READ]
        self._stage.say("table.help", hints="; or ".join(hints))
        self._stage.say("table.help-onlooker" if talk and talk.onlooker else "table.help-always")

    def _pause(self) -> None:
        self._evening.pause()
        self._stage.say("table.paused")

    def _adjust(self, what: str, factor: float, limits: tuple[float, float], line: str) -> None:
        before = getattr(self._stage, what)
        setattr(self._stage, what, min(max(before * factor, limits[0]), limits[1]))
        self._stage.say("table.at-the-limit" if getattr(self._stage, what) == before else f"table.{line}")

    def _confirm(self, line: str, act: Act, command: str) -> None:
        def carry_on() -> None:
            self._stage.say("table.okay")
            self._evening.prompt()

        menu = yes_or_no(act, carry_on, no_first=True)
        menu.add(phrases(f"commands.{command}")[:1], act)
        self._stage.ask(f"table.{line}", menu, lapses=True)

    def _forget(self) -> None:
        if lessons := self._stage.memory.lessons():
            self._stage.memory.forget(lessons[-1])
            self._stage.say(f"table.forgot-{lessons[-1].kind}", name=lessons[-1].name)
        else:
            self._stage.say("table.nothing-to-forget")

    def _taste_menu(self) -> Menu:
        taste, levels = self._stage.dealer.taste, get_args(Difficulty)
        level = levels.index(taste.difficulty) if taste.difficulty in levels else 1
        easier, harder = levels[max(0, level - 1)], levels[min(len(levels) - 1, level + 1)]
        menu = Menu()
        menu.add(phrases("commands.easier"), partial(self._prefer, easier, difficulty=easier))
        menu.add(phrases("commands.harder"), partial(self._prefer, harder, difficulty=harder, kids=False))
        menu.add(phrases("commands.kids"), partial(self._prefer, "kids", kids=True, difficulty="any"))
        everything: dict[str, Any] = {"difficulty": "any", "kids": False, "avoid_topics": frozenset()}
        menu.add(phrases("commands.anything"), partial(self._prefer, "anything", **everything))
        for topic in get_args(Topic):
            names = phrases(f"table.{topic}")
            avoid = partial(self._prefer, "avoiding", names[0], avoid_topics=taste.avoid_topics | {topic})
            menu.add((phrase for name in names for phrase in phrases("table.avoid", topic=name)), avoid)
        return menu

    def _prefer(self, line: str, topic: str = "", **changes: Any) -> None:
        self._stage.dealer.taste = replace(self._stage.dealer.taste, **changes)
        self._stage.say(f"table.{line}", topic=topic)
        if self._evening.talk and self._evening.talk.on:
            self._evening.talk.taste_changed()
