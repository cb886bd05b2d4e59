"""What a twister's word turns into when it goes wrong by one sound: "she" for "sea"."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import filterfalse, product
from typing import NamedTuple

from host.hearing.whisper.rivals import whole_words
from host.hearing.whisper.vocabulary import Vocabulary
from host.language.declarations import word_list
from host.language.names import is_ordinary
from host.language.sounds import Phones, is_word, pronunciations, sound_alike

_ONSET = re.compile(r"(?:qu|[^aeiouy])*")
# Shorter words change with the accent, and trip nobody.
_SHORTEST_WORD = 3


class Confusion(NamedTuple):
    word: str
    # The sound that it brings in is one that the twister plays on.
    own: bool


@lru_cache(maxsize=8)
def confusions(words: tuple[str, ...], vocabulary: Vocabulary) -> list[list[Confusion]]:
    """For each word, the common words that are one sound away, and itself with another word's opening."""
    onsets = {_onset(word) for word in words} - {""}
    openings = {phone for word in words for phones in pronunciations(word) for phone in _consonants_first(phones)}
    found = []
    for word in words:
        others = {other: brought <= openings for other, brought in _one_sound_away(word, vocabulary)}
        others |= {onset + word.removeprefix(_onset(word)): True for onset in onsets if _onset(word)}
        apart = (Confusion(other, own) for other, own in sorted(others.items()) if _is_audible(word, other))
        found.append(list(apart) if len(word) >= _SHORTEST_WORD else [])
    return found


def have_same_consonants(one: str, other: str) -> bool:
    mine, theirs = ({tuple(filterfalse(_is_vowel, phones)) for phones in pronunciations(word)} for word in (one, other))
    return bool(mine & theirs)


def _is_vowel(phone: str) -> bool:
    return phone[0] in "AEIOU"


def _onset(word: str) -> str:
    onset = _ONSET.match(word)
    return onset[0] if onset and onset[0] != word else ""


def _consonants_first(phones: Phones) -> Phones:
    return phones[: next((at for at, phone in enumerate(phones) if _is_vowel(phone)), 0)]


def _is_audible(word: str, other: str) -> bool:
    """An ending is lost in the next word, however well it is said."""
    return not (sound_alike(word, other) or (is_word(other) and (word.startswith(other) or other.startswith(word))))


def _one_sound_away(word: str, vocabulary: Vocabulary) -> Iterator[tuple[str, set[str]]]:
    """Each with the sound that it brings in, if any."""
    by_sound, phonemes = _common_words(vocabulary)
    for phones in pronunciations(word):
        for at, lost, brought in product(range(len(phones) + 1), (0, 1), [(), *((phone,) for phone in phonemes)]):
            if other := by_sound.get((*phones[:at], *brought, *phones[at + lost :])):
                yield other, set(brought)


@cache
def _common_words(vocabulary: Vocabulary) -> tuple[dict[Phones, str], list[str]]:
    """The commonest word with each pronunciation, and every sound that they use."""
    spelled = dict.fromkeys(vocabulary.letters[token] for token in whole_words(vocabulary))
    # Most others of two letters are abbreviations.
    words = [word for word in spelled if word in word_list("small") or (len(word) > 2 and is_ordinary(word))]
    by_sound = {phones: word for word in reversed(words) for phones in pronunciations(word)}
    return by_sound, sorted({phone for phones in by_sound for phone in phones})
