"""How long this computer takes to hear a word, and which settings would make that shorter."""

import statistics
import time

import soxr

from host.audio.samples import RATE, Sound
from host.hearing.recogniser import Recogniser
from host.judging.answers import AnswerList
from host.judging.heard import Expected
from host.settings import HearingSettings

WORD = "Portugal"
# In a timed turn answers come about a second apart, so anything slower falls further and further behind.
SLOW_SECONDS = 1.0
_TRIES = 3
_MOST_USEFUL_THREADS = 4


def seconds_to_hear(recogniser: Recogniser, word: Sound) -> float:
    samples = soxr.resample(word.samples, word.rate, RATE)
    expected = Expected(run=True, answers=AnswerList([name] for name in (WORD, "France", "Norway")))
    recogniser.prepare(expected)
    times = []
    for _ in range(_TRIES):
        start = time.perf_counter()
        recogniser.hear(samples, 0.0, expected)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def recommendation(seconds: float, hearing: HearingSettings, cores: int) -> str:
    """The next step to take, or nothing when it is quick enough. Steps that cost no accuracy come first."""
    if seconds <= SLOW_SECONDS:
        return ""
    if hearing.engine == "vosk":
        return "This is the lightest recogniser. Close other programs, or use a faster computer."
    if hearing.threads != (threads := min(cores, _MOST_USEFUL_THREADS)) and not threads < hearing.threads <= cores:
        change = f"threads = {threads}"
    elif hearing.whisper_model == "tiny":
        change = 'engine = "vosk"'
    else:
        smaller = "base" if hearing.whisper_model == "small" else "tiny"
        change = f'whisper_model = "{smaller}" and second_look = false'
    return f"Under [hearing] in your config.toml, set {change}. Then run `tablehost setup` and check again."
