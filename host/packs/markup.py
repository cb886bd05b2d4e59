"""Taking what a web page, a flashcard program or a chat adds to text off it again."""

import html
import re
from collections.abc import Sequence

_TAG = r"</?(?:{})(?:\s+[\w-]+=[^<>]*)?\s*/?>"
_BREAK = re.compile(_TAG.format("br|p|div|li|ul|ol|tr|td|h[1-6]"), re.IGNORECASE)
_STYLE = re.compile(_TAG.format("a|b|i|u|em|strong|span|font|sub|sup|small|mark|code|img"), re.IGNORECASE)
_ASIDE = re.compile(r"\[(?:\d{1,3}|note \d+|citation needed|sound:[^\[\]]+)\]")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?://|/)(?:[^()\s]|\([^()\s]*\))*\)")
# Not inside a word, which leaves M*A*S*H alone.
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`)([^\s*_`](?:[^*_`]{0,500}[^\s*_`])?)\1(?![\w*])")
# The semicolon is required, or "cut&copy" would hold a copyright sign.
_ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,32};)")

_BULLET = re.compile(r"(?:[-*+>\u2013\u2014] |[•·‣◦▪■●○☐☑✓✔➢→] ?)(?:\[[ xX]\] )?(?=\S)")
_NUMBER = re.compile(r"(?:\(\d{1,4}\) ?|\d{1,4}\) ?|\d{1,4}\.(?: |(?=[^\W\d]{2}))|#\d{1,4}[.:]? )(?=\S)")
# These also begin real names ("50 Cent", "A. A. Milne"), so they count only when they run in order.
_ORDINAL = re.compile(r"\(?(\d{1,4}|[A-Za-z](?=[.)]))(?P<mark>[.):]| [-\u2013\u2014])? (?=\S)")
_SHORTEST_RUN = 3


def without_markup(text: str) -> str:
    """HTML tags and entities, Markdown's emphasis and links, and footnote marks. Text that is nothing else stays."""
    plain = _ASIDE.sub("", _LINK.sub(r"\1", _STYLE.sub("", _BREAK.sub(" ", text))))
    plain = _EMPHASIS.sub(r"\2", plain) if plain.strip() else text
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), plain)


def without_numbering(lines: Sequence[str]) -> list[str]:
    """Numbers go only where at least half of the list has them, which leaves a lone "1. FC Köln" as it is."""
    lines = [_after(_BULLET, line) for line in lines]
    if 2 * sum(bool(_NUMBER.match(line)) for line in lines) >= len(lines):
        return [_after(_NUMBER, line) for line in lines]
    ordinals = [_ORDINAL.match(line) for line in lines]
    places = [_place(found[1]) if found else None for found in ordinals]
    if len(lines) >= _SHORTEST_RUN and places == list(range(1, len(lines) + 1)):
        return [_after(_ORDINAL, line) for line in lines]
    return lines


def may_be_counted(line: str) -> bool:
    """Whether its number could be part of the name, as in "2 turtle doves"."""
    found = _ORDINAL.match(line)
    return bool(found and not found["mark"])


def looks_numbered(line: str) -> bool:
    return bool(_NUMBER.match(line))


def _after(marker: re.Pattern[str], line: str) -> str:
    found = marker.match(line)
    return line[found.end() :] if found else line


def _place(ordinal: str) -> int:
    return int(ordinal) if ordinal.isdecimal() else ord(ordinal.lower()) - ord("a") + 1
