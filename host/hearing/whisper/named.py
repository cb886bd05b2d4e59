"""Finding the phrases that name something and decide it, such as a card and its side, where a beam would lose them.

In noise, short common phrases fill the beam, since a rare name costs Whisper so much to begin. So every name is tried.
"""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from host.hearing.whisper.model import Decoding
from host.judging.heard import Expected
from host.language.text import words_of

_NAMES_KEPT = 2
# How much of a name's rarity is forgiven in ranking it.
_PRIORS_SHARE = 0.5
# Words that come before a name are tried only from this log-probability.
_LIKELY_OPENING = -5.0
# By the words before a name, and then by the name: each phrase and its meaning.
Frames = dict[str, dict[str, list[tuple[str, str]]]]


def likeliest_named(decoding: Decoding, expected: Expected) -> list[tuple[str, str, float]]:
    """Phrases, with their meanings and log-probabilities."""
    frames, tokens = _frames(expected.choices, expected.names, expected.decisive), decoding.vocabulary.tokens
    openings = [opening for opening in frames if opening]
    scores = decoding.scores([tokens(_capitalised(opening)) for opening in openings])
    likely = sorted(zip(scores, openings, strict=True))[-1:]
    tried = ["", *(opening for score, opening in likely if score >= _LIKELY_OPENING)]
    starts = [(opening, name) for opening in tried for name in frames.get(opening, ())]
    heard = decoding.scores([tokens(_capitalised(f"{opening} {name}".strip())) for opening, name in starts])
    fits = np.array(heard) - _PRIORS_SHARE * np.array(decoding.model.priors([name for _, name in starts]))
    phrases = [phrase for at in np.argsort(-fits)[:_NAMES_KEPT] for phrase in frames[starts[at][0]][starts[at][1]]]
    writings = [{_capitalised(text), _capitalised(text.replace(",", ""))} for text, _ in phrases]
    written = iter(decoding.score([text for ways in writings for text in ways]))
    return [
        (text, meaning, float(np.logaddexp.reduce([next(written) for _ in ways])))
        for (text, meaning), ways in zip(phrases, writings, strict=True)
    ]


@lru_cache(maxsize=2)
def _frames(choices: tuple[tuple[str, ...], ...], names: tuple[str, ...], decisive: frozenset[str]) -> Frames:
    frames: Frames = defaultdict(lambda: defaultdict(list))
    for choice in choices:
        for phrase in choice:
            name = max((name for name in names if name in phrase), key=len, default=None)
            if name and decisive.intersection(words_of(phrase.replace(name, ""))):
                frames[phrase[: phrase.index(name)].strip()][name].append((phrase, choice[0]))
    return frames


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
