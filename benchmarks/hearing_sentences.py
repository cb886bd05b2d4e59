"""Names and decisive words inside free sentences, said by synthetic players in the home room.

python -m benchmarks.hearing_sentences [FOLDER] [--fit]
"""

import argparse
import json
import random
import statistics
import time
import tomllib
from dataclasses import astuple, dataclass, fields
from pathlib import Path

import numpy as np

from benchmarks.hearing_fit import logistic_regression
from benchmarks.hearing_trials import DEFAULT_FOLDER, Recordings
from host.hearing.engines import open_recogniser
from host.hearing.lookalikes import written_names
from host.hearing.whisper.model import WhisperModel
from host.hearing.whisper.names import Evidence, weigh_names
from host.hearing.whisper.transcript import Transcript
from host.hearing.wording import deciding_words
from host.judging.heard import Expected
from host.language.text import words_of
from host.models.catalogue import installed_folder, whisper_models
from host.packs.library import load_library
from host.settings import default_settings
from tests.support.speech import CORI, JOHN, LINDA, say

SIDES = ("in", "out")
STEERING = (
    "{card}, {side}",
    "{card} is {side}",
    "{card}'s {side}",
    "I'll say {card} is {side}",
    "I think {card} is {side}",
)
COMMANDS = (("skip", "skip it"), ("undo",), ("pause",), ("repeat", "repeat that"), ("that's wrong",), ("score",))
VOICES = {"fit": (JOHN, LINDA), "test": (CORI, JOHN, CORI, LINDA)}
KINDS = ("named", "named", "talk", "named", "similar", "named", "talk")
# Each fitted sentence is also weighed against this many tables whose names it does not hold.
OTHER_TABLES = 2


@dataclass(frozen=True)
class Case:
    number: int
    kind: str
    spoken: str
    text: str
    voice: str
    expected: Expected


def cases(part, count):
    """The two parts share no sentence, category or player."""
    written = tomllib.loads(Path(__file__).with_name("spoken_sentences.toml").read_text("utf-8"))[part]
    categories = sorted(load_library([], print).categories.values(), key=lambda one: one.id)[part == "test" :: 2]
    for number in range(count):
        chance, kind = random.Random(f"{part} {number}"), KINDS[number % len(KINDS)]
        category = chance.choice(categories)
        cards, players = chance.sample([*category.ins, *category.outs], 11), chance.sample(written["players"], 4)
        form, slots = chance.choice(written[kind]), {"side": chance.choice(SIDES), "player": players[0]}
        spoken, text = (form.format(card=card, **slots) for card in (cards[0].say or cards[0].name, cards[0].name))
        names = [card.name for card in cards]
        calls = [tuple(way.format(card=name, side=side) for way in STEERING) for name in names for side in SIDES]
        choices = (*calls, *((name,) for name in names), *COMMANDS)
        expected = Expected(choices, names=(*players, *names), decisive=frozenset(SIDES))
        yield Case(number, kind, spoken, text, chance.choice(VOICES[part]), expected)


def names_in(text, expected):
    return {one.name for one in written_names(words_of(text), expected.names)}


def fit(recordings, count):
    settings = default_settings()
    model = WhisperModel(installed_folder(whisper_models(settings)[0], settings), settings.hearing.threads)
    every, rows, labels = list(cases("fit", count)), [], []
    for case in every:
        transcript = Transcript(model.encode(recordings.in_room("home", say(case.spoken, case.voice), case.number)))
        for other in range(OTHER_TABLES + 1):
            expected = every[case.number - other].expected
            for best, *_ in weigh_names(transcript, expected):
                rows.append(astuple(best.evidence))
                labels.append(best.place.name in names_in(case.text, expected))
    *weights, bias = logistic_regression(np.array(rows), np.array(labels))
    listed = ", ".join(f"{field.name}={weight:.2f}" for field, weight in zip(fields(Evidence), weights, strict=True))
    print(f"_WEIGHTS = Evidence({listed})\n_BIAS = {bias:.2f}")


def measure(recogniser, recordings, case):
    samples = recordings.in_room("home", say(case.spoken, case.voice), case.number)
    recogniser.prepare(case.expected)
    began = time.perf_counter()
    heard = recogniser.hear(samples, 0.0, case.expected)
    said, got = names_in(case.text, case.expected), names_in(heard.text, case.expected)
    sides, its_sides = (deciding_words(text, case.expected) for text in (case.text, heard.text))
    return {
        **{"number": case.number, "kind": case.kind, "said": case.text, "voice": case.voice},
        **{"text": heard.text, "transcript": heard.transcript, "sure": heard.sure, "matched": heard.matched},
        "ms": 1000 * (time.perf_counter() - began),
        "written": said <= names_in(heard.transcript, case.expected),
        "named": said <= got,
        "gained": bool(got - said - names_in(heard.transcript, case.expected)),
        "decided": sides == its_sides,
        "reversed": bool(sides[0] and its_sides[0]) and sides != its_sides,
        "snapped": heard.matched and words_of(heard.text) != words_of(heard.transcript),
    }


def report(rows):
    def line(label, kinds, test):
        among = [row for row in rows if row["kind"] in kinds]
        hits = [row for row in among if test(row)]
        print(f"| {label} | {len(among)} | {len(hits)} | {sum(row['sure'] for row in hits)} |")

    print("| Measure | Sentences | Cases | Of those, sure |\n| --- | --- | --- | --- |")
    line("Whisper wrote every name", ["named"], lambda row: row["written"])
    line("Every name is in the text", ["named"], lambda row: row["named"])
    line("So is every decisive word and denial", ["named"], lambda row: row["named"] and row["decided"])
    line("A name that was not said is put in", ["named", "similar"], lambda row: row["gained"])
    line("Talk gains a name", ["talk"], lambda row: row["gained"])
    line("A decisive word or a denial is changed", ["named", "similar"], lambda row: row["reversed"])
    line("A similar sentence is snapped to a phrase", ["similar"], lambda row: row["snapped"])
    print(f"Median time: {statistics.median(row['ms'] for row in rows):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, help="recordings, for their rooms and noise")
    parser.add_argument("--fit", action="store_true", help="print the weights for host/hearing/whisper/names.py")
    parser.add_argument("--part", choices=list(VOICES), default="test")
    parser.add_argument("--count", type=int, help="how many sentences")
    parser.add_argument("--results", type=Path, help="keep each result here, and go on from those that are there")
    arguments = parser.parse_args()
    recordings = Recordings(arguments.folder)
    if arguments.fit:
        return fit(recordings, arguments.count or 560)
    kept = arguments.results
    rows = json.loads(kept.read_text("utf-8")) if kept and kept.exists() else []
    recogniser = open_recogniser(default_settings())
    for case in list(cases(arguments.part, arguments.count or 210))[len(rows) :]:
        rows.append(measure(recogniser, recordings, case))
        if kept:
            kept.write_text(json.dumps(rows), "utf-8")
    return report(rows)


if __name__ == "__main__":
    main()
