"""What the speaker plays next. One thread adds sounds while another pulls them."""

import threading
from collections import deque
from enum import Enum, auto

import numpy as np
import soxr
from numpy.typing import NDArray

from host.audio.samples import RATE, Sound

# Rows of samples, in two columns: everything that is played, and the speech alone.
Played = NDArray[np.float32]
ALL, SPEECH = 0, 1
_FADE_SECONDS = 0.02


class Lane(Enum):
    """Sounds in one lane wait for each other. Lanes play together."""

    TALK = auto()
    VERDICTS = auto()
    CLOCK = auto()


class Mixer:
    def __init__(self) -> None:
        self.rate = RATE
        self._lanes: dict[Lane, deque[Played]] = {lane: deque() for lane in Lane}
        self._lock = threading.Lock()

    @property
    def playing(self) -> bool:
        return any(self._lanes.values())

    def seconds_left(self, lane: Lane) -> float:
        with self._lock:
            return sum(map(len, self._lanes[lane])) / self.rate

    def add(self, sound: Sound, lane: Lane, volume: float, speech: bool = False, pause: float = 0.0) -> None:
        """Queue a sound, with a pause after it."""
        rate = self.rate
        samples = _resampled(sound.samples, sound.rate, rate)
        played = np.zeros((len(samples) + round(pause * rate), 2), np.float32)
        played[: len(samples), ALL] = samples * volume
        if speech:
            played[:, SPEECH] = played[:, ALL]
        with self._lock:
            self._lanes[lane].append(_resampled(played, rate, self.rate))

    def change_rate(self, rate: int) -> None:
        """For another speaker. What is waiting keeps its pitch."""
        with self._lock:
            for lane, sounds in self._lanes.items():
                self._lanes[lane] = deque(_resampled(sound, self.rate, rate) for sound in sounds)
            self.rate = rate

    def cut(self, lane: Lane) -> None:
        """Empty a lane, without a click."""
        with self._lock:
            sounds = self._lanes[lane]
            if sounds:
                rest = sounds[0][: round(_FADE_SECONDS * self.rate)]
                sounds.clear()
                sounds.append(rest * np.linspace(1, 0, len(rest), dtype=np.float32)[:, None])

    def pull(self, count: int) -> Played:
        played = np.zeros((count, 2), np.float32)
        with self._lock:
            for sounds in self._lanes.values():
                at = 0
                while sounds and at < count:
                    sound = sounds[0]
                    taken = min(len(sound), count - at)
                    played[at : at + taken] += sound[:taken]
                    at += taken
                    if taken < len(sound):
                        sounds[0] = sound[taken:]
                    else:
                        sounds.popleft()
        return played.clip(-1, 1)


def _resampled(samples: NDArray[np.float32], rate: int, new_rate: int) -> NDArray[np.float32]:
    return samples if rate == new_rate else np.asarray(soxr.resample(samples, rate, new_rate))
