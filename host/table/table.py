"""The table: takes what was heard or typed, keeps the clock, and tells the watchers what came of it."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from host.cues import Cue
from host.engine.journal import SaveFailed
from host.engine.saves import SaveInUse, Saves
from host.games.hosted import GAMES
from host.judging.heard import Expected, Heard
from host.judging.runs import typed_run
from host.judging.twisters import read_twister
from host.packs.library import Library
from host.session.conversation import Conversation
from host.session.evening import Evening
from host.session.request import Request
from host.session.stage import Stage
from host.session.taps import Tap
from host.settings import Settings
from host.table.meaning import open_meaning
from host.table.memory_file import open_memory
from host.table.port import Interest, Line, Response, Watcher
from host.table.view import scene_of, state_of

# Far more than anyone says in a breath.
MAX_LINE_LENGTH = 2000
T = TypeVar("T")


class Piped(str):
    """A line from a pipe, taken as if overheard. Any other is meant for the host, and always gets an answer."""


class Table:
    """Implements TablePort, which says what each method is for."""

    def __init__(
        self,
        request: Request,
        settings: Settings,
        library: Library,
        home: Path,
        watchers: Sequence[Watcher],
        warn: Callable[[str], None],
        seed: int | None = None,
    ) -> None:
        seed = random.randrange(2**32) if seed is None else seed
        self._stage = Stage(settings, library, open_memory(home, warn), seed)
        saves = Saves(home, {name: game.rules for name, game in GAMES.items()}, warn)
        self.evening = Evening(self._stage, GAMES, saves, request)
        self.watchers = list(watchers)
        self._meaning = open_meaning(settings)
        self.conversation = Conversation(self.evening, self._meaning)
        self._warn = warn
        self._quiet_since = 0.0
        self._paused_for_microphone = False

    @property
    def over(self) -> bool:
        return self.evening.over

    @property
    def volume(self) -> float:
        return self._stage.volume

    @property
    def speed(self) -> float:
        return self._stage.speed

    @property
    def now(self) -> float:
        return self._stage.now

    def start(self) -> Response:
        self.conversation.start()
        return self._respond()

    def warm_up(self) -> None:
        if not self._meaning:
            self._warn("Without its sentence encoder the host knows only common wordings. Run `tablehost setup`.")
        self.conversation.warm_up()

    def expected(self) -> Expected:
        return self.conversation.expected

    def weigh(self, heard: Heard) -> Interest:
        action = self.conversation.understand(heard)
        return Interest(bool(action and action.interrupts), action.wait_seconds if action else 0.0)

    def hear(self, heard: Heard, direct: bool = False) -> Response:
        if not (heard.text or heard.words or heard.typed):
            return Response()
        for watcher in self.watchers:
            watcher.heard(str(heard.text))
        self._quiet_since = self.now
        if action := self.conversation.understand(heard, direct):
            self._saving(lambda: self.conversation.act(action, heard, direct))
        else:
            self.conversation.ignore(heard)
        return self._respond()

    def type(self, line: str) -> Response:
        if isinstance(line, Tap):
            return self.hear(Heard(line, self.now, self.now, typed=True), direct=True)
        text, expected = line.strip()[:MAX_LINE_LENGTH], self.expected()
        heard = Heard(text, self.now, self.now, transcript=text, typed=True)
        if expected.run:
            heard = replace(heard, words=typed_run(text, self.now, expected))
        if expected.twister:
            heard = replace(heard, reading=read_twister(expected.twister, text))
        return self.hear(heard, direct=bool(text) and not isinstance(line, Piped))

    def tick(self, now: float, settled: float, busy: bool) -> Response:
        self._stage.now = now
        if busy:
            self._quiet_since = now
        ticked = self._saving(lambda: self.conversation.tick(settled, now - self._quiet_since))
        changed, ran_out = ticked or (True, True)
        return self._respond(show=ran_out) if changed else Response()

    def wait(self, seconds: float) -> Response:
        """Let time pass in silence, with one `state` at the end."""
        self._stage.now += seconds
        # Nothing typed is still on its way, so all is settled.
        self._saving(lambda: self.conversation.tick(float("inf"), self.now - self._quiet_since))
        return self._respond()

    def leave(self) -> None:
        """Note the time left, for a game that is being left without a word."""
        self._saving(self.evening.stop_clock)
        self.evening.close()

    def mishap(self) -> Response:
        if self.conversation.timing:
            self._stage.speaker.cue(Cue.NOT_ACCEPTED)
        else:
            self._stage.say("table.mishap")
        return self._respond()

    def likely_lines(self) -> tuple[str, ...]:
        match = self.evening.match
        return tuple(map(self._stage.speaker.respelled, match.talk.likely_lines())) if match and match.on else ()

    def set_listening(self, on: bool) -> None:
        for watcher in self.watchers:
            watcher.listening(on)

    def set_speaking(self, sentence: str | None) -> None:
        for watcher in self.watchers:
            watcher.speaking(sentence)

    def microphone_lost(self) -> Response:
        self._paused_for_microphone = not self.evening.paused
        self._saving(self.evening.pause)
        self._stage.say("table.microphone-lost")
        return self._respond()

    def microphone_back(self) -> Response:
        self._stage.say("table.microphone-back")
        if self._paused_for_microphone:
            self._paused_for_microphone = self.evening.paused = False
            self.evening.prompt()
        return self._respond()

    def _saving(self, act: Callable[[], T]) -> T | None:
        """A move that cannot be saved is not made, and the game waits for the disk."""
        try:
            return act()
        except SaveFailed as error:
            self._warn(str(error))
            self._stage.say("table.cannot-save", cause=error.cause)
            self.evening.paused = True
            if self.evening.match:
                self.evening.match.talk.clock.stop(save=False)
        except SaveInUse:
            self._stage.say("table.in-use")
        finally:
            self.evening.keep_notes()
        return None

    def _respond(self, show: bool = True) -> Response:
        respelled = self._stage.speaker.respelled
        sounds = [s if isinstance(s, Cue) else Line(s, respelled(s)) for s in self.conversation.take_sounds()]
        view = (state_of(self.conversation), scene_of(self.conversation)) if show else None
        for watcher in self.watchers:
            for sound in sounds:
                if isinstance(sound, Line):
                    watcher.said(sound.text)
            if view:
                watcher.showed(*view)
        return Response(tuple(sounds))
