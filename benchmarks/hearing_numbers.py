"""Scores called aloud by synthetic players, and talk that must gain no number.

python -m benchmarks.hearing_numbers [FOLDER] [--seed N]
"""

import argparse
import random
import tomllib
from collections import Counter
from pathlib import Path

from benchmarks.hearing_trials import DEFAULT_FOLDER, Recordings
from host.hearing.engines import open_recogniser
from host.judging.heard import Expected
from host.language.numbers import spell
from host.language.text import with_digits, words_of
from host.settings import default_settings
from tests.support.speech import PLAYERS, padded, say

NAMES = ("Ann", "Ben", "Priya", "Tom")
CALLS = ("{number}.", "{number}!", "{number}.", "{number} for {name}.", "{number} to {name}.", "{name} gets {number}.")
# Two darts or two dice, which must stay two numbers.
PAIR = "{number}, {other}."
HIGHEST = 180
OUTCOMES = ("right", "asked about", "no number", "wrong")


def numbers_in(text):
    return [word for word in with_digits(words_of(text)) if word.isdecimal()]


def outcome(heard, said):
    if heard.sure and numbers_in(heard.text) == numbers_in(said):
        return "right"
    if not numbers_in(heard.text):
        return "no number"
    return "wrong" if heard.sure else "asked about"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", default=DEFAULT_FOLDER.with_name("crowd"), help="rooms and noise")
    parser.add_argument("--count", type=int, default=100, help="of calls; half are heard at home")
    parser.add_argument("--seed", type=int, default=100, help="tune on seeds under 100")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    recordings, chance = Recordings(arguments.folder), random.Random(arguments.seed)
    recogniser = open_recogniser(default_settings(hearing={"threads": arguments.threads}))
    talk = tomllib.loads(Path(__file__).with_name("spoken_sentences.toml").read_text("utf-8"))["test"]["talk"]
    calls = [
        chance.choice(CALLS).format(number=spell(chance.randint(1, HIGHEST)), name=chance.choice(NAMES))
        for _ in range(arguments.count)
    ]
    pairs = [
        PAIR.format(number=spell(chance.randint(1, 9)), other=spell(chance.randint(1, 9)))
        for _ in range(arguments.count // 4)
    ]
    for kind, lines in (("Calls", calls), ("Pairs", pairs), ("Talk", talk)):
        counts = Counter()
        for at, line in enumerate(lines):
            spoken = say(line[0].upper() + line[1:], chance.choice(PLAYERS))
            samples = recordings.in_room("home", spoken, at) if at % 2 else padded(spoken)
            heard = recogniser.hear(samples, 0.0, Expected(names=NAMES, numbers=True, amounts=True))
            counts[result := outcome(heard, line)] += 1
            if result != "right":
                print(f"{result}: {line!r} as {heard.text!r}, from {heard.transcript!r}", flush=True)
        print(kind, len(lines), *(f"{name} {counts[name]}" for name in OUTCOMES), sep=" | ")


if __name__ == "__main__":
    main()
