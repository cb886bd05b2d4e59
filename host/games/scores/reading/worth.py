"""What the words of one entry come to."""

from dataclasses import dataclass, replace

from host.games.scores.ledger import tidy
from host.games.scores.reading.tokens import Token
from host.games.scores.state import Throw
from host.games.scores.throws import aim_worth
from host.items import Points, Sheet

_CORRECTING = frozenset(("correction", "apology"))
_ADDING = frozenset(("plus", "and"))


@dataclass(frozen=True)
class Worth:
    # None where no amount was said.
    points: Points | None
    throws: tuple[Throw, ...] = ()
    # Its numbers can be read in more than one way.
    doubtful: bool = False


def amount(token: Token) -> Points | None:
    term = token.term
    if not term:
        return token.value if token.kind == "number" else None
    if token.number is None:
        return term.points
    return (term.points or 0) + term.times * token.number


def as_corrected(values: list[Token]) -> list[Token]:
    """For example, "fifty, no, fifteen" is fifteen."""
    kept: list[Token] = []
    for token in values:
        kept = [*(kept[:-1] if token.after & _CORRECTING else kept), token]
    return kept


def summed(values: list[Token], par: int = 0) -> Worth:
    """Terms add up, and a running total takes the place of all before it."""
    bonuses = [token for token in values if token.means == "bonus"]
    counted = [token for token in values if token not in bonuses and amount(token) is not None]
    if len(counted) > 1 and counted[0].kind == "number" and not counted[1].after & _ADDING:
        # "Eight: a double run" gives the total first.
        parts = summed([token for token in values if token is not counted[0]], par)
        if parts.points == counted[0].value:
            return parts
    total: Points | None = None
    stated = doubtful = False
    for token in values:
        points = amount(token)
        if token.term and token.means == "multiplies":
            total, stated = None if total is None else total * token.term.times, False
        if points is None or token in bonuses:
            continue
        points += par * (token.means == "par")
        if total is None or token.means in ("count", "par"):
            doubtful |= token.means == "par" and total not in (None, points)
            total = points
        elif token.kind == "number" and ("makes" in token.after or not token.after & _ADDING):
            explained = "makes" in token.after or any(one.kind != "number" for one in values) or points == total
            total, stated, doubtful = points, True, doubtful or not explained
        else:
            # "Five, a flush" may be one score or two.
            doubtful |= counted[0].kind == "number" and len(counted) == 2 and not token.after & _ADDING
            total, stated = total + points, False
    for points, bonus in {amount(bonus) or 0: bonus for bonus in bonuses}.items():
        # "A bingo: eighteen plus the fifty" names it twice.
        if any(token.value == points and "plus" in token.after for token in counted[1:]):
            continue
        # "Seventy-four with the bingo" has it already, and "twenty-four with the bingo" cannot.
        added = any(token.after & _ADDING for token in values[1:] if token is bonus or values[0] is bonus)
        if total is None or (not stated and (total < points or added)):
            total = (total or 0) + points
    return Worth(None if total is None else tidy(total), doubtful=doubtful)


def thrown(sheet: Sheet, values: list[Token], so_far: Points | None) -> Worth:
    """A turn as its total, or throw by throw. `so_far` is what a turn that is under way has scored."""
    tokens = _repeated([token for token in values if amount(token) is not None], sheet.throws)
    if tokens is None:
        return Worth(None)
    amounts = [amount(token) or 0 for token in tokens]
    for at in (-1, 0) if len(tokens) > 1 else ():
        said, rest = tokens[at], sum(amounts) - amounts[at]
        is_no_throw = "makes" in said.after or len(tokens) > sheet.throws or not _throw(sheet, said)
        if said.means != "throw" and is_no_throw and amounts[at] in (rest, rest + (so_far or 0)):
            del tokens[at], amounts[at]
            break
    if so_far is None and 1 < len(tokens) < sheet.throws:
        tokens = _with_one_split(tokens)
    throws = [_throw(sheet, token) for token in tokens]
    is_total = len(tokens) == 1 and tokens[0].means != "throw" and (so_far is None or "makes" in tokens[0].after)
    if tokens and all(throws) and not is_total:
        # In the middle of a turn, "sixty" may be one throw, the turn's total or the next player's.
        unclear = len(tokens) == 1 and tokens[0].kind == "number" and amounts[0] > (sheet.terms[0].most or amounts[0])
        return Worth(sum(amounts), tuple(throw for throw in throws if throw), unclear)
    if len(tokens) > 1 and tokens[0].means != "throw" and all(token.means == "throw" for token in tokens[1:]):
        # "Sixty-four, on double sixteen" names only the last of its darts.
        return Worth(amounts[0], doubtful=True)
    return replace(summed(tokens), doubtful=len(tokens) > 1)


def _with_one_split(tokens: list[Token]) -> list[Token]:
    """In "twenty one treble five", the first two words are two throws."""
    for at, token in enumerate(tokens):
        if token.kind == "number" and token.value in range(21, 30):
            return [*tokens[:at], replace(token, value=20), replace(token, value=token.value - 20), *tokens[at + 1 :]]
    return tokens


def _throw(sheet: Sheet, token: Token) -> Throw | None:
    points = amount(token) or 0
    if token.term and token.means == "throw":
        return Throw(int(points), token.term.finishes)
    aim = aim_worth(sheet, points)
    return aim.throw if aim else None


def _repeated(tokens: list[Token], most: int) -> list[Token] | None:
    """For example, "two twenties" is two throws. None where a plural has no count, as in "go for the twenties"."""
    found: list[Token] = []
    for token in tokens:
        if not token.plural:
            found.append(token)
        elif found and found[-1].kind == "number" and found[-1].value in range(1, most + 1):
            found += [token] * int(found.pop().value)
        else:
            return None
    return found


def boxed(sheet: Sheet, values: list[Token]) -> tuple[int | None, Worth]:
    """The box, and what goes in it. "Four fives" counts dice, and "twenty in fives" does not."""
    boxes = [token for token in values if token.kind == "box"]
    names = [box.name for box in sheet.boxes]
    by_term = [names.index(token.term.box) for token in values if token.term and token.term.box]
    # In "three fives and two twos, full house", the dice only explain the box.
    chosen = min(boxes, key=lambda token: bool(sheet.boxes[token.value].each), default=None)
    row = by_term[0] if by_term else chosen.value if chosen else None
    counts = {
        one.start: one.value * (sheet.boxes[box.value].each or 0)
        for box in boxes
        for one in values
        if one.kind == "number" and one.end == box.start and sheet.boxes[box.value].each
    }
    said = [token for token in values if token.start not in counts and amount(token) is not None]
    if row is None:
        return None, summed(said)
    box = sheet.boxes[row]
    several = len({token.value for token in boxes if bool(sheet.boxes[token.value].each) == bool(box.each)}) > 1
    if said and not (counts and said[-1].after & _ADDING):
        return row, Worth(amount(said[-1]), doubtful=several)
    if box.points is not None or not counts:
        return row, Worth(box.points, doubtful=several)
    if not box.each:
        return row, Worth(sum(counts.values()) + sum(amount(token) or 0 for token in said), doubtful=True)
    count = next((one.value for one in values if one.start in counts), 0)
    fits = box.most is None or count * box.each <= box.most
    return row, Worth(count * box.each if fits else count, doubtful=several)
