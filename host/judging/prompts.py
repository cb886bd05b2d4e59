"""Recognising a known challenge when a player reads a printed card aloud."""

from collections.abc import Iterable

from host.items import Challenge
from host.language.text import spoken_words, with_digits

# Words that change nothing about what is asked. Any other must be on both, so "countries in Africa" is not "countries".
_WORDING = (
    "the a an of in on at as many much you your can could possible name names list say give call out spit tell me us "
    "different kind kinds type types sort sorts some any all each every player team must please okay card challenge "
    "says is are it its that which with letter world whole turn turns take by"
)
_SYNONYMS = {"beginning": "start", "begin": "start", "starting": "start"}


def _singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s") or word


def _gist(text: str) -> tuple[str, ...]:
    """In order, because a city and then its country is not a country and then a city."""
    words = with_digits(spoken_words(text))
    # "A" is the letter at the end, or after "an".
    letters = {at for at, word in enumerate(words) if word == "a" and words[at - 1 : at] in (("an",), ("letter",))}
    letters |= {at for at, word in enumerate(words) if word == "a" and words[at + 1 : at + 2] in ((), ("in",), ("or",))}
    telling = (word for at, word in enumerate(words) if word not in _WORDING.split() or at in letters)
    return tuple(_SYNONYMS.get(_singular(word), _singular(word)) for word in telling)


def known_challenge(read_aloud: str, challenges: Iterable[Challenge]) -> Challenge | None:
    gist = _gist(read_aloud)
    alike = (challenge for challenge in challenges if gist in map(_gist, (challenge.prompt, *challenge.asked_as)))
    return next(alike, None) if gist else None
