"""Turns that are made of throws: what one can be worth, and how to finish."""

from dataclasses import dataclass

from host.games.scores.state import Throw
from host.items import Points, Sheet, Term


@dataclass(frozen=True)
class Aim:
    """A throw, with the term and the number that name it."""

    throw: Throw
    term: Term
    number: int
    # Its term's place in the sheet, which lists the easiest first.
    difficulty: int


def aims_of(sheet: Sheet) -> list[Aim]:
    """The easiest way to make each different throw."""
    aims: dict[Throw, Aim] = {}
    for place, term in enumerate(sheet.terms):
        if term.means == "throw":
            numbered = term.most is not None and any("{number}" in say for say in term.say)
            for number in range(term.least, (term.most or 0) + 1) if numbered else (0,):
                throw = Throw(int(term.points or 0) + term.times * number, term.finishes)
                aims.setdefault(throw, Aim(throw, term, number, place))
    return list(aims.values())


def aim_worth(sheet: Sheet, points: Points) -> Aim | None:
    """What a bare number is taken for. One that no easiest throw gives is trusted to finish, if any such throw does."""
    aims = aims_of(sheet)
    fitting = [aim for aim in aims if aim.throw.points == points]
    return min(fitting, key=lambda aim: (aim.term != aims[0].term, not aim.throw.finishes), default=None)


def smallest_finish(sheet: Sheet) -> int:
    """Zero where any throw may finish."""
    return min((aim.throw.points for aim in aims_of(sheet) if aim.throw.finishes), default=0)


def can_total(sheet: Sheet, points: Points) -> bool:
    values, totals = {aim.throw.points for aim in aims_of(sheet)}, {0}
    for _ in range(sheet.throws):
        totals |= {total + value for total in totals for value in values}
    return points in totals


def checkout(sheet: Sheet, left: Points, throws: int) -> tuple[Aim, ...]:
    """The shortest and then the easiest way to score exactly what is left. Empty if there is none."""
    aims = [aim for aim in aims_of(sheet) if aim.throw.points]
    last = [aim for aim in aims if aim.throw.finishes] or aims
    if left > throws * max((aim.throw.points for aim in aims), default=0):
        return ()
    # The best way to each total, in so many throws.
    ways: dict[Points, tuple[Aim, ...]] = {0: ()}
    for _ in range(throws):
        if routes := [(*ways[left - aim.throw.points], aim) for aim in last if left - aim.throw.points in ways]:
            return min(routes, key=lambda route: (_effort(route)[0], -_halvings(route[-1]), _effort(route)))
        longer = [(*way, aim) for total, way in ways.items() for aim in aims if total + aim.throw.points < left]
        ways = {sum(aim.throw.points for aim in way): way for way in sorted(longer, key=_effort, reverse=True)}
    return ()


def _effort(way: tuple[Aim, ...]) -> tuple[int, list[int]]:
    return sum(aim.difficulty for aim in way), [-aim.throw.points for aim in way]


def _halvings(aim: Aim) -> int:
    """A finish that halves well leaves another after a near miss."""
    return aim.throw.points & -aim.throw.points
