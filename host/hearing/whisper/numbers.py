"""Free speech that holds numbers: the names beside them, numbers written in pieces, and thirteen against thirty."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np

from host.hearing.lookalikes import written_names
from host.hearing.whisper.search import Spellings, find_next
from host.hearing.whisper.transcript import Mending, Transcript, best_apart
from host.hearing.whisper.verdict import NEARLY_SURE, UNSURE
from host.hearing.whisper.vocabulary import Vocabulary
from host.hearing.wording import is_english
from host.language.declarations import word_list
from host.language.numbers import easily_confused, read_number, spell
from host.language.sounds import as_said, sound_alike
from host.language.text import is_filler, with_digits, words_of

_MOST_SEARCHES = 8
# Speech that is about numbers has one in every few words.
_WORDS_PER_NUMBER = 6
# Whole numbers under this are tried in place of pieces, and the likeliest few are weighed.
_HIGHEST, _MOST_TRIED = 1000, 3
# Below this log-probability, a number and an ordinary word may be one number.
_HESITANT = -1.5
# In nats. A whole number may be this far behind the transcript, and in words this far behind its pieces in words.
_REACH, _LEEWAY = 5.0, 2.5
_TENS_AND_UNITS = re.compile(r"([2-9])(?:-| to )([1-9])")
_LINKS = {"two": "to", "four": "for"}


def names_beside_numbers(transcript: Transcript, names: Spellings) -> list[Mending]:
    """These are searched for in the audio, so a name is found however it was written."""
    words = transcript.words
    numbers = {at for at in range(len(words)) if read_number(words, at)}
    if len(words) > _WORDS_PER_NUMBER * len(numbers) or not names.meanings:
        return []
    named = {at for at, word in enumerate(words) if any(sound_alike(word, name) for name in names.names.values())}
    # "And" beside a name joins it to something, however like "Ann" it sounds.
    taken = numbers | {at + step for at in named for step in (-1, 0, 1)}
    places = [at for at, word in enumerate(words) if at not in taken and not is_filler(word)][:_MOST_SEARCHES]
    found = [mending for at in places if (mending := transcript.mend(at, 1, names)) and mending.odds >= UNSURE]
    return best_apart(found, gap=1)


def broken_numbers(transcript: Transcript, names: tuple[str, ...]) -> list[Mending]:
    """Whole numbers for "8-4", "1062" or "ninety faith".

    To Whisper "84" fits "eight, four" as well as "eighty-four", so the two are compared in words.
    """
    decoding, found = transcript.decoding, []
    for first, after in list(_suspect_ranges(transcript, names))[:_MOST_SEARCHES]:
        found += _with_its_ty(transcript, first, after)
        (start,) = decoding.nodes([transcript.tokens[: transcript.begins[first]]])
        floor = start.score + transcript.score_of(first, after) - _REACH
        whole = whole_numbers(decoding.vocabulary)
        fitting = dict.fromkeys(whole.names[text.letters] for text in find_next(decoding, whole, start, floor))
        # A number that is written there already would only drop the other piece.
        numbers = [int(one) for one in fitting if one not in with_digits(transcript.words[first:after])][:_MOST_TRIED]
        if not numbers:
            continue
        own = as_said(" ".join(transcript.words[first:after]))
        texts = [" ".join(own), ", ".join(own), *map(spell, numbers), *map(str, numbers)]
        joined, listed, *gains = transcript.gains([Mending(first, after, text, 0.0) for text in texts])
        in_words, in_digits = np.reshape(gains, (2, -1))
        totals = np.logaddexp(in_words, in_digits)
        best, *others = np.argsort(-totals)
        lead = in_words[best] - max(joined, listed)
        if totals[best] > -_REACH and lead > -_LEEWAY:
            contested = any(totals[other] > totals[best] - _LEEWAY for other in others)
            found.append(Mending(first, after, str(numbers[best]), min(lead, NEARLY_SURE) if contested else lead))
    return best_apart(found)


def _with_its_ty(transcript: Transcript, first: int, after: int) -> list[Mending]:
    """A quick "ty" is written as a hyphen or as "to". The audio can hardly settle that, so it is never sure."""
    text = transcript.decoding.vocabulary.text(transcript.tokens[transcript.begins[first] : transcript.ends[after - 1]])
    found = _TENS_AND_UNITS.fullmatch(("-" if "-" in text else " ").join(with_digits(transcript.words[first:after])))
    return [Mending(first, after, found[1] + found[2], NEARLY_SURE)] if found else []


@cache
def whole_numbers(vocabulary: Vocabulary) -> Spellings:
    return Spellings(((str(number),) * 2 for number in range(_HIGHEST)), _HIGHEST, vocabulary)


def _suspect_ranges(transcript: Transcript, names: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """A number of four digits, or a number with its neighbour, unless that is a name or a word such as "for"."""
    words = transcript.words
    named = {at for name in written_names(words, names) for at in range(name.first, name.after)}
    pieces, at = [], 0
    while at < len(words):
        value, after = read_number(words, at) or (None, at + 1)
        if value is not None or not (at in named or words[at] in word_list("small")):
            pieces.append((at, after, value))
        at = after
    yield from ((first, after) for first, after, value in pieces if words[first].isdecimal() and len(str(value)) == 4)
    for (first, end, value), (start, after, other) in pairwise(pieces):
        between = words[end:start]
        # The "ty" of "sixty-five" is also written as "to", and a hundred and nine as "100 and 9".
        if value and other and (between == ("to",) or (between == ("and",) and value % 100 == 0)):
            yield first, after
        if between or (value, other) == (None, None):
            continue
        ordinary = None in (value, other) and is_english(" ".join(words[first:after]))
        if not ordinary or transcript.score_of(first, after) < _HESITANT:
            yield first, after


def swallowed_links(words: tuple[str, ...], names: tuple[str, ...]) -> list[Mending]:
    """For "22 Ben", the likelier "20 to Ben". They sound the same, so it is never sure."""
    value, after = read_number(words) or (0, 0)
    link = _LINKS.get(spell(value).replace("-", " ").split()[-1])
    to_a_name = any((one.first, one.after) == (after, len(words)) for one in written_names(words, names))
    return [Mending(0, after, f"{value // 10 * 10} {link}", NEARLY_SURE)] if link and value > 10 and to_a_name else []


def has_a_number_to_spare(text: str, names: tuple[str, ...]) -> bool:
    """In a round of names and numbers, that means that a name was lost."""
    words = words_of(text)
    return sum(word.isdecimal() for word in with_digits(words)) > len(written_names(words, names)) > 0


def has_letters_on_a_number(text: str) -> bool:
    """As in "A-4" or "154th", which are seldom what was said."""
    return bool(re.search(r"[^\W\d]-\d|\d-?[^\W\d]", text))


def confusable_numbers(words: tuple[str, ...]) -> list[Mending]:
    swaps = []
    for at, word in enumerate(words):
        value, after = read_number(words, at) or (0, at)
        if after == at + 1 and (other := easily_confused(value)):
            swaps.append(Mending(at, after, str(other) if word.isdecimal() else spell(other), 0.0))
    return swaps
