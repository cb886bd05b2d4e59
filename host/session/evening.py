"""An evening: setting up, one game after another, pauses, and who has won what."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from host.engine.game import Game, Sides
from host.engine.history import History
from host.errors import UserError
from host.session.gadgets import Gadgets
from host.session.game_talk import GameKind
from host.session.lobby import Lobby
from host.session.match import Match
from host.session.script import listed, wording
from host.session.seating import check_count, check_sides
from host.session.stage import Stage


@dataclass(frozen=True)
class Request:
    """What the command line has already settled."""

    game: str | None = None
    players: tuple[str, ...] = ()
    teams: Sides = ()
    start_with: str | None = None
    resume: bool = False


class Saves(Protocol):
    def create(self, game: Game[Any], setup: object) -> History[Any]: ...

    def latest_unfinished(self, game: str | None) -> History[Any] | None: ...

    def give_up(self, history: History[Any]) -> None: ...


class Evening:
    def __init__(self, stage: Stage, games: Mapping[str, GameKind], saves: Saves, request: Request) -> None:
        """Raises UserError for a request that cannot be met, before anything is said or saved."""
        self.stage = stage
        self.games = games
        self.gadgets = Gadgets(stage)
        self.match: Match[Any] | None = None
        # Used while there is no game.
        self.lobby = Lobby(stage, self.games, self._begin)
        self.paused = False
        self.over = False
        self._saves = saves
        self._request = request
        self._tonight: list[Match[Any]] = []
        self._unfinished = self._find_unfinished()
        if not request.resume:
            self._take_request()

    def _find_unfinished(self) -> History[Any] | None:
        request = self._request
        if not request.resume and (request.game or request.players or request.teams or request.start_with):
            return None
        history = self._saves.latest_unfinished(request.game)
        if request.resume and not history:
            raise UserError(f"There is no unfinished game{f' of {request.game}' if request.game else ''} to resume.")
        return history

    def _take_request(self) -> None:
        request, lobby = self._request, self.lobby
        lobby.teams = request.teams
        lobby.players = tuple(name for team in request.teams for name in team) or request.players
        check_sides((lobby.players,))
        lobby.names_given = bool(lobby.players)
        lobby.game = self.games[request.game] if request.game else None
        if request.start_with:
            lobby.game = self._start_with(request.start_with, lobby.game)
        if lobby.game and lobby.players:
            check_count(lobby.game, lobby.sides)
            lobby.rules_known = True

    def _start_with(self, item_id: str, chosen: GameKind | None) -> GameKind:
        """Has the item dealt first, and returns its game."""
        items = {"category": self.stage.library.categories, "challenge": self.stage.library.challenges}
        dealing = {game.deals: game for game in self.games.values() if game.deals and chosen in (None, game)}
        if not dealing:
            raise UserError("--start-with picks a category of in-or-out or a challenge of spit-it-out.")
        for kind, game in dealing.items():
            if item_id in items[kind]:
                self.stage.dealer.put_on_top(kind, item_id)
                return game
        raise UserError(f"There is no {' or '.join(dealing)} {item_id!r}. `tablehost packs list` shows them all.")

    def start(self) -> None:
        unfinished = self._unfinished
        if unfinished and self._request.resume:
            self._resume(unfinished)
            return
        if not self.lobby.rules_known:
            self.stage.say("table.hello")
        if unfinished:
            self.lobby.offer_resume(
                unfinished.game.name, unfinished.head.state.people, lambda: self._resume(unfinished)
            )
        else:
            self.lobby.go_on()

    def _begin(self, game: GameKind, sides: Sides, in_order: bool, read_rules: bool) -> None:
        match = Match(game, self.stage, self._saves.create(game.rules, game.setup(self.stage, sides, in_order)))
        match.commit(minor=True)
        self._sit_down(match)
        if read_rules:
            match.talk.say_rules()
        match.talk.welcome()
        match.go_on()

    def _resume(self, history: History[Any]) -> None:
        match = Match(self.games[history.game.name], self.stage, history)
        # A kill may have come between a game's first line and its first deal.
        match.commit(minor=True)
        self._return_to(match)

    def _return_to(self, match: Match[Any]) -> None:
        self._sit_down(match)
        self.stage.say("table.resumed", game=wording(match.key("title")))
        match.talk.say_score()
        match.go_on()

    def _sit_down(self, match: Match[Any]) -> None:
        self.match, self.paused = match, False
        self._tonight = [*(other for other in self._tonight if other is not match), match]

    @property
    def people(self) -> tuple[str, ...]:
        return self.match.state.people if self.match else self.lobby.players

    def prompt(self) -> None:
        if self.stage.question:
            self.stage.speaker.read(self.stage.question.line)
        elif self.match:
            self.match.go_on()
        else:
            self.lobby.prompt()

    def stop_clock(self) -> None:
        self.gadgets.hold_timer()
        if self.match:
            self.match.talk.clock.stop()

    def pause(self) -> None:
        self.stop_clock()
        self.paused = True

    def resume(self) -> None:
        self.paused = False
        timer_goes_on = self.gadgets.release_timer()
        if self.match and self.match.on:
            if self.match.kind.onlooker and not timer_goes_on:
                self.stage.say("table.okay")
            if not self.match.talk.clock.restart():
                self.match.talk.prompt()
        elif not self.match and self._tonight and self._tonight[-1].on:
            self._return_to(self._tonight[-1])
        else:
            self.prompt()

    def quit(self) -> None:
        self.stop_clock()
        self.stage.say("table.goodbye-saved" if self.match and not self.match.state.winners else "table.goodbye")
        self.over = True

    def rematch(self) -> None:
        match = self.match
        assert match
        if match.on:
            self._saves.give_up(match.history)
        self.another_game(match.kind)

    def another_game(self, game: GameKind | None = None) -> None:
        """With the same people. A game that was under way stays saved."""
        last = self.match
        assert last
        last.talk.clock.stop()
        self.match, self.paused = None, False
        lobby = self.lobby = Lobby(self.stage, self.games, self._begin)
        lobby.players, lobby.names_given, lobby.rules_known = last.state.people, True, True
        if game is last.kind:
            lobby.teams = tuple(names for names in last.state.sides if names)
        lobby.game = game
        lobby.go_on()

    def say_results(self) -> None:
        results = Counter(
            (listed([name for side in match.state.winners for name in match.state.sides[side]]), match.key("title"))
            for match in self._tonight
            if match.state.winners
        )
        for (names, title), count in results.items():
            times = "" if count == 1 else wording("table.twice" if count == 2 else "table.times", count=count)
            self.stage.say("table.won-tonight", names=names, game=wording(title), times=times)
        if not results:
            self.stage.say("table.none-won")
