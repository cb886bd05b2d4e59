"""A folder of recordings, and the rooms that its clips are heard in."""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from host.audio.files import read_audio
from host.audio.samples import RATE
from host.errors import UserError
from host.judging.answers import AnswerList
from host.judging.heard import Expected

DEFAULT_FOLDER = Path(__file__).resolve().parents[2] / "shared" / "recordings"
DEFAULT_FOLDERS = (DEFAULT_FOLDER.with_name("crowd"), DEFAULT_FOLDER)
# For each fold of speakers, the verdict as it was fitted without them.
FOLD_WEIGHTS = Path(__file__).with_name("hearing_folds.json")
LEVEL = 0.05
PAD = int(0.2 * RATE)
DECIBELS_ABOVE_NOISE = {"home": 20, "party": 15}
RUN_COMMANDS = (("protest",), ("host, pause",), ("host, undo",), ("host, score",))
FOLDS = 4


@dataclass(frozen=True)
class Trial:
    number: int
    file: str
    list: str
    # Empty where nothing may be accepted.
    expected: str
    text: str
    # All of a speaker's clips are in one fold.
    fold: int


class Recordings:
    def __init__(self, folder=DEFAULT_FOLDER):
        self.folder = Path(folder)
        rows = self._rows("trials.csv", "file", "list", "expected")
        described = self._rows("clips.csv", "file") if (self.folder / "clips.csv").exists() else []
        clips = {row["file"]: row for row in described}
        speakers = [clips.get(row["file"], {}).get("speaker", "") for row in rows]
        order = sorted(set(speakers))
        self.trials = [
            Trial(
                number,
                row["file"],
                row["list"],
                row["expected"],
                clips.get(row["file"], {}).get("text", ""),
                fold=order.index(speaker) % FOLDS,
            )
            for number, (row, speaker) in enumerate(zip(rows, speakers, strict=True))
        ]
        self.lists = {name: self._lines(f"lists/{name}.txt") for name in {trial.list for trial in self.trials}}
        self.expected = {name: in_a_turn(answers) for name, answers in self.lists.items()}

    def _lines(self, name):
        try:
            return [line for line in (self.folder / name).read_text("utf-8-sig").splitlines() if line.strip()]
        except OSError as error:
            raise UserError(f"{self.folder / name} cannot be read: {error.strerror}") from None

    def _rows(self, name, *columns):
        reader = csv.DictReader(self._lines(name), restval="")
        if missing := set(columns) - set(reader.fieldnames or ()):
            raise UserError(f"{self.folder / name} has no column {', '.join(sorted(missing))}")
        return list(reader)

    @property
    def rooms(self):
        """A folder without noise and impulse responses has only the room that it was recorded in."""
        noisy = (self.folder / "noise" / "table.flac").exists()
        return ["clean", *(r for r in DECIBELS_ABOVE_NOISE if noisy and (self.folder / f"rooms/{r}-0.wav").exists())]

    @cached_property
    def _noise(self):
        noise = read_audio(self.folder / "noise" / "table.flac")
        return noise / rms(noise)

    def clip(self, trial):
        return read_audio(self.folder / trial.file)

    def heard_in(self, room, trial):
        return self.in_room(room, self.clip(trial), trial.number)

    def in_room(self, room, speech, number):
        dry = np.pad(speech, PAD)
        return dry if room == "clean" else self.with_noise(room, self.reverberant(room, dry, number), number)

    def reverberant(self, room, padded, seat):
        response = read_audio(self.folder / "rooms" / f"{room}-{seat % 4}.wav")
        size = 1 << (len(padded) + len(response)).bit_length()
        wet = np.fft.irfft(np.fft.rfft(padded, size) * np.fft.rfft(response, size))[: len(padded)]
        return wet * LEVEL / rms(wet[PAD:-PAD])

    def with_noise(self, room, samples, number):
        noise = np.tile(self._noise, 1 + len(samples) // len(self._noise))
        at = number * 7919 % (len(noise) - len(samples))
        gain = LEVEL / 10 ** (DECIBELS_ABOVE_NOISE[room] / 20)
        return (samples + noise[at : at + len(samples)] * gain).astype(np.float32)

    def turn(self, trials, gap, number, room="home"):
        """The clips one after another, from each seat in turn, and when each of them starts and ends."""
        clips = [self.clip(trial) for trial in trials]
        starts = np.cumsum([0, *(len(clip) + int(gap * RATE) for clip in clips)])
        samples = np.zeros(starts[-1] + 2 * PAD)
        for seat, (clip, at) in enumerate(zip(clips, starts, strict=False)):
            samples[at : at + len(clip) + 2 * PAD] += self.reverberant(room, np.pad(clip, PAD), seat)
        times = [((at + PAD) / RATE, (at + PAD + len(clip)) / RATE) for clip, at in zip(clips, starts, strict=False)]
        return self.with_noise(room, samples, number), times


def in_a_turn(answers):
    return Expected(RUN_COMMANDS, run=True, answers=AnswerList([answer] for answer in answers))


def rms(samples):
    return float(np.sqrt(np.mean(np.square(samples))))
