"""Finding the known phrases on a card. What they leave is its subject, or else something that the host cannot check."""

import re
from dataclasses import dataclass
from functools import cache

from host.judging.conditions import VOWELS
from host.judging.wordings import pattern_of, printed
from host.language.numbers import read_number
from host.language.text import is_filler, with_digits, words_of

CONSONANTS = tuple("bcdfghjklmnpqrstvwxyz")
_TOKEN = re.compile(
    r"(?P<stop>[.;!?()\u2026]|\s[-\u2013\u2014]\s)|(?P<comma>[,:])"
    r"|(?P<suffix>(?<![\w'])-)?(?P<word>\d{1,3}(?:,000)+|\w+(?:['\u2019]\w+)?|&)|(?P<slash>/)"
)
_DOTS_WITHIN = re.compile(
    r"(?<=\b[eEiIuUA])\.(?=[geskzGESKZ]\b)|(?<=\be\.g)\.|(?<=\bi\.e)\.|(?<=\b[A-Z])\.(?= ?[A-Z]\b[^ ])"
    r"|(?<=\bU\.[SK])\.(?= [a-z])"
)
_QUOTED = re.compile(r"""(?<!\w)['"\u2018\u201c]-?([A-Za-z]{1,5})['"\u2019\u201d](?!\w)""")
_LONGEST_IN_CAPITALS = 5


@dataclass(frozen=True)
class Phrase:
    name: str
    # What filled its slots, in order.
    slots: tuple[str, ...]

    @property
    def numbers(self) -> list[int]:
        return [int(slot) for slot in self.slots if slot.isdecimal()]


@cache
def _letter_names(*tables: str) -> dict[str, str]:
    groups = (group.split() for table in tables for group in printed("grammar")["letter-names"][table].split(","))
    return {name: letter for letter, *names in groups for name in names}


@cache
def _slots() -> dict[str, str]:
    grammar, names = printed("grammar"), "|".join(_letter_names("plain"))
    # These words sound like letters, but are not in "with a tail" or "that you can".
    doubtful = r"(?:a|i|you|are|see)\b(?! (?!(?:or|and|but|in|next|then|anywhere|as|at)\b)(?:[a-z]{2}|\d|#\d+ [a-z]))"
    letter = rf"(?:{doubtful}|(?!(?:a|i|you|are|see)\b)(?:_?[a-z]|(?:double )?(?:{names})|double _?[a-z])\b)"
    spelled = rf"(?:(?:a )?(?:vowel|consonant)s?\b|{letter}(?:,? {letter})*|_\w+|[^\W\daeiouy]{{2,3}}\b|[eo]{{2}}\b)"
    stops = "|".join(grammar["wordings"]["not-letters"].split())
    cluster = rf"(?<! a )(?<! an )(?<! any )(?!(?:{stops})\b)[a-z]{{2,9}}\b"
    more = r"(?:,? (?:or|nor|and)(?: with| in| no)?(?: an?| the letter)? {0}|,? or {1}|, _\w+)*"
    return {
        "number": r",? (\d+)\b",
        "steps": r" (\d+)s\b",
        "place": rf" ({'|'.join(grammar['places'])})\b",
        "letter": r" (_a|[b-hj-z])\b",
        "word": r" (?!starting\b|beginning\b)(\w+)",
        "rest": r"((?:,? (?!next\b|then\b)\w+)+)",
        "spelled": rf",? ({spelled}{more.format(spelled, spelled)})",
        "letters": rf",? ((?:{spelled}|{cluster}){more.format(spelled, cluster)})",
    }


@cache
def _compiled(template: str) -> re.Pattern[str]:
    return re.compile(pattern_of(template, _slots()))


def wording(name: str) -> re.Pattern[str]:
    return compiled(printed("grammar")["wordings"][name])


def compiled(template: str) -> re.Pattern[str]:
    return _compiled(f"({template})")


