"""A sound card made of the real microphone and speaker, either of which may come and go."""

import threading
import time
from collections.abc import Callable

import numpy as np

from host.audio.card import BLOCK_SECONDS, Block, Pairing
from host.audio.keeper import Keeper, S, Slot
from host.audio.listing import Lister
from host.audio.mixer import Mixer
from host.audio.portaudio import abandon
from host.audio.problems import NoMicrophone
from host.audio.samples import RATE, Samples
from host.audio.streams import Microphone
from host.settings import AudioSettings

_STEP_SECONDS = 0.2
_CLOSING_SECONDS = 5.0


def try_microphone(name: str) -> None:
    """Raises NoMicrophone unless one will open."""
    slot = Slot("input", name, Microphone)
    slot.open(Lister().known()["input"])
    if not slot.stream:
        raise NoMicrophone(slot.problem)
    slot.drop()


class Devices:
    """A SoundCard. Once it is made, only the keeper's thread opens and closes streams, so `read` never waits on one."""

    def __init__(self, settings: AudioSettings, warn: Callable[[str], None]) -> None:
        self.mixer = Mixer()
        self._warn = warn
        self._pairing = Pairing()
        self._keeper = Keeper(settings, self.mixer)
        self._microphone, self._speaker = self._keeper.microphone.stream, self._keeper.speaker.stream
        self._last_read = time.monotonic()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep, name="devices", daemon=True)
        self._thread.start()
        self._pass_notices_on()

    @property
    def has_microphone(self) -> bool:
        return self._microphone is not None

    @property
    def has_speaker(self) -> bool:
        return self._speaker is not None

    def read(self) -> Block:
        microphone, speaker = _working(self._keeper.microphone), _working(self._keeper.speaker)
        changed = (microphone, speaker) != (self._microphone, self._speaker)
        if microphone is not self._microphone:
            self._pairing = Pairing()
        self._microphone, self._speaker = microphone, speaker
        self._pass_notices_on()
        heard = microphone.take() if microphone else self._silence()
        before, self._last_read = self._last_read, time.monotonic()
        if speaker:
            missed = any(stream and stream.missed_since(before) for stream in (microphone, speaker))
            return self._pairing.pair(heard, speaker.take(), steady=not (missed or changed))
        self.mixer.pull(round(len(heard) * self.mixer.rate / RATE))
        return Block(heard, np.zeros((len(heard), 2), np.float32))

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_CLOSING_SECONDS)
        if self._thread.is_alive():
            abandon()

    def _keep(self) -> None:
        try:
            while not self._closing.wait(_STEP_SECONDS):
                self._keeper.step()
        finally:
            self._keeper.close()

    def _pass_notices_on(self) -> None:
        while not self._keeper.notices.empty():
            self._warn(self._keeper.notices.get())

    def _silence(self) -> Samples:
        time.sleep(BLOCK_SECONDS)
        # After the computer has slept, the missed hours are not made up with silence.
        return np.zeros(round(min(time.monotonic() - self._last_read, 1) * RATE), np.float32)


def _working(slot: Slot[S]) -> S | None:
    stream = slot.stream
    return stream if stream and not stream.lost else None
