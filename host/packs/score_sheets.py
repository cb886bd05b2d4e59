"""What a score sheet must get right to be playable."""

from collections.abc import Collection, Iterator

from host.items import Box, Sheet, Term
from host.language.text import key_of, words_of
from host.packs import limits
from host.packs.problems import did_you_mean, quoted
from host.packs.wordings import ANY, NUMBER, count, fewest, most, parse

_MOST_SLOTS = 3
_WITH_A_VALUE = ("throw", "count", "par", "others")


def sheet_causes(sheet: Sheet) -> Iterator[str]:
    named = [sheet.title, *sheet.also, sheet.round, *(box.name for box in sheet.boxes)]
    yield from (f"{quoted(name)} has no letter or digit to say" for name in named if name and not words_of(name))
    if faulty := list(_template_causes(sheet)):
        yield from faulty
        return
    yield from _shape_causes(sheet)
    for term in sheet.terms:
        yield from (f"terms, {quoted(term.say[0])}: {cause}" for cause in _term_causes(term, sheet))
    names = [key_of(box.name) for box in sheet.boxes]
    for at, box in enumerate(sheet.boxes):
        causes = [*_box_causes(box), *(["an earlier box has this name"] if names[at] in names[:at] else [])]
        yield from (f"boxes, {quoted(box.name)}: {cause}" for cause in causes)


def _template_causes(sheet: Sheet) -> Iterator[str]:
    with_slots = [*(say for term in sheet.terms for say in term.say), *sheet.filler, *sheet.talk]
    templates: list[tuple[str, Collection[str]]] = [(text, (NUMBER, ANY)) for text in with_slots]
    templates += [(say, ()) for box in sheet.boxes for say in box.say]
    total = 0
    for text, slots in templates:
        try:
            template = parse(text, slots)
        except ValueError as error:
            yield f"the template {quoted(text)} {error}"
            continue
        total += count(template)
        if not fewest(template, len):
            yield f"the template {quoted(text)} can match no words at all"
        if most(template, lambda words: words.count(NUMBER)) > 1:
            yield f"the template {quoted(text)} has {NUMBER} twice; use {ANY} for a number that does not count"
        if most(template, lambda words: words.count(NUMBER) + words.count(ANY)) > _MOST_SLOTS:
            yield f"the template {quoted(text)} has more than {_MOST_SLOTS} slots"
    if total > limits.WORDINGS:
        yield f"its templates allow more than the limit of {limits.WORDINGS:,} wordings"


def _shape_causes(sheet: Sheet) -> Iterator[str]:
    for key, rounds in (("boxes", "turns"), ("throws", "turns"), ("round_total", "each")):
        if getattr(sheet, key) and sheet.rounds != rounds:
            yield f'{key} needs rounds = "{rounds}"'
    if sheet.boxes and (sheet.throws or sheet.length):
        yield "boxes go with neither throws nor length: a turn fills one box, and the game ends when all are full"
    if sheet.least is not None and sheet.most is not None and sheet.least > sheet.most:
        yield "least is more than most"
    if sheet.target == 0 and sheet.start <= 0:
        yield "target = 0 counts down, so it needs a start above 0"
    elif sheet.target and sheet.target <= sheet.start:
        yield "target should be above start, or 0 to count down"
    if bool(sheet.bonus) != bool(sheet.bonus_at) or bool(sheet.bonus) != any(box.towards_bonus for box in sheet.boxes):
        yield "bonus, bonus_at and a box with towards_bonus go together"
    if sheet.throws and not sheet.term_that("throw"):
        yield 'throws needs a term with means = "throw"'


def _term_causes(term: Term, sheet: Sheet) -> Iterator[str]:
    numbered = [fewest(parse(say), lambda words: words.count(NUMBER)) for say in term.say]
    if term.means in _WITH_A_VALUE and term.points is None and not all(numbered):
        yield f'means = "{term.means}" needs points, or {NUMBER} in every wording'
    elif term.means == "throw":
        yield from _throw_causes(term, sheet)
    if term.means == "others" and term.points is None:
        yield 'means = "others" needs points'
    if term.most is not None and term.least > term.most:
        yield "least is more than most"
    if term.points and term.points % 1 and not (sheet.halves and term.points % 1 == 0.5):
        yield "points should be a whole number, or end in a half where halves = true"
    if term.box and term.box not in (names := [box.name for box in sheet.boxes]):
        yield f"there is no box {quoted(term.box)}{did_you_mean(term.box, names)}"
    if term.finishes and term.means != "throw":
        yield 'finishes needs means = "throw"'
    if term.means == "rest" and not (sheet.round_total or sheet.target == 0):
        yield 'means = "rest" needs a round_total, or target = 0'
    if term.dealers and not sheet.deals:
        yield "dealers needs deals = true"


def _throw_causes(term: Term, sheet: Sheet) -> Iterator[str]:
    numbered = any(NUMBER in say for say in term.say)
    if not sheet.throws:
        yield 'means = "throw" needs throws, the number in a turn'
    elif numbered and term.most is None:
        yield f"a throw with {NUMBER} needs most"
    else:
        ends = (term.least, term.most or 0) if numbered else (0,)
        values = [(term.points or 0) + term.times * number for number in ends]
        if not all(0 <= value <= limits.THROW for value in (*values, *ends)):
            yield f"a throw should be worth from 0 to {limits.THROW}"


def _box_causes(box: Box) -> Iterator[str]:
    if box.points is not None and (box.each or box.most is not None):
        yield "points is a fixed score, so it goes with neither each nor most"
    if box.most is not None and box.least > box.most:
        yield "least is more than most"
