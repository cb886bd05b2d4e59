"""Finding utterances in a stream of audio."""

import bisect
import math
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from host.audio.samples import RATE, Samples
from host.audio.silero import FRAME, Silero
from host.judging.heard import Expected

FRAME_SECONDS = FRAME / RATE
# Speech begins above the first probability and goes on above the second.
_BEGINS, _GOES_ON = 0.3, 0.25
# Lengths, in frames of 32 ms.
_LEAD, _TAIL = 8, 6
_SHORTEST = 2
# Between utterances, the detector is started again at least this often.
_OLDEST = 30
_EARLY_PAUSE, _FINAL_PAUSE, _RUN_PAUSE = 6, 17, 7
_LONGEST, _LONGEST_IN_RUN = 375, 125
_JOINING_GAP_SECONDS, _SHORTEST_REST_SECONDS = 0.1, 0.06
# Levels, in decibels.
_LEAST_RISE, _MOST_RISE, _RISE_TO_GO_ON, _BELOW_PEAK = 5, 12, -2, 24


@dataclass(frozen=True, eq=False)
class Utterance:
    """Speech, with a little of the quiet on each side. Times are seconds on the audio's clock."""

    samples: Samples
    start: float
    speech_start: float
    speech_end: float
    # False early in a pause, when the speaker may yet go on.
    final: bool = True

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE

    def same_audio(self, other: "Utterance") -> bool:
        return self.start == other.start and len(self.samples) == len(other.samples)

    def after(self, time: float) -> "Utterance | None":
        """The part from a time on, unless there is next to no speech in it."""
        if self.speech_start >= time:
            return self
        if self.speech_end < time + _SHORTEST_REST_SECONDS:
            return None
        return replace(self, samples=self.samples[round((time - self.start) * RATE) :], start=time, speech_start=time)

    def joined(self, later: "Utterance") -> "Utterance":
        """Both as one, with the pause between them shortened."""
        gap = np.zeros(int(_JOINING_GAP_SECONDS * RATE), np.float32)
        samples = np.concatenate([self.samples, gap, later.samples])
        return Utterance(samples, self.start, self.speech_start, later.speech_end, later.final)


def _decibels(power: float) -> float:
    return 10 * math.log10(power + 1e-12)


