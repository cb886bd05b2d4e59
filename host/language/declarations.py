"""The intents in content/intents. One declaration parses an intent, steers the recogniser and gives its hint.

An intent is known by its file and its name, such as "commands.undo".
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from host.language.text import words_of
from host.paths import CONTENT

INTENTS = CONTENT / "intents"
# Parts of sentences that ask for nothing by themselves, such as "shared.lead-in".
SHARED = "shared"


@dataclass(frozen=True)
class Declaration:
    # Plain phrases, which steer the recogniser. The first is the hint.
    say: tuple[str, ...] = ()
    # hassil templates. Each plain phrase is one too.
    templates: tuple[str, ...] = ()
    # Several may be said in one breath: "Ann twelve, Ben seven".
    chains: bool = False
    # After a self-correction it changes only its slots in what came before: "Ann fifty, no, fifteen".
    fragment: bool = False
    # Slots that a clause may take from the rest of its sentence: "Europa's a moon, so that's out".
    borrows: tuple[str, ...] = ()
    # Asked as a question, or only supposed, it is talk: "is Mars in?"
    statement: bool = False
    # Templates of which one must stand somewhere in a sentence, for its meaning to be believed.
    needs: tuple[str, ...] = ()
    # Words with which its meaning is not believed.
    unless: tuple[str, ...] = ()
    # What its words mean while it is not possible itself.
    otherwise: str = ""
    # It is possible outside its own file's game too.
    everywhere: bool = False

    @property
    def names_anyone(self) -> bool:
        return any(slot in way for way in (*self.say, *self.templates) for slot in ("{player}", "{name}"))


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((INTENTS / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def files() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in INTENTS.glob("*.toml")))


def intents_in(file: str) -> tuple[str, ...]:
    return tuple(f"{file}.{name}" for name in _file(file)["intents"])


def is_common(file: str) -> bool:
    """Whether its intents are possible in every game."""
    return bool(_file(file).get("everywhere"))


@cache
def declaration(intent: str) -> Declaration:
    file, name = intent.split(".")
    fields: dict[str, Any] = {"everywhere": is_common(file), **_file(file)["intents"][name]}
    fields |= {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
    return Declaration(**fields)


def phrases(intent: str, /, **slots: object) -> tuple[str, ...]:
    """Its plain phrases, but for those that need a slot which is not given."""
    filled = []
    for phrase in declaration(intent).say:
        try:
            filled.append(phrase.format(**slots))
        except KeyError:
            continue
    return tuple(filled)


class Hint(str):
    """A phrase that knows its intent, so that a button for it need not go through English."""

    intent: str
    slots: Mapping[str, object]

    def __new__(cls, text: str, intent: str, slots: Mapping[str, object]) -> Self:
        made = super().__new__(cls, text)
        made.intent, made.slots = intent, slots
        return made


def hint_for(intent: str, /, **slots: object) -> Hint:
    return Hint(phrases(intent, **slots)[0], intent, slots)


@cache
def rules() -> Mapping[str, str]:
    """Pieces of templates, by the name that stands for each in angle brackets."""
    return {name: rule for file in files() for name, rule in _file(file).get("rules", {}).items()}


@cache
def slot_values(slot: str) -> Mapping[str, Any]:
    """For a slot whose values never change: a template of the ways to say each, and the value."""
    return {way: value for file in files() for way, value in _file(file).get("slots", {}).get(slot, {}).items()}


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(_file(SHARED)["words"][name].split())


@cache
def _short_forms() -> Mapping[str, str]:
    forms: dict[str, str] = _file(SHARED)["short-forms"]
    # Typists drop apostrophes, but "well" and "were" are words of their own.
    bare = {short.replace("'", ""): full for short, full in forms.items()}
    return {short: full for short, full in bare.items() if short not in word_list("not-short-forms")} | forms


def spelled_out(word: str) -> tuple[str, ...]:
    """A lower-case word as templates have it: "don't" is two words, and so is "Pluto's"."""
    if word in _short_forms():
        return tuple(_short_forms()[word].split())
    stem, _, ending = word.rpartition("'")
    if ending in _file(SHARED)["endings"] and stem:
        return (*words_of(stem), _file(SHARED)["endings"][ending])
    return words_of(word)
