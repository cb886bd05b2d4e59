"""Judging a reading word by word against its audio.

Whisper knows words well but tidies a stumble away. The letter model tidies nothing but spells by ear.
So the second finds what was dropped, swapped or stuttered, and the two together find a wrong word.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from host.hearing.twisters.letters import Letters
from host.hearing.twisters.slips import likeliest_slips
from host.hearing.whisper.model import Decoding
from host.hearing.whisper.vocabulary import letters_of
from host.judging.heard import Reading
from host.judging.twisters import is_attempt, named, slipped_places, twister_words
from host.language.sounds import sound_alike
from host.language.text import words_of

# All in nats. Below these the host is unsure, and the word passes.
_WRONG = 8.5
_DROPPED, _SWAPPED, _STUTTERED, _GONE_BACK = 14.0, 10.0, 6.0, 12.0
# The letter model's say in a wrong word, and the loss that it is allowed for each letter.
_LETTERS_SHARE, _ALLOWED_A_LETTER = 0.15, 1.5
_RIVALS_SHARE, _RIVALS_LEADS = 0.3, (-5.0, 6.0)
_FILLER_GAIN = 3.0
_FILLERS = ("um", "uh", "er")
_ATTEMPT_LOSS_A_LETTER = 2.5
_LONGEST_FALSE_START = 4
_SHORT_WORD = 3


@dataclass(frozen=True)
class _Part:
    """Something that was said: a word of the twister, with its place there, or else a filler or a false start."""

    spelling: str
    place: int | None = None


@dataclass(frozen=True)
class _Stumble:
    parts: list[_Part]
    places: tuple[int, ...]
    # By how much these parts must fit better than the twister.
    needed: float


def judge_reading(
    twister: str, transcript: str, decoding: Decoding, letters: Letters, look_again: Callable[[], Decoding]
) -> Reading:
    """`look_again` is called only for an attempt."""
    words = [word.plain for word in twister_words(twister)]
    if not any(map(letters_of, words)):
        return Reading(False, ())
    parts = _respelled(words, [*words_of(transcript), *letters.text.split()], letters)
    if not (is_attempt(twister, transcript) or is_attempt(twister, letters.text) or _sounds_like_it(parts, letters)):
        return Reading(False, named(twister, range(len(words))))
    parts, stumbled = _stumbles(parts, letters, transcript)
    parts = _with_fillers(parts, letters)
    missed = slipped_places(twister, transcript)
    losses = letters.losses([part.spelling for part in parts])
    written, second = [_written(twister, part) for part in parts], look_again()
    doubts = _doubts(second, written)
    slips = likeliest_slips(
        [part.spelling for part in parts], written, words_of(transcript), (decoding, second), letters
    )
    wrong = [place for slip in slips if slip.is_plain and (place := parts[slip.at].place) is not None]
    for at, part in enumerate(parts):
        evidence = _LETTERS_SHARE * (losses[at] - _ALLOWED_A_LETTER * len(part.spelling))
        # Where the transcript has the word, or a homophone, Whisper's doubt is only about its spelling.
        if part.place in missed:
            evidence += doubts[at] + _RIVALS_SHARE * _rivals_lead(parts, at, transcript, letters)
        if part.place is not None and evidence > _WRONG:
            wrong.append(part.place)
    return Reading(True, named(twister, [*stumbled, *wrong]))


def _rivals_lead(parts: list[_Part], at: int, transcript: str, letters: Letters) -> float:
    """How much better than the twister's word the letter model likes the best of the words that Whisper wrote."""
    rivals = [word for word in dict.fromkeys(words_of(transcript)) if not sound_alike(word, parts[at].spelling)]
    plain, *fits = _fits(letters, [parts, *([*parts[:at], _Part(word), *parts[at + 1 :]] for word in rivals)])
    return float(np.clip(max(fits, default=plain) - plain, *_RIVALS_LEADS))


def _written(twister: str, part: _Part) -> str:
    if part.place is None:
        return part.spelling
    word = twister_words(twister)[part.place]
    return word.written if letters_of(word.written) == word.plain else word.plain


def _fits(letters: Letters, readings: Sequence[Sequence[_Part]]) -> list[float]:
    return [float(fit) for fit in letters.fit(["".join(part.spelling for part in parts) for parts in readings])]


def _respelled(words: list[str], heard: list[str], letters: Letters) -> list[_Part]:
    """The twister, with a homophone wherever that fits better: "nights" for "knights"."""
    parts = [_Part(word, place) for place, word in enumerate(words)]
    for place, word in enumerate(words):
        if others := [other for other in dict.fromkeys(heard) if other != word and sound_alike(word, other)]:
            options = [[*parts[:place], _Part(other, place), *parts[place + 1 :]] for other in (word, *others)]
            parts = options[int(np.argmax(_fits(letters, options)))]
    return parts


