"""Beam search over letters, so that every way of casing, spacing and splitting a phrase adds to one score."""

import bisect
import heapq
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from host.hearing.whisper.model import Decoding, Node
from host.hearing.whisper.vocabulary import Vocabulary, letters_of
from host.language.numbers import MAX_DIGITS, spell
from host.language.text import plurals, with_digits, words_of

Tokens = NDArray[np.intp]
# A name and its meaning.
Named = tuple[str, str]
_LONGEST_PIECE = 16
_PLURAL_COST = 3.0
_LOOKALIKES, _LEAST_RATIO = 3, 50
_DECIMAL_POINT = re.compile(r"\d\.$")
_TOKENS_PER_SECOND = 7
_LONGEST_TOKEN_SECONDS = 0.5
_NATS_PER_UNHEARD_SECOND = 15


class _Beam(NamedTuple):
    # How many texts are kept at the first step, and at each later one.
    first_width: int
    width: int
    # None is kept that is this many nats behind the best.
    depth: float
    # A text that has spelled more of a name has less left to pay, so it is ranked higher by this much a letter.
    per_letter: float


_FREE = _Beam(4, 4, 3.0, 0.0)
_LISTED = _Beam(10, 6, 9.0, 1.0)


@dataclass(frozen=True)
class Text:
    """Some letters, by way of their likeliest tokens."""

    letters: str
    node: Node
    # The log-probability of all the ways to write them that the search met.
    score: float

    @property
    def tokens(self) -> tuple[int, ...]:
        return self.node.tokens


@lru_cache(maxsize=16384)
def spellings_of(name: str) -> frozenset[str]:
    """The letters that a name may be written with: its numbers as words or as digits."""
    return frozenset(map(letters_of, _written_forms(name))) - {""}


@lru_cache(maxsize=16384)
def _word_ends(name: str) -> frozenset[str]:
    """Its letters up to each place where a mark may come."""
    forms = (map(letters_of, re.split(r"\W+", form)) for form in _written_forms(name))
    return frozenset(letters for form in forms for letters in accumulate(form))


def _written_forms(name: str) -> set[str]:
    words = with_digits(words_of(name))
    spelled = (spell(int(word)) if word.isdecimal() and len(word) <= MAX_DIGITS else word for word in words)
    return {name, " ".join(words), " ".join(spelled)}


class Spellings:
    """The texts that a search may find, and what each means."""

    def __init__(
        self, names: Iterable[Named], choices: int, vocabulary: Vocabulary, answers: Sequence[Named] = ()
    ) -> None:
        """Where two names are spelled alike, the later wins. The `answers` among them may be said as plurals."""
        spelled = {letters_of(plural): pair for pair in answers for plural in plurals(pair[0])}
        spelled.pop("", None)
        spelled |= {letters: pair for pair in names for letters in spellings_of(pair[0])}
        self.answers = {name for name, _ in answers}
        self.names = {letters: name for letters, (name, _) in spelled.items()}
        self.meanings = {letters: meaning for letters, (_, meaning) in spelled.items()}
        self.parts = {word for name in self.names.values() if len(words := words_of(name)) > 1 for word in words}
        self.longest = max((len(words_of(name)) for name in self.names.values()), default=0)
        # How many different things a player is likely to be choosing among.
        self.choices = choices
        self._word_ends = set(spelled).union(*map(_word_ends, self.names.values())) - {""}
        self._sorted = sorted(self.meanings)
        self._vocabulary = vocabulary
        self._openings = self._continuations("")

    def listed(self, text: Text) -> tuple[str, str, float]:
        """The name that a text spells, its meaning and its score. People seldom answer with a plural."""
        name = self.names[text.letters]
        return name, self.meanings[text.letters], text.score - _PLURAL_COST * (text.letters not in spellings_of(name))

    def resembling(self, letters: str, least: int = _LEAST_RATIO) -> list[str]:
        """The few that are spelled most like these letters."""
        found = process.extract(letters, self._sorted, scorer=fuzz.ratio, limit=_LOOKALIKES, score_cutoff=least)
        return [match for match, _, _ in found]

    def after(self, letters: str, marks: Sequence[int]) -> Tokens:
        """The tokens that lead on towards a name, with spaces and marks only where a word has just ended."""
        if not letters:
            return self._openings
        tokens = self._continuations(letters)
        if letters in self._word_ends:
            return np.concatenate([tokens, marks])
        return np.array([token for token in tokens if self._vocabulary.pieces[token][0] != " "], np.intp)

    def _continuations(self, letters: str) -> Tokens:
        first, after = (bisect.bisect_left(self._sorted, bound) for bound in (letters, letters + "{"))
        rests = {name[len(letters) :][:_LONGEST_PIECE] for name in self._sorted[first:after]}
        pieces = {rest[: size + 1] for rest in rests for size in range(len(rest))}
        return np.array(sorted(t for piece in pieces for t in self._vocabulary.by_letters.get(piece, ())), np.intp)


