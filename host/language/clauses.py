"""Finding the one clause of a sentence that asks for something: "Europa's a moon, so that's out"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from host.language.declarations import declaration, word_list
from host.language.intents import Intent, Layer, Mention
from host.language.phrasing import Phrasing


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    intent: Intent
    # It has punctuation or a conjunction on both sides, and not only a new subject.
    set_apart: bool


def cuts(phrasing: Phrasing, mentions: Sequence[Mention]) -> tuple[list[int], list[int]]:
    """Where clauses surely part, and where they may: a recogniser's punctuation cannot be relied on."""
    sentence = phrasing.sentence
    inside = {at for mention in mentions if mention.masks for at in range(mention.start + 1, mention.end)}
    joints = {at for at, word in enumerate(sentence.words) if word in word_list("conjunctions")}
    sure = (sentence.breaks | joints | {at + 1 for at in joints}) - inside
    subjects = {at for at, word in enumerate(sentence.words) if word in word_list("subjects")}
    return sorted(sure), sorted(sure | (subjects - inside))


def asking_clauses(phrasing: Phrasing, mentions: Sequence[Mention]) -> list[Clause]:
    """The longest stretches between cuts that match a template, and that are neither reported, supposed nor denied."""
    sure, possible = cuts(phrasing, mentions)
    size = len(phrasing.sentence)
    spans = [(start, end) for start in possible for end in possible if 0 < end - start < size]
    clauses: list[Clause] = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if any(start < other.end and other.start < end for other in clauses) or _is_framed(phrasing, start, end, sure):
            continue
        clauses += [
            Clause(start, end, _in_context(intent, start, end, mentions), start in sure and end in sure)
            for intent in _distinct(phrasing.readings(start, end))
        ]
    main = [clause for clause in clauses if not _is_a_reason(phrasing, clause)]
    return main or clauses


def _distinct(intents: Iterator[Intent]) -> list[Intent]:
    first: dict[str, Intent] = {}
    for intent in intents:
        first.setdefault(intent.name, intent)
    return list(first.values())


def _is_framed(phrasing: Phrasing, start: int, end: int, sure: list[int]) -> bool:
    """Reported speech, conditions, the past and denial ask for nothing."""
    size = len(phrasing.sentence)
    opening = max(cut for cut in sure if cut <= start)
    return (
        phrasing.holds("frame", opening, start)
        or any(phrasing.is_a("reporting", at, start) for at in range(max(0, start - 4), start))
        or (phrasing.holds("condition", 0, start) and phrasing.sentence.words[start] not in ("then", "so"))
        or phrasing.holds("afterthought", end, size)
    )


def _is_a_reason(phrasing: Phrasing, clause: Clause) -> bool:
    words = phrasing.sentence.words
    return "because" in words[max(0, clause.start - 1) : clause.start + 1] or "so" in words[clause.end : clause.end + 1]


def _in_context(intent: Intent, start: int, end: int, mentions: Sequence[Mention]) -> Intent:
    outside = [mention for mention in mentions if mention.end <= start or mention.start >= end]
    lacking = [slot for slot in declaration(intent.name).borrows if not intent.all(slot)]
    borrowed = [mention for mention in outside if mention.slot in lacking]
    unused = tuple(mention for mention in outside if mention.slot not in lacking)
    return replace(intent, slots=(*intent.slots, *borrowed), layer=Layer.CLAUSE, unused=unused, end=end)
