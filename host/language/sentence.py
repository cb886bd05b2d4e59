"""A sentence as plain words, which remember how they were written and where the punctuation was."""

import re
from dataclasses import dataclass
from functools import lru_cache

from host.language.declarations import spelled_out, word_list
from host.language.numbers import read_number
from host.language.text import is_filler, words_of

_TOKEN = re.compile(
    r"(?P<grunt>\b(?:uh[- ]huh|mm+[- ]?hm+|mhm)\b)"
    r"|(?P<sign>(?<![\w-])[-\u2212\u2013](?=\d)|\+)"
    r"|(?P<digits>\d+(?:,\d{3}\b)*(?:\.\d+)?(?![^\W\d]))"
    r"|(?P<word>[^\W_](?:[^\W_]|[\u0300-\u036f]|['\u2019](?=[^\W_]))*|&)"
    r"|(?P<mark>[,;:.!?\u2026\u2014\u2013()]|(?<= )-+(?= ))"
    r"|(?P<slash>/)",
    re.IGNORECASE,
)
# What is left of "Pluto's": either "is" or a possessive.
APOSTROPHE_S = "s"


@dataclass(frozen=True)
class Sentence:
    text: str
    # Lower case, without fillers, and with contractions spelled out.
    words: tuple[str, ...]
    # Where each word stands in the text.
    places: tuple[tuple[int, int], ...]
    # The words that have punctuation before them, and both ends.
    breaks: frozenset[int]

    def __len__(self) -> int:
        return len(self.words)

    def plain(self, start: int = 0, end: int | None = None) -> str:
        return " ".join(self.words[start:end])

    def written(self, start: int, end: int) -> str:
        return self.text[self.places[start][0] : self.places[end - 1][1]]

    def gap(self, at: int) -> str:
        """What is written between a word and the one before."""
        return self.text[self.places[at - 1][1] if at else 0 : self.places[at][0] if at < len(self) else None]

    def clause_end(self, at: int) -> int:
        return min(end for end in self.breaks if end > at)

    def is_question(self, end: int) -> bool:
        return "?" in self.gap(self.clause_end(end - 1))


@lru_cache(maxsize=4096)
def read_sentence(text: str) -> Sentence:
    words: list[str] = []
    places: list[tuple[int, int]] = []
    breaks = {0}
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        if token["mark"]:
            if token[0] != "." or not (words and _is_abbreviation(text[places[-1][0] : start])):
                breaks.add(len(words))
            continue
        found = _words(token, after_a_digit=bool(words and read_number(words[-1:])))
        split = end - 2 if found[1:] == (APOSTROPHE_S,) or found[1:] == ("is",) else end
        words += found
        places += [(start, split), *[(split, end)] * (len(found) - 1)][: len(found)]
    return Sentence(text, tuple(words), tuple(places), frozenset(breaks | {len(words)}))


def _words(token: re.Match[str], after_a_digit: bool) -> tuple[str, ...]:
    match token.lastgroup:
        case "grunt":
            return ("yeah",)
        case "sign":
            return ("plus",) if token[0] == "+" else ("minus",)
        case "digits":
            return (token[0].replace(",", ""),)
        case "slash":
            return ("against",)
    written = token[0].casefold().replace("\u2019", "'")
    if written == "oh" and after_a_digit and read_number(words_of(token.string[token.end() :][:20])):
        return (written,)
    return tuple(word for word in spelled_out(written) if not is_filler(word))


def _is_abbreviation(written: str) -> bool:
    return (len(written) == 1 and written.isupper() and written != "I") or written.lower() in word_list("abbreviations")
