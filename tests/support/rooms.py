"""Simulated rooms in which the host's voice comes back into its microphone."""

from dataclasses import replace

import numpy as np

from host.audio.card import Block
from host.audio.room import Room
from host.audio.samples import RATE

# Under a player at an RMS of 0.05, this is 26 dB down.
NOISE = 0.0025


def room_response(delay=0.0, gain=1.0, seed=0, reverberation=0.3):
    """The direct sound, then a tail of reflections that holds a third of the energy."""
    time = np.arange(round(reverberation * RATE)) / RATE
    tail = np.random.default_rng(seed).normal(size=len(time)) * 10 ** (-3 * time / reverberation) * (time > 0.003)
    response = tail * np.sqrt(1 / 3 / np.sum(tail**2))
    response[0] = np.sqrt(2 / 3)
    return np.pad(response * gain, (round(delay * RATE), 0)).astype(np.float32)


def across_the_table(samples, seed=1):
    return np.convolve(samples, room_response(seed=seed)).astype(np.float32)


class NoisyRoom(Room):
    """With a steady hum of noise, and a small loudspeaker that squashes its peaks."""

    def __init__(self, delay, gain=1.5, seed=0):
        super().__init__(room_response(delay, gain, seed))
        self._random = np.random.default_rng(seed)

    def sounded(self, played):
        return np.tanh(played)

    def read(self):
        block = super().read()
        noise = np.convolve(self._random.normal(size=len(block.heard) + 3), [0.5] * 4, "valid") * NOISE
        return Block((block.heard + noise).astype(np.float32), block.played)


class DriftingRoom(NoisyRoom):
    """Its microphone's clock runs 100 parts in a million faster than its speaker's."""

    def __init__(self, delay):
        super().__init__(delay)
        self._spectrum = np.fft.rfft(self.response, 2 * len(self.response))

    def read(self):
        late = self.now * RATE * 100e-6
        self.response = np.fft.irfft(self._spectrum * np.exp(-1j * np.linspace(0, np.pi, len(self._spectrum)) * late))
        return super().read()


class SlippingRoom(NoisyRoom):
    """After three seconds, the record of what was played runs later than its own echo."""

    _late = np.zeros((round(0.3 * RATE), 2), np.float32)

    def read(self):
        block = super().read()
        if self.now < 3:
            return block
        played, self._late = np.split(np.concatenate([self._late, block.played]), [len(block.played)])
        return replace(block, played=played)


class StallingRoom(NoisyRoom):
    """On a computer that stalls, after which the echo comes far later than any canceller allows for."""

    _steady = True

    def stall(self, seconds, reported):
        self.response, self._steady = room_response(seconds, 1.5), not reported

    def read(self):
        block, self._steady = replace(super().read(), steady=self._steady), True
        return block


class RestlessRoom(NoisyRoom):
    """Its delay jumps every few seconds, like a failing wireless speaker's, so no canceller can keep up."""

    def read(self):
        if self._random.random() < 0.012:
            self.response = room_response(self._random.uniform(0.05, 0.3), 1.5, int(self._random.integers(1000)))
        return super().read()
