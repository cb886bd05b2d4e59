"""Measures how well and how quickly Tablehost hears, beside a stock recogniser. docs/hearing.md gives the method.

python -m benchmarks.hearing [FOLDER...]
"""

import argparse
import json
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

from benchmarks import hearing_calls, hearing_turns
from benchmarks.hearing_report import plot, report
from benchmarks.hearing_trials import DEFAULT_FOLDERS, Recordings
from benchmarks.hearing_words import (
    BASELINE,
    SYSTEMS,
    baseline_judge,
    judge_trials,
    missing,
    open_system,
    product_judge,
    settings_for,
)
from host.errors import UserError

FORMAT = 2
# Measured with the default settings, in the home room.
PARTS = {
    "turns": hearing_turns.turns,
    "backlog": hearing_turns.backlog,
    "list-sizes": hearing_turns.list_sizes,
    "calls": hearing_calls.calls,
    "talk": hearing_calls.table_talk,
    "hour": hearing_turns.memory_over_time,
}


def peak_megabytes():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def measure_words(options, folder, system, room):
    recordings = Recordings(folder)
    if system == BASELINE:
        judge = baseline_judge(options.threads, recordings)
    else:
        judge = product_judge(open_system(settings_for(system, options.threads, options.vosk_folder)), recordings)
    trials = judge_trials(
        judge, recordings, room, options.every * (options.baseline_every if system == BASELINE else 1)
    )
    return {"trials": trials, "megabytes": peak_megabytes(), "threads": options.threads}


def measure_part(options, part):
    return PARTS[part](open_system(settings_for("default", options.threads)), Recordings(options.folders[-1]))


def alone(measure, *arguments):
    """In a process of its own, so that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


def read_options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "folders", nargs="*", type=Path, default=DEFAULT_FOLDERS, help="each holds trials.csv and lists/"
    )
    systems = [BASELINE, *SYSTEMS]
    parser.add_argument("--systems", nargs="*", choices=systems, default=[BASELINE, "default"], help="for single words")
    parser.add_argument("--rooms", nargs="*", choices=["clean", "home", "party"], default=["clean", "home", "party"])
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=list(PARTS), help="in the last folder")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth trial, for a quick look")
    parser.add_argument("--baseline-every", type=int, default=6, metavar="N", help="the baseline is slow")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--vosk-folder", default="", help="an English Vosk model, if `tablehost setup` fetched none")
    parser.add_argument("--results", type=Path, help="a JSON file of every verdict, added to if it exists")
    parser.add_argument("--plot", type=Path, help="where to draw the accuracy, as SVG or PNG")
    options = parser.parse_args()
    if min(options.every, options.baseline_every, options.threads) < 1:
        parser.error("--every, --baseline-every and --threads are at least 1")
    return options


def planned(options):
    folders = [Recordings(folder) for folder in options.folders]
    for system in options.systems:
        if system == "vosk" and missing(settings_for(system, options.threads, options.vosk_folder)):
            print("Vosk is left out: there is no English model.", file=sys.stderr)
            continue
        for recordings, room in [(one, room) for one in folders for room in options.rooms if room in one.rooms]:
            yield f"{recordings.folder.name}/{system}/{room}", (measure_words, options, recordings.folder, system, room)
    if "home" in folders[-1].rooms:
        yield from ((part, (measure_part, options, part)) for part in options.parts)
    elif options.parts:
        print("Only single words are measured: the rest needs rooms/ and noise/.", file=sys.stderr)


def read_results(path):
    if not path or not path.exists():
        return {"format": FORMAT}
    try:
        results = json.loads(path.read_bytes())
    except ValueError:
        results = None
    if not isinstance(results, dict) or results.get("format") != FORMAT:
        raise UserError(f"{path} does not hold results of this benchmark. Name another file.")
    return results


def main():
    options = read_options()
    results = read_results(options.results)
    for name, job in planned(options):
        print(f"Measuring {name}", file=sys.stderr)
        results[name] = alone(*job)
        if options.results:
            options.results.write_text(json.dumps(results), "utf-8")
    print(report(results))
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
