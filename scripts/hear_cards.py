"""Say each In or Out card with the host's voice, and recognise it among the cards of its category.

A card is said as a call ("Mars, in"), because Piper garbles a short word that is a sentence by itself.
Uses the default voice and recogniser, without the second look, on one thread. Needs `tablehost setup` first.
A card is heard again only when its names or its pronunciation change: delete the cache to hear everything afresh.
Fails if a card is missed or taken for another.
"""

import argparse
import json
import sys
from collections import Counter
from functools import cached_property
from pathlib import Path

import numpy as np
import platformdirs
import soxr

from host.audio.samples import RATE
from host.errors import UserError
from host.hearing.engines import open_recogniser
from host.hearing.recogniser import Recogniser
from host.items import Category, Entry
from host.judging.heard import Expected, Heard
from host.models.catalogue import installed_folder, voice_model
from host.packs.builtin import BuiltIn
from host.paths import CONTENT
from host.settings import default_settings
from host.voice.voices import PiperVoice

FORMAT = 1
SETTINGS = default_settings(hearing={"second_look": False, "threads": 1})
# Live play leaves some quiet around an utterance too.
MARGIN = round(0.2 * RATE)
OUTCOMES = ("sure", "unsure", "missed", "confused")


class Listener:
    """Loads its models on first use, so that a run from the cache needs none."""

    @cached_property
    def _voice(self) -> PiperVoice:
        return PiperVoice(installed_folder(voice_model(SETTINGS.voice.name), SETTINGS), threads=1, steady=True)

    @cached_property
    def _recogniser(self) -> Recogniser:
        return open_recogniser(SETTINGS)

    def hear(self, card: Entry, category: Category) -> Heard:
        side = "in" if card in category.ins else "out"
        sound = self._voice.render(f"{card.say or card.name}, {side}.")
        samples = np.pad(soxr.resample(sound.samples, sound.rate, RATE), MARGIN)
        expected = Expected(choices=tuple(map(calls, category.ins + category.outs)))
        return self._recogniser.hear(samples, 0.0, expected)


class Results:
    """One JSON line a card, appended as it is heard, so that an interrupted run loses nothing."""

    def __init__(self, path: Path) -> None:
        self._path = path
        rows = map(json.loads, path.read_text(encoding="utf-8").splitlines()) if path.exists() else ()
        self._rows: dict[str, dict[str, str]] = {row["key"]: row for row in rows if row["format"] == FORMAT}

    def of(self, card: Entry, category: Category, listener: Listener) -> dict[str, str]:
        key = "|".join([SETTINGS.voice.name, SETTINGS.hearing.whisper_model, category.id, card.say, *card.names])
        if key not in self._rows:
            heard = listener.hear(card, category)
            row = {"key": key, "outcome": outcome(card, heard), "text": heard.text, "transcript": heard.transcript}
            self._rows[key] = row
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                print(json.dumps({"format": FORMAT, **row}), file=file)
        return self._rows[key]


def calls(card: Entry) -> tuple[str, ...]:
    """One choice: this checks which card is heard, not which side."""
    return tuple(f"{name}{ending}" for name in card.names for ending in ("", ", in", ", out"))


def outcome(card: Entry, heard: Heard) -> str:
    if not heard.matched:
        return "missed"
    if heard.text not in calls(card):
        return "confused"
    return "sure" if heard.sure else "unsure"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ids", nargs="*", help="categories to hear; all by default")
    parser.add_argument("--cache", type=Path, default=platformdirs.user_cache_path("tablehost") / "heard-cards.jsonl")
    options = parser.parse_args()
    categories = BuiltIn(CONTENT).items(Category)
    if unknown := [name for name in options.ids if name not in categories]:
        parser.error(f"there is no category {', '.join(unknown)}")
    results, listener = Results(options.cache), Listener()
    tally: Counter[str] = Counter()
    for category in (categories[name] for name in options.ids or categories):
        for card in category.ins + category.outs:
            try:
                row = results.of(card, category, listener)
            except UserError as error:
                parser.error(str(error))
            tally[row["outcome"]] += 1
            if row["outcome"] != "sure":
                print(f"{category.id}: {card.name}: {row['outcome']}, heard as {row['transcript']!r}", flush=True)
    print(f"Of {tally.total()} cards: " + ", ".join(f"{tally[name]} {name}" for name in OUTCOMES))
    return 1 if tally["missed"] or tally["confused"] else 0


if __name__ == "__main__":
    sys.exit(main())
