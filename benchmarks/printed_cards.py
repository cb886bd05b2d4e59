"""How well the host judges printed Spit It Out cards that it has never seen, with perfect hearing.

Run with: python -m benchmarks.printed_cards [SET...] [--misses] [--read-backs]
"""

import argparse
import tempfile
import time
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.coverage import TURN_SECONDS, built_in_library
from host.cues import Cue
from host.games.spit_it_out.own_cards import warm_up
from host.items import Challenge
from host.judging.attempts import Attempt, Verdict
from host.judging.challenges import Referee, referee_for
from host.judging.fit import Likeness
from host.judging.heard import Expected, Heard
from host.judging.runs import typed_run
from host.session.request import Request
from host.settings import default_settings
from host.table.meaning import open_meaning, prepare_meaning
from host.table.table import Piped, Table

SETS = Path(__file__).parent / "cards"
TEAMS = (("Maya", "Owen"), ("Priya", "Raj"))


@cache
def _likeness() -> Likeness | None:
    return open_meaning(default_settings())


def read_at_the_table(text: str) -> tuple[Challenge | None, str, float]:
    """Say a card to a table that is waiting for one: the challenge if it is taken, the reply, and the seconds spent."""
    settings = default_settings(spit_it_out={"own_cards": True})
    with tempfile.TemporaryDirectory() as home:
        table = Table(Request("spit-it-out", (), TEAMS), settings, built_in_library(), Path(home), [], print, 1)
        table.start()
        began = time.perf_counter()
        sounds = table.type(Piped(text)).sounds
        seconds = time.perf_counter() - began
        reply = " ".join(sound.text for sound in sounds if not isinstance(sound, Cue))
        return table.evening.match.state.challenge if table.evening.match else None, reply, seconds


def has_a_real_judge(challenge: Challenge) -> bool:
    return challenge.kind not in ("open", "actions") and challenge.checks in (None, "all")


def say(referee: Referee, line: str, attempts: list[Attempt]) -> tuple[bool, bool]:
    """Whether a line earns a point, and whether it is accepted. Its attempts are added to those of the turn.

    The two differ only in a memory game, where a line is a whole recital and each right word in it scores.
    A recital is accepted if no word of it is refused, and it ends by adding one thing.
    """
    before = len(attempts)
    words = typed_run(line, 0.0, Expected(run=True, answers=referee.answers))
    for word in referee.screened(Heard(line, 0.0, 0.0, words=words, typed=True), _likeness()).words:
        for piece in referee.pieces(word):
            if attempt := referee.judge(piece, attempts, TURN_SECONDS):
                attempts.append(attempt)
    right = [attempt.verdict is Verdict.CORRECT for attempt in attempts[before:]]
    if referee.challenge.kind != "memory" or len(right) < 2:
        return any(right), any(right)
    earlier = {attempt.word for attempt in attempts[:-1]}
    return any(right), all(right) and attempts[-1].word not in earlier


def faults(referee: Referee, card: dict[str, Any]) -> dict[str, list[str]]:
    turns: list[list[Attempt]] = [[]]
    found: dict[str, list[str]] = {"missed": [], "earned a point": [], "accepted": []}
    for line in card["right"]:
        turns.append(list(turns[-1]))
        found["missed"] += [line] * (not all(say(referee, line, turns[-1])))
    for wrong in card.get("wrong", []):
        earned, accepted = say(referee, wrong["say"], list(turns[wrong["after"]]))
        found["earned a point"] += [wrong["say"]] * earned
        found["accepted"] += [wrong["say"]] * accepted
    return found


def measure(path: Path, misses: bool = False, read_backs: bool = False) -> Counter[str]:
    library, counts, slowest = built_in_library(), Counter[str](), 0.0
    warm_up(library)
    prepare_meaning(default_settings())
    for card in tomllib.loads(path.read_text(encoding="utf-8"))["card"]:
        dealt, reply, seconds = read_at_the_table(card["text"])
        began = time.perf_counter()
        taken, challenge = dealt is not None, dealt or library.read_aloud(card["text"])
        referee = referee_for(challenge)
        referee.warm_up()
        if referee.answers:
            referee.answers.exact("")
        slowest = max(slowest, seconds + time.perf_counter() - began)
        judged = taken and card["objective"] and has_a_real_judge(challenge)
        found = {name: lines for name, lines in (faults(referee, card) if judged else {}).items() if lines}
        counts.update(cards=1, taken=taken, objective=card["objective"], judged=judged)
        counts.update(right=judged * len(card.get("right", [])), wrong=judged * len(card.get("wrong", [])))
        counts.update({name: len(lines) for name, lines in found.items()})
        if taken and challenge.kind == "open" and not card["objective"]:
            waiting = faults(referee, card)["missed"]
            counts.update(open_right=len(card["right"]), open_missed=len(waiting))
            found |= {"waited": waiting} if waiting else {}
        if read_backs or (misses and (found or not taken or card["objective"] != judged)):
            print(f"{card['text']}\n    host: {'' if taken else '(not taken) '}{reply}")
            print(*(f"    {name}: {lines}\n" for name, lines in found.items()), sep="", end="")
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
        print(f"| Wrong answers that are accepted | {_share(counts['accepted'], counts['wrong'])} |")
        print(f"| With faulty recitals whose right words score | {_share(counts['earned a point'], counts['wrong'])} |")
        scoring = _share(counts["open_right"] - counts["open_missed"], counts["open_right"])
        print(f"| Right answers to open cards that score at once | {scoring} |")
        print(f"| Slowest card to build | {counts['slowest_ms']} ms |")


if __name__ == "__main__":
    main()
