"""Cards about numbers: counting, doubling, primes, multiples."""

from calendar import isleap
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice, takewhile
from math import isqrt

from host.items import Challenge, Condition, Entry, Tie
from host.judging.conditions import OF_NUMBERS, meets
from host.language.numbers import MAX_DIGITS
from host.packs.printed.phrases import Phrase
from host.packs.printed.readback import described, piece
from host.packs.printed.segments import Segment
from host.packs.printed.subjects import Subject

NUMBER_PHRASES = (
    *("count", "count-down", "table", "multiple", "powers", "factors", "doubling", "tripling", "halving"),
    *("step", "step-down", "from-number", "instead", "fibonacci"),
)
# No team gets through as many in a turn.
_LONGEST = 200
# The recogniser listens for these. Where any number may be right, larger ones are judged too.
_STEERED = 400
_LARGEST = 10**MAX_DIGITS - 1


def _fibonacci(one: int = 1, other: int = 1) -> Iterator[int]:
    while True:
        yield one
        one, other = other, one + other


_SERIES: dict[str, Callable[[], Iterator[int]]] = {
    "prime": lambda: (n for n in count(2) if all(n % factor for factor in range(2, isqrt(n) + 1))),
    "square": lambda: (n**2 for n in count(1)),
    "cube": lambda: (n**3 for n in count(1)),
    "triangular": lambda: (n * (n + 1) // 2 for n in count(1)),
    "fibonacci": _fibonacci,
    "leap": lambda: filter(isleap, count(1600)),
}


def number_conditions(subject: Subject, segment: Segment) -> tuple[Condition, ...]:
    found = [Condition("multiple", (), 2, denied=subject.series == "odd")] * (subject.series in ("odd", "even"))
    for phrase in segment.phrases:
        name, first, digits = phrase.name, (*phrase.numbers, 0)[0], tuple(map(str, phrase.numbers))
        conditions = {
            "multiple": Condition("multiple", (), first),
            "table": Condition("multiple", (), first),
            "not-multiple": Condition("multiple", (), first, denied=True),
            "factors": Condition("factor", (), first),
            "digit-sum": Condition(name, (), first),
            "has-digit": Condition(name, digits),
            "not-digit": Condition("has-digit", digits, denied=True),
            "ends-digit": Condition(name, digits),
            "digits": Condition("size", (), 10 ** (min(first, MAX_DIGITS) - 1), 10 ** min(first, MAX_DIGITS) - 1),
            "between": Condition("size", (), min(phrase.numbers or [0]), max(phrase.numbers or [0])),
            "under": Condition("size", (), 0, first - 1),
            "over": Condition("size", (), first + 1),
        }
        if name in conditions and first + (name not in ("multiple", "table", "not-multiple", "digits")):
            found.append(conditions[name])
            segment.phrases = [other for other in segment.phrases if other is not phrase]
    return (*found, *segment.take_conditions())


def numbers_meeting(subject: Subject, conditions: tuple[Condition, ...]) -> list[int]:
    least = max((rule.least for rule in conditions if rule.test == "size"), default=0)
    series = _SERIES[subject.series]() if subject.series in _SERIES else count(least)
    candidates = takewhile(lambda n: n <= _LARGEST, islice(series, 1500 if subject.series in _SERIES else 20_000))
    sums = [rule for rule in conditions if rule.test in OF_NUMBERS]
    spelled = [rule for rule in conditions if rule not in sums]
    fitting = (n for n in candidates if all(OF_NUMBERS[rule.test](n, rule) != rule.denied for rule in sums))
    return [n for n in islice(fitting, _STEERED) if meets(str(n), spelled)]


def as_entries(numbers: list[int]) -> tuple[Entry, ...]:
    return tuple(Entry(str(number)) for number in numbers)


def said(subject: Subject, conditions: tuple[Condition, ...]) -> str:
    return described(subject.says, conditions[subject.series in ("odd", "even") :])


def number_challenge(base: Challenge, subject: Subject, segment: Segment, shown: list[int]) -> Challenge | None:
    """`shown` are the numbers that the card gives as its first few."""
    down = bool(segment.take("count-down", "backwards"))
    any_order, any_start = segment.take("any-order"), segment.take("from-any")
    in_order = bool(segment.take("count", "in-order") or segment.has("table") or len(shown) > 1 or down)
    start, end = segment.take_number("from-number"), segment.take_number("to-number")
    instead = [phrase for phrase in segment.phrases if phrase.name == "instead"]
    segment.phrases = [phrase for phrase in segment.phrases if phrase not in instead]
    power, change = segment.take_number("powers"), segment.take_sum()
    conditions = number_conditions(subject, segment)
    if start is not None and end is not None and (any_order or not (in_order or change or start > end)):
        conditions, start, end = (*conditions, Condition("size", (), start, end)), None, None
    if segment.take("fibonacci"):
        sums = _fibonacci(*(shown if start is None else [start, *shown])[:2])
        return _counted(
            base, piece("counting"), list(takewhile(lambda n: n <= _LARGEST, islice(sums, _LONGEST))), instead
        )
    start = shown[0] if start is None and shown else start
    down = down or (start is not None and end is not None and start > end)
    is_plain = subject.series == "all" and not conditions
    if power:
        change, start = ("multiply", power), power if start is None else start
    elif segment.take("every-other"):
        change = ("add", 2)
    elif not change and is_plain and len(shown) > 1:
        doubles = len(shown) > 2 and shown[2] == 2 * shown[1] == 4 * shown[0]
        change = (
            ("multiply", 2) if doubles else ("add" if shown[1] > shown[0] else "subtract", abs(shown[1] - shown[0]))
        )
    if not change and (any_order or not (in_order or instead or any_start or start is not None)):
        numbers = numbers_meeting(subject, conditions)
        unlisted = None if subject.series in _SERIES else "number"
        listed = replace(base, answers=as_entries(numbers), conditions=conditions, unlisted=unlisted)  # type: ignore[arg-type]
        return replace(listed, reading=said(subject, conditions)) if numbers else None
    if change and down and change[0] == "add":
        change = ("subtract", change[1])
    if (
        any_start
        or (change and change[0] in ("greater", "smaller"))
        or (start is None and ((down and end is None) or (change and change[0] != "add")))
    ):
        return _from_anywhere(base, subject, conditions, change, down)
    if change or subject.series not in _SERIES:
        tie, step = change or ("subtract" if down else "add", 1)
        terms = (
            n for n in islice(_terms(step if start is None else start, tie, step), 20_000) if meets(str(n), conditions)
        )
    else:
        numbers = numbers_meeting(subject, conditions)
        terms = (n for n in numbers[:: -1 if down else 1] if start is None or (n <= start if down else n >= start))
    numbers = list(islice(takewhile(lambda n: end is None or (n >= end if down else n <= end), terms), _LONGEST))
    return _counted(base, piece("counting") if is_plain else said(subject, conditions), numbers, instead)


def _counted(base: Challenge, says: str, numbers: list[int], instead: list[Phrase]) -> Challenge | None:
    if len(numbers) < 2:
        return None
    reading = piece("sequence", subject=says, first=", ".join(map(str, numbers[:3])))
    words = {
        phrase.numbers[0] or 1: next(slot for slot in phrase.slots if not slot.isdecimal()).lstrip("_")
        for phrase in instead
    }
    names = (
        " ".join(word for every, word in words.items() if number % every == 0) or str(number) for number in numbers
    )
    reading = ", ".join([reading, *(piece("instead", word=word, number=every) for every, word in words.items())])
    return replace(base, kind="sequence", answers=tuple(map(Entry, names)), reading=reading)


def _terms(number: int, tie: Tie, step: int) -> Iterator[int]:
    while 0 <= number <= _LARGEST:
        yield number
        if tie == "halve" and number % 2:
            return
        following = {"add": number + step, "subtract": number - step, "multiply": number * step, "halve": number // 2}
        if (after := following.get(tie, number**2)) == number:
            return
        number = after


def _from_anywhere(
    base: Challenge, subject: Subject, conditions: tuple[Condition, ...], change: tuple[Tie, int] | None, down: bool
) -> Challenge:
    numbers, anywhere = numbers_meeting(subject, conditions), piece("anywhere")
    if not change and (conditions or subject.series in _SERIES):
        reading = piece("backwards" if down else "in-order", subject=said(subject, conditions), first=anywhere)
        answers = as_entries(numbers[:: -1 if down else 1])
        return replace(base, kind="sequence", answers=answers, any_start=True, reading=reading)
    tie, step = change or ("subtract" if down else "add", 1)
    reading = f"{said(subject, conditions)}, {piece(tie, 'chains', step=step)}, {piece('opening', value=anywhere)}"
    chain = replace(base, kind="chain", link=tie, stride=step, unlisted="number", conditions=conditions)
    return replace(chain, answers=as_entries(numbers), reading=reading)
