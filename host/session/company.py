"""Who sits where, and with whom, from one game to the next."""

from collections.abc import Iterable
from typing import Any

from host.engine.game import Join, Leave, Rename, Sides
from host.engine.journal import Journal
from host.engine.notes import Company


def reseated(sides: Sides, moves: Iterable[object]) -> Sides:
    """After any joining, leaving and renaming. A newcomer goes to the smallest side."""
    names = [list(side) for side in sides]
    for move in moves:
        match move:
            case Leave(name):
                names = [[other for other in side if other != name] for side in names]
            case Rename(old, new):
                names = [[new if other == old else other for other in side] for side in names]
            case Join(name) if names and not any(name in side for side in names):
                min(names, key=len).append(name)
    return tuple(tuple(side) for side in names if side)


def company_after(journal: Journal[Any]) -> Company:
    began, *later = reversed(list(journal.history.head.backwards()))
    company, game, moves = journal.notes.company, journal.history.game.name, [position.move for position in later]
    seating = tuple(name for side in reseated((company.seating or began.state.people,), moves) for name in side)
    if company.teams_for == game:
        return Company(seating, tuple(filter(None, journal.history.head.state.sides)), game)
    teams = reseated(company.teams, moves)
    return Company(seating, teams, company.teams_for) if len(teams) > 1 else Company(seating)
