"""Loading PortAudio, restarting it, and keeping what it prints off the terminal."""

import atexit
import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TextIO

from host.audio.problems import NoMicrophone


@cache
def portaudio() -> Any:
    """The sounddevice module."""
    _part_output_from_libraries()
    try:
        import sounddevice
    except OSError:
        fix = " (on Debian or Ubuntu: sudo apt install libportaudio2)" if sys.platform == "linux" else ""
        raise NoMicrophone(f"the PortAudio library is not installed{fix}") from None
    except Exception as error:  # its PortAudioError cannot be named when the import fails
        raise NoMicrophone(f"PortAudio will not start ({error})") from None
    if sys.platform == "linux":
        # ALSA prints a line for each missed deadline. Any C function that does nothing will do in its place.
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
    return sounddevice


def restart() -> None:
    """PortAudio lists devices only as it starts. Every stream must be closed first."""
    sounddevice = portaudio()
    for step in (sounddevice._terminate, sounddevice._initialize):
        with quietly(), suppress(sounddevice.PortAudioError):
            step()


def abandon() -> None:
    """When a call into PortAudio has hung, shutting it down at exit would hang too."""
    atexit.unregister(portaudio()._exit_handler)


@contextmanager
def quietly() -> Iterator[None]:
    """ALSA and PortAudio write their complaints straight to the terminal."""
    kept = os.dup(2)
    try:
        _discard(2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _part_output_from_libraries() -> None:
    """Python gets descriptors of its own, so that the usual ones can be silenced while another thread prints."""
    if sys.__stderr__ and sys.stderr is sys.__stderr__:
        sys.stderr = _duplicate(sys.__stderr__)
    # On macOS, PortAudio prints its errors to standard output, where they would break --json.
    if sys.__stdout__ and sys.stdout is sys.__stdout__ and sys.platform != "win32":
        sys.stdout = _duplicate(sys.__stdout__)
        _discard(1)


def _duplicate(stream: TextIO) -> TextIO:
    stream.flush()
    return open(os.dup(stream.fileno()), "w", 1, stream.encoding, stream.errors, closefd=False)


def _discard(descriptor: int) -> None:
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), descriptor)
