"""How a word follows from the one before, in a chain or between parts."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from string import ascii_lowercase

from host.items import Tie
from host.judging.conditions import letters_of, number_in
from host.judging.lexicon import related, table_lines
from host.judging.wordings import pair_table
from host.language.sounds import pronunciations, rhymes
from host.language.text import plurals

# Rule 25: an alphabet may pass over these.
AWKWARD_LETTERS = "qxz"
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_ARITHMETIC: dict[str, Callable[[int, int], float]] = {
    "add": lambda number, step: number + step,
    "subtract": lambda number, step: number - step,
    "multiply": lambda number, step: number * step,
    "halve": lambda number, step: number / 2,
    "square": lambda number, step: number * number,
}


def next_letters(letter: str, backwards: bool, passable: Collection[str]) -> Iterator[str]:
    """The next letter of the alphabet, going round, and those beyond it while each may be passed over."""
    at = ascii_lowercase.find(letter)
    for distance in range(1, len(ascii_lowercase) + 1):
        yield (following := ascii_lowercase[(at + (-distance if backwards else distance)) % len(ascii_lowercase)])
        if following not in passable:
            return


def follows(
    tie: Tie, before: str, word: str, step: int = 1, passable: Collection[str] = AWKWARD_LETTERS
) -> bool | None:
    """None where the host cannot tell."""
    if tie in _ARITHMETIC:
        number = number_in(before)
        return number is not None and number_in(word) == _ARITHMETIC[tie](number, step)
    if tie in ("greater", "smaller"):
        one, other = number_in(before), number_in(word)
        return one is not None and other is not None and (other > one if tie == "greater" else other < one)
    old, new = letters_of(before) or " ", letters_of(word) or " "
    match tie:
        case "rhyme":
            return rhymes(before, word) if pronunciations(word) else None
        case "first-letter":
            return new[0] == old[0]
        case "last-letter":
            return new[0] == old[-1]
        case "last-two-letters":
            return new[:2] == old[-2:]
        case "alphabet" | "alphabet-backwards":
            return new[0] in next_letters(old[0], tie == "alphabet-backwards", passable)
        case "alphabet-later":
            return new > old
        case "longer" | "shorter":
            return len(new) - len(old) == (1 if tie == "longer" else -1)
        case "plural":
            return new in _forms(old, "plurals", plurals(old))
        case "past":
            return new in _forms(old, "verb-forms", (old + "d" if old[-1] == "e" else old + "ed",))
    return _are_opposite(old, new) or None


def _forms(word: str, table: str, regular: tuple[str, ...]) -> tuple[str, ...]:
    """An irregular word's own forms. WordNet leaves out those that do not change, and those that may go either way."""
    return pair_table(table).get(word) or related(table).get(word) or regular


def _are_opposite(one: str, other: str) -> bool:
    return any(
        second in (*related("opposites").get(first, ()), *pair_table("opposites").get(first, ()))
        or second in (prefix + first for prefix in _NEGATIVE_PREFIXES)
        for first, second in ((one, other), (other, one))
    )


@cache
def _well_rhymed() -> list[str]:
    return table_lines("well-rhymed")


def has_many_rhymes(word: str) -> bool:
    return any(rhymes(word, other) for other in _well_rhymed())
