"""Adding the answers that a table has taught the host to a challenge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from host.engine.game import put
from host.games.spit_it_out.timed_turn import Turn
from host.items import Challenge, Entry
from host.judging.conditions import meets
from host.session.memory import Lesson


def can_learn(challenge: Challenge) -> bool:
    return challenge.kind != "sequence" and bool(challenge.answers or any(challenge.part_lists))


def subject_of(challenge: Challenge) -> str:
    """What its lessons are kept under. Every card about animals shares them."""
    return challenge.subject or challenge.id


def lessons_of(challenge: Challenge, turn: Turn) -> Iterator[Lesson]:
    """The words on no list that the table accepted, and has not struck since."""
    for attempt in (turn.attempts[at] for at in turn.scored if at in turn.accepted):
        if not attempt.listed and can_learn(challenge):
            yield Lesson("answer", subject_of(challenge), attempt.word, under=attempt.under)


def with_lessons(challenge: Challenge, lessons: Sequence[Lesson]) -> Challenge:
    for lesson in lessons if can_learn(challenge) else ():
        part, lists = len(lesson.under), challenge.part_lists
        if not meets(lesson.name, challenge.conditions):
            continue
        if 0 < part < len(challenge.part_rules) and challenge.part_rules[part].depends:
            first = max(at for at in range(part) if not challenge.part_rules[at].depends)
            path = (*lesson.under[first:], lesson.name)
            challenge = replace(challenge, part_lists=put(lists, first, _grafted(lists[first], path)))
        elif part < len(lists) and lists[part]:
            challenge = replace(challenge, part_lists=put(lists, part, _grafted(lists[part], (lesson.name,))))
        elif not lists:
            challenge = replace(challenge, answers=_grafted(challenge.answers, (*lesson.under, lesson.name)))
    return challenge


def _grafted(entries: tuple[Entry, ...], path: tuple[str, ...]) -> tuple[Entry, ...]:
    if not path:
        return entries
    at = next((at for at, entry in enumerate(entries) if path[0] in entry.names), len(entries))
    entry = entries[at] if at < len(entries) else Entry(path[0])
    return put(entries, at, replace(entry, then=_grafted(entry.then, path[1:])))
