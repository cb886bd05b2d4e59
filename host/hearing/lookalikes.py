"""Finding the stretches of a transcript that sound like an expected name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Indel

from host.judging.heard import Expected
from host.language.sounds import pronunciations, spelled_by_sound
from host.language.spoken_forms import other_forms
from host.language.text import key_of, words_of

# A recogniser breaks a name that it does not know into at most this many more words.
_EXTRA_WORDS = 2
# Sounds that a room blurs into each other are given one letter.
_BLURRED = str.maketrans("bdgvjmeiouy", "ptkfsnaaaaa")


@dataclass(frozen=True)
class Lookalike:
    """A range of a transcript's words, and a name that may have been said there."""

    first: int
    after: int
    name: str
    # What ran into the name and was written as part of it: "'s", or a decisive word.
    ending: str
    # From 0 to 1.
    likeness: float

    @property
    def text(self) -> str:
        return self.name + self.ending


def written_names(words: Sequence[str], names: Sequence[str]) -> list[Lookalike]:
    """The names that are there already, in any form or spacing, and with or without an "s"."""
    forms = {form: name for name in names for form in other_forms(name)} | {name: name for name in names}
    keys = {key_of(form) + ending.strip("'"): (name, ending) for ending in ("'s", "") for form, name in forms.items()}
    return [
        Lookalike(first, after, *keys[key], 1.0)
        for first, after in _ranges(words, list(forms))
        if (key := key_of(" ".join(words[first:after]))) in keys
    ]


def lacks_a_name(text: str, expected: Expected) -> bool:
    """Whether it has a decisive word, and no name for that to apply to."""
    words = words_of(text)
    return not expected.decisive.isdisjoint(words) and not written_names(words, expected.names)


def lookalikes(words: Sequence[str], expected: Expected, least: float) -> list[Lookalike]:
    """For names that are not written, most alike first. None cuts into a name that is."""
    written = written_names(words, expected.names)
    missing = [name for name in expected.names if name not in {one.name for one in written}]
    endings = ["", "'s"]
    if expected.decisive.isdisjoint(words):
        endings += [f"{link} {word}" for link in ("", "'s") for word in sorted(expected.decisive)]
    found = []
    for first, after in _ranges(words, missing):
        if any(one.first < first < one.after or one.first < after < one.after for one in written):
            continue
        heard = " ".join(words[first:after])
        for name in missing:
            if after - first <= len(words_of(name)) + _EXTRA_WORDS:
                found += [Lookalike(first, after, name, end, _resemblance(heard, name + end)) for end in endings]
    return sorted((one for one in found if one.likeness >= least), key=lambda one: -one.likeness)


def _ranges(words: Sequence[str], names: Sequence[str]) -> Iterator[tuple[int, int]]:
    most = max((len(words_of(name)) + _EXTRA_WORDS for name in names), default=0)
    return ((at, after) for at in range(len(words)) for after in range(at + 1, min(len(words), at + most) + 1))


def _resemblance(one: str, other: str) -> float:
    """By spelling as well as by the dictionary, which lacks many names and all that a recogniser makes up."""
    (letters, blurred, phones), (its_letters, its_blurred, its_phones) = _sounds(one), _sounds(other)
    spelled = (
        Indel.normalized_similarity(letters, its_letters) + Indel.normalized_similarity(blurred, its_blurred)
    ) / 2
    return max([spelled, *(Indel.normalized_similarity(mine, its) for mine in phones for its in its_phones)])


@lru_cache(maxsize=2048)
def _sounds(text: str) -> tuple[str, str, frozenset[tuple[str, ...]]]:
    letters = spelled_by_sound(text)
    return letters, letters.translate(_BLURRED), pronunciations(text)
