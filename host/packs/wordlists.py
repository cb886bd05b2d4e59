"""The built-in word lists: one answer a line, with its other names after bars."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from host.items import Entry
from host.language.text import key_of
from host.packs import limits
from host.textfiles import read_text

_key_of = lru_cache(maxsize=65536)(key_of)


@cache
def list_files(content: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted((content / "lists").glob("*.txt"))}


@cache
def read_list(path: Path) -> tuple[Entry, ...]:
    lines = [line for line in read_text(path, limits.FILE_BYTES).splitlines() if not line.lstrip().startswith("#")]
    groups = ([name.strip() for name in line.split("|") if name.strip()] for line in lines)
    return tuple(Entry(names[0], tuple(names[1:])) for names in groups if names)


def joined(lists: Iterable[tuple[Entry, ...]]) -> tuple[Entry, ...]:
    """An answer that is on two lists stays one answer, with the names that both give it."""
    found: list[Entry] = []
    places: dict[str, int] = {}
    for entries in lists:
        for entry in entries:
            keys = [_key_of(name) for name in entry.names]
            place = next((places[key] for key in keys if key in places), len(found))
            if place == len(found):
                found.append(entry)
            elif new := [name for name, key in zip(entry.names, keys, strict=True) if key not in places]:
                found[place] = replace(found[place], also=(*found[place].also, *new))
            for key in keys:
                places.setdefault(key, place)
    return tuple(found)
