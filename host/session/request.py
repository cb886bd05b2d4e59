"""What the command line has already settled."""

from collections.abc import Mapping
from dataclasses import dataclass

from host.engine.game import Sides
from host.errors import UserError
from host.session.game_talk import GameKind
from host.session.lobby import Lobby
from host.session.seating import check_count, check_sides
from host.session.stage import Stage


@dataclass(frozen=True)
class Request:
    game: str | None = None
    players: tuple[str, ...] = ()
    teams: Sides = ()
    start_with: str | None = None
    resume: bool = False

    @property
    def asks_for_a_new_game(self) -> bool:
        return not self.resume and bool(self.game or self.players or self.teams or self.start_with)

    def fill(self, lobby: Lobby, stage: Stage, games: Mapping[str, GameKind]) -> None:
        """Raises UserError if it cannot be met."""
        lobby.teams = self.teams
        lobby.players = self.players or tuple(name for team in self.teams for name in team)
        check_sides((lobby.players,))
        lobby.names_given = bool(lobby.players)
        lobby.game = games[self.game] if self.game else None
        if self.start_with:
            lobby.game = _start_with(self.start_with, stage, [lobby.game] if lobby.game else list(games.values()))
        if lobby.game and lobby.players:
            check_count(lobby.game, lobby.sides)
            lobby.rules_known = True


def _start_with(item_id: str, stage: Stage, games: list[GameKind]) -> GameKind:
    """Has the item dealt first, and returns its game."""
    shelves = {"category": "categories", "challenge": "challenges", "sheet": "sheets"}
    dealing = {game.deals: game for game in games if game.deals}
    if not dealing:
        raise UserError("--start-with picks a category of in-or-out, a challenge of spit-it-out or a sheet of scores.")
    for kind, game in dealing.items():
        if item_id in getattr(stage.library, shelves[kind]):
            stage.dealer.put_on_top(kind, item_id)
            return game
    raise UserError(f"There is no {' or '.join(dealing)} {item_id!r}. `tablehost packs list` shows them all.")
