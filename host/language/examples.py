"""The example sentences in content/examples: of each intent, and of table talk."""

import re
import tomllib
from dataclasses import dataclass

from host.language.declarations import SHARED, declaration, files, is_common
from host.language.mentions import numbers
from host.language.sentence import read_sentence
from host.language.understanding import TALK, masked
from host.paths import CONTENT

EXAMPLES = CONTENT / "examples"
_SLOT_MARK = "slot0"


@dataclass(frozen=True)
class Example:
    text: str
    intent: str
    # The game in which it may be said. Empty for all of them.
    scope: str


def read_examples() -> list[Example]:
    """A plain phrase is an example too."""
    examples = []
    for file in files():
        if file == SHARED:
            continue
        written = tomllib.loads((EXAMPLES / f"{file}.toml").read_text(encoding="utf-8"))
        for name, texts in written.items():
            # A game's file may also have a shared intent, under its whole name, in that game's own words.
            own = name != TALK and "." not in name
            intent = f"{file}.{name}" if own else name
            everywhere = declaration(intent).everywhere if own else is_common(file)
            plain = declaration(intent).say if own else ()
            examples += [Example(_plain(text), intent, "" if everywhere else file) for text in (*texts, *plain)]
    return list(dict.fromkeys(examples))


def _plain(text: str) -> str:
    sentence = read_sentence(re.sub(r"\{(\w+)\}", rf"{_SLOT_MARK}\1{_SLOT_MARK}", text))
    return re.sub(
        rf"{_SLOT_MARK}(\w+?){_SLOT_MARK}", r"{\1}", masked(sentence, [one for one in numbers(sentence) if one.masks])
    )
