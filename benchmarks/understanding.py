"""How much natural speech the host understands, with perfect hearing.

    python -m benchmarks.understanding [SET...] [--without-encoder] [--show]

A set is a file in benchmarks/sentences, or a .jsonl file of cases with a pack.toml beside it. A sentence must have the
same effect as its plain phrase, and talk must have none.
"""

import argparse
import json
import os
import re
import statistics
import tempfile
import time
import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from host.cues import Cue
from host.packs.library import load_library
from host.session.request import Request
from host.settings import default_settings
from host.table.table import Piped, Table

SENTENCES = Path(__file__).with_name("sentences")
PLAYERS = "Maya,Owen,Grace,Raj"
FOR_THE_HOST = ("understood", "checked first", "other reply", "silent", "wrong move")
TALK = ("talk ignored", "talk answered", "talk moved")


@dataclass(frozen=True)
class Situation:
    name: str
    request: Request
    before: tuple[str, ...]
    pack: Path = SENTENCES / "pack.toml"


@dataclass(frozen=True)
class Case:
    situation: Situation
    say: str
    # The plain phrase. None for talk.
    like: str | None


@cache
def situations():
    found = {}
    for name, fields in tomllib.loads((SENTENCES / "situations.toml").read_text("utf-8")).items():
        players = tuple(fields.get("players", PLAYERS).split(",")) if "game" in fields else ()
        request = Request(fields.get("game"), players, start_with=fields.get("start_with"))
        found[name] = Situation(name, request, tuple(fields.get("before", ())))
    return found


def read_cases(path):
    if path.suffix == ".jsonl":
        return [_flagged_case(json.loads(line), path) for line in path.read_text("utf-8").splitlines()]
    return [
        Case(situations()[name], say, None if like == "talk" else like)
        for name, groups in tomllib.loads(path.read_text("utf-8")).items()
        for like, sentences in groups.items()
        for say in sentences
    ]


def _flagged_case(case, path):
    words = case["args"]
    game = None if words[0].startswith("--") else words[0]
    flags = dict(zip(words[bool(game) :: 2], words[bool(game) + 1 :: 2], strict=True))
    players = tuple(flags["--players"].split(",")) if "--players" in flags else ()
    teams = tuple(tuple(team.split(",")) for team in flags["--teams"].split("/")) if "--teams" in flags else ()
    pack = path.with_name("pack.toml") if "--pack" in flags else None
    request = Request(game, players, teams, flags.get("--start-with"))
    return Case(Situation(case["game"], request, tuple(case["before"]), pack), case["say"], case["like"])


@cache
def _library(pack):
    return load_library([pack] if pack else [], print)


class Listener:
    """Says a situation's lines and then others, as through a pipe."""

    def __init__(self):
        self._took = []
        self.plain = cache(self.after)
        self.seconds = []

    def after(self, situation, *lines):
        """The state and the host's words before the lines, and after each."""
        with tempfile.TemporaryDirectory() as home:
            table = Table(situation.request, default_settings(), _library(situation.pack), Path(home), [self], print, 1)
            results = [self._result(table.start())]
            for line in (*situation.before, *lines):
                began = time.perf_counter()
                waits = line.startswith("/wait")
                results.append(self._result(table.wait(float(line.split()[1])) if waits else table.type(Piped(line))))
                self._took.append(time.perf_counter() - began)
        return results[len(situation.before) :]

    def _result(self, response):
        return self._state, " ".join(sound.text for sound in response.sounds if not isinstance(sound, Cue))

    def judge(self, case):
        """The outcome, and what the host said."""
        (before, _), got, confirmed = self.after(case.situation, case.say, "yes")
        self.seconds.append(self._took[-2])
        if case.like is None:
            return "talk moved" if got[0] != before else "talk answered" if got[1] else "talk ignored", got[1]
        wanted = self.plain(case.situation, case.like)[-1]
        assert wanted != (before, ""), f"the plain phrase {case.like!r} does nothing in {case.situation.name}"

        def same(result):
            # Where the state does not show the effect, the reply has to.
            said, expected = (set(re.findall(r"\w+", text.lower())) for text in (result[1], wanted[1]))
            alike = len(said & expected) >= 0.6 * len(expected) and len(said) <= 2 * len(expected) + 4
            return result[0] == wanted[0] and (wanted[0] != before or alike)

        if same(got):
            return "understood", got[1]
        if got[0] != before or not got[1]:
            return "wrong move" if got[0] != before else "silent", got[1]
        return "checked first" if case.like != "yes" and same(confirmed) else "other reply", got[1]

    def heard(self, text):
        pass

    said = listening = heard

    def showed(self, state, scene):
        self._state = {key: value for key, value in state.items() if key != "expects"}


def report(name, counts, seconds):
    meant, talk = (sum(counts[outcome] for outcome in kind) for kind in (FOR_THE_HOST, TALK))
    print(
        f"{name}: {meant} for the host, {talk} of talk. Understood {counts['understood'] / meant:.1%}, "
        f"checked first {counts['checked first'] / meant:.1%}, silence {counts['silent'] / meant:.1%}, "
        f"wrong moves {(counts['wrong move'] + counts['talk moved']) / (meant + talk):.1%}, "
        f"talk with a reply {1 - counts['talk ignored'] / max(1, talk):.1%}, "
        f"median {1000 * statistics.median(seconds):.0f} ms a line\n  {dict(counts.most_common())}"
    )


def _set_number(path):
    return int(path.stem.removeprefix("set-"))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", type=Path, default=[max(SENTENCES.glob("set-*.toml"), key=_set_number)])
    parser.add_argument("--without-encoder", action="store_true")
    parser.add_argument("--show", action="store_true", help="print each case that falls short")
    options = parser.parse_args()
    if options.without_encoder:
        os.environ["TABLEHOST_MODELS"] = str(SENTENCES / "no-models")
    for path in options.sets:
        listener, counts = Listener(), Counter()
        for case in read_cases(path):
            outcome, reply = listener.judge(case)
            counts[outcome] += 1
            if options.show and outcome not in ("understood", "talk ignored"):
                print(f"{outcome:13} {case.situation.name}: {case.say} [{case.like}] -> {reply[:50]}")
        report(path.name, counts, listener.seconds)


if __name__ == "__main__":
    main()
