"""A list of answers, looked up under any of their names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from rapidfuzz import fuzz, process

from host.language.sounds import Phones, as_spelled, is_word
from host.language.spoken_forms import other_forms
from host.language.text import key_of, plurals, words_of

NEAR_RATIO = 82
_SHORTEST_NEAR = 5


class AnswerList:
    """Immutable and hashed by identity, so a recogniser can cache what it builds from one."""

    def __init__(self, groups: Iterable[Sequence[str]]) -> None:
        """Each group is one answer's names, and its first name stands for it."""
        self._written = tuple(tuple(group) for group in groups)

    @cached_property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        """Each answer's names, and then their other forms, except any that would fit a second answer too."""
        forms = [[form for name in group for form in other_forms(name)] for group in self._written]
        if not any(forms):
            return self._written
        pairs = list(zip(self._written, forms, strict=True))
        claims = Counter(key for group, others in pairs for key in {*map(key_of, (*group, *others))})
        return tuple(
            tuple(dict.fromkeys((*group, *(form for form in others if claims[key_of(form)] == 1)))) if others else group
            for group, others in pairs
        )

    @cached_property
    def _by_key(self) -> dict[str, tuple[str, str]]:
        # Later entries win: a first name beats another's alias, and any name beats another's plural.
        names = [(name, group[0]) for group in self.groups for name in group[1:]]
        names += [(group[0], group[0]) for group in self.groups]
        index = {key_of(plural): (answer, name) for name, answer in names for plural in plurals(name)}
        return index | {key_of(name): (answer, name) for name, answer in names}

    @cached_property
    def _by_sound(self) -> dict[Phones, str]:
        return {phones: group[0] for group in self.groups for name in group for phones in as_spelled(name)}

    @cached_property
    def longest(self) -> int:
        """The most words in any name."""
        return max((len(words_of(name)) for group in self.groups for name in group), default=0)

    def exact(self, text: str) -> str | None:
        """The answer that has this name, or its plural."""
        found = self._by_key.get(key_of(text))
        return found[0] if found else None

    def listed_as(self, text: str) -> str:
        """The name that `exact` finds, as the list writes it. Empty if there is none."""
        return self._by_key.get(key_of(text), ("", ""))[1]

    def by_sound(self, text: str) -> str | None:
        """The answer that is pronounced just like this: "chilly" for Chile."""
        return next((self._by_sound[p] for p in sorted(as_spelled(text)) if p in self._by_sound), None)

    def near(self, text: str) -> str | None:
        """The answer of which this may be a misspelling. A real word is never a misspelling."""
        key = key_of(text)
        if len(key) < _SHORTEST_NEAR or all(is_word(word) or word[0].isdecimal() for word in words_of(text)):
            return None
        found = process.extractOne(key, self._by_key.keys(), scorer=fuzz.ratio, score_cutoff=NEAR_RATIO)
        return self._by_key[found[0]][0] if found else None
