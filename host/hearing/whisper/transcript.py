"""A free transcript, word by word, and listening again for a listed name in place of some of its words."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from host.hearing.whisper.model import Decoding
from host.hearing.whisper.rivals import common_words
from host.hearing.whisper.search import Spellings, find_next, transcribe
from host.hearing.whisper.verdict import REACH, Contest, weigh
from host.hearing.wording import is_english
from host.language.text import words_of

_CONTEXT_TOKENS = 2
_MOST_WEIGHED = 2
# Below these log-probabilities, a transcript may well be wrong, and is a guess.
_HESITANT, _GARBLED = -3.3, -4.5
# A transcript of this many words may be one word, misheard.
_FEW_WORDS = 2


@dataclass(frozen=True)
class Mending:
    """A listed name that may stand in place of a range of the transcript's words."""

    first: int
    after: int
    name: str
    odds: float
    # Another name fits about as well.
    contested: bool = False


class Transcript:
    def __init__(self, decoding: Decoding, whole_numbers: bool = False, numbers_apart: bool = False) -> None:
        """With `numbers_apart`, "Ben24" is two words."""
        self.decoding = decoding
        # The likeliest texts, of which this is the first.
        self.texts = transcribe(decoding, whole_numbers)
        self.tokens = self.texts[0].tokens
        vocabulary = decoding.vocabulary
        self._pieces = [vocabulary.pieces[token] for token in self.tokens]
        for at in range(1, len(self._pieces)):
            if numbers_apart and self._pieces[at - 1][-1:].isalpha() and self._pieces[at][:1].isdecimal():
                self._pieces[at] = f" {self._pieces[at]}"
        self.text = "".join(self._pieces).strip()
        self.words = words_of(self.text)
        self.hesitant = self.texts[0].score < _HESITANT
        self.garbled = self.texts[0].score < _GARBLED
        counts = [len(words_of("".join(self._pieces[: at + 1]))) for at in range(len(self.tokens))]
        # Each word's first token, and the token after its last.
        self.begins = [next(at for at, count in enumerate(counts) if count > word) for word in range(len(self.words))]
        self.begins.append(len(self.tokens))
        self.ends = [
            max([first, *(at for at in range(first, after) if vocabulary.letters[self.tokens[at]])]) + 1
            for first, after in zip(self.begins, self.begins[1:], strict=False)
        ]

    @cached_property
    def rivals(self) -> list[tuple[str, float]]:
        """What else may have been said, with its score. The transcript comes first."""
        free = [(self.decoding.vocabulary.text(text.tokens), text.score) for text in self.texts]
        met = {text.letters for text in self.texts}
        common = common_words(self.decoding) if len(self.words) <= _FEW_WORDS else []
        return [*free, *((word, score) for word, score in common if word not in met)]

    def mend(self, first: int, most: int, spellings: Spellings) -> Mending | None:
        """The name that best replaces up to `most` words from `first` on, judged with the words that follow."""
        decoding, tokens = self.decoding, (*self.tokens, self.decoding.vocabulary.end)
        afters = range(first + 1, min(len(self.words), first + most) + 1)
        stop = min(len(tokens), self.begins[afters[-1]] + _CONTEXT_TOKENS)
        start, *ends = decoding.nodes([tokens[: self.begins[first]], *(tokens[: self.ends[at - 1]] for at in afters)])
        found = find_next(decoding, spellings, start, ends[0].score - REACH)[:_MOST_WEIGHED]
        tries = [(text, after, end) for text in found for after, end in zip(afters, ends, strict=True)]
        mended = [(*text.tokens, *tokens[len(end.tokens) : stop]) for text, _, end in tries]
        as_it_is, *scores = decoding.scores([tokens[:stop], *mended])
        mendings = []
        for text in found:
            score, after, end = max(
                (
                    (score, after, end)
                    for score, (tried, after, end) in zip(scores, tries, strict=True)
                    if tried is text
                ),
                key=lambda scored: scored[0],
            )
            heard = end.score - start.score
            listed = spellings.listed(replace(text, score=heard + score - as_it_is))
            written = (" ".join(self.words[first:after]), heard)
            (candidate,) = weigh(Contest.of(decoding, [listed], [written], spellings, True), decoding.model.priors)
            mendings.append(Mending(first, after, candidate.name, candidate.odds))
        return max(mendings, key=lambda mending: mending.odds, default=None)

    def score_of(self, first: int, after: int) -> float:
        """The log-probability of a range of words, given those before it."""
        start, end = self.decoding.nodes([self.tokens[: self.begins[first]], self.tokens[: self.ends[after - 1]]])
        return end.score - start.score

    def gains(self, mendings: list[Mending]) -> list[float]:
        """How much likelier the text is with each mending alone, judged with the words that follow it."""
        vocabulary = self.decoding.vocabulary
        tokens, groups = (*self.tokens, vocabulary.end), []
        for mending in mendings:
            name, stop = mending.name, self.begins[mending.after] + _CONTEXT_TOKENS
            before, after = tokens[: self.begins[mending.first]], tokens[self.ends[mending.after - 1] : stop]
            cases = {name, name.lower() if is_english(name) else name} if before else {name[:1].upper() + name[1:]}
            groups.append([tokens[:stop], *((*before, *vocabulary.tokens(case), *after) for case in sorted(cases))])
        scores = iter(self.decoding.scores([text for group in groups for text in group]))
        scored = ([next(scores) for _ in group] for group in groups)
        return [float(np.logaddexp.reduce(mended)) - as_it_is for as_it_is, *mended in scored]

    def mended(self, mendings: list[Mending]) -> tuple[str, list[int]]:
        """The text with names put in, and for each of its words the first word here that it stands for."""
        pieces = list(self._pieces)
        origins = [[word] for word in range(len(self.words))]
        for mending in mendings:
            first, after = self.begins[mending.first], self.ends[mending.after - 1]
            pieces[first:after] = [f" {mending.name}", *[""] * (after - first - 1)]
            origins[mending.first : mending.after] = [[]] * (mending.after - mending.first)
            origins[mending.first] = [mending.first] * len(words_of(mending.name))
        return "".join(pieces).strip(), [*(word for group in origins for word in group), len(self.words)]


def best_apart(mendings: list[Mending], gap: int = 0) -> list[Mending]:
    """The likeliest of the mendings that have at least `gap` words between them."""
    chosen: list[Mending] = []
    for mending in sorted(mendings, key=lambda mending: -mending.odds):
        if all(mending.after + gap <= other.first or other.after + gap <= mending.first for other in chosen):
            chosen.append(mending)
    return chosen
