"""Comparing an expected phrase with a free transcript, by their words and by their sounds."""

import math
import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from host.hearing.lookalikes import written_names
from host.judging.heard import Expected
from host.language.sounds import is_word, pronunciations, sound_alike, spelled_by_sound
from host.language.text import is_filler, spoken_words, words_of

# Said before a phrase, or written for its "um".
LEAD_INS = frozenset(["on", "om", "am", "and", "okay", "ok", "so", "well"])
_NEGATION = re.compile(r"not|never|cannot|(?:is|are|was|were|ai|do|did|does|ca|wo|would|could|should|have|has)nt")
# The share of its sounds that an ordinary word has in common with one that is heard for it.
_MISHEARD = 0.6
# Within this many nats, the audio can hardly tell a phrase from a sentence with other words, or with more.
_FOR_OTHER_WORDS, _FOR_MORE_WORDS = 4.0, 2.0


class Sentence(NamedTuple):
    """Free speech, with the expected names put back."""

    text: str
    sure: bool = True
    rivals: tuple[str, ...] = ()


class Difference(NamedTuple):
    """A phrase and a transcript, without the words that they share at either end."""

    own: str
    other: str
    shared: int


def difference(phrase: str, transcript: str) -> Difference:
    own, other = _core_words(phrase), _core_words(transcript)
    length = len(own)
    for end in (0, -1):
        while own and other and words_of(own[end]) == words_of(other[end]):
            del own[end], other[end]
    return Difference(" ".join(own), " ".join(other), length - len(own))


def _core_words(text: str) -> list[str]:
    """As they are written, without fillers or a lead-in."""
    words = [word for word in re.findall(r"[^\W_][\w'\u2019]*", text) if not is_filler(word.lower())]
    return words[1:] if len(words) > 1 and words[0].lower() in LEAD_INS else words


def negations(text: str) -> int:
    return sum(bool(_NEGATION.fullmatch(word)) for word in words_of(text))


def denied(phrase: str) -> str | None:
    """The phrase with the "n't" that is so easily lost, if it has a place for one."""
    text, count = re.subn(r"\b(is|are|was)\b", r"\1n't", phrase, count=1)
    return text if count else None


def deciding_words(text: str, expected: Expected) -> tuple[tuple[str, ...], int]:
    """Two hypotheses that differ in these may mean opposite things."""
    return tuple(word for word in words_of(text) if word in expected.decisive), negations(text)


def is_english(text: str) -> bool:
    return all(is_word(word) or word.isdecimal() for word in spoken_words(text))


@lru_cache(maxsize=1024)
def likeness(one: str, other: str) -> float:
    """The share of their sounds that two texts have in common."""
    if sound_alike(one, other):
        return 1.0
    pairs = [(mine, theirs) for mine in pronunciations(one) for theirs in pronunciations(other)]
    if not pairs:
        return Levenshtein.normalized_similarity(spelled_by_sound(one), spelled_by_sound(other))
    return max(Levenshtein.normalized_similarity(mine, theirs) for mine, theirs in pairs)


def says_otherwise(sentence: str, phrase: str, expected: Expected, behind: float = math.inf) -> bool:
    """Whether a free sentence is something of its own, and no mishearing of a phrase that it resembles.

    `behind` is how much less likely the phrase is than the transcript by the audio alone, in nats.
    """
    own, other = ([*words_of(" ".join(_core_words(text)))] for text in (phrase, sentence))
    for name in written_names(other, expected.names)[-1:]:
        other[name.first : name.after] = words_of(name.text)
    shared = SequenceMatcher(None, own, other).get_matching_blocks()[:-1]
    for mine, theirs, size in reversed(shared):
        del own[mine : mine + size], other[theirs : theirs + size]
    missing, instead = " ".join(own), " ".join(other)
    if negations(missing) != negations(instead):
        return likeness(missing, instead) < 1
    if behind < (_FOR_OTHER_WORDS if own else _FOR_MORE_WORDS) or not other or likeness(missing, instead) == 1:
        return False
    if not own:
        return True
    named = {word + ending for name in expected.names for word in words_of(name) for ending in ("", "s")}
    if named.issuperset(own) or missing in expected.decisive:
        return False
    ordinary = all(word in named or is_english(word) for word in other)
    return ordinary and bool(shared) and likeness(missing, instead) < _MISHEARD
