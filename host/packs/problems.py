"""Wording what is wrong with a file."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

from host.errors import UserError
from host.language.text import printable
from host.packs import limits

_LONGEST_QUOTE = 60


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint to follow a message, or nothing when no known word is close."""
    nearest = process.extractOne(word[: limits.NAME_LENGTH].lower(), list(known), scorer=fuzz.ratio, score_cutoff=60)
    return f' (did you mean "{nearest[0]}"?)' if nearest else ""


def listing(messages: Sequence[str]) -> str:
    """One message a line, safe for a terminal."""
    lines = [printable(message) for message in messages[: limits.PROBLEMS_SHOWN]]
    hidden = len(messages) - len(lines)
    return "\n".join([*lines, f"...and {hidden:,} more."] if hidden else lines)


def refuse(problems: Sequence[str]) -> None:
    if problems:
        raise UserError(listing(problems))
