"""Which microphones and speakers there are, under the names that the system shows."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from host.audio.choosing import NOUNS, Device, Direction
from host.audio.portaudio import portaudio
from host.audio.sound_server import SoundServer

Listing = dict[Direction, list[Device]]
# Windows' MME cuts a name at 31 characters, of which the last may have been a space.
_CUT_LENGTHS = (30, 31)
_MARK = "devices: "
_PROBE = f"import json, sounddevice as s; print('\\n{_MARK}' + json.dumps([s.query_devices(), list(s.default.device)]))"
_PROBE_SECONDS = 20


class Lister:
    def __init__(self) -> None:
        self._server = SoundServer()

    def known(self) -> Listing:
        """What can be opened without restarting PortAudio."""
        return self._with_server() or _portaudio_devices()

    def present(self) -> Listing:
        """What is plugged in now. Another process looks, because restarting PortAudio here would stop the sound."""
        return self._with_server() or _probed_devices()

    def _with_server(self) -> Listing | None:
        listing = _portaudio_devices()
        for direction, direct in listing.items():
            if (served := self._server.devices(direction)) is None:
                return None
            listing[direction] = [*served, *(replace(each, default=False, automatic=False) for each in direct)]
        return listing


def portaudio_device(names: Sequence[str], direction: Direction) -> Device | None:
    """The first of these that PortAudio has."""
    devices = _portaudio_devices()[direction]
    return next((device for name in names for device in devices if device.name == name), None)


def _portaudio_devices() -> Listing:
    sounddevice = portaudio()
    try:
        return _listing(sounddevice.query_devices(), list(sounddevice.default.device))
    except sounddevice.PortAudioError:
        return _listing([], [])


def _probed_devices() -> Listing:
    command = [sys.executable, "-P", "-c", _PROBE]
    try:
        printed = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PROBE_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        printed = b""
    _, marked, rest = printed.decode(errors="replace").partition(_MARK)
    return _listing(*json.loads(rest.splitlines()[0])) if marked else _listing([], [])


def _listing(found: Sequence[dict[str, Any]], defaults: Sequence[int]) -> Listing:
    listing: Listing = {}
    for side, direction in enumerate(NOUNS):
        own = [each for each in found if each[f"max_{direction}_channels"]]
        names = [each["name"] for each in own]
        listing[direction] = [
            Device(_whole(each["name"], names), each["index"] == defaults[side], index=each["index"]) for each in own
        ]
    return listing


def _whole(name: str, names: Sequence[str]) -> str:
    """Windows lists each device again for its newer interfaces, with the whole name."""
    if len(name) not in _CUT_LENGTHS:
        return name
    longer = {other for other in names if other.startswith(name) and other != name}
    return longer.pop() if len(longer) == 1 else name
