"""Keeping streams open on the right devices as they come and go. Any call here may block, so it has its own thread."""

import queue
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from host.audio.choosing import NOUNS, PROBLEMS, Device, Direction, named, not_found, preferred
from host.audio.listing import Lister, portaudio_device
from host.audio.mixer import Mixer
from host.audio.portaudio import restart
from host.audio.sound_server import GATEWAYS
from host.audio.streams import Loudspeaker, Microphone, Stream
from host.settings import AudioSettings

S = TypeVar("S", bound=Stream)
# Asking a sound server costs little. Without one, each look starts a process.
_LOOK_WHILE_DEAF_SECONDS, _ASK_SERVER_SECONDS, _LOOK_AT_LEISURE_SECONDS = 1.5, 3.0, 5.0
# Trying a speaker again closes the microphone too, so it is done seldom.
_RETRY_SPEAKER_SECONDS = 15.0
_MOST_SLACK = 4


class Slot(Generic[S]):
    """The place of one stream. A closed stream stays in it until the next is open, so a change is no loss."""

    def __init__(self, direction: Direction, name: str, opener: Callable[[Device, int], S]) -> None:
        self.direction, self.name, self._opener = direction, name, opener
        self.stream: S | None = None
        self.problem = ""
        # The device that was last asked for, whether or not it opened.
        self.tried: Device | None = None
        self._listed: list[Device] = []

    @property
    def device(self) -> Device | None:
        return self.stream.device if self.stream else None

    def open(self, devices: list[Device], slack: int = 1) -> None:
        self._listed, self.tried = devices, preferred(devices, self.name)
        self.problem, stream = f"no {NOUNS[self.direction]} was found", None
        for device in filter(None, dict.fromkeys((self.tried, preferred(devices)))):
            try:
                stream = self._opener(device, slack)
                break
            except PROBLEMS[self.direction] as problem:
                self.problem = str(problem)
        self.stream = stream

    def drop(self) -> None:
        stream, self.stream, self.tried = self.stream, None, None
        if stream:
            stream.close()

    def lengthen_buffer(self) -> None:
        """A slow or busy computer gets later replies instead of broken sound."""
        if (old := self.stream) and old.struggling and old.slack < _MOST_SLACK:
            old.close()
            stream = None
            with suppress(PROBLEMS[self.direction]):
                stream = self._opener(old.device, 2 * old.slack)
            self.stream = stream

    def wants_another(self, devices: list[Device]) -> bool:
        wanted = preferred(devices, self.name)
        if wanted == self.device:
            self.tried = None
        if wanted in (None, self.device, self.tried):
            return False
        # ALSA leaves a device that is in use out of its list, which is no reason to leave it for an old one.
        return not self.stream or self.device in devices or wanted not in self._listed


class Keeper:
    def __init__(self, settings: AudioSettings, mixer: Mixer) -> None:
        self.microphone = Slot("input", settings.microphone, Microphone)
        self.speaker = Slot("output", settings.speaker, lambda device, slack: Loudspeaker(device, mixer, slack))
        self.notices: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._slots: tuple[Slot[Any], ...] = (self.microphone, self.speaker)
        self._mixer, self._lister = mixer, Lister()
        self._warned_of_load = False
        listing = self._lister.known()
        for slot in self._slots:
            devices = listing[slot.direction]
            slot.open(devices)
            if slot.device and slot.name and not named(devices, slot.name):
                missing = not_found(devices, slot.name, slot.direction)
                self.notices.put(f"{missing} Until it is there, the host uses {slot.device.name!r}.")
            elif slot.device and slot.device != slot.tried:
                self.notices.put(f"The host uses {slot.device.name!r}, because {slot.problem}.")
        if not self.speaker.stream:
            self.notices.put(f"The host cannot be heard: {self.speaker.problem}. It will speak as soon as it can.")
        self._looked = self._opened = time.monotonic()

    def step(self) -> None:
        before = [slot.device for slot in self._slots]
        for slot in self._slots:
            if slot.stream and slot.stream.lost:
                slot.drop()
            slot.lengthen_buffer()
        if time.monotonic() - self._looked > self._seconds_between_looks():
            self._look()
            self._looked = time.monotonic()
        self._report(before)

    def close(self) -> None:
        for slot in self._slots:
            slot.drop()

    def _seconds_between_looks(self) -> float:
        if not (device := self.microphone.device):
            return _LOOK_WHILE_DEAF_SECONDS
        return _ASK_SERVER_SECONDS if device.on_server else _LOOK_AT_LEISURE_SECONDS

    def _look(self) -> None:
        listing = self._lister.present()
        for slot in self._slots:
            # A server moves a stream whose device has gone, so the stream itself never stops.
            if slot.device and slot.device.on_server and slot.device not in listing[slot.direction]:
                slot.drop()
        if not self.microphone.stream:
            self.microphone.tried = None
        if not self.speaker.stream and time.monotonic() - self._opened > _RETRY_SPEAKER_SECONDS:
            self.speaker.tried = None
        wanting = [slot for slot in self._slots if slot.wants_another(listing[slot.direction])]
        wanted = [preferred(listing[slot.direction], slot.name) for slot in wanting]
        if not wanting:
            return
        # A server's new device needs no restart of PortAudio, which would break into what the host is saying.
        if all(device and device.on_server for device in wanted) and portaudio_device(GATEWAYS, "output"):
            self._reopen(wanting, restarting=False)
        elif self.speaker.stream and self._mixer.playing:
            return
        else:
            self._reopen(self._slots, restarting=True)
        for slot, device in zip(wanting, wanted, strict=True):
            slot.tried = device

    def _reopen(self, slots: Sequence[Slot[Any]], restarting: bool) -> None:
        for slot in slots:
            if slot.stream:
                slot.stream.close()
        if restarting:
            restart()
        listing = self._lister.known()
        for slot in slots:
            slot.open(listing[slot.direction], slot.stream.slack if slot.stream else 1)
        self._opened = time.monotonic()

    def _report(self, before: list[Device | None]) -> None:
        for slot, was in zip(self._slots, before, strict=True):
            if slot.device and slot.device != was:
                self.notices.put(f"The {NOUNS[slot.direction]} is now {slot.device.name!r}.")
            elif was and not slot.device and slot is self.speaker:
                self.notices.put("The speaker has gone. The host will use it again when it is back.")
        microphone = self.microphone.stream
        if microphone and microphone.struggling and microphone.slack >= _MOST_SLACK and not self._warned_of_load:
            self._warned_of_load = True
            self.notices.put("The computer is too busy to catch every sound. Close other programs.")
