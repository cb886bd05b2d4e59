"""From a sheet's rows to records: each cell under its column's name, as the value that a pack would hold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from host.packs import limits
from host.packs.layouts import Header, Row
from host.packs.markup import without_markup
from host.packs.pasted import keyword_of
from host.packs.problems import quoted
from host.packs.schema import tidy
from host.packs.sheets import Sheet

# Excel writes TRUE and FALSE in its own language.
_YES = "in yes y true t 1 wahr vrai verdadero vero waar verdadeiro ✓ ✔"
_NO = "out no n false f 0 falsch faux falso onwaar ✗ ✘"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_FORMULA_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL)!|NAME\?)")
_FLAGS = ("kids", "loop")
_NUMBERS = ("letters", "start", "step", "length", "amount")
_KEYWORDS = ("kind", "link", "follow", "difficulty", "effect", "who")
_LISTS = ("also", "topics", "from", "starts_with", "ends_with", "contains", "parts")
_NAMES = ("card", "answer", "then", "and_then", "id")
_TITLE_ROWS = 3
_CALCULATE = "Open the workbook in a spreadsheet program, recalculate it and save it"


@dataclass
class Notes:
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Where the pack differs from what the cell says.
    changes: list[str] = field(default_factory=list)
    # Texts whose markup has been reported, since a title may stand on every row.
    cleaned: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Record:
    place: str
    number: int
    # Empty cells are left out, and a faulty one is None.
    values: dict[str, Any]


def records_in(sheet: Sheet, header: Header, notes: Notes) -> Iterator[Record]:
    _check_header(sheet, header, notes)
    if sheet.uncalculated:
        first = min(sheet.uncalculated)[0]
        notes.warnings.append(f"{sheet.place}, row {first}: formulas from here on have no saved results. {_CALCULATE}")
    width = header.width
    for row in sheet.rows:
        if row.number <= header.row.number or header.is_repeated_by(row):
            continue
        place = f"{sheet.place}, row {row.number}"
        if extra := [cell for cell in row.cells[width:] if cell.strip()]:
            notes.problems.append(
                f"{place}: {quoted(extra[0].strip())} is beyond the last column. "
                "Give its column a heading, or put quotes around a cell that holds a comma or semicolon"
            )
        if row is sheet.rows[-1] and keyword_of("".join(row.cells).strip()).rstrip("-:0123456789") == "total":
            notes.warnings.append(f"{place}: left out the row of totals")
        elif values := _values(sheet, header, row, notes):
            yield Record(place, row.number, values)


def _check_header(sheet: Sheet, header: Header, notes: Notes) -> None:
    place = f"{sheet.place}, row {header.row.number}"
    for name in sorted(header.known):
        if header.columns.count(name) > 1:
            notes.problems.append(f"{place}: more than one column is headed {quoted(name)}")
    for at, (column, heading) in enumerate(zip(header.columns[: header.width], header.row.cells, strict=False)):
        if not column and heading.strip():
            notes.warnings.append(f"{place}: left out the column {quoted(heading.strip())}{header.hint_for(heading)}")
        elif not column and any("".join(row.cells[at : at + 1]).strip() for row in _below(sheet, header)):
            notes.warnings.append(f"{place}: left out column {at + 1}, which has no heading")
    above = sheet.rows[: sheet.rows.index(header.row)]
    if len(above) > _TITLE_ROWS or any(sum(map(bool, row.cells)) >= max(2, len(header.known) - 1) for row in above):
        notes.warnings.append(f"{place}: left out the rows above this header")


def _below(sheet: Sheet, header: Header) -> Iterator[Row]:
    return (row for row in sheet.rows if row.number > header.row.number)


def _values(sheet: Sheet, header: Header, row: Row, notes: Notes) -> dict[str, Any]:
    values = {}
    for at, (column, cell) in enumerate(zip(header.columns, row.cells, strict=False)):
        if not column:
            continue
        try:
            if cause := sheet.spoiled.get((row.number, at)):
                raise ValueError(cause)
            if (row.number, at) in sheet.uncalculated and (cell or column in header.layout.required):
                raise ValueError(f"is a formula with no saved result. {_CALCULATE}")
            written = tidy(cell)
            if (text := tidy(without_markup(written))) != written and written not in notes.cleaned:
                notes.cleaned.add(written)
                notes.changes.append(f"{sheet.place}, row {row.number}: {quoted(written)} became {quoted(text)}")
            if text:
                values[column] = _value(text, column, header.layout.kind)
        except ValueError as error:
            values[column] = None
            notes.problems.append(f"{sheet.place}, row {row.number}: {column.replace('_', ' ')} {error}")
    return values


def _value(text: str, column: str, kind: str) -> Any:
    """Raises ValueError with the cause."""
    longest = limits.NAME_LENGTH if column in _NAMES else limits.TEXT_LENGTH
    if len(text) > longest:
        raise ValueError(f"is longer than the limit of {longest} characters")
    if _FORMULA_ERROR.fullmatch(text):
        raise ValueError(f"holds the formula error {text}")
    whole = re.sub(r"(?<=\d)[.,]0{1,2}$", "", text).replace("\N{MINUS SIGN}", "-")
    if column in _FLAGS or (column, kind) == ("answer", "category"):
        if (word := keyword_of(whole)) not in _TRUTHS:
            words = "yes or no" if column in _FLAGS else "in or out (or yes/no, true/false, 1/0)"
            raise ValueError(f"should be {words}, not {quoted(text)}")
        return _TRUTHS[word]
    if column in _NUMBERS:
        if not re.fullmatch(r"[-+]?\d+", whole):
            raise ValueError(f"should be a whole number in plain digits, not {quoted(text)}")
        return int(whole)
    if column in _KEYWORDS:
        return keyword_of(text)
    if column == "topics":
        text = text.lower()
    if column in _LISTS or column == "asked_as":
        # Commas part a list only where nothing clearer does, and never sentences.
        separator = "[|;]" if re.search("[|;]", text) or column == "asked_as" else r",(?!\d{3})"
        return [part.strip() for part in re.split(separator, text) if part.strip()]
    return text
