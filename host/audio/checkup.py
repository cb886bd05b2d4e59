"""Measuring a room through its microphone and speaker, for `tablehost doctor`."""

from collections.abc import Callable, Iterator

import numpy as np

from host.audio.card import SoundCard
from host.audio.echo import EchoGuard
from host.audio.finding import Finding
from host.audio.mixer import Lane
from host.audio.own_voice import power_by_step
from host.audio.samples import RATE, Samples, Sound
from host.audio.utterances import Segmenter, Utterance
from host.judging.heard import Expected

ECHO_LINE = (
    "This is Tablehost. Please stay quiet while I listen to my own voice in this room. "
    "If you can hear me clearly, the speaker is working."
)
PLAYER_LINE = "Who is winning the game?"
_QUIET_SECONDS, _PLAYER_SECONDS, _LEARNING_SECONDS = 2.0, 6.0, 2.0
# Levels are in decibels under the loudest that the microphone can give.
_NOISY, _FAINT = -35.0, -45.0
_LEAST_OVER_NOISE = 12.0
_LEAST_CANCELLED = 12.0
_MOST_CLIPPED = 0.002
_SLOWEST_ECHO_SECONDS = 0.45


def decibels(samples: Samples) -> float:
    return float(10 * np.log10(np.mean(np.square(samples)) + 1e-12))


class Checkup:
    def __init__(self, card: SoundCard) -> None:
        self._card = card
        self._echo = EchoGuard(talk_over=True)
        self._noise = 0.0
        self.player: Utterance | None = None

    def noise(self) -> Finding:
        heard, _ = self._record(_QUIET_SECONDS)
        self._noise = float(10 * np.log10(np.median(power_by_step(heard)) + 1e-12))
        if not heard.any():
            return Finding("Noise", "none at all")
        fix = "Turn music or a fan down, or move the microphone away from it." if self._noise > _NOISY else ""
        return Finding("Noise", f"{self._noise:.0f} dB", fix)

    def echo(self, line: Sound, volume: float) -> Finding:
        self._card.mixer.add(line, Lane.TALK, volume, speech=True)
        learnt = round(_LEARNING_SECONDS * RATE)
        heard, cleaned = (track[learnt:] for track in self._record(line.seconds + 1))
        delay = self._echo.delay
        if delay is None:
            fix = "If you heard nothing, turn the speaker up or choose another with audio.speaker. Otherwise, ignore."
            return Finding("Echo", "the microphone did not hear the speaker", fix)
        cancelled = decibels(heard) - decibels(cleaned)
        text = f"comes back after {delay * 1000:.0f} ms, and is cut by {cancelled:.0f} dB"
        if _clipped(heard):
            return Finding("Echo", f"{text}, but overloads the microphone", "Turn the speaker down.")
        if delay > _SLOWEST_ECHO_SECONDS:
            return Finding("Echo", text, "That is too late. Use a wired speaker, or set audio.talk_over = false.")
        # An echo that is barely over the noise cannot be cut by much, and does no harm.
        if cancelled < min(_LEAST_CANCELLED, decibels(heard) - self._noise - 6):
            fix = "Turn the speaker down or move it from the microphone, or set audio.talk_over = false."
            return Finding("Echo", text, fix)
        return Finding("Echo", text)

    def level(self) -> Finding:
        """Listens for a player, who has just been asked to speak."""
        segmenter, silent = Segmenter(), True
        for heard, _ in self._blocks(lambda seconds: seconds < _PLAYER_SECONDS * (2 if segmenter.speaking else 1)):
            silent &= not heard.any()
            if found := [utterance for utterance in segmenter.feed(heard, Expected()) if utterance.final]:
                self.player = found[0]
                return self._level_of(found[0].samples)
        if silent:
            fix = "Unmute the microphone, and let this terminal use it in the system's privacy settings."
            return Finding("Level", "the microphone gave only silence", fix)
        fix = "If you spoke, raise the system's input volume, or choose another microphone with audio.microphone."
        return Finding("Level", "no speech was heard", fix)

    def _level_of(self, samples: Samples) -> Finding:
        level = decibels(samples)
        text = f"{level:.0f} dB, which is {level - self._noise:.0f} dB over the noise"
        if _clipped(samples):
            return Finding("Level", f"{text}, and overloads the microphone", "Lower the system's input volume.")
        if level < _FAINT:
            return Finding("Level", text, "Raise the system's input volume, or move the microphone closer.")
        if level - self._noise < _LEAST_OVER_NOISE:
            return Finding("Level", text, "Move the microphone closer to the players, or make the room quieter.")
        return Finding("Level", text)

    def _record(self, seconds: float) -> tuple[Samples, Samples]:
        heard, cleaned = zip(*self._blocks(lambda passed: passed < seconds), strict=True)
        return np.concatenate(heard), np.concatenate(cleaned)

    def _blocks(self, goes_on: Callable[[float], bool]) -> Iterator[tuple[Samples, Samples]]:
        start = self._echo.now
        while goes_on(self._echo.now - start):
            block = self._card.read()
            yield block.heard, self._echo.clean(block)


def _clipped(samples: Samples) -> bool:
    return bool(np.mean(np.abs(samples) > 0.98) > _MOST_CLIPPED)