def _sounds_like_it(parts: list[_Part], letters: Letters) -> bool:
    """An attempt that both transcripts misspell still fits the twister's letters."""
    return _fits(letters, [parts])[0] > -_ATTEMPT_LOSS_A_LETTER * sum(len(part.spelling) for part in parts)


def _with_fillers(parts: list[_Part], letters: Letters) -> list[_Part]:
    for _ in range(len(parts)):
        options = [[*parts[:at], _Part(filler), *parts[at:]] for at in range(1, len(parts)) for filler in _FILLERS]
        plain, *fits = _fits(letters, [parts, *options])
        if max(fits, default=plain) - plain < _FILLER_GAIN:
            break
        parts = options[int(np.argmax(fits))]
    return parts


def _stumbles(parts: list[_Part], letters: Letters, transcript: str) -> tuple[list[_Part], list[int]]:
    """The reading as it was really made, found one stumble at a time, and the places of the words that slipped."""
    places: list[int] = []
    while options := [option for option in _ways_to_stumble(parts) if not set(option.places) & set(places)]:
        plain, *fits = _fits(letters, [parts, *(option.parts for option in options)])
        likely = [
            (fit, at)
            for at, (fit, option) in enumerate(zip(fits, options, strict=True))
            if fit - plain > option.needed or (fit > plain and _shows(transcript, option.parts, parts))
        ]
        if not likely:
            break
        found = options[max(likely)[1]]
        parts = found.parts
        places += found.places
    return parts, places


def _shows(transcript: str, stumbled: list[_Part], plain: list[_Part]) -> bool:
    """Whether Whisper wrote the stumble down too. It often leaves a word out, or writes a short one for an "um"."""
    added = sum(len(part.spelling) for part in stumbled) - sum(len(part.spelling) for part in plain)
    if added < 0 or 0 < added <= _SHORT_WORD:
        return False
    its, others = (slipped_places(" ".join(part.spelling for part in way), transcript) for way in (stumbled, plain))
    return len(its) < len(others)


def _ways_to_stumble(parts: list[_Part]) -> Iterator[_Stumble]:
    for at, part in enumerate(parts):
        if part.place is None:
            continue
        before, after = parts[:at], parts[at + 1 :]
        # An article is swallowed by anyone who reads quickly.
        if len(parts) > 1 and len(part.spelling) > 1:
            yield _Stumble([*before, *after], (part.place,), _DROPPED)
        for apart, other in enumerate(after):
            if other.place is not None and apart < 3:
                swapped = [*before, other, *after[:apart], part, *after[apart + 1 :]]
                yield _Stumble(swapped, (part.place, other.place), _SWAPPED)
        # Going back a word or two, or to the beginning.
        for first in sorted({0, max(0, at - 2), max(0, at - 1)} - {at}):
            again = [_Part(each.spelling) for each in parts[first : at + 1]]
            yield _Stumble([*parts[:first], *again, *parts[first:]], (part.place,), _GONE_BACK)
        starts = {part.spelling, *(part.spelling[:size] for size in range(2, _LONGEST_FALSE_START + 1))}
        for start in sorted(starts):
            for times in (1, 2):
                yield _Stumble([*before, *[_Part(start)] * times, part, *after], (part.place,), _STUTTERED)


def _doubts(decoding: Decoding, words: list[str]) -> list[float]:
    """For each word, how much likelier Whisper finds other letters there, when it is led through the words before."""
    vocabulary = decoding.vocabulary
    owned = [(owner, token) for owner, word in enumerate(words) for token in vocabulary.tokens(word)]
    tokens = [token for _, token in owned]
    lettered = np.flatnonzero(vocabulary.writable == 0)
    lettered = lettered[~np.isin(lettered, vocabulary.marks)]
    rest = "".join(vocabulary.letters[token] for token in tokens)
    doubts = [0.0] * len(words)
    for (owner, token), node in zip(owned, decoding.nodes(tokens[:at] for at in range(len(tokens))), strict=True):
        if size := len(vocabulary.letters[token]):
            # Another casing, or another way to split the same letters, is no rival.
            alike = [
                token,
                *(other for end in range(len(rest)) for other in vocabulary.by_letters.get(rest[: end + 1], ())),
            ]
            doubts[owner] += max(0.0, float(node.following[lettered].max() - node.following[alike].max()))
            rest = rest[size:]
    return doubts
