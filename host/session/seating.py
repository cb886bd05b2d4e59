"""What the host needs of the players before a game can begin."""

from host.engine.game import Sides
from host.errors import UserError
from host.language.names import MAX_NAME_LENGTH
from host.language.text import key_of
from host.session.game_talk import GameKind
from host.session.script import wording

MAX_PLAYERS = 100


def check_sides(sides: Sides) -> None:
    """Raises UserError for names that the host could not work with."""
    people = [name for names in sides for name in names]
    if len(people) > MAX_PLAYERS:
        raise UserError(f"That is {len(people)} players, and the limit is {MAX_PLAYERS}.")
    for at, name in enumerate(people):
        if not key_of(name):
            raise UserError(f"A name needs a letter or a digit, and {name!r} has none.")
        if len(name) > MAX_NAME_LENGTH or not name.isprintable():
            raise UserError(f"The name {name[:60]!r} is not plain text of at most {MAX_NAME_LENGTH} characters.")
        if any(key_of(name) == key_of(other) for other in people[:at]):
            raise UserError(f"The name {name} is given twice. Give each player a different name.")


def check_count(kind: GameKind, sides: Sides) -> None:
    if len(sides) < kind.fewest_sides:
        raise UserError(wording("table.too-few-to-start", game=wording(f"{kind.name}.title")))
    if kind.most_sides and len(sides) > kind.most_sides:
        raise UserError(wording(f"{kind.name}.too-many-sides"))
