"""The live loop in a simulated room, where players speak on cue and the computer's speed does not matter."""

from collections.abc import Callable
from concurrent.futures import Executor

from host.audio.room import AtOnce, Room
from host.audio.samples import Samples
from host.hearing.recogniser import Recogniser
from host.settings import Settings
from host.table.live.loop import Loop
from host.table.port import TablePort
from host.voice.voices import Voice

# Long enough for the slowest echo to come back.
_BREATH_SECONDS = 0.4


class Simulation:
    def __init__(
        self,
        table: TablePort,
        settings: Settings,
        room: Room,
        recogniser: Recogniser,
        voice: Voice,
        warn: Callable[[str], None],
        hearing: Executor,
    ) -> None:
        self.room = room
        # Rendering takes no time here, so there is nothing to gain by doing it ahead.
        self.loop = Loop(table, settings, room, recogniser, voice, warn, hearing, AtOnce(), render_ahead=False)
        self.loop.start()

    def wait(self, seconds: float) -> None:
        until = self.room.now + seconds
        while self.room.now < until:
            self.loop.step()

    def say(self, samples: Samples) -> None:
        """Returns as the player finishes."""
        self.room.say(samples)
        while self.room.player_speaking:
            self.loop.step()

    def let_host_finish(self) -> None:
        quiet_since = self.room.now
        while self.room.now - quiet_since < _BREATH_SECONDS:
            self.loop.step()
            if self.loop.speaker.busy or self.loop.listener.busy:
                quiet_since = self.room.now

    def tell(self, samples: Samples) -> None:
        """Speak, and hear the reply out."""
        self.say(samples)
        self.let_host_finish()
