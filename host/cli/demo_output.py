"""Where the demo goes: to the speaker or to a file, with its transcript on standard output."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

import numpy as np
import soundfile

from host.audio.choosing import choose
from host.audio.listing import Lister
from host.audio.mixer import Lane, Mixer
from host.audio.problems import NoMicrophone, NoSpeaker
from host.audio.samples import RATE, Sound
from host.audio.streams import Loudspeaker
from host.cli.demo_scenes import Stretch
from host.errors import UserError
from host.language.text import printable

_FORMATS = (".wav", ".flac", ".ogg", ".mp3")
_LATE_SECONDS = 0.5


def write(stretches: Iterable[Stretch], path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise UserError(f"{path} must end in one of {', '.join(_FORMATS)}.")
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent}.")
    parts = []
    for stretch in stretches:
        _print(stretch.lines)
        parts.append(stretch.samples)
    try:
        with soundfile.SoundFile(path, "w", RATE, 1) as file:
            # libsndfile's Ogg encoder overflows its stack on a long write.
            for second in np.array_split(samples := np.concatenate(parts), len(samples) // RATE):
                file.write(second)
    except soundfile.SoundFileError as error:
        raise UserError(f"Cannot write {path}: {error}") from None
    print(f"Wrote {path}.")


def perform(stretches: Iterable[Stretch], speaker: str, warn: Callable[[str], None]) -> None:
    aloud = True
    for stretch in stretches:
        lines = list(stretch.lines)
        try:
            if aloud:
                _play(stretch, lines, speaker)
        except (NoMicrophone, NoSpeaker) as problem:
            aloud = False
            warn(f"The demo is only printed, because {problem}. With --out FILE it is written as audio.")
        _print(lines)


def _play(stretch: Stretch, lines: list[tuple[float, str]], name: str) -> None:
    """Prints and removes each line as its time comes."""
    mixer = Mixer()
    with closing(Loudspeaker(choose(Lister().known()["output"], name, "output"), mixer)) as speaker:
        mixer.add(Sound(stretch.samples, RATE), Lane.TALK, 1, pause=_LATE_SECONDS)
        played = 0
        while mixer.playing:
            if speaker.lost:
                raise NoSpeaker("the speaker has gone")
            time.sleep(0.05)
            played += len(speaker.take())
            while lines and lines[0][0] <= played / RATE:
                _print([lines.pop(0)])


def _print(lines: list[tuple[float, str]]) -> None:
    for _, line in lines:
        print(printable(line), flush=True)
