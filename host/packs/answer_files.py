"""The list that `judge --answers` takes, as people type or paste it."""

import re
from collections.abc import Iterator
from pathlib import Path

from host.errors import UserError
from host.items import Entry
from host.language.text import key_of
from host.packs.markup import without_markup
from host.packs.pasted import accent_sample, read_pasted
from host.packs.problems import quoted
from host.packs.written_names import names_in

_MAX_BYTES = 2_000_000
_HEADING = re.compile(r"#+ .*|#[^\d].*|.*:")
# Never inside brackets, or a number such as 1,000.
_SEPARATOR = re.compile(r"(?:(?<!\d),|,(?!\d{3})|;)(?: and )?(?![^()]{0,100}\))")
_NEXT_NUMBER = re.compile(r"(?<=\S) (?=\d{1,3}[.)] \S)")


def read_answers(path: Path) -> tuple[tuple[Entry, ...], list[str]]:
    """The answers, and a remark on each line that was not simply one answer."""
    remarks: list[tuple[int, str]] = []
    found = list(_split(list(_lines(path, remarks)), remarks))
    if not found:
        raise UserError(f"{path} holds no answers. Write one on each line.")
    names = names_in([text for _, text in found])
    for (number, _), name in zip(found, names, strict=True):
        if name.also:
            remarks.append((number, f"{quoted(name.text)} may be said as {' or '.join(map(quoted, name.also))}"))
        remarks += [(number, doubt) for doubt in name.doubts]
    told = [f"{path}, line {number}: {remark}" for number, remark in sorted(remarks, key=lambda each: each[0])]
    told += [f"{path}: {sample}" for sample in accent_sample(name.text for name in names)]
    return tuple(Entry(name.text, tuple(name.also)) for name in names), told


def _lines(path: Path, remarks: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_pasted(path, _MAX_BYTES).splitlines(), 1):
        # A tab after a list's number only lines it up. Anywhere else it parts columns.
        parted = re.sub(r"(?<=[^\W\d])\t+(?=\w)", "; ", line.strip())
        text = " ".join(without_markup(parted).split()).strip(",;| ")
        if not key_of(text):
            continue
        if _HEADING.fullmatch(text):
            remarks.append((number, f"left out the heading {quoted(text)}"))
        else:
            yield number, text


def _split(lines: list[tuple[int, str]], remarks: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Commas part answers on a lone line, or where most lines have several. Elsewhere "Washington, D.C." is one."""
    parted = [
        [part.strip() for piece in _SEPARATOR.split(text) for part in _NEXT_NUMBER.split(piece) if key_of(part)]
        for _, text in lines
    ]
    several_a_line = len(lines) == 1 or 2 * sum(len(parts) > 2 for parts in parted) > len(lines)
    for (number, text), parts in zip(lines, parted, strict=True):
        if len(parts) > 1 and several_a_line:
            remarks.append((number, f"read as {len(parts)} answers"))
            yield from ((number, part) for part in parts)
            continue
        if len(parts) > 1:
            remarks.append((number, f"{quoted(text)} was read as one answer. If it is several, give each a line"))
        yield number, text