class _Background:
    """How loud the room is between words. To Silero, other people's chatter is speech that never pauses."""

    _FEWEST, _MOST = 30, 470

    def __init__(self) -> None:
        self._levels: deque[float] = deque()
        self._in_order: list[float] = []

    def add(self, level: float) -> None:
        self._levels.append(level)
        bisect.insort(self._in_order, level)
        if len(self._levels) > self._MOST:
            del self._in_order[bisect.bisect_left(self._in_order, self._levels.popleft())]

    def lead_of(self, samples: Samples) -> float:
        """How far a sound's loud frames stand above the room's usual level."""
        if len(self._levels) < self._FEWEST or len(samples) < FRAME:
            return math.inf
        powers = np.square(samples[: len(samples) // FRAME * FRAME]).reshape(-1, FRAME).mean(axis=1)
        # The lower quartile, since players' own speech is among the levels.
        return float(_decibels(np.percentile(powers, 90)) - np.percentile(self._levels, 25))

    def ceiling(self) -> float:
        """The level that a voice at the table exceeds. It is further above chatter than above a steady hum."""
        if len(self._levels) < self._FEWEST:
            return -math.inf
        levels = self._in_order
        floor, quartile = levels[len(levels) // 20], levels[len(levels) // 4]
        return floor + min(_MOST_RISE, _LEAST_RISE + 4 * (quartile - floor))


class _Detector:
    """Silero, started afresh for each new sound. Left running, it learns to ignore chatter, and then players too."""

    def __init__(self) -> None:
        self._silero = Silero()
        # Frames since it was started, or None while it rests.
        self._age: int | None = None

    def rest(self) -> None:
        self._age = None

    def probability(self, frame: Samples, lead: list[Samples] | None) -> float:
        """`lead` is the sound before the frame, or None in the middle of an utterance."""
        frames = [frame]
        if self._age is None or (lead is not None and self._age > _OLDEST):
            self._silero, self._age, frames = Silero(), 0, [*(lead or ()), frame]
        self._age += 1
        return self._silero.probability(frames)


class Segmenter:
    """Fed 16 kHz samples in pieces of any length, it gives the same utterances however they are divided."""

    def __init__(self, start: float = 0.0) -> None:
        self._detector = _Detector()
        self._background = _Background()
        self._power = 0.0
        self._peak = -math.inf
        self._origin = start
        self._unframed: Samples = np.zeros(0, np.float32)
        # The frames that may yet be part of an utterance, and how many came before them.
        self._frames: list[Samples] = []
        self._voiced: list[bool] = []
        self._dropped = 0

    @property
    def now(self) -> float:
        return self._time(len(self._frames))

    @property
    def speaking(self) -> bool:
        """Whether an utterance is open."""
        return any(self._voiced)

    @property
    def settled(self) -> float:
        """All speech before this time has been given out in final utterances."""
        return self._time(self._voiced.index(True)) if self.speaking else self.now

    def above_room(self, utterance: Utterance) -> float:
        return self._background.lead_of(utterance.samples)

    def feed(self, samples: Samples, expected: Expected, room_tone: bool = True) -> list[Utterance]:
        """`room_tone` is false for audio that has been silenced or filtered, and so is quieter than the room."""
        waiting = np.concatenate([self._unframed, samples], dtype=np.float32)
        whole = len(waiting) // FRAME * FRAME
        self._unframed = waiting[whole:]
        frames = waiting[:whole].reshape(-1, FRAME)
        return [found for frame in frames for found in self._step(frame, expected, room_tone)]

    def flush(self) -> list[Utterance]:
        """End the utterance that is open."""
        return self._close(len(self._frames))

    def accept(self, early: Utterance) -> bool:
        """Take an early utterance as final, unless more speech has come since."""
        unchanged = any(early.same_audio(found) for found in self._utterance(len(self._frames), final=False))
        if unchanged:
            self.flush()
        return unchanged

    def _step(self, frame: Samples, expected: Expected, room_tone: bool) -> list[Utterance]:
        self._voiced.append(self._is_voiced(frame, room_tone))
        self._frames.append(frame)
        count = len(self._frames)
        if not self.speaking:
            self._drop(max(0, count - _LEAD))
            return []
        pause = self._voiced[::-1].index(True)
        buzzer = expected.until is not None and self.settled < expected.until <= self.now
        if buzzer or pause >= (_RUN_PAUSE if expected.run else _FINAL_PAUSE):
            return self.flush()
        if count >= (_LONGEST_IN_RUN if expected.run else _LONGEST) and not pause:
            return self._close(self._deepest_dip())
        return self._utterance(count, final=False) if pause == _EARLY_PAUSE and not expected.run else []

    def _is_voiced(self, frame: Samples, room_tone: bool) -> bool:
        power = float(np.square(frame).mean())
        level = _decibels((power + self._power) / 2)
        self._power = power
        if room_tone:
            self._background.add(level)
        ceiling = self._background.ceiling() if room_tone else -math.inf
        if not self.speaking:
            self._peak = level
            if level <= ceiling:
                self._detector.rest()
                return False
            return self._detector.probability(frame, self._frames) >= _BEGINS
        self._peak = max(self._peak, level)
        least = max(ceiling + _RISE_TO_GO_ON, self._peak - _BELOW_PEAK)
        return self._detector.probability(frame, None) >= _GOES_ON and level > least

    def _deepest_dip(self) -> int:
        """The likeliest gap between words, in the later part of what is held."""
        power = np.convolve(np.square(self._frames).mean(axis=1), np.ones(3), "same")
        first = len(power) // 3
        return first + int(np.argmin(power[first:-2])) + 1

    def _close(self, before: int) -> list[Utterance]:
        found = self._utterance(before, final=True)
        spoken = max((at + 1 for at in range(before) if self._voiced[at]), default=0)
        self._drop(spoken)
        return found

    def _utterance(self, before: int, final: bool) -> list[Utterance]:
        voiced = [at for at in range(before) if self._voiced[at]]
        if len(voiced) < _SHORTEST:
            return []
        first, after = max(0, voiced[0] - _LEAD), min(before, voiced[-1] + 1 + _TAIL)
        samples = np.concatenate(self._frames[first:after])
        return [Utterance(samples, self._time(first), self._time(voiced[0]), self._time(voiced[-1] + 1), final)]

    def _drop(self, count: int) -> None:
        del self._frames[:count], self._voiced[:count]
        self._dropped += count

    def _time(self, frame: int) -> float:
        return self._origin + (self._dropped + frame) * FRAME_SECONDS
