"""The devices of PulseAudio, or of PipeWire through its PulseAudio interface. ALSA shows them all as one."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from host.audio.choosing import Device, Direction

# ALSA's devices that lead to a server, best first.
GATEWAYS = ("pulse", "pipewire", "default")
_VARIABLES: dict[Direction, str] = {"input": "PULSE_SOURCE", "output": "PULSE_SINK"}
_NONE = 2**32 - 1
# What a server plays to when it has no speaker.
_DUMMY = "auto_null"
_CONNECT_SECONDS = 2


class SoundServer:
    def __init__(self) -> None:
        self._first_default: str | None = None

    def devices(self, direction: Direction) -> list[Device] | None:
        """None where no server is running."""
        if sys.platform != "linux":
            return None
        try:
            import pulsectl
        except OSError:  # There is no libpulse, so there is no server.
            return None
        try:
            with closing(pulsectl.Pulse("tablehost", connect=False)) as server:
                server.connect(autospawn=False, timeout=_CONNECT_SECONDS)
                info = server.server_info()
                found = server.source_list() if direction == "input" else server.sink_list()
        except (pulsectl.PulseError, pulsectl.PulseDisconnected):
            return None
        default = os.environ.get(_VARIABLES[direction]) or (
            info.default_source_name if direction == "input" else info.default_sink_name
        )
        if direction == "input" and self._first_default is None:
            self._first_default = default or ""
        return [
            Device(each.description, each.name == default, self._is_real(each), on_server=(each.name, each.index))
            for each in found
            if not each.name.startswith(_DUMMY)
        ]

    def _is_real(self, device: Any) -> bool:
        """A server that loses its microphone falls back on a speaker's monitor, which hears nothing of the room.

        A monitor counts only where somebody has routed sound through it: it is named in PULSE_SOURCE, or it belongs to
        no sound card and was the default from the start.
        """
        if getattr(device, "monitor_of_sink", _NONE) == _NONE or device.name == os.environ.get(_VARIABLES["input"]):
            return True
        return bool(device.card == _NONE and device.name == self._first_default)


@contextmanager
def routed_to(device: Device, direction: Direction) -> Iterator[None]:
    """ALSA's plug-ins for the two servers read these variables as a stream opens."""
    names = (_VARIABLES[direction], "PIPEWIRE_NODE")
    before = {name: os.environ.get(name) for name in names}
    if device.on_server:
        os.environ.update(dict.fromkeys(names, device.on_server[0]))
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
