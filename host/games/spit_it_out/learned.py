"""Adding the answers that a table has taught the host to a challenge."""

from collections.abc import Sequence
from dataclasses import replace

from host.engine.game import put
from host.items import Challenge, Entry
from host.session.memory import Lesson


def can_learn(challenge: Challenge) -> bool:
    return challenge.kind != "sequence" and bool(challenge.answers or challenge.part_lists)


def with_lessons(challenge: Challenge, lessons: Sequence[Lesson]) -> Challenge:
    for lesson in lessons if can_learn(challenge) else ():
        part, lists = len(lesson.under), challenge.part_lists
        if part < len(lists):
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
