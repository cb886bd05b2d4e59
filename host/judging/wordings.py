"""The data in content/printed: how cards are worded, and what else is said around them."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

import hassil

from host.language.text import with_digits
from host.paths import CONTENT

PRINTED = CONTENT / "printed"


@cache
def printed(name: str) -> dict[str, Any]:
    return tomllib.loads((PRINTED / f"{name}.toml").read_text(encoding="utf-8"))


def pairs_in(text: str) -> dict[str, tuple[str, ...]]:
    """From "dog: puppy, pup; cat: kitten"."""
    pairs = (pair.partition(":") for pair in re.split(r"[;\n]", text) if pair.strip())
    return {first.strip(): tuple(name.strip() for name in rest.split(",")) for first, _, rest in pairs}


@cache
def pair_table(name: str) -> Mapping[str, tuple[str, ...]]:
    return pairs_in(printed("word-pairs")[name])


def pattern_of(template: str, slots: Mapping[str, str]) -> str:
    """A hassil template as a regular expression over words that each have a space before them.

    hassil matches only whole sentences, and a card's phrases may stand anywhere. Each slot is a group, and a comma
    may come before any word.
    """

    def written(expression: hassil.Expression) -> str:
        if isinstance(expression, hassil.RuleReference):
            return pattern_of(printed("grammar")["rules"][expression.rule_name], _uncaptured(slots))
        if isinstance(expression, hassil.ListReference):
            return slots[expression.list_name]
        if isinstance(expression, hassil.Alternative):
            options = [pattern for item in expression.items if (pattern := written(item))]
            return f"(?:{'|'.join(options)})" + "?" * (len(options) < len(expression.items))
        if isinstance(expression, hassil.Group):
            return "".join(map(written, expression.items))
        assert isinstance(expression, hassil.TextChunk)
        return "".join(rf",? {word}\b" for word in with_digits(tuple(expression.text.lower().split())))

    return written(_parsed(template))


def _uncaptured(slots: Mapping[str, str]) -> dict[str, str]:
    return {name: re.sub(r"\((?!\?)", "(?:", pattern) for name, pattern in slots.items()}


@cache
def _parsed(template: str) -> hassil.Expression:
    return hassil.parse_sentence(template).expression
