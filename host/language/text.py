"""One plain form for text, so that spelling, case and punctuation never decide a ruling."""

import re
import unicodedata
from functools import lru_cache

from host.language.numbers import read_number
from host.language.spoken_forms import plain_letters

FILLERS = frozenset(
    ["um", "umm", "uhm", "uh", "uhh", "er", "err", "erm", "ah", "ahh", "eh", "oh", "ooh", "hm", "hmm", "mm", "mmm"]
)
_LAUGH = re.compile(r"a?(?:ha)+h?|(?:he){2,}|hee+|heh|lol")
# The one space that matters: without it, "Henry VII is" spells "Henry VIII's".
_AFTER_A_NUMERAL = re.compile(r"(?<=\w\w )([ivx]+) (?=is?\b)")
_SHORT_FORMS = {"st": "saint", "mt": "mount", "dr": "doctor", "mr": "mister", "ok": "okay"}


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Lower-case words, without accents or apostrophes."""
    plain = text.casefold()
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
        plain = plain_letters(plain)
    plain = re.sub(r"['\u2019]|(?<=\d),(?=\d{3}\b)|(?<=\b[a-z])\.(?=[a-z]\b)", "", plain).replace("&", " and ")
    return tuple(_SHORT_FORMS.get(word, word) for word in re.findall(r"[^\W_]+", plain))


def with_digits(words: tuple[str, ...]) -> tuple[str, ...]:
    """The same words, with each spoken number as one word of digits."""
    result, at = [], 0
    while at < len(words):
        value, at = read_number(words, at) or (words[at], at + 1)
        result.append(str(value))
    return tuple(result)


def key_of(text: str) -> str:
    """Equal for two ways of writing one name: "The Ice-Cream" and "icecream", "21" and "twenty-one"."""
    words = with_digits(words_of(text))
    words = words[1:] if len(words) > 1 and words[0] in ("the", "a", "an") else words
    if "is" in words or "i" in words:
        return _AFTER_A_NUMERAL.sub(r"\1/", " ".join(words)).replace(" ", "")
    return "".join(words)


def is_filler(word: str) -> bool:
    return word in FILLERS or _LAUGH.fullmatch(word) is not None


def spoken_words(text: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(text) if not is_filler(word))


def plurals(name: str) -> tuple[str, ...]:
    """The regular plurals that a name could have, likeliest first."""
    if not name[-1:].isalpha():
        return ()
    if name.endswith(("s", "x", "z", "ch", "sh")):
        return (name + "es",)
    if re.search(r"[^aeiou]y$", name):
        return (name[:-1] + "ies",)
    if name.endswith("man"):
        return (name[:-2] + "en", name + "s")
    if name.endswith(("lf", "af", "rf", "ife")):
        return (name.removesuffix("e")[:-1] + "ves", name + "s")
    return (name + "s", name + "es") if name.endswith("o") else (name + "s",)


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)
