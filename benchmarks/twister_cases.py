"""Readings of twisters, good and with one slip each, for benchmarks/twisters.py."""

import csv
import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
from rapidfuzz.distance import Levenshtein
from wordfreq import top_n_list

from host.audio.files import read_audio
from host.audio.samples import RATE, Samples
from host.judging.twisters import twister_words
from host.language.sounds import pronunciations, sound_alike
from host.paths import CONTENT
from tests.support.speech import PLAYERS, say, silence

SPHINX = Path("/usr/share/pocketsphinx/test/data")
GOOD = ("good", "breath", "filler")
SLIPS = ("wrong", "near", "own", "dropped", "swapped", "repeated", "stuttered", "mispronounced")
_STUTTER_SECONDS = 0.2


@dataclass(frozen=True)
class Case:
    kind: str
    twister: str
    said: str
    samples: Samples
    # The twister's words that a verdict may rightly name.
    slipped: tuple[str, ...] = ()


@cache
def _common_words() -> list[tuple[str, tuple[str, ...]]]:
    words = [word for word in top_n_list("en", 20_000) if word.isalpha() and len(word) > 2]
    return [(word, min(pronunciations(word))) for word in words if pronunciations(word)]


def _other_word(word: str, near: bool, chance: random.Random) -> str | None:
    """A real word one sound away, or else an unlike word of about the same length."""
    sounds = min(pronunciations(word), default=())
    if near:
        options = [other for other, its in _common_words() if Levenshtein.distance(sounds, its) == 1]
        options = [
            other for other in options if not other.startswith(word.lower()) and not word.lower().startswith(other)
        ]
    else:
        options = [
            other
            for other, its in _common_words()[200:4000]
            if abs(len(its) - len(sounds)) <= 1 and Levenshtein.normalized_distance(sounds, its) > 0.5
        ]
    options = [other for other in options if not sound_alike(word, other)]
    return chance.choice(options[:4] if near else options) if options and sounds else None


def _own_slip(word: str, words: list[str], chance: random.Random) -> str | None:
    """A real word that differs by one of the sounds with which the other words open: "she" for "sea"."""
    sounds = min(pronunciations(word), default=())
    openings = {
        phone for other in words for phone in min(pronunciations(other), default=())[:2] if phone[0] not in "AEIOU"
    }
    options = [
        other
        for other, its in _common_words()
        if Levenshtein.distance(sounds, its) == 1
        and its[:2] != sounds[:2]
        and set(its) - set(sounds) <= openings
        and sum(phone[0] in "AEIOU" for phone in its) == sum(phone[0] in "AEIOU" for phone in sounds)
        and not sound_alike(word, other)
    ]
    return chance.choice(options[:3]) if options else None


def _words(text: str) -> list[str]:
    return [word.written for word in twister_words(text)]


def _places(words: list[str], chance: random.Random) -> list[int]:
    """Words of four letters or more, in random order."""
    places = [at for at, word in enumerate(words) if len(word) > 3]
    return chance.sample(places, len(places))


def _changed(words: list[str], kind: str, chance: random.Random) -> tuple[list[str], int] | None:
    for at in _places(words, chance):
        before, word, after = words[:at], words[at], words[at + 1 :]
        if kind in ("wrong", "near") and (other := _other_word(word, kind == "near", chance)):
            return [*before, other, *after], at
        if kind == "own" and (other := _own_slip(word, words, chance)):
            return [*before, other, *after], at
        if kind == "swapped" and after and not sound_alike(word, after[0]):
            return [*before, after[0], word, *after[1:]], at
        if kind == "dropped":
            return [*before, *after], at
        if kind == "repeated":
            return [*before, word, word, *after], at
    return None


