"""What one segment of a card asks for, and how much of that the host can check."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from host.items import Unlisted
from host.judging.answers import AnswerList
from host.judging.lexicon import classes_of, is_of_class, singulars
from host.judging.ties import follows
from host.packs.printed.counting import COUNTING_PHRASES
from host.packs.printed.phrases import wording
from host.packs.printed.readback import piece
from host.packs.printed.segments import Segment
from host.packs.printed.subjects import Subject, declared, find_subject, subject, trimmed


@dataclass(frozen=True)
class Asked:
    subject: Subject
    # False where some of the words were not understood.
    whole: bool = True
    # Answers that the card itself gives: "Monday, Tuesday and so on".
    shown: list[str] = field(default_factory=list)


def style_of(words: str) -> Unlisted:
    """What the answers to an open challenge look like."""
    if wording("phrases").search(words):
        return "phrase"
    head = re.split(wording("qualifier").pattern, trimmed(words))[0]
    is_of_names = " names" in head and not wording("kinds").match(trimmed(words))
    return "title" if is_of_names or wording("titles").search(head) else "thing"


def asked_by(segment: Segment) -> Asked:
    clauses = [
        clause
        for clause in segment.clauses
        if (clause.strip().isdecimal() or trimmed(clause)) and not wording("asking").fullmatch(clause)
    ]
    if names := [clause for clause in segment.clauses if clause.endswith(" names")]:
        clauses = clauses or names
    clauses = [trimmed(clause) if trimmed(clause).strip().isdecimal() else clause for clause in clauses]
    shown = [clause.strip() for clause in clauses if re.fullmatch(r"(?: \d+)+", clause)]
    clauses = [clause for clause in clauses if clause.strip() not in shown]
    numbers = [number for run in shown for number in run.split()]
    if segment.has(*COUNTING_PHRASES):
        clauses = [clause for clause in clauses if not wording("counting").fullmatch(clause)]
    if not clauses:
        is_counting = numbers or segment.has(*COUNTING_PHRASES)
        return Asked(subject("numbers" if is_counting else "words"), shown=numbers)
    for cut in range(len(clauses), 0, -1):
        # A list of subjects has commas too: "animals, birds or fish".
        head = find_subject("".join(clauses[:cut])) or _listing(clauses[:cut])
        if asked := (Asked(head) if head else _with_a_span("".join(clauses[:cut]), segment)):
            rest = [clause for clause in clauses[cut:] if not _adds_nothing(clause, asked.subject)]
            given = [name for clause in rest for name in _answers_in(clause, asked.subject)]
            whole = all(_answers_in(clause, asked.subject) for clause in rest)
            return Asked(asked.subject, whole, [*asked.shown, *numbers, *given])
    text = trimmed("".join(clauses))
    if wording("things").fullmatch(text):
        of_sound = segment.has("rhymes-with", "rhyme", "rhyming")
        return Asked(subject("words") if of_sound else Subject("things", piece("things"), unlisted="noun"))
    if by_example := _by_example("".join(clauses).replace("_", "").replace(" back to", "").split()):
        return by_example
    if segment.has("count", "count-down") and segment.has("from-number", "step"):
        return Asked(subject("numbers"), whole=False)
    if head := _broader_subject(text):
        return Asked(head, whole=False)
    return Asked(Subject("", piece("answers"), unlisted=style_of("".join(clauses))), whole=False)


def _listing(clauses: list[str]) -> Subject | None:
    """For "fruits, nuts or berries", but not "flowers, wild or garden"."""
    last = re.split(r" (?:or|and)\b", clauses[-1])
    are_subjects = all(singulars(name) or ((found := find_subject(name)) and found.id) for name in last if name)
    return find_subject(" or".join(clauses)) if len(last) > 1 and are_subjects else None


def _by_example(words: list[str]) -> Asked | None:
    """For a card that ends by showing its order, whether or not it has named it: "first, second, third"."""
    for name in (name for name, table in declared().items() if table.get("ordered")):
        names = AnswerList(entry.names for entry in subject(name).answers)
        shown = list(takewhile(bool, (names.exact(word) or "" for word in reversed(words))))[::-1]
        before = "".join(f" {word}" for word in words[: len(words) - len(shown)])
        if len(shown) > 1 and (not trimmed(before) or find_subject(before) is subject(name)):
            return Asked(subject(name), shown=shown)
    return None


def _broader_subject(text: str) -> Subject | None:
    """The list that holds every right answer, and wrong ones too: animals, for "animals with stripes"."""
    if wording("unreal").search(text):
        return None
    cuts = [(text[: found.start()], found[0]) for found in wording("qualifier").finditer(text, 1)]
    for head, joining in [*(cut for cut in cuts if cut[1] != " of"), (text, "")][:2]:
        first, _, rest = head.strip().partition(" ")
        found = find_subject(head) if joining else None
        if not found and rest and "a" in classes_of(first):
            found = find_subject(f" {rest}")
        is_a_list = found and found.answers and not found.ordered and found.id not in ("places", "first-names")
        if found and is_a_list and (found.id or joining == " in"):
            return found
    return None


def _with_a_span(text: str, segment: Segment) -> Asked | None:
    """Such as "months from March to June", or "numbers 1 to 50"."""
    span = wording("span").search(text)
    rest = text[: span.start()] + text[span.end() :] if span else ""
    ends = [slot.lstrip("_") for slot in span.groups() if slot] if span else []
    is_counting = ends and all(map(str.isdecimal, ends)) and not trimmed(rest)
    head = subject("numbers") if is_counting else find_subject(rest)
    fits = head and ((head.series and is_counting) or (head.ordered and all(_answers_in(end, head) for end in ends)))
    return Asked(head, shown=ends) if head and fits else None


def _adds_nothing(clause: str, asked: Subject) -> bool:
    """Whether a clause only repeats the subject or widens it, so that there is nothing in it to check."""
    if wording("leniency").search(clause) and not wording("denial").search(clause):
        return True
    # "Ancient or modern" covers them all.
    if (either := re.fullmatch(r" (\w+) or (\w+)", clause)) and is_of_class(either[1], "adjective"):
        return either[2] == "not" or bool(follows("opposite", either[1], either[2]))
    again = find_subject(clause)
    return bool(again and again.id in (asked.id, "words")) or bool(wording("things").fullmatch(trimmed(clause)))


def _answers_in(clause: str, asked: Subject) -> list[str]:
    """The answers that a clause gives as examples. Empty if it says anything else."""
    said = clause.replace("_", "").strip()
    if asked.unlisted:
        return [said] if " " not in said and classes_of(said) else []
    names = AnswerList(entry.names for entry in asked.answers)
    if asked.ordered and (span := wording("span").fullmatch(clause)):
        said = " ".join(slot.lstrip("_") for slot in span.groups() if slot)
    found = [names.exact(said)] if names.exact(said) else [names.exact(word) for word in said.split() if word != "and"]
    return [name for name in found if name] if all(found) else []
