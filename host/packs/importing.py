"""Turning a spreadsheet into a pack file."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from host.errors import UserError
from host.language.text import words_of
from host.packs import limits
from host.packs.checking import check_packs
from host.packs.grouping import Values, named_records, tables_from
from host.packs.layouts import Header, Layout, expected_columns, find_header
from host.packs.pasted import accent_sample
from host.packs.problems import did_you_mean, quoted, refuse
from host.packs.reading import SPREADSHEETS, Pack, require_modest_shape
from host.packs.records import Notes, Record, records_in
from host.packs.sheets import Sheet, read_sheets
from host.packs.writing import pack_text
from host.textfiles import write_whole

_ID_WORDS = 6
_ID_LENGTH = 60


@dataclass(frozen=True)
class Imported:
    pack: Pack
    warnings: list[str]
    changes: list[str]
    # One line, or none.
    accents: list[str]


def import_spreadsheet(source: Path, target: Path, force: bool = False) -> Imported:
    """Writes the whole pack, or raises UserError with every problem and writes nothing."""
    _require_free(source, target, force)
    notes, pack = Notes(), Pack(source)
    tables = []
    for layout, records in _records_by_layout(source, notes).items():
        for table, place in _with_ids(list(tables_from(records, layout, notes)), layout, source):
            pack.add(layout.kind, table, place)
            tables.append((layout.kind, table))
    report = check_packs([pack])
    refuse(notes.problems + report.problems)
    if not tables:
        raise UserError(f"{source} has no rows below its header.")
    text = pack_text(tables)
    require_modest_shape(text, source)
    if len(text.encode()) + text.count("\n") > limits.FILE_BYTES:  # Windows adds a byte to each line.
        raise UserError(f"{source} makes a pack larger than the limit of {limits.FILE_BYTES:,} bytes. Split it up.")
    write_whole(target, text)
    return Imported(pack, notes.warnings + report.warnings, notes.changes, accent_sample(re.split('["\\n]', text)))


def _require_free(source: Path, target: Path, force: bool) -> None:
    if target.suffix.lower() in SPREADSHEETS or os.path.realpath(source) == os.path.realpath(target):
        raise UserError(f"--out should name the pack to write, such as pack.toml, not the spreadsheet {target}.")
    if os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise UserError(f"{target} is a folder. --out should name a file, such as {target / 'pack.toml'}.")
    if os.path.lexists(target) and not force:
        raise UserError(f"{target} already exists. Choose another name, or add --force to replace it.")


def _records_by_layout(source: Path, notes: Notes) -> dict[Layout, list[Record]]:
    records: dict[Layout, list[Record]] = defaultdict(list)
    headed = False
    for sheet in read_sheets(source):
        header = find_header(sheet.rows)
        if sheet.hidden or not header:
            cause = "it is hidden" if sheet.hidden else "it has no header row"
            notes.warnings += [f"{sheet.place}: left out, as {cause}"] if sheet.rows else []
            continue
        headed = True
        if header.missing:
            notes.problems += _missing_columns(sheet, header)
        else:
            records[header.layout] += named_records(list(records_in(sheet, header, notes)), header.layout, notes)
    if not headed:
        raise UserError(f"{source} has no header row. It needs the columns {expected_columns()}.")
    return records


def _missing_columns(sheet: Sheet, header: Header) -> Iterator[str]:
    spare = [cell.strip() for cell, column in zip(header.row.cells, header.columns, strict=True) if not column]
    for column in header.missing:
        hint = next((f" (is {quoted(cell)} a slip for it?)" for cell in spare if did_you_mean(cell, [column])), "")
        yield f"{sheet.place}, row {header.row.number}: the header has no column {quoted(column)}{hint}"


def _with_ids(tables: Sequence[tuple[Values, str]], layout: Layout, source: Path) -> Iterator[tuple[Values, str]]:
    if len(tables) > limits.ITEMS:
        raise UserError(f"{source} has more than the limit of {limits.ITEMS:,} items.")
    taken = {table["id"] for table, _ in tables if "id" in table}
    counts: dict[str, int] = {}
    for table, place in tables:
        name = stem = "-".join(words_of(table[layout.main_key])[:_ID_WORDS])[:_ID_LENGTH].strip("-") or layout.kind
        while "id" not in table and name in taken:
            counts[stem] = counts.get(stem, 1) + 1
            name = f"{stem}-{counts[stem]}"
        table = {"id": name} | table
        taken.add(table["id"])
        yield table, place
