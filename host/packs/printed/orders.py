"""Cards that go through something with an order of its own: the months, the planets, the alphabet."""

from dataclasses import replace

from host.items import Challenge
from host.judging.answers import AnswerList
from host.judging.conditions import letters_of, narrowed
from host.packs.printed.phrases import spellings, wording
from host.packs.printed.readback import described, piece
from host.packs.printed.segments import Segment
from host.packs.printed.subjects import Subject

_LONGEST_STRIDE = 3


def sequence_challenge(base: Challenge, subject: Subject, segment: Segment, shown: list[str]) -> Challenge | None:
    """None where the card asks for them in any order. `shown` are those that it names, first and last."""
    names, terms = AnswerList(entry.names for entry in subject.answers), list(subject.answers)
    has_an_end = segment.has("ends") or bool(wording("span").search(segment.text))
    for phrase in [phrase for phrase in segment.phrases if phrase.name in ("starts", "ends")]:
        # "Starting with March" is no rule about spelling.
        if term := names.exact(spellings(phrase.slots[0])[0][0]):
            segment.phrases.remove(phrase)
            shown = [term, *shown] if phrase.name == "starts" else [*(shown or [terms[0].name]), term]
    if subject.id.endswith("-numbers"):
        segment.take("from-number", "to-number")
    is_letters = len(terms[0].name) == 1
    by_spelling = None if is_letters else segment.take("alphabet", "a-to-z")
    backwards = bool(segment.take("backwards", "count-down", *["alphabet-backwards"] * is_letters))
    stride = 3 if segment.take("every-third") else 2 if segment.take("every-other", "alternating") else 1
    loop, any_start = bool(segment.take("loop")), bool(segment.take("from-any"))
    in_order = segment.take("in-order", "count", *["alphabet", "a-to-z"] * is_letters) or subject.id == "letters"
    if segment.take("any-order") or not (
        in_order or shown or by_spelling or backwards or stride > 1 or loop or any_start
    ):
        return None
    conditions = segment.take_conditions()
    terms = list(narrowed(tuple(terms), conditions))
    if by_spelling:
        terms.sort(key=lambda entry: letters_of(entry.name))
    order = [entry.name for entry in terms]
    places = [order.index(name) for name in map(names.exact, shown) if name in order]
    if len(terms) < 2:
        return None
    if len(places) > 1 and stride == 1 and not has_an_end and 1 < abs(places[1] - places[0]) <= _LONGEST_STRIDE:
        stride, backwards = abs(places[1] - places[0]), places[1] < places[0]
    if len(places) > 1 and not backwards:
        backwards = (places[0], places[-1]) == (len(terms) - 1, 0) or places[1] == places[0] - 1
    any_start = any_start or (subject.any_start and not places and not by_spelling)
    if not any_start:
        first, step = places[0] if places else -backwards, stride * (-1 if backwards else 1)
        # A week goes round. Anything else stops at its end, unless it began part of the way through.
        laps = stride if subject.any_start or loop else 1
        walk = (terms[(first + at * step) % len(terms)] for at in range(-(-len(terms) * laps // stride)))
        terms = list(dict.fromkeys(walk))
    elif backwards:
        terms.reverse()
    pattern = "alphabetical" if by_spelling else "backwards" if backwards else "in-order"
    opening = piece("anywhere") if any_start else terms[0].name
    reading = piece(pattern, subject=described(subject.says, conditions), first=opening)
    reading = piece("skipping", order=reading, step=stride) if stride > 1 else reading
    return replace(
        base,
        kind="sequence",
        answers=tuple(terms),
        stride=stride if any_start else 1,
        loop=loop,
        any_start=any_start,
        reading=f"{reading}, {piece('loop')}" if loop else reading,
    )
