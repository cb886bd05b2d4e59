"""The host's voices. Each renders a line to audio and plays nothing, so that echo cancelling gets its reference."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import numpy as np
import soundfile
from numpy.typing import NDArray

from host.audio.samples import Sound
from host.errors import UserError
from host.language.numbers import spell
from host.language.spoken_forms import spoken
from host.language.text import printable
from host.voice.phonemes import Phonemiser

_PEAK = 0.9
_SILENT_SHARE_OF_PEAK = 0.01
# Kept on each side of the speech, because a soft "f" or "s" lies under the threshold.
_LEAD_SECONDS = 0.02
_TAIL_SECONDS = 0.05
_SENTENCE_GAP_SECONDS = 0.22
_SYSTEM_WORDS_A_MINUTE = 175
_SYSTEM_TIMEOUT_SECONDS = 60
# Left alone, 1803 is read as "one thousand eight hundred three" and 1960s as "nineteen hundred sixty Z".
_YEAR = re.compile(r"(?<![\d.,])\b(1[1-9]\d\d|20[1-9]\d)(s)?\b(?![.,]\d| points?\b)")


class Voice(Protocol):
    def render(self, text: str, speed: float = 1.0) -> Sound:
        """The line, starting at once, at full volume."""


class PiperVoice:
    def __init__(self, folder: Path, threads: int = 2, steady: bool = False) -> None:
        """A steady voice renders a line the same way every time, and sounds a little flatter."""
        weights = folder / f"{folder.name}.onnx"
        # Started first, so that it loads while the weights do.
        phonemiser = Phonemiser(Path(f"{weights}.json"))
        import onnxruntime
        import piper

        class Piper(piper.PiperVoice):
            def phonemize(self, text: str) -> list[list[str]]:
                return phonemiser(text)

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Otherwise idle threads spin while the recogniser needs the cores, and the longest line's memory is kept.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        config = piper.PiperConfig.from_dict(json.loads(Path(f"{weights}.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
        self._voice = Piper(session=session, config=config)
        self._noise = 0.0 if steady else None

    def render(self, text: str, speed: float = 1.0) -> Sound:
        import piper

        rate = self._voice.config.sample_rate
        style = piper.SynthesisConfig(
            length_scale=self._voice.config.length_scale / speed, noise_scale=self._noise, noise_w_scale=self._noise
        )
        gap = np.zeros(round(_SENTENCE_GAP_SECONDS / speed * rate), np.float32)
        line = _speakable(text)
        chunks = self._voice.synthesize(line, style) if line else ()
        parts = [part for chunk in chunks for part in (gap, _tidied(chunk.audio_float_array, rate))]
        return Sound(np.concatenate(parts[1:]) if parts else gap[:0], rate)


class SystemVoice:
    """pyttsx3, in a new process for each line: it prints, needs the main thread, and on Windows speaks only once."""

    def render(self, text: str, speed: float = 1.0) -> Sound:
        line = _speakable(text)
        if not line:
            return Sound(np.zeros(0, np.float32), 22_050)
        script = Path(__file__).with_name("system_voice.py")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "line.wav"
            command = [sys.executable, "-P", str(script), str(path), str(round(_SYSTEM_WORDS_A_MINUTE * speed))]
            try:
                done = subprocess.run(
                    command, input=line.encode(), capture_output=True, timeout=_SYSTEM_TIMEOUT_SECONDS, check=False
                )
            except subprocess.TimeoutExpired:
                raise UserError("This computer's own voice does not answer.") from None
            try:
                # Read by its header, since on macOS it is AIFF whatever its name.
                samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
            except soundfile.SoundFileError:
                cause = "".join(done.stderr.decode(errors="replace").strip().splitlines()[-1:]) or "it made no sound"
                hint = " Install espeak-ng." if sys.platform == "linux" else ""
                raise UserError(f"This computer's own voice does not work ({printable(cause)}).{hint}") from None
        return Sound(_tidied(samples.mean(axis=1), rate), rate)


class FallbackVoice:
    """A Piper voice, until loading or rendering fails. From then on the system's, after one warning."""

    def __init__(self, load: Callable[[], Voice], warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._piper: Voice | None = None
        try:
            self._piper = load()
        except Exception as error:  # onnxruntime's errors share no base class
            self._give_up(error)

    def render(self, text: str, speed: float = 1.0) -> Sound:
        if self._piper:
            try:
                return self._piper.render(text, speed)
            except Exception as error:
                self._give_up(error)
        return SystemVoice().render(text, speed)

    def _give_up(self, error: Exception) -> None:
        self._piper = None
        cause = " ".join(str(error).split()) or type(error).__name__
        self._warn(f"Using this computer's own voice, because Piper cannot speak: {cause}")


def _speakable(text: str) -> str:
    # Both engines take [[...]] as instructions, and a player's name or a card must stay text.
    line = re.sub(r"[\[\]<>]", " ", printable(text)).strip()
    return _YEAR.sub(_spoken_year, spoken(line)) if any(character.isalnum() for character in line) else ""


def _spoken_year(year: re.Match[str]) -> str:
    century, rest = divmod(int(year[1]), 100)
    said = f"{spell(century)} {'hundred' if not rest else f'oh {spell(rest)}' if rest < 10 else spell(rest)}"
    return re.sub("y$", "ie", said) + "s" if year[2] else said


def _tidied(samples: NDArray[np.float32], rate: int) -> NDArray[np.float32]:
    """At one peak level, without the silence around it."""
    peak = float(np.abs(samples).max(initial=0))
    if not peak:
        return samples[:0]
    loud = np.flatnonzero(np.abs(samples) > peak * _SILENT_SHARE_OF_PEAK)
    first, last = max(0, loud[0] - round(_LEAD_SECONDS * rate)), loud[-1] + round(_TAIL_SECONDS * rate)
    return samples[first:last] * np.float32(_PEAK / peak)
