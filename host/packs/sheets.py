"""Reading a CSV or XLSX file as rows of text, however it was saved."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from host.errors import UserError
from host.packs import limits
from host.packs.layouts import HEADER_WITHIN, Row, find_header
from host.packs.pasted import read_pasted
from host.packs.problems import quoted
from host.textfiles import read_bytes

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_DELIMITERS = ",;\t|"
# For a file of one column, whose commas are text.
_NO_DELIMITER = "\x1f"
_QUOTED_OR_BRACKETED = re.compile(r'(?<![^,;\t|\n ])"[^"]*"|\([^()\n]*\)')
_EXCEL_ROWS = 1_048_576


@dataclass
class Sheet:
    # The file, and for a workbook the sheet, as messages name it.
    place: str
    rows: list[Row] = field(default_factory=list)
    # Cells whose text cannot be trusted, by row number and column index, with the cause.
    spoiled: dict[tuple[int, int], str] = field(default_factory=dict)
    # Formulas whose results were never worked out and saved.
    uncalculated: set[tuple[int, int]] = field(default_factory=set)
    hidden: bool = False


def read_sheets(path: Path) -> list[Sheet]:
    data = read_bytes(path, limits.FILE_BYTES)
    if data.startswith(_OLD_EXCEL):
        raise UserError(f"{path} is an old or password-protected Excel file. Save it as XLSX or CSV.")
    if data.startswith(_ZIP):
        return _read_workbook(data, path)
    return [_read_csv(read_pasted(path), path)]


def _filled(number: int, cells: list[str], place: str) -> Row | None:
    if "".join(cells[limits.COLUMNS :]).strip():
        raise UserError(f"{place}, row {number}: more than the limit of {limits.COLUMNS} columns.")
    return Row(number, cells[: limits.COLUMNS]) if "".join(cells).strip() else None


def _too_many_rows(path: Path) -> UserError:
    return UserError(f"{path} has more than the limit of {limits.ROWS:,} rows.")


def _read_csv(text: str, path: Path) -> Sheet:
    if text.count("\n") > _EXCEL_ROWS:
        raise _too_many_rows(path)
    if declared := re.match(r'(?i)\ufeff?"?sep=([^\w"\n])"?[,;\t ]*\n', text):
        delimiter, text = declared[1], text[declared.end() - 1 :]
    else:
        delimiter = _delimiter(text)
    rows = list(islice(_csv_rows(text, delimiter, path), limits.ROWS + 1))
    if len(rows) > limits.ROWS:
        raise _too_many_rows(path)
    return Sheet(str(path), rows)


def _delimiter(text: str) -> str:
    """Sniffed from the header alone, since titles and facts are full of commas."""
    bare = _QUOTED_OR_BRACKETED.sub(lambda found: re.sub(f'[{_DELIMITERS}"\n]', " ", found[0]), text)
    lines = list(islice((line for line in bare.split("\n") if line.strip(f"{_DELIMITERS} ")), HEADER_WITHIN))
    rows = [Row(at, re.split(f"[{_DELIMITERS}]", line)) for at, line in enumerate(lines)]
    header = find_header(rows)
    # A title may read just like a header of one column, but it lacks the delimiter.
    headers = [row for row in rows if header and (row is header.row or header.is_repeated_by(row))]
    line = lines[max(headers, key=lambda row: len(row.cells)).number] if headers else ""
    sniffer = csv.Sniffer()
    sniffer.preferred = sorted(_DELIMITERS, key=line.count, reverse=True)
    try:
        return sniffer.sniff(re.sub(f"[^{_DELIMITERS}]+", "x", line), _DELIMITERS).delimiter
    except csv.Error:
        return _NO_DELIMITER


def _csv_rows(text: str, delimiter: str, path: Path) -> Iterator[Row]:
    # The csv module forgives spaces before an opening quote, but not after a closing one.
    text = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    # Strict, or else an unclosed quote would swallow the rows after it.
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells) and (row := _filled(number, cells, str(path))):
                yield row
    except csv.Error as error:
        cause = "a quotation mark is unclosed or out of place. Put the cell in quotes, and double the quotes inside it"
        if "field limit" in str(error):
            cause = f"a cell is longer than the limit of {limits.TEXT_LENGTH} characters, or a quote is unclosed"
        raise UserError(f"{path}, row {number + 1}: {cause}.") from None


def _read_workbook(data: bytes, path: Path) -> list[Sheet]:
    try:
        _require_modest_workbook(data, path)
        import openpyxl  # Slow to import, so it waits until there is a workbook worth opening.

        with warnings.catch_warnings(action="ignore"):
            load = partial(openpyxl.load_workbook, io.BytesIO(data), read_only=True, keep_links=False)
            results = load(data_only=True).worksheets
            sheets = [_read_worksheet(worksheet, path) for worksheet in results]
            if _asks_to_be_calculated(data):
                for sheet, shown, written in zip(sheets, results, load().worksheets, strict=True):
                    sheet.uncalculated = _uncalculated(shown, written)
            return sheets
    except (UserError, ImportError):
        raise
    except Exception:  # openpyxl passes on whatever its zip, XML and value parsers raise.
        raise UserError(f"{path} is damaged, or is not an XLSX workbook. Save it as XLSX or CSV.") from None


def _require_modest_workbook(data: bytes, path: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.UNZIPPED_BYTES:
            raise UserError(f"{path} unzips to more than the limit of {limits.UNZIPPED_BYTES:,} bytes.")
        rows = tags = 0
        for part in parts:
            with archive.open(part) as file:
                xml = file.read(part.file_size).replace(b"\0", b"")
            # No spreadsheet program writes entities, and they can swell without bound.
            if b"<!ENTITY" in xml:
                raise UserError(f"{path} defines XML entities, which a workbook never needs.")
            rows += xml.count(b"</row>")
            tags += xml.count(b"<")
    if rows > limits.ROWS:
        raise _too_many_rows(path)
    if tags > limits.XML_TAGS:
        raise UserError(f"{path} has more than the limit of {limits.XML_TAGS:,} XML tags. Save it as CSV.")


def _asks_to_be_calculated(data: bytes) -> bool:
    """A program that writes formulas without working them out leaves this flag, and a spreadsheet clears it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        workbooks = [name for name in archive.namelist() if name.endswith("workbook.xml")]
        return any(re.search(rb'fullCalcOnLoad="(1|true)"', archive.read(name)) for name in workbooks)


