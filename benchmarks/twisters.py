"""How often good readings of a twister pass, and slips are caught: `python -m benchmarks.twisters`."""

import argparse
import statistics
import sys
import time
from collections import defaultdict
from unittest.mock import patch

from benchmarks.hearing_fit import logistic_regression
from benchmarks.hearing_trials import DEFAULT_FOLDERS, Recordings
from benchmarks.twister_cases import GOOD, SLIPS, accented_cases, human_cases, human_sentences, synthetic_cases
from host.errors import UserError
from host.hearing.engines import open_recogniser
from host.hearing.twisters import judge, slips
from host.hearing.twisters.listening import hear_twister
from host.settings import default_settings
from host.table.recording import judge_twister


def judged(case, samples, recogniser):
    """By the same path as `tablehost judge --twister`."""
    return judge_twister(hear_twister(samples, recogniser, case.twister), case.twister)


def measure(title, cases, recogniser, in_room, show_misses):
    results, seconds = defaultdict(list), []
    for number, case in enumerate(cases):
        samples = in_room(case.samples, number)
        began = time.perf_counter()
        reading = judged(case, samples, recogniser)
        seconds.append(time.perf_counter() - began)
        right = reading.passed if case.kind in GOOD else reading.attempt and not reading.passed
        results[case.kind].append((right, right and bool(set(case.slipped) & set(reading.slips))))
        if show_misses and not right:
            print(f"{case.kind}: {case.twister!r}, said as {case.said!r}: {reading}", file=sys.stderr)
    print(f"\n{title}, median {statistics.median(seconds):.1f} s each\n")
    print("| Reading | Cases | Judged rightly | Right word named |\n| --- | --- | --- | --- |")
    for kind in (kind for kind in GOOD + SLIPS if kind in results):
        right, word_named = map(sum, zip(*results[kind], strict=True))
        print(f"| {kind} | {len(results[kind])} | {right} | {word_named if kind in SLIPS else ''} |", flush=True)


def fit(cases, recogniser, in_room):
    """On good readings and one-sound slips. Of a slipped word's confusions, only the likeliest is taken as said."""
    rows, weighed = [], []

    def noting(words, written, *others):
        found = slips.likeliest_slips(words, written, *others)
        weighed[:] = [(written[slip.at], slip.evidence) for slip in found]
        return found

    for number, case in enumerate(case for case in cases if case.kind in ("good", "near", "own")):
        weighed.clear()
        with patch.object(judge, "likeliest_slips", noting):
            judged(case, in_room(case.samples, number), recogniser)
        said = sorted((one for word, one in weighed if word in case.slipped), key=lambda one: -one.by_whisper)
        rows += [*((one, 1) for one in said[:1]), *((one, 0) for word, one in weighed if word not in case.slipped)]
    *weights, bias = logistic_regression(*zip(*rows, strict=True)).round(2).tolist()
    print(f"{slips.Evidence(*weights)}, {bias}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", default=DEFAULT_FOLDERS[0], help="the folder with rooms, noise and readings")
    parser.add_argument("--room", default="home", choices=["clean", "home", "party"])
    parser.add_argument("--only", choices=["human", "accented", "synthetic"])
    parser.add_argument("--tuning", action="store_true", help="use the twisters and speakers that were fitted to")
    parser.add_argument("--fit", action="store_true", help="fit the weights in host/hearing/twisters/slips.py")
    parser.add_argument("--rounds", type=int, default=1, help="how often to vary each human sentence and its seat")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--misses", action="store_true", help="list what was judged wrongly")
    options = parser.parse_args()
    recordings = Recordings(options.recordings)
    recogniser = open_recogniser(default_settings(hearing={"threads": options.threads}))

    def in_room(samples, number):
        return recordings.in_room(options.room, samples, number)

    if options.fit:
        return fit([*synthetic_cases(True), *accented_cases(recordings.folder, True)], recogniser, in_room)
    parts = {
        "human": lambda: human_cases(list(human_sentences()), options.rounds),
        "accented": lambda: accented_cases(recordings.folder, options.tuning),
        "synthetic": lambda: synthetic_cases(options.tuning),
    }
    for name in [options.only] if options.only else parts:
        measure(f"{name.capitalize()} readings", parts[name](), recogniser, in_room, options.misses)


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