def transcribe(decoding: Decoding, whole_numbers: bool) -> list[Text]:
    """The likeliest texts of all, best first. There is always one."""
    vocabulary = decoding.vocabulary

    def options(text: Text) -> Tokens:
        following = text.node.following[: vocabulary.end] + vocabulary.writable
        likely = np.flatnonzero(following >= following.max() - _FREE.depth - 1)
        if whole_numbers and _DECIMAL_POINT.search(vocabulary.text(text.tokens[-2:])):
            # Whisper runs a number into the words after it, and makes a decimal of them.
            return np.intersect1d(likely, vocabulary.word_starts)
        return likely

    start = Text("", decoding.root, 0.0)
    return _search(decoding, [start], options, lambda text: _end(decoding, text), _FREE) or [start]


def find_whole(
    decoding: Decoding, spellings: Spellings, starts: Sequence[Node], heard: str, floor: float
) -> list[Text]:
    """The likeliest listed texts that run from one of `starts` to the end of the utterance.

    A beam loses a name whose first sound was misheard, so those that look like the `heard` letters are tried whole.
    """

    def close(text: Text) -> float:
        return _end(decoding, text) if text.letters in spellings.meanings else -np.inf

    def options(text: Text) -> Tokens:
        return spellings.after(text.letters, decoding.vocabulary.marks)

    names = dict.fromkeys(spellings.names[letters] for letters in spellings.resembling(heard))
    nodes = decoding.nodes((*starts[-1].tokens, *decoding.vocabulary.tokens(n[:1].upper() + n[1:])) for n in names)
    beam = [Text("", node, node.score) for node in starts]
    beam += [Text(letters_of(name), node, node.score) for name, node in zip(names, nodes, strict=True)]
    return _search(decoding, beam, options, close, _LISTED, floor)


def find_next(decoding: Decoding, spellings: Spellings, start: Node, floor: float) -> list[Text]:
    """The likeliest listed texts that come next after `start`, whatever follows them."""
    vocabulary = decoding.vocabulary

    def close(text: Text) -> float:
        if text.letters not in spellings.meanings or text.node.token in vocabulary.marks:
            return -np.inf
        return float(np.log(np.exp(text.node.following[vocabulary.breaks]).sum() + 1e-30))

    def options(text: Text) -> Tokens:
        return spellings.after(text.letters, vocabulary.joiners)

    beam = [Text("", start, start.score)]
    return _search(decoding, beam, options, close, _LISTED, floor)


def _end(decoding: Decoding, text: Text) -> float:
    if not text.letters:
        return -np.inf
    # Stopping early costs Whisper less than spelling out a few hard names, so sound that is left over is charged for.
    left_over = max(0.0, decoding.unheard_seconds(text.node) - _LONGEST_TOKEN_SECONDS)
    return float(text.node.following[decoding.vocabulary.end]) - _NATS_PER_UNHEARD_SECOND * left_over


def _search(
    decoding: Decoding,
    beam: list[Text],
    options: Callable[[Text], Tokens],
    close: Callable[[Text], float],
    shape: _Beam,
    floor: float = -np.inf,
) -> list[Text]:
    """The texts that were closed, best first. None is followed once it falls below `floor`."""
    closed: dict[str, dict[Node, Text]] = {}
    steps = 7 + int(_TOKENS_PER_SECOND * decoding.seconds)
    for step in range(steps):
        for text in beam:
            if (score := text.score + close(text)) > -np.inf:
                closed.setdefault(text.letters, {})[text.node] = Text(text.letters, text.node, score)
                floor = max(floor, score - shape.depth)
        width = shape.width if step else shape.first_width
        ways = _steps_on(decoding.vocabulary, beam, options, width)
        least = max([floor, *(score - shape.depth for score, _, _ in ways)])
        ways = [way for way in ways if way[0] >= least]
        steps_on = heapq.nlargest(width, ways, key=lambda way: way[0] + shape.per_letter * len(way[1]))
        nodes = decoding.nodes(tokens for _, _, tokens in steps_on)
        beam = [Text(letters, node, score) for (score, letters, _), node in zip(steps_on, nodes, strict=True)]
        if not beam:
            break
    merged = [
        Text(
            letters,
            max(ways.values(), key=lambda way: way.score).node,
            reduce(_either, (way.score for way in ways.values())),
        )
        for letters, ways in closed.items()
    ]
    return sorted(merged, key=lambda text: -text.score)


def _steps_on(
    vocabulary: Vocabulary, beam: list[Text], options: Callable[[Text], Tokens], width: int
) -> list[tuple[float, str, tuple[int, ...]]]:
    """Likely texts that are one token longer, as score, letters and tokens."""
    ways: dict[tuple[str, bool], list[tuple[float, tuple[int, ...]]]] = {}
    for text in beam:
        tokens = options(text)
        scores = text.node.following[tokens]
        for at in np.argsort(-scores)[: 6 * width]:
            token = int(tokens[at])
            added = vocabulary.letters[token]
            if added or text.node.token not in vocabulary.marks:
                way = (text.score + float(scores[at]), (*text.tokens, token))
                ways.setdefault((text.letters + added, not added), []).append(way)
    return [
        (reduce(_either, (score for score, _ in group)), letters, max(group)[1]) for (letters, _), group in ways.items()
    ]


def _either(one: float, other: float) -> float:
    return max(one, other) + math.log1p(math.exp(-abs(one - other)))
