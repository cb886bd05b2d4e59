"""Cards in parts: "A country, next a city in it, next another country"."""

import re
from dataclasses import dataclass, replace

from host.items import OPEN, Challenge, Entry, PartRule
from host.judging.conditions import narrowed
from host.judging.lexicon import singulars
from host.language.text import key_of
from host.packs.printed.asking import asked_by
from host.packs.printed.numbers import as_entries, numbers_asked
from host.packs.printed.pairs import Pairing, by_name, pairing
from host.packs.printed.phrases import wording
from host.packs.printed.readback import described, one_of, piece
from host.packs.printed.segments import Segment
from host.packs.printed.subjects import Entries, Subject, find_subject, trimmed

MOST_PARTS = 4


@dataclass
class Part:
    subject: Subject
    answers: Entries
    rule: PartRule
    says: str
    whole: bool


def split_at_and(segment: Segment) -> list[Segment]:
    """For cards with no "next": "Countries and their capitals", "A fruit, a vegetable, a fruit"."""
    alternating = segment.has("alternating")
    singular = re.match(r"(?: name| say| give)? an?\b", segment.text)
    cut = (
        r" and(?= (?:its|their|the|an?|what|where)\b)|(?<!of)(?<!for)(?<!with)(?= its \w)"
        + "| (?:and|or|with)" * alternating
    )
    texts = [text for clause in segment.clauses for text in re.split(cut, clause) if trimmed(text)]
    opens = all(re.match(r" (?:and )?(?:its|their|the|an?|another|what|where)\b", text) for text in texts[1:])
    is_pairs = singular or any(re.match(" (?:their|its|the)", text) for text in texts[1:])
    named = [find_subject(text) for text in texts if not singulars(text)]
    is_bare_list = len(named) == len(texts) and all(named) and not re.search(r" (?:or|and)\b", segment.text)
    if len(texts) < 2 or not (alternating or (opens and is_pairs) or (is_bare_list and named[0] != named[1])):
        return [segment]
    shared = texts[0] + texts[-1][texts[-1].rindex(" ") :]
    if alternating and not find_subject(texts[0]) and find_subject(shared):
        # "Boys' and girls' names".
        texts[0] = shared
    phrases = [phrase for phrase in segment.phrases if phrase.name != "alternating"]
    return [*(Segment([text]) for text in texts[:-1]), Segment(texts[-1:], phrases)]


def one_pass(segments: list[Segment]) -> tuple[list[Segment], bool]:
    """The segments up to where the card begins again, and whether it said that it does."""
    first, last = asked_by(segments[0]).subject, segments[-1]
    if len(last.clauses) > 1 and wording("again").match(last.clauses[-1]):
        return one_pass([*segments[:-1], replace(last, clauses=last.clauses[:-1])])[0], True
    for at, segment in enumerate(segments[1:], 1):
        text = _bare(segment)
        again = wording("again").match(text)
        rest = Segment([(text[again.end() :] if again else text).removesuffix(" again")], segment.phrases)
        same = not trimmed(rest.text) or (asked_by(rest).subject.says == first.says and asked_by(rest).whole)
        unchanged = not segment.phrases or segment.phrases == segments[0].phrases
        if (again and unchanged and (same or at > 1)) or (at > 1 and same and segment.phrases == segments[0].phrases):
            return segments[:at], True
    return segments, False


def _bare(segment: Segment) -> str:
    asking = wording("asking").match(segment.text)
    return (segment.text[asking.end() :] if asking else segment.text).replace("_", "")


def parts_challenge(base: Challenge, segments: list[Segment]) -> Challenge:
    all_alike = segments[-1].has("first-letter") and len(segments) > 2 and not segments[1].phrases
    parts: list[Part] = []
    for segment in segments:
        part = _dependent(parts, segment) or _independent(parts, segment)
        if all_alike and parts and not (part.rule.tie or part.rule.depends):
            part.rule, part.says = (
                replace(part.rule, tie="first-letter"),
                piece("first-letter", "parts", part=part.says),
            )
        segment.take("loop")
        segment.take("in-order")
        part.whole &= not segment.phrases
        parts.append(part)
    checked = [part.whole for part in parts]
    return replace(
        base,
        kind="parts",
        parts=tuple(part.says for part in parts),
        part_lists=tuple(part.answers for part in parts),
        part_rules=tuple(part.rule for part in parts),
        reading=piece("then").join(part.says for part in parts),
        checks="all" if all(checked) else "some",
    )


def _independent(earlier: list[Part], segment: Segment) -> Part:
    segment.take("alternating")
    again = wording("again").match(_bare(segment))
    asked = asked_by(Segment([_bare(segment)[again.end() :]], segment.phrases) if again else segment)
    subject = earlier[-1].subject if earlier and not trimmed(segment.text.replace(" another", "")) else asked.subject
    tie, step = (earlier and (segment.take_sum() or (segment.take_tie(), 1))) or (None, 1)
    if subject.series:
        numbers = numbers_asked(subject, segment).within(
            segment.take_number("from-number"), segment.take_number("to-number")
        )
        answers, says = as_entries(numbers.listed()), one_of(numbers.says)
        conditions, unlisted = numbers.conditions, numbers.unlisted
    else:
        conditions = segment.take_conditions()
        answers, says = narrowed(subject.answers, conditions), described(one_of(subject.says), conditions)
        unlisted = subject.unlisted
    if subject.unlisted in OPEN:
        says = described(piece("anything"), conditions)
    says = piece(tie, "parts", part=says, step=step) if tie else says
    return Part(subject, answers, PartRule(tie, step, conditions, unlisted), says, asked.whole)


def _dependent(earlier: list[Part], segment: Segment) -> Part | None:
    """A third part may depend on the first: "A country, next its capital, next its language"."""
    found = next(((part, pair) for part in earlier[::-1] if (pair := _pairing(part, segment))), None)
    if not found:
        return None
    parent, pair = found
    if pair.tie:
        # An opposite or a plural is worked out from the word before, so it needs no list.
        rule = PartRule(pair.tie, unlisted="word")
        return Part(parent.subject, (), rule, piece(pair.tie, "parts"), parent is earlier[-1])
    root = next(part for part in earlier[::-1] if not part.rule.depends)
    if parent is root and root is earlier[-1]:
        root.answers = narrowed(pair.firsts, root.rule.conditions)
    else:
        known = by_name(pair.firsts)

        def after(entry: Entry) -> Entries:
            return known[key_of(entry.name)].then if key_of(entry.name) in known else ()

        root.answers = tuple(
            replace(one, then=tuple(replace(two, then=after(one if parent is root else two)) for two in one.then))
            for one in root.answers
        )
    seconds = Subject("", pair.says, tuple(second for first in pair.firsts for second in first.then))
    return Part(seconds, (), PartRule(depends=True), pair.says, True)


def _pairing(part: Part, segment: Segment) -> Pairing | None:
    """The card may go on to give an example: "its capital (France, Paris)"."""
    if found := pairing(part.subject, _bare(segment)):
        return found
    found = pairing(part.subject, _bare(Segment(segment.clauses[:1])))
    if not found or found.tie:
        return found if all(len(clause.split()) == 1 for clause in segment.clauses[1:]) else None
    known = by_name((*found.firsts, *(second for first in found.firsts for second in first.then)))
    return found if all(key_of(clause) in known for clause in segment.clauses[1:]) else None
