"""Reading text files as people's editors save them, and writing files whole or not at all."""

import json
import os
import re
import tempfile
from pathlib import Path

from host.errors import UserError

_CODE_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise UserError(f"{path} is larger than the limit of {max_bytes:,} bytes.")
    return data


def read_text(path: Path, max_bytes: int) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ending."""
    data = read_bytes(path, max_bytes)
    # JSON's rule for telling the forms of Unicode apart is exact. Guessing by statistics misreads short lists.
    # It goes by the first character, so a list that opens with a bullet is told by its end instead.
    encoding = json.detect_encoding(data[-4:] if json.detect_encoding(data) == "utf-8" else data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace").replace("\ufffd", "\0")
    if "\0" in text:
        raise UserError(f"{path} is not a text file in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_pasted(path: Path, max_bytes: int) -> str:
    """Without the code fences and no-break spaces of a page or a chat. Lines keep their numbers."""
    text = read_text(path, max_bytes).replace("\u00a0", " ")
    return _CODE_FENCE.sub("", text) if "```" in text else text


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one step, so that a failure leaves what was there."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as scratch:
            draft = Path(scratch) / path.name
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
