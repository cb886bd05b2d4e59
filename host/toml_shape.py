"""Parsing TOML is slow on a huge or deeply nested file, so its shape is read off the punctuation first."""

import re
from collections.abc import Iterator
from pathlib import Path

from host.errors import UserError

NESTING = 16
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?''' r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{NESTING}}}")


def without_text(toml: str) -> str:
    return _STRING_OR_COMMENT.sub("", toml)


def require_shallow(bare: str, path: Path) -> None:
    """Of a file that is `without_text`."""
    if _DEEP_KEY.search(bare) or any(depth > NESTING for depth in _depths(bare)):
        raise UserError(f"{path} is nested more deeply than the limit of {NESTING} levels, or lacks brackets.")


def _depths(bare: str) -> Iterator[int]:
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth = depth + 1 if bracket[0] in "[{" else max(0, depth - 1)
        yield depth
