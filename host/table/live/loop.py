"""Live play: the loop that joins the microphone, the table and the speaker.

The table is called from this thread alone. Recognising and rendering each have a thread of their own, and the
microphone's samples queue up, so nothing is lost while either is busy.
"""

import gc
import queue
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing, contextmanager

from host.audio.card import SoundCard
from host.audio.devices import Devices, try_microphone
from host.audio.echo import EchoGuard
from host.audio.own_voice import LONGEST_DELAY_SECONDS
from host.audio.portaudio import portaudio
from host.audio.problems import NoMicrophone
from host.hearing.engines import open_recogniser, open_voice
from host.hearing.recogniser import Recogniser
from host.models.catalogue import missing_models
from host.paths import home_folder
from host.settings import Settings
from host.table.live.listening import Listener
from host.table.live.recording import Recorder
from host.table.live.speaking import Speaker
from host.table.live.workers import worker
from host.table.port import Response, TablePort
from host.voice.voices import Voice

# A speaker that was asleep swallows what comes first. Meanwhile the segmenter learns how loud the room is.
_WAKE_SECONDS = 1.0
_MUTED_SECONDS = 15.0
# While nothing is going on, the microphone is read in longer blocks, which costs far less.
_IDLE_SECONDS = 0.15


def play_live(
    table: TablePort, settings: Settings, inbox: queue.Queue[str], warn: Callable[[str], None], attended: bool = False
) -> None:
    """Start the table and run it until it is over. Raises NoMicrophone before anything has begun.

    An `attended` table has somebody at the keyboard, so it can begin without a microphone and take one up later.
    """
    portaudio()
    try:
        try_microphone(settings.audio.microphone)
    except NoMicrophone as problem:
        if not attended or missing_models(settings):
            raise
        warn(f"The host cannot hear: {problem}. Type for now. It will listen as soon as there is one.")
    recogniser, voice = open_recogniser(settings), open_voice(settings, warn)
    table.warm_up()
    with (
        _prompt_callbacks(),
        worker() as hearing,
        worker() as rendering,
        # Opened after the models have loaded, which would starve the streams.
        closing(Devices(settings.audio, warn)) as card,
    ):
        loop = Loop(table, settings, card, recogniser, voice, warn, hearing, rendering)
        loop.start()
        while not table.over:
            loop.step()
            if loop.idle:
                time.sleep(_IDLE_SECONDS)
            while not (inbox.empty() or table.over):
                loop.type(inbox.get())
        loop.finish()


@contextmanager
def _prompt_callbacks() -> Iterator[None]:
    """The sound callbacks need the interpreter many times in each 16 ms, whatever the other threads are doing."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.001)
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
        sys.setswitchinterval(interval)


class Loop:
    def __init__(
        self,
        table: TablePort,
        settings: Settings,
        card: SoundCard,
        recogniser: Recogniser,
        voice: Voice,
        warn: Callable[[str], None],
        hearing: Executor,
        rendering: Executor,
        render_ahead: bool = True,
    ) -> None:
        self._table, self._card, self._warn = table, card, warn
        self.echo = EchoGuard(settings.audio.talk_over)
        self.speaker = Speaker(table, voice, card.mixer, rendering, warn)
        self.listener = Listener(table, recogniser, self.speaker, self.echo, hearing, warn)
        self._recorder = Recorder(home_folder() / "recordings", warn) if settings.hearing.record else None
        self._render_ahead = render_ahead
        self._had_microphone = card.has_microphone
        self._listening = False
        self._caption: str | None = None
        self._may_be_muted = True

    @property
    def idle(self) -> bool:
        return not (self.speaker.busy or self.listener.busy or self.echo.ringing or self._table.expected().run)

    def start(self) -> None:
        self._play(self._table.start())

    def type(self, line: str) -> None:
        response = self._table.type(line)
        if response.sounds and not self._table.expected().run:
            self.speaker.cut()
        self._play(response)

    def step(self) -> None:
        block = self._card.read()
        self.listener.feed(block)
        self._watch_microphone(silent=not block.heard.any())
        # Before the listener gives anything out, so that `settled` cannot be past what the table has yet to hear.
        response = self._table.tick(self.echo.now, self.listener.settled, self.speaker.busy or self.listener.busy)
        if response.sounds:
            self._play(response)
        taken = None if self._table.over else self.listener.poll()
        if taken:
            self._play(self._table.hear(taken.heard))
        if self.listener.has_lost_an_utterance():
            self._play(self._table.mishap())
        self._speak()
        if taken and self._recorder:
            self._recorder.keep(taken)

    def finish(self) -> None:
        """Let the goodbye be heard. Sound ends later than the mixer does."""
        self._table.set_listening(False)
        until = self.echo.now + LONGEST_DELAY_SECONDS
        while self.echo.now < until and (self._card.has_microphone or self.speaker.busy):
            self.echo.clean(self._card.read())
            self._speak()
            if self.speaker.busy:
                until = self.echo.now + LONGEST_DELAY_SECONDS

    def _play(self, response: Response) -> None:
        self.speaker.play(response, self.echo.now)

    def _speak(self) -> None:
        if self.echo.now >= _WAKE_SECONDS:
            self.speaker.step(self.echo.now, ahead=self._render_ahead and not (self.listener.busy or self._table.over))
        if (caption := self.speaker.caption(self.echo.now)) != self._caption:
            self._caption = caption
            self._table.set_speaking(caption)

    def _watch_microphone(self, silent: bool) -> None:
        present = self._card.has_microphone
        if present != self._had_microphone:
            self._had_microphone = present
            self._play(self._table.microphone_back() if present else self._table.microphone_lost())
        listening = present and not self.echo.closed
        if listening != self._listening:
            self._listening = listening
            self._table.set_listening(listening)
        self._may_be_muted &= silent and present
        if self._may_be_muted and self.echo.now > _MUTED_SECONDS:
            self._may_be_muted = False
            self._warn("The microphone gives no sound at all. It may be muted, or not allowed: try `tablehost doctor`.")
