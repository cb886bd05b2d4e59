"""How many requests that people wrote for a voice assistant the host understands.

    python -m benchmarks.assistant_requests clinc150.csv [--show]

The file has the columns `text` and `intent`, from CLINC150. Only its odd rows are ever shown, so that the even rows'
figure is one that nothing was fitted to.
"""

import argparse
import csv
import re
from collections import defaultdict
from pathlib import Path

from benchmarks.understanding import Case, Listener, situations

# The situation, and the plain phrase whose effect a request must have.
LIKE = {"yes": ("read-back", "yes"), "no": ("read-back", "no"), "repeat": ("mammals", "repeat")}
# These have no one effect, so the reply to them while keeping score must show it.
REPLIES = {
    "roll_dice": r"It's \d+\.|.*, making \d+\.",
    "flip_coin": r"Heads\.|Tails\.",
    "timer": r".*, from now\.|For how long\?",
}


def succeeds(listener, intent, text):
    if intent in LIKE:
        situation, like = LIKE[intent]
        outcome, reply = listener.judge(Case(situations()[situation], text, like))
        return outcome == "understood", reply
    reply = listener.after(situations()["scoring"], text)[-1][1]
    return bool(re.fullmatch(REPLIES.get(intent, ""), reply)), reply


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each odd row that falls short")
    options = parser.parse_args()
    listener, results = Listener(), defaultdict(list)
    with options.file.open(encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file), 1):
            intent = row["intent"]
            if intent in (*LIKE, *REPLIES, "other"):
                right, reply = succeeds(listener, intent, row["text"])
                for name in ("other ignored",) if intent == "other" else (intent, "all six"):
                    results[name].append((number % 2, right))
                if options.show and number % 2 and not right:
                    print(f"{intent:10} {row['text']} -> {reply[:50]}")
    for name, rows in sorted(results.items()):
        every, even = [right for _, right in rows], [right for odd, right in rows if not odd]
        print(f"{name:14} {sum(every) / len(every):.1%} of {len(every)}; even rows {sum(even) / len(even):.1%}")


if __name__ == "__main__":
    main()
