"""The real microphone and speaker, as PortAudio streams."""

import queue
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
import soxr

from host.audio.card import BLOCK_SECONDS
from host.audio.choosing import NOUNS, PROBLEMS, Device, Direction
from host.audio.listing import portaudio_device
from host.audio.mixer import ALL, Mixer, Played
from host.audio.portaudio import portaudio, quietly
from host.audio.samples import RATE, Samples
from host.audio.sound_server import GATEWAYS, routed_to

T = TypeVar("T")
_BUFFER_SECONDS = {"input": 0.1, "output": 0.06}
_LOST_SECONDS = 2.0
# A stream that misses this many deadlines in this time needs a longer buffer.
_MISSES, _MISSES_SECONDS = 4, 10.0
# Too faint to hear, but it keeps a speaker from going to sleep and swallowing the start of a line.
_HISS = np.random.default_rng(0).uniform(-1e-4, 1e-4, 2**16).astype(np.float32)


class Stream:
    """Its callback only moves samples, since an exception there would stop the stream in silence."""

    def __init__(self, device: Device, direction: Direction, slack: int) -> None:
        self.device, self._direction = device, direction
        # How many times the usual length its buffer is.
        self.slack = slack
        self._misses: deque[float] = deque(maxlen=_MISSES)
        opened = portaudio_device(GATEWAYS, direction) if device.on_server else device
        if not opened:
            raise self._refusal("ALSA cannot reach the sound server. On Debian or Ubuntu, install libasound2-plugins")
        try:
            self._port = portaudio().query_devices(opened.index)
        except portaudio().PortAudioError as error:
            raise self._refusal(error.args[0]) from None
        self._rate = round(self._port["default_samplerate"])

    def _start(self, callback: Callable[..., None]) -> None:
        sounddevice = portaudio()
        kind = sounddevice.InputStream if self._direction == "input" else sounddevice.OutputStream
        most = self._port[f"max_{self._direction}_channels"]
        # Some devices refuse mono, and some stereo.
        for channels in dict.fromkeys((1, min(2, most), most)):
            try:
                with quietly(), routed_to(self.device, self._direction):
                    self._stream = kind(
                        device=self._port["index"],
                        samplerate=self._rate,
                        channels=channels,
                        blocksize=round(self._rate * BLOCK_SECONDS),
                        latency=_BUFFER_SECONDS[self._direction] * self.slack,
                        callback=callback,
                    )
                    self._stream.start()
                self._last_call = time.monotonic()
                return
            except sounddevice.PortAudioError as error:
                cause = error.args[0]
        raise self._refusal(cause)

    def _refusal(self, cause: str) -> Exception:
        return PROBLEMS[self._direction](f"the {NOUNS[self._direction]} {self.device.name!r} will not open ({cause})")

    @property
    def lost(self) -> bool:
        return time.monotonic() - self._last_call > _LOST_SECONDS

    @property
    def struggling(self) -> bool:
        return len(self._misses) == _MISSES and time.monotonic() - self._misses[0] < _MISSES_SECONDS

    def missed_since(self, moment: float) -> bool:
        return bool(self._misses) and self._misses[-1] >= moment

    def close(self) -> None:
        with quietly():
            self._stream.close()

    def _called(self, missed: bool) -> None:
        self._last_call = time.monotonic()
        if missed:
            self._misses.append(self._last_call)


class Microphone(Stream):
    def __init__(self, device: Device, slack: int = 1) -> None:
        super().__init__(device, "input", slack)
        self._blocks: queue.SimpleQueue[Samples] = queue.SimpleQueue()
        self._resampler = soxr.ResampleStream(self._rate, RATE, 1, quality="LQ")
        self._start(self._capture)

    def _capture(self, samples: Samples, _count: int, _time: object, status: Any) -> None:
        self._called(status.input_overflow)
        self._blocks.put(samples[:, 0].copy())

    def take(self) -> Samples:
        blocks = [np.zeros(0, np.float32)]
        with suppress(queue.Empty):
            blocks.append(self._blocks.get(timeout=BLOCK_SECONDS))
        samples: Samples = self._resampler.resample_chunk(np.concatenate(blocks + _drain(self._blocks)))
        return samples


class Loudspeaker(Stream):
    def __init__(self, device: Device, mixer: Mixer, slack: int = 1) -> None:
        super().__init__(device, "output", slack)
        mixer.change_rate(self._rate)
        self._mixer = mixer
        self._hiss_at = 0
        self._blocks: queue.SimpleQueue[Played] = queue.SimpleQueue()
        self._resampler = soxr.ResampleStream(self._rate, RATE, 2, quality="LQ")
        self._start(self._play)

    def _play(self, samples: Samples, count: int, _time: object, status: Any) -> None:
        self._called(status.output_underflow)
        played = self._mixer.pull(count)
        self._hiss_at = (self._hiss_at + count) % (len(_HISS) - count)
        samples[:] = (played[:, ALL] + _HISS[self._hiss_at : self._hiss_at + count])[:, None]
        self._blocks.put(played)

    def take(self) -> Played:
        blocks = [np.zeros((0, 2), np.float32), *_drain(self._blocks)]
        played: Played = self._resampler.resample_chunk(np.concatenate(blocks))
        return played


def _drain(blocks: queue.SimpleQueue[T]) -> list[T]:
    return [blocks.get() for _ in range(blocks.qsize())]
