"""Taking the host's own voice out of the microphone."""

import math
from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller

from host.audio import own_voice
from host.audio.card import Block
from host.audio.mixer import ALL, SPEECH
from host.audio.overlap import AUDIBLE, HEARD, PLAYED, SPOKEN, Overlap
from host.audio.own_voice import ALIKE, LONGEST_DELAY_SECONDS, STEP, STEP_SECONDS
from host.audio.samples import RATE, Samples
from host.audio.utterances import Utterance

_CANCELLER_LAG = 128
# This long after the last sound was played, there is no echo left to cancel or to learn from.
_CANCELLER_RESTS_SECONDS = 3.0
_KEPT_SECONDS, _FIT_SECONDS, _DELAY_SECONDS = 30, 6.0, 2.5
# How far past a detected utterance its hidden end is looked for.
_REACH_SECONDS = 4.5
# After the echo has jumped, it cannot be fitted for this long.
_SETTLE_SECONDS = 2.0
# A computer that stalls leaves the echo this late at worst, and it takes this long to be back in step.
LATEST_ECHO_SECONDS, _OUT_OF_STEP_SECONDS = 2.0, 4.0
# So many delays are tried for a late echo that a player may reach ALIKE by chance.
_UNMISTAKABLE = 0.6
_MEASURE_EVERY_STEPS = 100
# After the last of the host's voice reaches the microphone: until the room is quiet, and until it listens again.
_RING_SECONDS, _REOPEN_SECONDS = 0.3, 0.02
_BETWEEN_SENTENCES_SECONDS = 2.0
_LEAKS_TO_GIVE_UP, _LEAK_MEMORY_SECONDS = 3, 60.0
# The cause may pass, so cancelling is tried again, after a wait that doubles each time.
_FIRST_RETRY_SECONDS = 120.0