def _uncalculated(shown: Any, written: Any) -> set[tuple[int, int]]:
    """Such a program saves 0 or nothing for every formula. Any other result shows that they are real."""
    written.reset_dimensions()
    results = {
        (number, place): result.value
        for number, (row, formulas) in enumerate(zip(shown.iter_rows(), written.iter_rows(), strict=True), 1)
        for place, (result, formula) in enumerate(zip(row, formulas, strict=True))
        if formula.data_type == "f"
    }
    return set() if any(value is False or value for value in results.values()) else set(results)


def _read_worksheet(worksheet: Any, path: Path) -> Sheet:
    sheet = Sheet(f"{path}, sheet {quoted(worksheet.title)}", hidden=worksheet.sheet_state != "visible")
    # Some programs declare the wrong size, which would cut the sheet short.
    worksheet.reset_dimensions()
    seen = 0
    for number, cells in enumerate(worksheet.iter_rows(), 1):
        seen += len(cells)
        if number > _EXCEL_ROWS or seen > limits.ROWS * limits.COLUMNS:
            raise UserError(f"{sheet.place} is over the limit of {limits.ROWS:,} rows by {limits.COLUMNS} columns.")
        if not cells:
            continue
        if row := _filled(number, [_shown(cell) for cell in cells], sheet.place):
            sheet.rows.append(row)
        for place, cell in enumerate(cells[: limits.COLUMNS]):
            if isinstance(cell.value, datetime.date | datetime.time | datetime.timedelta):
                sheet.spoiled[number, place] = "was turned into a date or time. Format the cell as text and retype it"
    return sheet


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        # Excel writes a carriage return inside a cell like this.
        return str(value).replace("_x000D_", " ")
    if cell.number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    return f"{value:.15g}".zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
