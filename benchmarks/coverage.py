"""How many plausible answers the lists know, and how many wrong neighbours they let score.

Run with: python -m benchmarks.coverage [--content FOLDER] [--misses]
Exits 1 if a set has under 95% of its answers known.
"""

import argparse
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from host.judging.attempts import Attempt, Verdict
from host.judging.challenges import Referee, referee_for
from host.judging.heard import Expected
from host.judging.runs import typed_run
from host.packs.builtin import BuiltIn
from host.packs.library import Library
from host.paths import CONTENT

ANSWER_SETS = Path(__file__).parent / "blind_answers"
LEAST_KNOWN = 0.95
TURN_SECONDS = 30.0


@dataclass(frozen=True)
class Result:
    """One challenge's share of one set. The faults map what was said to the answers that it scored as."""

    challenge: str
    right: int
    wrong: int
    missed: dict[str, list[str]]
    let_in: dict[str, list[str]]


def built_in_library(content: Path = CONTENT) -> Library:
    """Without the user's own packs, which could replace a challenge."""
    return Library(BuiltIn(content), own=(), named=())


def scored(referee: Referee, line: str) -> list[str]:
    """What earns a point when this line is typed at the start of a turn."""
    attempts: list[Attempt] = []
    for word in typed_run(line, 0.0, Expected(run=True, answers=referee.answers)):
        for piece in referee.pieces(word):
            if attempt := referee.judge(piece, attempts, TURN_SECONDS):
                attempts.append(attempt)
    return [attempt.word for attempt in attempts if attempt.verdict is Verdict.CORRECT]


def judge_set(path: Path, library: Library) -> Iterator[Result]:
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    for challenge, text in written["right"].items():
        referee = referee_for(library.dealt(challenge))
        right, wrong = _answers(text), _answers(written.get("wrong", {}).get(challenge, ""))
        missed = {said: points for said in right if len(points := scored(referee, said)) != 1}
        let_in = {said: points for said in wrong if (points := scored(referee, said))}
        yield Result(challenge, len(right), len(wrong), missed, let_in)


def _answers(text: str) -> list[str]:
    return [said.strip() for said in text.split(",") if said.strip()]


def _row(name: str, results: list[Result]) -> str:
    right, wrong = sum(result.right for result in results), sum(result.wrong for result in results)
    known = right - sum(len(result.missed) for result in results)
    let_in = f"{sum(len(result.let_in) for result in results)} of {wrong}" if wrong else ""
    return f"| {name} | {known} of {right} ({known / right:.1%}) | {let_in} |"


def _faults(faults: dict[str, list[str]]) -> str:
    return ", ".join(f"{said} [{' + '.join(points)}]" if points else said for said, points in faults.items())


def report(path: Path, library: Library, misses: bool) -> bool:
    results = list(judge_set(path, library))
    print(f"\n{path.stem}\n\n| Challenge | Answers known | Wrong neighbours that score |\n| --- | --- | --- |")
    for result in results:
        print(_row(result.challenge, [result]))
    print(_row("all", results))
    for result in results if misses else ():
        for label, faults in (("missed", result.missed), ("let in", result.let_in)):
            if faults:
                print(f"{result.challenge} {label}: {_faults(faults)}")
    missed = sum(len(result.missed) for result in results) / sum(result.right for result in results)
    return 1 - missed >= LEAST_KNOWN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--content", type=Path, default=CONTENT, help="another version's content folder")
    parser.add_argument("--misses", action="store_true", help="name each answer that was judged wrongly")
    options = parser.parse_args()
    library = built_in_library(options.content)
    passed = [report(path, library, options.misses) for path in sorted(ANSWER_SETS.glob("*.toml"))]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
