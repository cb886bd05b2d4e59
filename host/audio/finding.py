"""One line of the report of `tablehost doctor`. It needs no compiled library."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str
    # What to do about it. Empty when all is well.
    fix: str = ""
    checked: bool = True
