"""Sound devices by name, and which of them to use."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from host.audio.problems import NoMicrophone, NoSpeaker
from host.errors import UserError

Direction = Literal["input", "output"]
NOUNS: dict[Direction, str] = {"input": "microphone", "output": "speaker"}
PROBLEMS: dict[Direction, type[Exception]] = {"input": NoMicrophone, "output": NoSpeaker}


@dataclass(frozen=True)
class Device:
    """Equal to the same device in a later listing."""

    name: str
    default: bool = field(default=False, compare=False)
    # False for one that is used only when it is named.
    automatic: bool = field(default=True, compare=False)
    # PortAudio's number for it.
    index: int | None = field(default=None, compare=False)
    # A sound server's name and number for it. The number changes when it is plugged in again.
    on_server: tuple[str, int] | None = None


def named(devices: Sequence[Device], name: str) -> Device | None:
    """The device whose name holds `name`. Of several, the first, unless one is exact or the default."""
    matches = [device for device in devices if name and _plain(name) in _plain(device.name)]
    return max(matches, key=lambda device: (_plain(device.name) == _plain(name), device.default), default=None)


def preferred(devices: Sequence[Device], name: str = "") -> Device | None:
    """The named device, or while that is missing the system's choice."""
    automatic = (device for device in devices if device.automatic)
    return named(devices, name) or max(automatic, key=lambda device: device.default, default=None)


def choose(devices: Sequence[Device], name: str, direction: Direction) -> Device:
    """The named device and no other, or with no name the system's choice."""
    if not (device := preferred(devices, name)):
        raise PROBLEMS[direction](f"no {NOUNS[direction]} was found")
    if name and not named(devices, name):
        raise UserError(not_found(devices, name, direction))
    return device


def not_found(devices: Sequence[Device], name: str, direction: Direction) -> str:
    noun, names = NOUNS[direction], ", ".join(dict.fromkeys(repr(device.name) for device in devices))
    return f"No {noun} has {name!r} in its name. Plug it in, or set audio.{noun} to one of: {names}."


def _plain(name: str) -> str:
    # macOS writes "Ann's AirPods" with a curly apostrophe, which nobody types.
    return " ".join(unicodedata.normalize("NFKC", name).replace("\u2019", "'").casefold().split())
