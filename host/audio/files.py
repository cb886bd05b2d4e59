"""Reading a recording at any rate, with any number of channels: a sound file, or what a phone records."""

import re
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from host.audio.samples import RATE, Samples
from host.errors import UserError

MAX_MINUTES = 10
_RATES = range(1000, 768_001)
_BLOCK_VALUES = 1 << 18
# What libsndfile reports as the length of a stream whose end is missing.
_UNKNOWN_FRAMES = 2**63 - 1
# A recorder that writes to a pipe declares a size at least this large, having no way to go back.
_PLACEHOLDER_BYTES = 0x7F00_0000
# An MP3 without an index only estimates its length.
_LEAST_SHARE_DECODED = 0.9
# FFmpeg's names. Playlists are left out, since they name other files and sites to open.
_CONTAINERS = "mov,matroska,aac,amr,caf,asf,avi,mpegts"
# These declare no length, and FFmpeg guesses one from the first few frames.
_GUESSED_LENGTH = ("aac", "amr")
# Two channels cancel each other when their difference has this many times the power of their sum.
_OPPOSED = 4
_SOUNDING, _FULL = 0.05, 0.98

# Rows of samples, with a column for each channel.
Frames = NDArray[np.float32]


@dataclass(frozen=True)
class Recording:
    samples: Samples
    # Of the samples that hold any sound, the share at full scale, before mixing and resampling hide them.
    clipped: float


def read_audio(path: Path) -> Samples:
    return read_recording(path).samples


def read_recording(path: Path) -> Recording:
    """In mono at the recogniser's rate. A length that the file declares is checked before any of it is decoded."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise UserError(f"{path} is not a file.")
        if not found.st_size:
            raise UserError(f"{path} is empty.")
        with path.open("rb", buffering=0) as file:
            try:
                sound = soundfile.SoundFile(file.fileno(), closefd=False)
            except soundfile.SoundFileError:
                file.seek(0)
                return _read_container(path, file)
            with sound:
                return _read_sound(path, sound)
    except FileNotFoundError:
        raise UserError(f"There is no file {path}.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except soundfile.SoundFileError:
        raise _unreadable(path) from None


def _read_sound(path: Path, sound: soundfile.SoundFile) -> Recording:
    # libsndfile reads what is left of a cut file, and says so only in its log. FFmpeg would not say so at all.
    declared = re.search(r"^data : (\d+) \(should be \d+\)", sound.extra_info, re.MULTILINE)
    cut_wav = declared and 0 < int(declared[1]) < _PLACEHOLDER_BYTES
    cut_ogg = "lacks an end-of-stream" in sound.extra_info and "Junk after the last page" in sound.extra_info
    if cut_wav or cut_ogg or sound.frames == _UNKNOWN_FRAMES:
        raise _cut_short(path)

    def blocks() -> Iterator[Frames]:
        while len(block := sound.read(_BLOCK_VALUES // sound.channels, dtype="float32", always_2d=True)):
            yield block

    return _mixed(path, blocks(), sound.samplerate, sound.frames)


def _read_container(path: Path, file: BinaryIO) -> Recording:
    import av

    try:
        with av.open(file, "r", options={"format_whitelist": _CONTAINERS}, metadata_errors="ignore") as container:
            # An iPhone's video may also hold spatial audio, which FFmpeg cannot decode.
            stream = next((stream for stream in container.streams.audio if stream.codec_context), None)
            if stream is None:
                raise UserError(f"{path} has no sound track that can be read.")
            rate = stream.sample_rate or RATE
            seconds = stream.duration * stream.time_base if stream.duration and stream.time_base else 0
            if not seconds and len(container.streams) == 1:  # WebM gives only the whole file's length.
                seconds = Fraction(container.duration or 0, av.time_base)
            resampler = av.AudioResampler("fltp", rate=rate)
            blocks = (
                np.asarray(part.to_ndarray().T, np.float32)
                for frame in container.decode(stream)
                for part in resampler.resample(frame)
            )
            return _mixed(path, blocks, rate, 0 if container.format.name in _GUESSED_LENGTH else int(seconds * rate))
    except (av.FFmpegError, ValueError):
        raise _unreadable(path) from None


def _mixed(path: Path, blocks: Iterable[Frames], rate: int, declared_frames: int) -> Recording:
    """Block by block, so that memory follows the result's size and not the file's rate."""
    if rate not in _RATES:
        raise UserError(f"{path} is damaged: it claims {rate} samples a second.")
    most_frames = MAX_MINUTES * 60 * rate
    if declared_frames > most_frames:
        minutes, seconds = divmod(-(-declared_frames // rate), 60)
        raise UserError(f"{path} is {minutes} min {seconds} s long, and the limit is {MAX_MINUTES} minutes.")
    resampler = soxr.ResampleStream(rate, RATE, 2)
    parts, frames, sounding, full = [], 0, 0, 0
    for block in blocks:
        if not np.isfinite(block).all():
            raise UserError(f"{path} is damaged: some of its samples are not numbers.")
        frames += len(block)
        if frames > most_frames + rate:
            raise UserError(f"{path} is longer than the limit of {MAX_MINUTES} minutes.")
        block = np.clip(block, -1, 1)
        sounding += int(np.count_nonzero(np.abs(block) > _SOUNDING))
        full += int(np.count_nonzero(np.abs(block) > _FULL))
        difference = (block[:, 0] - block[:, -1]) / block.shape[1]
        parts.append(resampler.resample_chunk(np.column_stack([block.mean(axis=1), difference])))
    if frames < declared_frames * _LEAST_SHARE_DECODED:
        raise _cut_short(path)
    if not frames:
        raise UserError(f"{path} is empty: it holds no sound.")
    parts.append(resampler.resample_chunk(np.zeros((0, 2), np.float32), last=True))
    together, apart = np.concatenate(parts).T
    samples = apart if apart @ apart > _OPPOSED * (together @ together) else together
    return Recording(np.clip(samples, -1, 1), full / max(sounding, 1))


def _cut_short(path: Path) -> UserError:
    return UserError(f"{path} is damaged: its end is missing.")


def _unreadable(path: Path) -> UserError:
    return UserError(f"{path} is damaged, or is not a WAV, FLAC, Ogg or MP3 file, a voice memo or a video.")
