"""Which numbers a card allows: odd ones, primes, multiples of six, those with a seven in them."""

from calendar import isleap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice, takewhile
from math import isqrt, lcm

from host.items import Condition, Entry, Unlisted
from host.judging.conditions import OF_NUMBERS, meets
from host.language.numbers import MAX_DIGITS
from host.packs.printed.phrases import Phrase
from host.packs.printed.readback import described
from host.packs.printed.segments import Segment
from host.packs.printed.subjects import Subject

LARGEST = 10**MAX_DIGITS - 1
MOST_TRIED = 20_000
# The recogniser listens for this many. Where conditions alone decide, larger ones are judged too.
_LISTED = 400


def fibonacci(one: int = 1, other: int = 1) -> Iterator[int]:
    while True:
        yield one
        one, other = other, one + other


_SERIES: dict[str, Callable[[], Iterator[int]]] = {
    "prime": lambda: (n for n in count(2) if all(n % factor for factor in range(2, isqrt(n) + 1))),
    "square": lambda: (n**2 for n in count(1)),
    "cube": lambda: (n**3 for n in count(1)),
    "triangular": lambda: (n * (n + 1) // 2 for n in count(1)),
    "fibonacci": fibonacci,
    "leap": lambda: filter(isleap, count(1600)),
}


@dataclass(frozen=True)
class Numbers:
    subject: Subject
    conditions: tuple[Condition, ...]

    @property
    def are_any(self) -> bool:
        return self.subject.series == "all" and not self.conditions

    @property
    def unlisted(self) -> Unlisted | None:
        return None if self.subject.series in _SERIES else "number"

    @property
    def says(self) -> str:
        return described(self.subject.says, self.conditions[len(_parity(self.subject)) :])

    def within(self, least: int | None, most: int | None) -> "Numbers":
        if least is None and most is None:
            return self
        return replace(self, conditions=(*self.conditions, Condition("size", (), least or 0, most)))

    def listed(self) -> list[int]:
        if self.unlisted:
            least = max((rule.least for rule in self.conditions if rule.test == "size"), default=0)
            candidates = islice(count(least), MOST_TRIED)
        else:
            candidates = islice(_SERIES[self.subject.series](), 4 * _LISTED)
        # Spelling a number out is slow, so conditions of arithmetic are tried first.
        sums = [rule for rule in self.conditions if rule.test in OF_NUMBERS]
        spelled = [rule for rule in self.conditions if rule not in sums]
        sayable = takewhile(lambda n: n <= LARGEST, candidates)
        fitting = (n for n in sayable if all(OF_NUMBERS[rule.test](n, rule) != rule.denied for rule in sums))
        return [n for n in islice(fitting, _LISTED) if meets(str(n), spelled)]


def numbers_asked(subject: Subject, segment: Segment) -> Numbers:
    found = {phrase: condition for phrase in segment.phrases if (condition := _condition(phrase))}
    segment.phrases = [phrase for phrase in segment.phrases if phrase not in found]
    return Numbers(subject, (*_parity(subject), *found.values(), *segment.take_conditions()))


def as_entries(numbers: list[int]) -> tuple[Entry, ...]:
    return tuple(Entry(str(number)) for number in numbers)


def _parity(subject: Subject) -> list[Condition]:
    return [Condition("multiple", (), 2, denied=subject.series == "odd")] if subject.series in ("odd", "even") else []


def _condition(phrase: Phrase) -> Condition | None:
    digits = tuple(map(str, phrase.numbers))
    match phrase.name, phrase.numbers:
        case "multiple" | "table" | "not-multiple", factors if all(factors):
            return Condition("multiple", (), lcm(*factors), denied=phrase.name == "not-multiple")
        case "factor" | "digit-sum", [number]:
            return Condition(phrase.name, (), number)
        case "has-digit" | "ends-digit", _:
            return Condition(phrase.name, digits)
        case "not-digit", _:
            return Condition("has-digit", digits, denied=True)
        case "digits", [length] if 0 < length <= MAX_DIGITS:
            return Condition("size", (), 10 ** (length - 1), 10**length - 1)
        case "between", [one, other]:
            return Condition("size", (), min(one, other), max(one, other))
        case "under", [number]:
            return Condition("size", (), 0, number - 1)
        case "over", [number]:
            return Condition("size", (), number + 1)
    return None