class EchoGuard:
    """Passes the microphone untouched, except while the host's voice may be in it. Cues never close it."""

    def __init__(self, talk_over: bool) -> None:
        self._talk_over, self._more_to_say = talk_over, False
        self._canceller = EchoCanceller(RATE)
        self._waiting = np.zeros((_CANCELLER_LAG, 3), np.float32)
        self._tracks = np.zeros((4, _KEPT_SECONDS * RATE), np.float32)
        self._count = 0
        # When the host's speech went to the speaker, as [first, last] times.
        self._spoke: deque[list[float]] = deque(maxlen=200)
        self._unmeasured = 0
        self._played_at = 0.0
        self._jumped_at = -math.inf
        self._leaks: deque[float] = deque(maxlen=_LEAKS_TO_GIVE_UP)
        self._failures, self._given_up_until = 0, 0.0
        self._delays: deque[float] = deque(maxlen=8)

    @property
    def delay(self) -> float | None:
        """From the speaker to the microphone. None until an echo has been heard."""
        return self._delays[-1] if self._delays else None

    @property
    def now(self) -> float:
        return self._count / RATE

    @property
    def cancelling(self) -> bool:
        """False when the host listens only while it is silent."""
        return self._talk_over and self.now >= self._given_up_until

    @property
    def ringing(self) -> bool:
        """Whether the host's voice may be in the room."""
        return self._echoing(self.now, self.now, _RING_SECONDS)

    @property
    def closed(self) -> bool:
        tail = _BETWEEN_SENTENCES_SECONDS if self._more_to_say else _REOPEN_SECONDS
        return not self.cancelling and self._echoing(self.now, self.now, tail)

    def clean(self, block: Block, more_to_say: bool = False) -> Samples:
        self._more_to_say = more_to_say
        if not block.steady and self._spoke:
            self._jumped_at = self.now
        waiting = np.concatenate([self._waiting, np.column_stack([block.heard, block.played])])
        count = (len(waiting) - _CANCELLER_LAG) // STEP
        self._waiting = waiting[count * STEP :]
        steps = [self._step(waiting[step * STEP :][: STEP + _CANCELLER_LAG].T.copy()) for step in range(count)]
        return np.concatenate([np.zeros(0, np.float32), *steps])

    def over_speech(self, utterance: Utterance) -> bool:
        return self._echoing(utterance.speech_start, utterance.speech_end, _RING_SECONDS)

    def is_under_speech(self, utterance: Utterance) -> bool:
        """Whether most of it was said while the host was speaking."""
        return self._echoing((utterance.speech_start + utterance.speech_end) / 2, utterance.speech_end, 0.0)

    def out_of_step(self, utterance: Utterance) -> bool:
        """Whether the host's voice may be in it at a delay that is not known."""
        if self.delay is None and self.over_speech(utterance):
            return True
        jumped = self._jumped_at > utterance.speech_start - _OUT_OF_STEP_SECONDS
        return jumped and self._echoing(utterance.speech_start, utterance.speech_end, LATEST_ECHO_SECONDS)

    def is_late_echo(self, utterance: Utterance) -> bool:
        """Whether it sounds like what the host played up to two seconds before."""
        first = max(0, round((utterance.start - LATEST_ECHO_SECONDS) * RATE), self._count - _KEPT_SECONDS * RATE)
        spoken = self._kept(first, round(utterance.start * RATE) + len(utterance.samples))[SPOKEN]
        if len(spoken) < len(utterance.samples) or not spoken.any():
            return False
        least = ALIKE if self.out_of_step(utterance) else _UNMISTAKABLE
        return own_voice.likeness(utterance.samples, spoken).score > least

    def overlap(self, utterance: Utterance, earliest: float) -> Overlap | None:
        """None if the speaker was silent."""
        after = min(self._count, round((utterance.speech_end + _REACH_SECONDS) * RATE))
        first = min(after - round(_FIT_SECONDS * RATE), round((utterance.start - 2) * RATE))
        first = max(0, first, self._count - _KEPT_SECONDS * RATE)
        only_cues, delay = not self.over_speech(utterance), self.delay or 0.0
        if only_cues:
            since = max(first, round((utterance.start - delay - _RING_SECONDS) * RATE))
            tracks = self._kept(since, round(utterance.end * RATE))
            cues = np.abs(tracks[PLAYED] - tracks[SPOKEN])
            if self.delay is None or first > utterance.start * RATE or cues.max(initial=0) < AUDIBLE:
                return None
        earliest = max(earliest, utterance.start - 1.5 if self.cancelling else utterance.start)
        steady = self._jumped_at < utterance.speech_start - _SETTLE_SECONDS
        return Overlap(utterance, first / RATE, self._kept(first, after), delay, earliest, only_cues, steady)

    def note_leak(self) -> bool:
        """Returns whether that has made it give up for the first time."""
        self._leaks.append(self.now)
        failing = len(self._leaks) == _LEAKS_TO_GIVE_UP and self.now - self._leaks[0] < _LEAK_MEMORY_SECONDS
        if not (failing and self.cancelling):
            return False
        self._given_up_until = self.now + _FIRST_RETRY_SECONDS * 2**self._failures
        self._failures += 1
        return self._failures == 1

    def _step(self, rows: Samples) -> Samples:
        heard, played, speech = rows[0, :STEP], rows[1 + ALL, :STEP], rows[1 + SPEECH, :STEP]
        if rows[1 + ALL].any():
            self._played_at = self.now
        cancelled = heard
        if self.now - self._played_at < _CANCELLER_RESTS_SECONDS:
            # The canceller's output lags, so it is fed that far ahead of the untouched signal.
            cancelled = self._canceller.process(rows[0, _CANCELLER_LAG:], rows[1 + ALL, _CANCELLER_LAG:])
        at = self._count % self._tracks.shape[1]
        self._tracks[:, at : at + STEP] = heard, cancelled, played, speech
        self._count += STEP
        if np.abs(speech).max() > AUDIBLE:
            self._note_speech()
        if self.closed:
            return np.zeros(STEP, np.float32)
        return cancelled if self.cancelling and self.ringing else heard

    def _note_speech(self) -> None:
        if self._spoke and self.now - self._spoke[-1][1] < LONGEST_DELAY_SECONDS:
            self._spoke[-1][1] = self.now
        else:
            self._spoke.append([self.now - STEP_SECONDS, self.now])
        self._unmeasured += 1
        if self._unmeasured >= _MEASURE_EVERY_STEPS:
            self._unmeasured = 0
            tracks = self._kept(max(0, self._count - round(_DELAY_SECONDS * RATE)), self._count)
            found = own_voice.likeness(tracks[HEARD, round(LONGEST_DELAY_SECONDS * RATE) :], tracks[SPOKEN])
            if found.score > ALIKE:
                self._delays.append(found.delay)

    def _echoing(self, start: float, end: float, tail: float) -> bool:
        latest = max(self._delays, default=LONGEST_DELAY_SECONDS)
        for first, last in reversed(self._spoke):
            if first < end:
                return start < last + latest + tail
        return False

    def _kept(self, first: int, after: int) -> Samples:
        return self._tracks.take(np.arange(first, after), axis=1, mode="wrap")
