"""Ordinary words that may have been said in place of a listed name. A beam of four misses most of them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from host.hearing.whisper.model import Decoding
from host.hearing.whisper.vocabulary import Vocabulary
from host.language.sounds import is_word

_MOST_WORDS = 12
# In nats behind the likeliest opening.
_REACH = 9.0


@cache
def whole_words(vocabulary: Vocabulary) -> NDArray[np.intp]:
    """The tokens that are words by themselves. Only common words have one."""
    starts = (int(token) for token in vocabulary.word_starts if vocabulary.writable[token] == 0)
    return np.array([token for token in starts if len(word := vocabulary.letters[token]) > 1 and is_word(word)])


def common_words(decoding: Decoding) -> list[tuple[str, float]]:
    """The likeliest of them, each with its log-probability of being all that was said."""
    vocabulary, following = decoding.vocabulary, decoding.root.following
    tokens = whole_words(vocabulary)
    likeliest = tokens[np.argsort(-following[tokens])[:_MOST_WORDS]]
    scores: dict[str, float] = {}
    for node in decoding.nodes((int(token),) for token in likeliest if following[token] > following.max() - _REACH):
        word = vocabulary.letters[node.token]
        scores[word] = float(np.logaddexp(scores.get(word, -np.inf), decoding.ended(node)))
    return list(scores.items())
