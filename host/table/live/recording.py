"""Keeping utterances, in the layout that the hearing benchmark reads. Used only when hearing.record is on."""

import csv
import hashlib
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from secrets import token_hex

import soundfile

from host.audio.samples import RATE, Samples
from host.judging.heard import Expected, Kind
from host.language.text import printable
from host.table.live.turns import Taken

FORMAT = 1
_COLUMNS = ("file", "list", "expected", "decided", "transcript", "twister", "format")
_MARGIN_SECONDS = 0.08


class Recorder:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self._sitting = f"{datetime.now():%Y-%m-%d-%H%M}-{token_hex(2)}"
        self._count = 0
        self._stopped = False

    def keep(self, taken: Taken) -> None:
        if self._stopped:
            return
        try:
            self._check_format()
            self._keep(taken)
        except (OSError, ValueError, csv.Error, soundfile.SoundFileError) as error:
            self._stopped = True
            self._warn(f"Recording has stopped, because {self._folder} cannot be added to: {error}")

    def _check_format(self) -> None:
        trials = self._folder / "trials.csv"
        if trials.exists() and not self._count:
            with trials.open(newline="", encoding="utf-8-sig") as file:
                rows = csv.DictReader(file)
                known = tuple(rows.fieldnames or _COLUMNS) == _COLUMNS
                if not known or any(row["format"] != str(FORMAT) for row in rows):
                    raise ValueError("its trials.csv has another format; move the folder away")

    def _keep(self, taken: Taken) -> None:
        heard, utterance, expected = taken.heard, taken.utterance, taken.expected
        # A trial has one answer, so a run is kept word by word.
        for word in heard.words:
            first = max(0, round((word.start - _MARGIN_SECONDS - utterance.start) * RATE))
            after = round((word.end + _MARGIN_SECONDS - utterance.start) * RATE)
            samples = utterance.samples[first:after] if len(heard.words) > 1 else utterance.samples
            answer = word.match if word.kind is Kind.ANSWER and word.sure else None
            decided = word.kind.value if word.sure else f"unsure: {word.match or word.heard}"
            self._add(samples, expected, answer or "", decided, word.heard)
        if heard.words:
            return
        decided = "talk" if not taken.interest.for_host else "move" if heard.sure else f"unsure: {heard.text}"
        if heard.reading and heard.reading.attempt:
            decided = "passed" if heard.reading.passed else f"slipped: {' '.join(heard.reading.slips)}"
        answer = heard.text if heard.matched and heard.sure else ""
        self._add(utterance.samples, expected, answer, decided, heard.transcript)

    def _add(self, samples: Samples, expected: Expected, answer: str, decided: str, transcript: str) -> None:
        self._count += 1
        clip = f"clips/{self._sitting}/{self._count:05}.flac"
        (self._folder / clip).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(self._folder / clip, samples.clip(-1, 1), RATE)
        row = (clip, self._list(expected), answer, decided, transcript, expected.twister or "", str(FORMAT))
        with (self._folder / "trials.csv").open("a", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([*([] if file.tell() else [_COLUMNS]), map(_as_text, row)])

    def _list(self, expected: Expected) -> str:
        groups = expected.answers.groups if expected.answers else expected.choices
        lines = "".join(f"{printable(name)}\n" for group in groups for name in group)
        name = f"list-{hashlib.sha256(lines.encode()).hexdigest()[:10]}"
        path = self._folder / "lists" / f"{name}.txt"
        path.parent.mkdir(exist_ok=True)
        if not path.exists():
            path.write_text(lines, encoding="utf-8")
        return name


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    plain = printable(cell).strip()
    return f"'{plain}" if plain.startswith(("=", "+", "-", "@")) else plain
