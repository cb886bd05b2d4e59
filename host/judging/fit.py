"""How well a phrase seems to answer an open challenge, by WordNet and the sentence encoder."""

from enum import IntEnum
from typing import Protocol

from host.items import Challenge, Condition
from host.judging.conditions import meets, number_in
from host.judging.known_names import known_name
from host.judging.lexicon import classes_of, kinds, singulars
from host.language.sounds import is_word
from host.language.text import words_of

# Between these cosines, the encoder cannot tell a right answer from an unrelated word.
_UNRELATED, _RELATED = 0.2, 0.35
_SENSES_IN_USE = 4
# WordNet does not count coins or passports as physical, so they are added.
_TANGIBLE = ("physical entity", "currency", "document")


class Likeness(Protocol):
    def likeness(self, one: str, other: str) -> float:
        """The cosine of two texts' vectors."""


class Fit(IntEnum):
    POOR = 0
    FAIR = 1
    GOOD = 2


def fit_of(said: str, written: str, challenge: Challenge, likeness: Likeness | None) -> Fit:
    """`written` is the whole utterance, whose capitals may mark a name."""
    words = said.split()
    if number_in(said) is not None and challenge.unlisted != "phrase":
        # A sneeze is easily heard as "two".
        return Fit.POOR
    cosine = likeness.likeness(challenge.prompt, said) if likeness else None
    related, unrelated = cosine is not None and cosine >= _RELATED, cosine is not None and cosine < _UNRELATED
    if challenge.unlisted == "phrase":
        return Fit.FAIR
    if challenge.unlisted == "title":
        capitals = sum(word[:1].isupper() for word in written.split() if word.lower().strip(".,!?") in words[1:])
        is_a_name = any(is_word(word) and not classes_of(word) and len(word) > 3 for word in words)
        if capitals or (related and is_a_name):
            return Fit.GOOD
        return Fit.POOR if unrelated and not is_a_name else Fit.FAIR
    head = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
    ranks = _ranks_as_a_thing(said) or _ranks_as_a_thing(head)
    if known_name(tuple(words)) is not None or (ranks and related):
        return Fit.GOOD
    if 0 in ranks and classes_of(head).startswith("n") and len(words) <= 2:
        return Fit.FAIR if unrelated else Fit.GOOD
    # A word that WordNet lacks may be a brand, or two words in one.
    is_new = not classes_of(head) and (is_word(head) or meets(head, [Condition("compound")]))
    return Fit.FAIR if ranks or related or is_new or _is_of_ideas(challenge, head) else Fit.POOR


def _ranks_as_a_thing(name: str) -> list[int]:
    """Which of its commoner senses are things that can be seen or touched."""
    senses = (item for form in (name, *singulars(name)) for item in kinds().senses(form).items())
    return [
        rank
        for rank, sense in senses
        if rank < _SENSES_IN_USE and any(sense in kinds().within(one) for one in _TANGIBLE)
    ]


def _is_of_ideas(challenge: Challenge, head: str) -> bool:
    """Whether the card may well want what is no object, as "Holidays" and "Words for big" do."""
    words = {word.removesuffix("s") for word in words_of(challenge.prompt)}
    return "word" in words or ("n" in classes_of(head) and words.isdisjoint(("thing", "object", "item")))
