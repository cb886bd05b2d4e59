"""How well the host judges printed Spit It Out cards that it has never seen, with perfect hearing.

Run with: python -m benchmarks.printed_cards [SET...] [--misses] [--read-backs]
"""

import argparse
import time
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.coverage import TURN_SECONDS, built_in_library
from host.games.spit_it_out.story import how_judged
from host.items import Challenge
from host.judging.attempts import Attempt, Verdict
from host.judging.challenges import Referee, referee_for
from host.judging.heard import Expected
from host.judging.runs import typed_run
from host.packs.printed.cards import OWN_CARD
from host.packs.printed.telling import may_be_a_card

SETS = Path(__file__).parent / "cards"


def has_a_real_judge(challenge: Challenge) -> bool:
    return challenge.kind not in ("open", "actions") and challenge.checks in (None, "all")


def say(referee: Referee, line: str, attempts: list[Attempt]) -> int:
    """The points for a line, whose attempts are added to those of the turn."""
    before = len(attempts)
    for word in typed_run(line, 0.0, Expected(run=True, answers=referee.answers)):
        for piece in referee.pieces(word):
            if attempt := referee.judge(piece, attempts, TURN_SECONDS):
                attempts.append(attempt)
    return sum(attempt.verdict is Verdict.CORRECT for attempt in attempts[before:])


def faults(referee: Referee, right: Sequence[str], wrong: Sequence[dict[str, Any]]) -> tuple[list[str], list[str]]:
    """The right answers that earn nothing, and the wrong ones that earn something."""
    turns: list[list[Attempt]] = [[]]
    missed = []
    for line in right:
        turns.append(list(turns[-1]))
        if not say(referee, line, turns[-1]):
            missed.append(line)
    return missed, [one["say"] for one in wrong if say(referee, one["say"], list(turns[one["after"]]))]


def measure(path: Path, misses: bool = False, read_backs: bool = False) -> Counter[str]:
    library, counts, slowest = built_in_library(), Counter[str](), 0.0
    for card in tomllib.loads(path.read_text(encoding="utf-8"))["card"]:
        began = time.perf_counter()
        challenge = library.read_aloud(card["text"])
        taken = challenge.id != OWN_CARD or may_be_a_card(challenge)
        referee = referee_for(challenge)
        referee.warm_up()
        if referee.answers:
            referee.answers.exact("")
        slowest = max(slowest, time.perf_counter() - began)
        judged = taken and card["objective"] and has_a_real_judge(challenge)
        missed, let_in = faults(referee, card["right"], card.get("wrong", [])) if judged else ([], [])
        counts.update(cards=1, taken=taken, objective=card["objective"], judged=judged)
        counts.update(right=judged * len(card.get("right", [])), missed=len(missed))
        counts.update(wrong=judged * len(card.get("wrong", [])), let_in=len(let_in))
        if read_backs or (misses and (missed or let_in or not taken or card["objective"] != judged)):
            print(f"{card['text']}\n    host: {how_judged(challenge) if taken else '(taken for talk)'}")
            print(
                *(f"    {name}: {found}\n" for name, found in (("missed", missed), ("let in", let_in)) if found), end=""
            )
    counts["slowest_ms"] = round(1000 * slowest)
    return counts


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(1, whole):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", type=Path, default=sorted(SETS.glob("*.toml")))
    parser.add_argument("--misses", action="store_true", help="show each card that was judged wrongly, or not at all")
    parser.add_argument("--read-backs", action="store_true", help="show what the host says of every card")
    options = parser.parse_args()
    for path in options.sets:
        counts = measure(path, options.misses, options.read_backs)
        print(f"\n{path.stem}\n\n| Measure | Result |\n| --- | --- |")
        print(f"| Taken for a card | {_share(counts['taken'], counts['cards'])} |")
        print(f"| Objective cards that get a real judge | {_share(counts['judged'], counts['objective'])} |")
        print(f"| Right answers that score | {_share(counts['right'] - counts['missed'], counts['right'])} |")
        print(f"| Wrong answers that score | {_share(counts['let_in'], counts['wrong'])} |")
        print(f"| Slowest card to build | {counts['slowest_ms']} ms |")


if __name__ == "__main__":
    main()