def synthetic_cases(tuning: bool) -> Iterator[Case]:
    """Every other twister is for tuning, and the rest are held out. The voices take turns.

    Each twister is read well and with each kind of one-sound slip. The other kinds go to every third twister.
    """
    pack = tomllib.loads((CONTENT / "twisters" / "twisters.toml").read_text("utf-8"))
    for number, item in enumerate(pack["twister"][0 if tuning else 1 :: 2]):
        for turn, kind in enumerate(GOOD + SLIPS[:-1]):
            if kind not in ("good", "near", "own") and (number + turn) % 3:
                continue
            voice = PLAYERS[(number + number // 3 + turn) % len(PLAYERS)]
            if case := _synthetic_case(item["text"], kind, voice, random.Random(item["text"] + kind)):
                yield case


def _synthetic_case(twister: str, kind: str, voice: str, chance: random.Random) -> Case | None:
    words = _words(twister)
    # Piper garbles a word that stands alone, so each part has two or more.
    at = next(at for at in _places(words, chance) if 1 < at < len(words) - 1)
    before, after = " ".join(words[:at]), " ".join(words[at:])
    if kind == "good":
        return Case(kind, twister, twister, say(twister, voice))
    if kind == "filler":
        return Case(kind, twister, f"{before}, um, {after}.", say(f"{before}, um, {after}.", voice))
    if kind in ("breath", "stuttered"):
        first, rest = say(f"{before},", voice), say(f"{after}.", voice)
        if kind == "breath":
            return Case(kind, twister, f"{before} ... {after}", np.concatenate([first, silence(0.35), rest]))
        length = round(_STUTTER_SECONDS * RATE)
        onset = rest[:length] * np.minimum(1, np.linspace(8, 0, length, dtype=np.float32))
        samples = np.concatenate([first, onset, silence(0.1), onset, silence(0.1), rest])
        return Case(kind, twister, f"{before} {words[at][:2]}-{words[at][:2]}-{after}", samples, (words[at],))
    if not (changed := _changed(words, kind, chance)):
        return None
    said, at = " ".join(changed[0]) + ".", changed[1]
    return Case(kind, twister, said, say(said, voice), tuple(words[at : at + 1 + (kind == "swapped")]))


def human_sentences() -> Iterator[tuple[str, Samples]]:
    """The sentences of Debian's pocketsphinx-testdata that have a published text of four words or more."""
    for listing in (SPHINX / "librivox" / "transcription", SPHINX / "cards" / "cards.transcription"):
        for text, name in re.findall(r"<s>(.*)</s> \((.*)\)", listing.read_text()):
            if len(text.split()) > 3:
                yield text.strip(), soundfile.read(listing.with_name(f"{name}.wav"), dtype="float32")[0]


def accented_cases(folder: Path, tuning: bool) -> Iterator[Case]:
    """The folder's `readings.csv`. Every other speaker is for tuning. A near slip is made by changing the text."""
    with (folder / "readings.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["kind"] != "digits"]
    speakers = sorted({row["speaker"] for row in rows})[0 if tuning else 1 :: 2]
    for row in (row for row in rows if row["speaker"] in speakers):
        said, samples = row["text"].capitalize(), read_audio(folder / row["file"])
        yield Case("good" if row["kind"] == "clear" else "mispronounced", said, said, samples)
        if row["kind"] == "clear" and (changed := _changed(_words(said), "near", random.Random(said))):
            text, at = changed
            yield Case("near", " ".join(text), said, samples, (text[at],))


def human_cases(sentences: list[tuple[str, Samples]], rounds: int) -> Iterator[Case]:
    """A recording cannot be changed, so the text is: a word added to the text is one that the speaker dropped."""
    for turn in range(rounds):
        for said, samples in sentences:
            words, chance = _words(said), random.Random(f"{said}{turn}")
            yield Case("good", said, said, samples)
            for kind in ("wrong", "near", "swapped"):
                if changed := _changed(words, kind, chance):
                    text, at = changed
                    yield Case(kind, " ".join(text), said, samples, tuple(text[at : at + 1 + (kind == "swapped")]))
            at = _places(words, chance)[0]
            if extra := _other_word(words[at], False, chance):
                yield Case("dropped", " ".join([*words[:at], extra, *words[at:]]), said, samples, (extra,))
