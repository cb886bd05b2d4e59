"""Cards about numbers: counting up or down from anywhere by anything, doubling, or any that meet some conditions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from host.items import Challenge, Entry, Tie
from host.judging.conditions import meets
from host.judging.wordings import printed
from host.packs.printed.numbers import LARGEST, MOST_TRIED, Numbers, as_entries, fibonacci, numbers_asked
from host.packs.printed.phrases import Phrase
from host.packs.printed.readback import piece
from host.packs.printed.segments import Segment
from host.packs.printed.subjects import Subject

COUNTING_PHRASES = (
    *("count", "count-down", "table", "multiple", "powers", "factor", "doubling", "tripling", "halving"),
    *("step", "step-down", "from-number", "instead", "fibonacci", "multiplying"),
)
# No team gets through as many in a turn.
_LONGEST = 200
# How each number comes from the one before.
Change = tuple[Tie, int]


@dataclass
class _Order:
    start: int | None
    end: int | None
    change: Change | None
    down: bool
    any_start: bool
    # False for numbers that may come in any order.
    matters: bool

    @property
    def has_no_first(self) -> bool:
        """Counting up has a natural first number. Counting down, doubling and "any higher number" have none."""
        tie = self.change[0] if self.change else "add"
        unanchored = tie != "add" or (self.down and self.end is None)
        return self.any_start or tie in ("greater", "smaller") or (self.start is None and unanchored)

    def is_before_the_end(self, number: int) -> bool:
        return number <= LARGEST and (self.end is None or (number >= self.end if self.down else number <= self.end))


def number_challenge(base: Challenge, subject: Subject, segment: Segment, shown: list[int]) -> Challenge | None:
    """`shown` are the numbers that the card gives as its first few."""
    is_a_table, instead = segment.has("table"), segment.take_all("instead")
    numbers = numbers_asked(subject, segment)
    order = _order(segment, shown, numbers, matters=is_a_table or bool(instead))
    if segment.has("step", "step-down"):
        # With two different steps, any count of ours would refuse right answers.
        return None
    if segment.take("fibonacci"):
        opening = shown if order.start is None or len(shown) > 1 else [order.start, *shown]
        terms: Iterable[int] = fibonacci(*opening[:2])
    elif not order.matters:
        return _in_any_order(base, numbers, order)
    elif order.has_no_first:
        return _from_anywhere(base, numbers, order)
    else:
        terms = _terms(numbers, order)
    said = list(islice(takewhile(order.is_before_the_end, terms), _LONGEST))
    return _sequence(base, piece("counting") if numbers.are_any else numbers.says, said, instead)


def _order(segment: Segment, shown: list[int], numbers: Numbers, matters: bool) -> _Order:
    start, end = segment.take_number("from-number"), segment.take_number("to-number")
    is_a_range = start is not None and end is not None and start <= end
    start = shown[0] if start is None and shown else start
    down = bool(segment.take("count-down", "backwards")) or (start is not None and end is not None and start > end)
    change = segment.take_sum()
    if power := segment.take_number("powers"):
        change, start = ("multiply", power), power if start is None else start
    elif segment.take("every-other"):
        change = ("add", 2)
    elif not change and numbers.are_any and len(shown) > 1:
        change = _change_shown(shown)
    if change and down and change[0] == "add":
        change = ("subtract", change[1])
    any_start = bool(segment.take("from-any"))
    matters |= bool(segment.take("count", "in-order")) or down or any_start or len(shown) > 1
    matters = (matters or (start is not None and not is_a_range)) and not segment.take("any-order")
    return _Order(start, end, change, down, any_start, matters or bool(change))


def _change_shown(shown: list[int]) -> Change:
    if len(shown) > 2 and shown[2] == 2 * shown[1] == 4 * shown[0]:
        return "multiply", 2
    return "add" if shown[1] > shown[0] else "subtract", abs(shown[1] - shown[0])


def _in_any_order(base: Challenge, numbers: Numbers, order: _Order) -> Challenge | None:
    numbers = numbers.within(order.start, order.end)
    answers = as_entries(numbers.listed())
    listed = replace(base, answers=answers, conditions=numbers.conditions, unlisted=numbers.unlisted)
    return replace(listed, reading=numbers.says) if answers else None


def _from_anywhere(base: Challenge, numbers: Numbers, order: _Order) -> Challenge | None:
    listed, anywhere = numbers.listed(), piece("anywhere")
    if len(listed) < 2:
        return None
    if not order.change and not numbers.are_any:
        reading = piece("backwards" if order.down else "in-order", subject=numbers.says, first=anywhere)
        answers = as_entries(listed[:: -1 if order.down else 1])
        return replace(base, kind="sequence", answers=answers, any_start=True, reading=reading)
    tie, step = order.change or ("subtract" if order.down else "add", 1)
    reading = ", ".join([numbers.says, piece(tie, "chains", step=step), piece("opening", value=anywhere)])
    chain = replace(base, kind="chain", link=tie, stride=step, unlisted="number", conditions=numbers.conditions)
    return replace(chain, answers=as_entries(listed), reading=reading)


def _terms(numbers: Numbers, order: _Order) -> Iterator[int]:
    start, down = order.start, order.down
    if not order.change and not numbers.unlisted:
        series = numbers.listed()[:: -1 if down else 1]
        return (n for n in series if start is None or (n <= start if down else n >= start))
    tie, step = order.change or ("subtract" if down else "add", 1)
    stepped = islice(_stepped(step if start is None else start, tie, step), MOST_TRIED)
    return (n for n in stepped if meets(str(n), numbers.conditions))


def _stepped(number: int, tie: Tie, step: int) -> Iterator[int]:
    while 0 <= number <= LARGEST:
        yield number
        following = {"add": number + step, "subtract": number - step, "multiply": number * step, "halve": number // 2}
        after = following.get(tie, number**2)
        if after == number or (tie == "halve" and number % 2):
            return
        number = after


def _replacement(phrase: Phrase) -> tuple[int, str]:
    """The number whose multiples are replaced, and the word that replaces them."""
    places = printed("grammar")["places"]
    every = next(int(places.get(slot, slot)) for slot in phrase.slots if slot.isdecimal() or slot in places)
    return every or 1, next((slot for slot in phrase.slots if not slot.isdecimal()), "").lstrip("_")


def _sequence(base: Challenge, says: str, terms: list[int], instead: list[Phrase]) -> Challenge | None:
    """`instead` give words for the multiples of some numbers, such as fizz and buzz."""
    if len(terms) < 2:
        return None
    words = dict(map(_replacement, instead))
    names = (" ".join(word for every, word in words.items() if term % every == 0) or str(term) for term in terms)
    reading = [piece("sequence", subject=says, first=", ".join(map(str, terms[:3])))]
    reading += [piece("instead", word=word, number=every) for every, word in words.items()]
    return replace(base, kind="sequence", answers=tuple(map(Entry, names)), reading=", ".join(reading))
