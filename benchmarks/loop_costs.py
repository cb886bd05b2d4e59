"""The running host's time, memory and processor use, through a private PulseAudio server."""

import os
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil

from benchmarks.hearing_baseline import open_baseline
from host.audio.samples import RATE
from host.packs.library import load_library
from host.settings import default_settings
from tests.models_fixtures import fetched
from tests.support import packs, pulse
from tests.support.speech import CORI, JOHN, padded, say, silence

FORMS = ("{}, {}.", "{} is {}.", "I'll say {} is {}.")
ANIMALS = (
    "tiger rabbit monkey penguin dolphin giraffe zebra camel donkey spider turtle eagle lion squirrel salmon "
    "beaver otter parrot lizard panda badger falcon walrus chicken leopard hamster lobster pigeon gorilla elephant"
)
ANSWERS = 1000
TURN_SECONDS = QUIET_SECONDS = 30
# Lengths in the meter's steps of 10 ms: a silence that parts two sounds.
GAP_STEPS = 3
# Above anything that a cue leaks into a voice's pitch.
VOICED = 0.02


def megabytes(host, field):
    lines = Path(f"/proc/{host.process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def reply_times(room, mark, call):
    """Seconds from the call's last audible sample to the reply's first sound, and to its first voiced one."""
    audible = np.flatnonzero(np.abs(call) > pulse.AUDIBLE)
    sounds = room.sounds_since(mark)
    ended = sounds[0] + (audible[-1] - audible[0]) * 100 / RATE
    onsets = sounds[1:][np.diff(sounds) > GAP_STEPS]
    cue = onsets[onsets > ended + GAP_STEPS][0]
    word = cue + np.flatnonzero(np.array(room.low_levels[cue:]) > VOICED)[0]
    return (cue - ended) / 100, (word - ended) / 100


def in_or_out(room, count):
    """Returns the calls that were taken first time, with their times, and the host's costs."""
    timed, memory = [], []
    with pulse.LiveHost(room, "in-or-out", "--players", "Ann,Ben,Cy", "--seed", 1) as host:
        state = host.listen()
        for number in range(count):
            card, side = state["cards"][0], ("in", "in", "out", "out")[number % 4]
            call = say(FORMS[number % 3].format(card, side), (JOHN, CORI)[number % 2])
            mark = len(room.levels)
            state = host.tell(call)
            if card in state["cards"]:
                host.type(f"{card}, {side}")
                state = host.listen()
            else:
                timed.append((call, *reply_times(room, mark, call)))
            memory.append(megabytes(host, "VmRSS"))
        process = psutil.Process(host.process.pid)
        # The host reads the cards out after a pause, and a quiet room is one in which it does not.
        host.type("pause")
        host.listen()
        process.cpu_percent()
        room.say(np.random.default_rng(0).normal(0, 0.0005, QUIET_SECONDS * RATE))
        return timed, process.cpu_percent(), memory, megabytes(host, "VmHWM")


def timed_turn(room, folder):
    """One word a second, the last ending just before the buzzer."""
    spoken = ANIMALS.split()
    others = [entry.name for entry in load_library([], print).dealt("animals").answers if entry.name not in spoken]
    pack = packs.write(folder / "animals.toml", packs.challenge(answers=(spoken + others)[:ANSWERS]))
    turn = silence(TURN_SECONDS - 0.4)
    for number, animal in enumerate(reversed(spoken)):
        word = say(f"{animal}.", (JOHN, CORI)[number % 2], 1.1)[: len(turn) - number * RATE]
        turn[len(turn) - number * RATE - len(word) :][: len(word)] += word
    with pulse.LiveHost(room, "spit-it-out", "--teams", "Ann,Ben/Cy,Di", "--pack", pack) as host:
        host.listen()
        host.type("go")
        host.response()
        buzzer = host.events[-1]["at"] + TURN_SECONDS
        room.say(turn)
        count = 0
        while (state := host.response()[0])["running"]:
            count = state["count"]
        last = max(event["at"] for event in host.events if event["event"] == "heard")
        return count, last - buzzer, megabytes(host, "VmHWM")


def baseline_seconds(calls):
    transcribe, seconds = open_baseline(), []
    transcribe(padded(calls[0]))
    for call in calls:
        began = time.perf_counter()
        transcribe(padded(call))
        seconds.append(time.perf_counter() - began)
    return seconds


def costs(count):
    if not pulse.available():
        raise SystemExit(f"This needs Linux, with {', '.join(pulse.PROGRAMS)}.")
    fetched(default_settings())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TABLEHOST_HOME"] = folder
        with closing(pulse.PulseRoom()) as room:
            timed, quiet, memory, peak = in_or_out(room, count)
            scored, late, turn_peak = timed_turn(room, Path(folder))
    calls, cues, words = zip(*timed, strict=True)
    baseline = statistics.median(baseline_seconds(calls))
    print(f"Calls taken first time: {len(calls)} of {count}")
    print(f"Baseline's recognition alone: median {baseline * 1000:.0f} ms")
    for name, seconds in (("first sound", cues), ("first word", words)):
        median = statistics.median(seconds)
        print(f"To the {name}: median {median * 1000:.0f} ms ({median / baseline:.2f} of the baseline)", end="")
        print(f", slowest {max(seconds) * 1000:.0f} ms")
    print(f"A quiet room: {quiet:.1f}% of one core")
    print(f"A timed turn: {scored} of {len(ANIMALS.split())} scored, the last {late * 1000:.0f} ms after the buzzer")
    print(f"Memory: peak {max(peak, turn_peak):.0f} MB; after each call {' '.join(f'{mb:.0f}' for mb in memory)}")
