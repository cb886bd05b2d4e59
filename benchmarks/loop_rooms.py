"""The whole sound loop in a folder's rooms, simulated: calls after the host, calls over it, and talk."""

import contextlib
import io
import os
import random
import tempfile
from pathlib import Path

import numpy as np
import soxr

from benchmarks.hearing_trials import LEVEL, PAD, rms
from host.audio.card import Block
from host.audio.files import read_audio
from host.audio.room import Room
from host.audio.samples import RATE
from host.session.request import Request
from host.settings import default_settings
from tests.support.simulated import COUNTRIES, IN_OR_OUT, INS, OUTS, HostVoice, Sitting
from tests.support.speech import CORI, ESPEAK_GB, ESPEAK_US, JOHN, say

FORMS = ("{}, {}.", "{} is {}.", "I'll say {} is {}.")
VOICES = (JOHN, CORI, ESPEAK_US, JOHN, CORI, ESPEAK_GB, JOHN, CORI)
CALLS_IN_A_ROUND = 8
SOONEST, LATEST = 0.2, 2.0
# By the room's clock: how long recognition takes, and how long a player waits for a response.
THINKING, PATIENCE = 0.5, 5.0
CAPITALS = [card for pair in zip(INS, OUTS, strict=True) for card in pair][:10]
GAMES = (IN_OR_OUT, COUNTRIES, Request("pass-out", ("Ann", "Ben")), Request("scores", ("Ann", "Ben")))
STANDING = ("game", "turn", "scores", "chips", "cards", "positions", "running", "count")


class MeasuredRoom(Room):
    """With the folder's noise, and a loudspeaker that squashes its peaks. It has seat 0, and players have the rest."""

    def __init__(self, recordings, room, number, delay=0.08, louder=6):
        response = read_audio(recordings.folder / "rooms" / f"{room}-0.wav")
        line = HostVoice.render(", ".join(CAPITALS))
        played = soxr.resample(line.samples, line.rate, RATE) * default_settings().voice.volume
        gain = LEVEL * 10 ** (louder / 20) / rms(np.convolve(self.sounded(played), response))
        super().__init__(np.pad(response * gain, (round(delay * RATE), 0)))
        self._recordings, self._name = recordings, room
        self._noise = recordings.with_noise(room, np.zeros(300 * RATE), number * 37)

    def sounded(self, played):
        return np.tanh(played)

    def noise(self, count):
        return self._noise.take(round(self.now * RATE) + np.arange(count), mode="wrap")

    def from_seat(self, speech, number):
        """It begins at once, and rings on."""
        return self._recordings.reverberant(self._name, np.pad(speech, PAD), 1 + number % 3)[PAD:].astype(np.float32)

    def read(self):
        at = round(self.now * RATE)
        block = super().read()
        return Block(block.heard + self._noise.take(at + np.arange(len(block.heard)), mode="wrap"), block.played)


@contextlib.contextmanager
def sitting_in(*arguments, **options):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        os.environ["TABLEHOST_HOME"] = str(Path(folder) / "home")
        yield Sitting(*arguments, **options)


def outcome(sitting, before, card, side, answered):
    new = sitting.calls.items() - before.items()
    return "taken" if new == {(card, side)} else "wrong move" if new else "asked" if answered else "no response"


def until_silent(sitting):
    while sitting.loop.speaker.busy:
        sitting.loop.step()


def put_right(sitting, before, card, side):
    if sitting.calls != before | {card: side}:
        for _ in range(len(sitting.calls) - len(before)):
            sitting.table.type("undo")
        sitting.loop.speaker.cut()
        sitting.loop.type(f"{card}, {side}")


def round_of_calls(recogniser, recordings, room_name, seed):
    """Each call is also given straight to the recogniser, cut exactly, at a second table with the same cards."""
    chance, room, rows = random.Random(seed), MeasuredRoom(recordings, room_name, seed), []
    deal = {"built_in": True, "seed": seed}
    with sitting_in(recogniser, room=room, thinking=THINKING, **deal) as live, sitting_in(recogniser, **deal) as direct:
        for number, card in enumerate(live.state["cards"][:CALLS_IN_A_ROUND]):
            side, gap, before = chance.choice(("in", "out")), chance.uniform(SOONEST, LATEST), live.calls
            text, voice = chance.choice(FORMS).format(card, side), VOICES[number]
            call = room.from_seat(say(text, voice), number)
            until_silent(live)
            live.wait(live.speech_times[-1] + gap - room.now)
            clip = np.pad(call, (PAD, 0)) + np.roll(room.noise(PAD + len(call)), PAD)
            began, lines, texts = room.now, len(live.lines), len(live.heard_texts)
            live.say(call)
            ended = room.now
            while len(live.lines) == lines and room.now < ended + PATIENCE:
                live.loop.step()
            row = {"room": room_name, "said": text, "voice": voice, "gap": gap, "heard": live.heard_texts[texts:]}
            row |= {"began": began, "ended": ended, "waited": room.now - ended}
            row["loop"] = outcome(live, before, card, side, len(live.lines) > lines)
            answered = direct.table.hear(recogniser.hear(clip, 0.0, direct.table.expected())).sounds
            rows.append(row | {"direct": outcome(direct, before, card, side, answered)})
            for sitting in (live, direct):
                put_right(sitting, before, card, side)
    return rows


def interruptions(recogniser, recordings, delay, louder):
    """Calls made over the host's reading of the rules, at home."""
    room, rows = MeasuredRoom(recordings, "home", 0, delay, louder), []
    with sitting_in(recogniser, room=room) as sitting:
        sitting.wait(4)
        for number, card in enumerate(CAPITALS):
            side = ("in", "out")[number // 2 % 2]
            sitting.loop.type("rules")
            sitting.wait(1 + 0.2 * number)
            before, lines = sitting.calls, len(sitting.lines)
            sitting.say(room.from_seat(say(f"{card}, {side}.", (JOHN, CORI)[number % 2]), number))
            sitting.wait(2)
            rows.append({"louder": louder, "loop": outcome(sitting, before, card, side, len(sitting.lines) > lines)})
    return rows


def talk_files(recordings):
    return sorted(path for name in ("talk", "sounds") for path in (recordings.folder / name).glob("*.flac"))


def talk(recogniser, recordings, game, paths):
    """Real talk and laughter at the table, at home, while a game waits for a move."""
    room, rows = MeasuredRoom(recordings, "home", game), []
    with sitting_in(recogniser, GAMES[game], room, THINKING) as sitting:
        until_silent(sitting)
        for number, path in enumerate(paths):
            before, texts = sitting.state, len(sitting.heard_texts)
            sitting.say(room.from_seat(read_audio(path), number))
            sitting.wait(PATIENCE / 2)
            moved = any(before.get(key) != sitting.state.get(key) for key in STANDING)
            rows.append({"file": path.name, "heard": sitting.heard_texts[texts:], "moved": moved})
    return rows
