"""What the host knows of English beyond its lists, from the tables in content/tables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from host.paths import CONTENT

_CLASS_LETTERS = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r"}
# Regular inflections, as the ending, what it replaces and the class of word that takes it.
_ENDINGS = (
    *(("s", "", "nv"), ("es", "", "nv"), ("ies", "y", "nv"), ("men", "man", "n")),
    *(("ed", "", "v"), ("ed", "e", "v"), ("ing", "", "v"), ("ing", "e", "v")),
    *(("er", "", "a"), ("er", "e", "a"), ("est", "", "a"), ("est", "e", "a")),
)


def table_lines(name: str) -> list[str]:
    lines = (CONTENT / "tables" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


@cache
def related(table: str) -> Mapping[str, tuple[str, ...]]:
    """For a table whose lines are a word and then those that go with it."""
    return {first: tuple(rest) for first, *rest in (line.split(" | ") for line in table_lines(table))}


@cache
def _classes() -> Mapping[str, str]:
    return dict(line.split() for line in table_lines("classes"))


def classes_of(word: str) -> str:
    """As letters, commonest first: n, v, a, or r for an adverb. Empty for a name or an unknown word."""
    inflected = (
        letter
        for ending, stem_ending, letters in _ENDINGS
        if word.endswith(ending)
        for letter in _classes().get(word.removesuffix(ending) + stem_ending, "")
        if letter in letters
    )
    return "".join(dict.fromkeys([*_classes().get(word, ""), *inflected]))


def is_of_class(word: str, name: str) -> bool:
    return _CLASS_LETTERS[name] in classes_of(word)


def is_bare_verb(word: str) -> bool:
    return "v" in _classes().get(word, "")


@cache
def _irregular_singulars() -> Mapping[str, str]:
    return {plural: word for word, plurals in related("plurals").items() for plural in plurals}


def singulars(name: str) -> tuple[str, ...]:
    """What a lower-case name may be the plural of, likeliest first."""
    rest, space, last = name.rpartition(" ")
    stems = [last.removesuffix(end) + stem for end, stem, letters in _ENDINGS if "n" in letters and last.endswith(end)]
    stems = [stem for stem in (_irregular_singulars().get(last, ""), *stems) if stem and not last.endswith("ss")]
    return tuple(rest + space + stem for stem in sorted(stems, key=lambda stem: "n" not in _classes().get(stem, "")))


class Kinds:
    """WordNet's nouns. A sense is a number, and has names and narrower senses."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._below: dict[int, list[int]] = defaultdict(list)
        self._senses: dict[str, list[tuple[str, int]]] = defaultdict(list)
        path: list[int] = []
        for line in table_lines("kinds"):
            depth, _, names = line.partition(" ")
            del path[int(depth) :]
            sense = int(names[1:]) if names.startswith("=") else len(self._names)
            if path:
                self._below[path[-1]].append(sense)
            path.append(sense)
            if sense == len(self._names):
                self._names.append(names)
                for name in names.lower().replace("-", " ").replace("'", "").split("|"):
                    ranked = name[-1:].isdecimal()
                    self._senses[name[:-1] if ranked else name].append((name[-1] if ranked else "0", sense))

    def senses(self, name: str) -> dict[int, int]:
        """By their rank in WordNet, from 0, commonest first."""
        return {int(rank): sense for rank, sense in sorted(self._senses.get(name, ()))}

    def names(self, sense: int) -> Iterator[tuple[str, bool]]:
        """Each name of a sense, and whether this is that name's commonest sense."""
        return ((name.rstrip("123456789"), not name[-1].isdecimal()) for name in self._names[sense].split("|") if name)

    def below(self, sense: int) -> list[int]:
        found = list(self._below.get(sense, ()))
        for narrower in found:
            found += self._below.get(narrower, ())
        return list(dict.fromkeys(found))

    @cache  # noqa: B019 (there is only one)
    def within(self, name: str) -> frozenset[int]:
        """All that lies under the commonest sense of a name."""
        return frozenset(self.below(self.senses(name)[0]))


@cache
def kinds() -> Kinds:
    return Kinds()
