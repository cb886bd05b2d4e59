"""A card as the things that it asks for in turn, each with its phrases and its other words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_lowercase

from host.items import Condition, Tie
from host.judging.wordings import printed
from host.packs.printed.phrases import Phrase, plain, spellings, spotted, wording

_IGNORED = ("example", "once-only", "unchanged", "opening")
_PLAIN = (
    "same-ends",
    "palindrome",
    "double-letter",
    "double-vowel",
    "double-consonant",
    "compound",
    "double-ending",
    "all-vowels",
    "vowel-pair",
    "even-length",
    "odd-length",
)
_SPELLED = {
    "starts": ("starts",),
    "ends": ("ends",),
    "both-ends": ("starts", "ends"),
    "twice": ("twice",),
    "exactly-twice": ("exactly-twice",),
    "only-vowel": ("only-vowel",),
    "middle": ("middle",),
    "silent": ("silent",),
}
_DENIED = {"not-starts": "starts", "not-ends": "ends", "lacks": "contains"}
_TIES: dict[str, Tie] = {
    "last-letter": "last-letter",
    "last-two-letters": "last-two-letters",
    "first-letter": "first-letter",
    "alphabet-backwards": "alphabet-backwards",
    "alphabet-later": "alphabet-later",
    "alphabet": "alphabet",
    "a-to-z": "alphabet",
    "longer": "longer",
    "shorter": "shorter",
    "rhyme": "rhyme",
    "rhyming": "rhyme",
}
_SUMS: dict[str, tuple[Tie, int | None]] = {
    "doubling": ("multiply", 2),
    "tripling": ("multiply", 3),
    "multiplying": ("multiply", None),
    "halving": ("halve", 2),
    "squared": ("square", 2),
    "greater": ("greater", 1),
    "smaller": ("smaller", 1),
    "step-down": ("subtract", None),
    "step": ("add", None),
}


@dataclass
class Segment:
    """One thing that a card asks for. Each phrase is removed as it is used; any left over go unchecked."""

    # The words that belong to no phrase, split at punctuation.
    clauses: list[str] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.clauses)

    def has(self, *names: str) -> bool:
        return any(phrase.name in names for phrase in self.phrases)

    def take(self, *names: str) -> Phrase | None:
        """Remove and return the first phrase with one of these names. Duplicates of it are removed too."""
        found = [phrase for phrase in self.phrases if phrase.name in names]
        self.phrases = [one for one in self.phrases if one not in found or one.slots != found[0].slots]
        return found[0] if found else None

    def take_all(self, name: str) -> list[Phrase]:
        found = [phrase for phrase in self.phrases if phrase.name == name]
        self.phrases = [phrase for phrase in self.phrases if phrase.name != name]
        return found

    def take_number(self, *names: str) -> int | None:
        phrase = self.take(*names)
        return phrase.numbers[0] if phrase else None

    def take_conditions(self) -> tuple[Condition, ...]:
        found = [(phrase, tuple(_conditions(phrase))) for phrase in self.phrases]
        self.phrases = [phrase for phrase, conditions in found if not conditions]
        return tuple(dict.fromkeys(condition for _, conditions in found for condition in conditions))

    def take_tie(self) -> Tie | None:
        tie = next((tie for name, tie in _TIES.items() if self.has(name)), None)
        if (tie == "alphabet" and self.take("backwards")) or tie == "alphabet-backwards":
            self.take("alphabet", "backwards")
            tie = "alphabet-backwards"
        self.take(*(name for name in _TIES if _TIES[name] == tie))
        return tie

    def take_sum(self) -> tuple[Tie, int] | None:
        """How each number comes from the one before."""
        for name, (tie, step) in _SUMS.items():
            if phrase := self.take(name):
                return tie, step or phrase.numbers[0]
        return None

    def joined(self, other: "Segment") -> "Segment":
        return Segment(self.clauses + other.clauses, self.phrases + other.phrases)


def without_preamble(text: str) -> str:
    words = plain(text)
    while (found := wording("preamble").match(words)) and words[found.end() :].strip(",; "):
        words = words[found.end() :].lstrip(",;")
    return words


def segments_of(words: str) -> list[Segment]:
    """Split a card's plain words at each "next"."""
    ordinal = wording("ordinal").pattern
    if not re.search(f"{ordinal}{ordinal}", words):
        words = re.sub(f"(?:^|(?<=[,;])){ordinal}(?=,| with| begins| starts| an? )", " next", words)
    words = wording("restart").sub(", next again", words)
    words = wording("every-time").sub(",", words)
    words = wording("padding").sub(",", wording("next-player").sub(", next", words))
    text, phrases = spotted(re.sub(r"[,;]+", lambda marks: min(marks[0][-1], marks[0][0], key=";,".index), words))
    segments = []
    for part in wording("next").split(text):
        own = [phrases[int(at)] for at in re.findall(r"#(\d+)", part)]
        clauses = [clause for clause in re.split(r"[,;]| #\d+", part) if clause.strip()]
        segments.append(Segment(clauses, [phrase for phrase in own if phrase.name not in _IGNORED]))
    return [segment for segment in segments if segment.clauses or segment.phrases]


def _conditions(phrase: Phrase) -> Iterator[Condition]:
    name, numbers = phrase.name, phrase.numbers
    bound, _, counted = name.rpartition("-")
    if name in _PLAIN:
        yield Condition(name)
    elif name in ("no-double-letter", "no-repeated-letter"):
        yield Condition(name.removeprefix("no-"), denied=True)
    elif name in _SPELLED:
        yield from (Condition(test, spellings(phrase.slots[0])[0]) for test in _SPELLED[name])
    elif name in _DENIED:
        yield Condition(_DENIED[name], spellings(phrase.slots[0])[0], denied=True)
    elif name == "not-at-the-start":
        options = spellings(phrase.slots[0])[0]
        yield from (Condition("contains", options), Condition("starts", options, denied=True))
    elif name == "doubled":
        yield Condition("contains", tuple(letter * 2 for letter in spellings(phrase.slots[0])[0]))
    elif name == "starts-between":
        first, last = (ascii_lowercase.index(slot.lstrip("_")) for slot in phrase.slots)
        yield Condition("starts", tuple(ascii_lowercase[first : last + 1]))
    elif name == "contains":
        options, each = spellings(phrase.slots[0])
        yield from (Condition(name, (option,)) for option in options) if each else [Condition(name, options)]
    elif name == "nth-letter":
        places = printed("grammar")["places"]
        place, letters = sorted(phrase.slots[:2], key=lambda slot: slot not in places)
        yield Condition("starts" if places[place] == 1 else name, spellings(letters)[0], places[place])
    elif name in ("rhymes-with", "made-from"):
        yield Condition(name, tuple(slot.lstrip("_") for slot in phrase.slots))
    elif counted in ("letters", "syllables", "vowels", "words") and (numbers or name == "vowels"):
        yield Condition(counted, (), *_range(bound, numbers or [1]))


def _range(bound: str, numbers: list[int]) -> tuple[int, int | None]:
    first = numbers[0]
    ranges = {"least": (first, None), "over": (first + 1, None), "most": (0, first), "under": (0, first - 1)}
    return ranges.get(bound, (first, numbers[-1]))