def plain(text: str) -> str:
    """Lower-case words, each after a space, with commas, and semicolons for stops.

    Numbers are in digits. An underscore marks what was written as letters: the A, ING or -ly of "ending in".
    """
    acronyms, before = (printed("grammar")["wordings"][name].split() for name in ("acronyms", "before-letters"))
    text = _DOTS_WITHIN.sub("", _QUOTED.sub(lambda quoted: f"-{quoted[1]}", text))
    clauses: list[tuple[list[str], str]] = [([], "")]
    for token in _TOKEN.finditer(text.lower() if text.isupper() else text):
        words, written = clauses[-1][0], token["word"] or "or"
        if token["stop"] or token["comma"]:
            clauses[-1:] = [(words, ";" if token["stop"] else ","), ([], "")] if words else [clauses[-1]]
            continue
        if words and re.fullmatch("[A-Z]['\u2019]?s", written):
            written = written[0]
        opens = not words and (len(clauses) == 1 or clauses[-2][1] == ";")
        capitals = written.isupper() and written.isalpha() and 1 < len(written) <= _LONGEST_IN_CAPITALS
        is_due = not words or words[-1] in before or words[-1].startswith("_")
        spelled = capitals and is_due and not opens and written.lower() not in acronyms
        is_prefix = re.match(r"-(?!\w)", token.string[token.end() :])
        marked = token["suffix"] or is_prefix or spelled or (written == "A" and not opens)
        # "We'll" is not "well".
        for word in words_of(re.sub("(?i)(?<=we)['\u2019]ll", " will", written)):
            if words[-1:] == ["letter"] or (words[-1:] == ["an"] and word[0] in VOWELS):
                word = _letter_names("plain", "after-letter").get(word, word)
            elif words[-1:] == ["two"]:
                word = _letter_names("plural").get(word, word)
            if marked and word.isalpha():
                words.append(f"_{word}")
            elif not is_filler(word) or (
                word in ("er", "oh") and words[-1:] in (["in"], ["with"], ["double"], ["an"], ["letter"])
            ):
                words.append(_as_steps(word))
    joined = "".join("".join(f" {word}" for word in with_digits(tuple(words))) + mark for words, mark in clauses)
    return _mended(joined).rstrip(",;")


def _mended(words: str) -> str:
    for written, meant in printed("grammar")["respelled"].items():
        words = re.sub(rf" {written}\b", f" {meant}", words)
    # Letters that are spelled out may come with stops between them.
    words = re.sub(r"(?<= [b-z]);(?= [b-z](?:[,;]|$| [b-z]\b))", ",", words)
    # "Twenty fives" is 25s, and "from a hundred in sevens" comes as "from 107s".
    words = re.sub(r"\b([2-9])0 ([1-9])s\b", r"\1\2s", words)
    return re.sub(r" from (\d+)([2-9])s\b", r" from \g<1>0 in \2s", words)


def _as_steps(word: str) -> str:
    """Write a plural number in digits: "sixes" becomes "6s"."""
    stems = (word[:-1], word[:-2], word[:-3] + "y") if word.endswith("s") and word != "tens" else ()
    number = next(filter(None, (read_number([stem]) for stem in stems if stem.isalpha())), None)
    return "10s" if word == "tens" else f"{number[0]}s" if number and word.endswith(("es", "s")) else word


def spotted(text: str) -> tuple[str, list[Phrase]]:
    """The text with each known phrase replaced by # and its place among those found."""
    found: list[Phrase] = []
    for name, templates in printed("grammar")["phrases"].items():

        def take(match: re.Match[str], name: str = name) -> str:
            found.append(Phrase(name, tuple(slot.strip(", ") for slot in match.groups() if slot)))
            return f" #{len(found) - 1}"

        for template in templates:
            text = compiled(template).sub(take, text)
    return text, found


def spellings(slot: str) -> tuple[tuple[str, ...], bool]:
    """The runs of letters that a slot names, and whether "and" joins them: "I N G", "B or C", "a vowel"."""
    listing = re.search(r" (?:or|nor|and) ", slot)
    options: list[str] = []
    for option in re.split(r",? (?:or|nor|and)(?: with| in| no)? " + "|, " * bool(listing or ", _" in slot[2:]), slot):
        words = re.sub(r"^(?:an?|the letter) (?=\w)" if options else "^a (?=vowel|cons)", "", option)
        words = re.sub(r"double (\w+)", r"\1 \1", words.replace("double you", "w"))
        if words.startswith(("vowel", "consonant")):
            options += VOWELS if words.startswith("vowel") else CONSONANTS
        else:
            names = _letter_names("plain")
            options.append("".join(names.get(word, word).lstrip("_") for word in words.replace(",", "").split()))
    return tuple(options), bool(listing and listing[0] == " and ")
