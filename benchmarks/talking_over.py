"""Measures interruptions in the recordings' home room, with its chatter. docs/sound.md gives the method.

python -m benchmarks.talking_over
"""

import contextlib
import io
import os
import tempfile
from pathlib import Path

import numpy as np
import soxr

from benchmarks.hearing_trials import LEVEL, PAD, Recordings, rms
from host.audio.card import Block
from host.audio.files import read_audio
from host.audio.room import Room
from host.audio.samples import RATE
from host.hearing.engines import open_recogniser
from host.settings import default_settings
from tests.models_fixtures import fetched
from tests.support.simulated import INS, OUTS, HostVoice, Sitting
from tests.support.speech import CORI, JOHN, say

CARDS = [card for pair in zip(INS, OUTS, strict=True) for card in pair][:10]
DELAYS = (0.05, 0.3)
DECIBELS_LOUDER = (3, 9, 15)


class HomeRoom(Room):
    def __init__(self, recordings, delay, louder):
        response = read_audio(recordings.folder / "rooms" / "home-0.wav")
        line = HostVoice.render(", ".join(CARDS))
        played = soxr.resample(line.samples, line.rate, RATE) * default_settings().voice.volume
        gain = LEVEL * 10 ** (louder / 20) / rms(np.convolve(self.sounded(played), response))
        super().__init__(np.pad(response * gain, (round(delay * RATE), 0)))
        self._noise = recordings.with_noise("home", np.zeros(200 * RATE), 0)

    def sounded(self, played):
        return np.tanh(played)

    def read(self):
        at = round(self.now * RATE)
        block = super().read()
        return Block(block.heard + self._noise[at : at + len(block.heard)], block.played)


def interruptions(recordings, recogniser, delay, louder):
    """How many calls were taken, how many were asked about, and how many moves nobody made."""
    sitting = Sitting(recogniser, room=HomeRoom(recordings, delay, louder))
    sitting.wait(4)
    called, asked = {}, 0
    for number, card in enumerate(CARDS):
        called[card] = ("in", "out")[number // 2 % 2]
        sitting.loop.type("rules")
        sitting.wait(1 + 0.2 * number)
        call, lines = say(f"{card}, {called[card]}.", (JOHN, CORI)[number % 2]), len(sitting.lines)
        sitting.say(recordings.reverberant("home", np.pad(call, PAD), 1 + number % 3))
        sitting.wait(2)
        asked += card not in sitting.calls and len(sitting.lines) > lines
    taken = len(sitting.calls.items() & called.items())
    return taken, asked, len(sitting.calls) - taken


def main():
    recordings, recogniser = Recordings(), open_recogniser(fetched(default_settings()))
    print(f"Host louder by | Delay | Taken, of {len(CARDS)} | Asked about | Wrong moves")
    for louder in DECIBELS_LOUDER:
        for delay in DELAYS:
            with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
                os.environ["TABLEHOST_HOME"] = str(Path(folder) / "home")
                counts = interruptions(recordings, recogniser, delay, louder)
            print(f"{louder} dB", f"{delay * 1000:.0f} ms", *counts, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
