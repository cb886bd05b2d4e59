"""Measures the whole sound loop. docs/sound.md gives the method.

python -m benchmarks.loop [FOLDER] [--parts calls over talk costs]
"""

import argparse
import json
from collections import Counter
from functools import cache, partial
from pathlib import Path

from benchmarks import loop_rooms
from benchmarks.hearing_trials import DEFAULT_FOLDER, Recordings
from host.hearing.engines import open_recogniser
from host.settings import default_settings
from tests.models_fixtures import fetched
from tests.support.speech import ESPEAK

PARTS = ("calls", "over", "talk", "costs")
OUTCOMES = ("taken", "asked", "no response", "wrong move")
ROOMS, DELAYS, DECIBELS_LOUDER = ("home", "party"), (0.05, 0.3), (3, 9, 15)
FILES_IN_A_SITTING = 3


class Runner:
    """Runs each piece of work once. With a file for the results, a run that was stopped goes on where it was."""

    def __init__(self, folder, kept, threads):
        self.recordings, self._kept = Recordings(folder), kept
        self._results = json.loads(kept.read_text("utf-8")) if kept and kept.exists() else {}
        self._recogniser = cache(partial(open_recogniser, fetched(default_settings(hearing={"threads": threads}))))

    def rows(self, work, *arguments):
        key = f"{work.__name__}{arguments}"
        if key not in self._results:
            self._results[key] = work(self._recogniser(), self.recordings, *arguments)
            if self._kept:
                self._kept.write_text(json.dumps(self._results), "utf-8")
        return self._results[key]


def print_outcomes(label, rows, way="loop"):
    counts = Counter(row[way] for row in rows)
    print(label, len(rows), *(counts[outcome] for outcome in OUTCOMES), sep=" | ", flush=True)


def calls(runner, seeds):
    print("Calls after the host", "Calls", *OUTCOMES, sep=" | ")
    for room in ROOMS:
        rows = [row for seed in seeds for row in runner.rows(loop_rooms.round_of_calls, room, seed)]
        for engine, own in (("Piper", False), ("eSpeak", True)):
            for way in ("loop", "direct"):
                print_outcomes(f"{room}, {engine}, {way}", [r for r in rows if (r["voice"] in ESPEAK) == own], way)


def over(runner):
    print("Calls over the host", "Calls", *OUTCOMES, sep=" | ")
    for louder in DECIBELS_LOUDER:
        rows = [row for delay in DELAYS for row in runner.rows(loop_rooms.interruptions, delay, louder)]
        print_outcomes(f"host louder by {louder} dB", rows)


def talk(runner):
    paths = loop_rooms.talk_files(runner.recordings)
    sittings = [paths[at : at + FILES_IN_A_SITTING] for at in range(0, len(paths), FILES_IN_A_SITTING)]
    for game, request in enumerate(loop_rooms.GAMES):
        rows = [row for files in sittings for row in runner.rows(loop_rooms.talk, game, files)]
        heard, moved = sum(len(row["heard"]) for row in rows), sum(row["moved"] for row in rows)
        print(f"Talk during {request.game}: {len(rows)} recordings, {heard} utterances, {moved} made a move")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", default=DEFAULT_FOLDER.with_name("crowd"), help="rooms, noise and talk")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rounds", type=int, default=7, help=f"of {loop_rooms.CALLS_IN_A_ROUND} calls, in each room")
    parser.add_argument("--seed", type=int, default=100, help="of the first round; tune on seeds under 100")
    parser.add_argument("--timed-calls", type=int, default=14)
    parser.add_argument("--threads", type=int, default=2, help="for the simulated parts, whose results it leaves alone")
    parser.add_argument("--results", type=Path, help="keep each result here, and go on from those that are there")
    arguments = parser.parse_args()
    if "costs" in arguments.parts:
        from benchmarks.loop_costs import costs

        costs(arguments.timed_calls)
    if set(arguments.parts) == {"costs"}:
        return
    runner = Runner(arguments.folder, arguments.results, arguments.threads)
    seeds = range(arguments.seed, arguments.seed + arguments.rounds)
    for name, part in (("calls", partial(calls, seeds=seeds)), ("over", over), ("talk", talk)):
        if name in arguments.parts:
            part(runner)


if __name__ == "__main__":
    main()
