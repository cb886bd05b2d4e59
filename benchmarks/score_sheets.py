"""How much of a game's own speech the score sheets take, with perfect hearing.

    python -m benchmarks.score_sheets [SET...] [--talk FILE.csv]... [--recordings FOLDER] [--show]

A set is a file in benchmarks/sheets: a whole game for each sheet, and talk. Every line of talk is said under every
sheet, in the middle of that sheet's game. `--talk` adds the `text` column of a CSV file, and `--recordings`
adds recorded talk, through the recogniser.
"""

import argparse
import csv
import tempfile
import tomllib
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from host.cues import Cue
from host.games.scores import ledger
from host.games.scores.state import EXTRAS, Mark, Score, Turn
from host.packs.library import load_library
from host.session.request import Request
from host.settings import default_settings
from host.table.table import Piped, Table

SETS = Path(__file__).with_name("sheets")
SCORING = ("taken", "asked", "silent", "wrong")
TALK = ("ignored", "answered", "changed")
# Long enough for a question to lapse, and for "no, two" to correct nothing.
PAUSE_SECONDS = 60


@cache
def _library():
    return load_library([], print)


class Scorer:
    """One game, overheard."""

    def __init__(self, game, home):
        request = Request("scores", tuple(game["players"]), start_with=game["sheet"])
        self._table = Table(request, default_settings(), _library(), Path(home), [], print, 1)
        self._table.start()
        self._match = self._table.evening.match

    @property
    def _totals(self):
        return list(self._match.state.totals)

    @property
    def expected(self):
        return self._table.expected()

    def _say(self, line):
        now = self._table.now
        is_text = isinstance(line, str)
        sounds = (
            self._table.type(Piped(line)) if is_text else self._table.hear(replace(line, start=now, end=now))
        ).sounds
        return " ".join(sound.text for sound in sounds if not isinstance(sound, Cue))

    def _go_back_to(self, steps):
        self._table.evening.stage.question = None
        while self._match.history.steps > steps:
            self._match.history.undo()

    def score(self, line):
        """The outcome, and the reply. Whatever happens, the totals end up as the line has them."""
        steps, before = self._match.history.steps, self._totals
        reply = self._say(line["say"])
        moved = self._match.history.steps > steps
        if self._totals == line["totals"] and (moved or not line.get("scores", True)):
            return "taken", reply
        asked = not moved and self._table.evening.stage.question
        outcome = "asked" if asked else "wrong" if moved or self._totals != before else "silent"
        if asked:
            self._say("yes")
        if self._totals != line["totals"] or self._match.history.steps == steps:
            self._go_back_to(steps)
            self._put_in(line["totals"])
        return outcome, reply

    def _put_in(self, totals):
        state = self._match.state
        sheet, sign = state.sheet, -1 if ledger.counts_down(state) else 1
        gains = {side: sign * (new - old) for side, (old, new) in enumerate(zip(state.totals, totals, strict=True))}
        scorers = [side for side, gain in gains.items() if gain] or [state.turn] * (sheet.rounds == "turns")

        def row(side):
            # A set does not say which box was meant.
            if sheet.boxes or ledger.is_settling(state):
                return EXTRAS
            return state.round if sheet.rounds == "open" or sheet.round_total else ledger.next_row_of(state, side)

        # The table would have answered any question by now.
        self._match.stage.question = None
        self._match.commit(Score(tuple(Mark(side, row(side), gains[side]) for side in scorers)))
        if sheet.boxes:
            self._match.commit(Turn((scorers[-1] + 1) % len(totals)))

    def overhear(self, text):
        self._table.wait(PAUSE_SECONDS)
        steps, before = self._match.history.steps, self._match.state
        reply = self._say(text)
        changed = self._table.evening.match is not self._match or self._match.state != before
        self._go_back_to(steps)
        return "changed" if changed else "answered" if reply else "ignored", reply


@contextmanager
def scorer_of(game):
    with tempfile.TemporaryDirectory() as home:
        yield Scorer(game, home)


def scoring_outcomes(games):
    """Each is a sheet, a line, its outcome and the reply. An announcement counts only if it goes wrong."""
    for game in games:
        with scorer_of(game) as scorer:
            for line in game["lines"]:
                outcome, reply = scorer.score(line)
                if line.get("scores", True) or outcome != "taken":
                    yield game["sheet"], line["say"], outcome, reply


def talk_outcomes(games, talk):
    """`talk` is lines, or a function from what the recogniser expects to what it hears."""
    for game in games:
        with scorer_of(game) as scorer:
            for line in game["lines"][: len(game["lines"]) // 3]:
                scorer.score(line)
            for line in talk(scorer.expected) if callable(talk) else talk:
                yield game["sheet"], getattr(line, "text", line), *scorer.overhear(line)


def recorded(folder):
    from host.audio.files import read_audio
    from host.hearing.engines import open_recogniser
    from host.hearing.listening import hear_recording

    recogniser, sounds = open_recogniser(default_settings()), [read_audio(one) for one in sorted(folder.glob("*.flac"))]
    return lambda expected: [heard for sound in sounds for heard in hear_recording(sound, recogniser, lambda: expected)]


def report(title, outcomes, kinds, show):
    outcomes = list(outcomes)
    counts = Counter(outcome for _, _, outcome, _ in outcomes)
    shares = (f"{kind} {counts[kind]} ({counts[kind] / len(outcomes):.1%})" for kind in kinds)
    print(f"{title}, {len(outcomes)}: {', '.join(shares)}")
    for sheet, text, outcome, reply in outcomes if show else ():
        if outcome != kinds[0]:
            print(f"  {outcome:<9}{sheet:<9}{text}  ->  {reply}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", type=Path, default=sorted(SETS.glob("set-*.toml")))
    parser.add_argument("--talk", type=Path, action="append", default=[])
    parser.add_argument("--recordings", type=Path)
    parser.add_argument("--show", action="store_true", help="list each line that went otherwise")
    options = parser.parse_args()
    for path in options.sets:
        written = tomllib.loads(path.read_text("utf-8"))
        report(f"{path.stem}, scoring lines", scoring_outcomes(written["game"]), SCORING, options.show)
        report(f"{path.stem}, talk", talk_outcomes(written["game"], written["talk"]), TALK, options.show)
    for path in options.talk:
        with path.open(encoding="utf-8", newline="") as file:
            talk = list(dict.fromkeys(row["text"] for row in csv.DictReader(file)))
        report(path.name, talk_outcomes(written["game"], talk), TALK, options.show)
    if options.recordings:
        report("recorded talk", talk_outcomes(written["game"], recorded(options.recordings)), TALK, options.show)


if __name__ == "__main__":
    main()
