"""Text that was pasted from a web page, a chat or a word processor."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from host import textfiles
from host.packs import limits

_SAMPLE_WORDS = 8


def read_pasted(path: Path, max_bytes: int = limits.FILE_BYTES) -> str:
    return textfiles.read_pasted(path, max_bytes)


def accent_sample(texts: Iterable[str]) -> list[str]:
    """A line for the author to check, or none. Nothing in a file says that it is MacRoman and not Windows-1252."""
    seen: set[str] = set()
    words = []
    for word in (word for text in texts if not text.isascii() for word in text.split()):
        if new := {character for character in word if not character.isascii()} - seen:
            seen |= new
            words.append(word)
    advice = "If they look wrong, save the file as UTF-8 and try again."
    return [f"Accents were read like this: {', '.join(words[:_SAMPLE_WORDS])}. {advice}"] if words else []


def keyword_of(text: str) -> str:
    """One form for a word from a fixed set, however it was typed: "Last letter." is last-letter."""
    return re.sub("[ _]", "-", unicodedata.normalize("NFKC", text).lower().rstrip(".!\ufe0f"))
