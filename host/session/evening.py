"""An evening: setting up, one game after another, pauses, and who has won what."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Protocol

from host.engine.game import Game, Sides
from host.engine.history import History
from host.errors import UserError
from host.games.in_or_out.talk import InOrOutTalk
from host.games.pass_out.talk import PassOutTalk
from host.games.scores.talk import ScoresTalk
from host.games.spit_it_out.talk import SpitItOutTalk
from host.language.names import check_sides
from host.session.game_talk import GameTalk
from host.session.lobby import Lobby, TalkType
from host.session.script import listed, wording
from host.session.stage import Stage

_TALKS: tuple[TalkType, ...] = (InOrOutTalk, SpitItOutTalk, PassOutTalk, ScoresTalk)
GAMES = {talk.game.name: talk for talk in _TALKS}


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
    def __init__(self, stage: Stage, saves: Saves, request: Request) -> None:
        """Raises UserError for a request that cannot be met, before anything is said or saved."""
        self.stage = stage
        self.talk: GameTalk[Any] | None = None
        # Used while there is no game.
        self.lobby = Lobby(stage, GAMES, self._begin)
        self.paused = False
        self.over = False
        self._saves = saves
        self._request = request
        self._tonight: list[GameTalk[Any]] = []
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
        lobby.game = GAMES[request.game] if request.game else None
        if request.start_with:
            is_challenge = not lobby.game and request.start_with not in self.stage.library.categories
            lobby.game = lobby.game or (SpitItOutTalk if is_challenge else InOrOutTalk)
            lobby.game.start_with(self.stage, request.start_with)
        if lobby.game and lobby.players:
            lobby.game.check(lobby.sides)
            lobby.rules_known = True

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

    def _begin(self, game: TalkType, sides: Sides, in_order: bool, read_rules: bool) -> None:
        talk = game(self.stage, self._saves.create(game.game, game.setup(self.stage, sides, in_order)))
        talk.commit(minor=True)
        self._sit_down(talk)
        if read_rules:
            talk.say_rules()
        talk.welcome()
        talk.go_on()

    def _resume(self, history: History[Any]) -> None:
        talk = GAMES[history.game.name](self.stage, history)
        # A kill may have come between a game's first line and its first deal.
        talk.commit(minor=True)
        self._return_to(talk)

    def _return_to(self, talk: GameTalk[Any]) -> None:
        self._sit_down(talk)
        self.stage.say("table.resumed", game=wording(talk.key("title")))
        talk.say_score()
        talk.go_on()

    def _sit_down(self, talk: GameTalk[Any]) -> None:
        self.talk, self.paused = talk, False
        self._tonight = [*(other for other in self._tonight if other is not talk), talk]

    def prompt(self) -> None:
        if self.stage.question:
            self.stage.speaker.read(self.stage.question.line)
        elif self.talk:
            self.talk.go_on()
        else:
            self.lobby.prompt()

    def stop_clock(self) -> None:
        if self.talk:
            self.talk.stop_clock()

    def pause(self) -> None:
        self.stop_clock()
        self.paused = True

    def resume(self) -> None:
        self.paused = False
        if self.talk and self.talk.on:
            self.talk.resume()
        elif not self.talk and self._tonight and self._tonight[-1].on:
            self._return_to(self._tonight[-1])
        else:
            self.prompt()

    def quit(self) -> None:
        self.stop_clock()
        self.stage.say("table.goodbye-saved" if self.talk and not self.talk.state.winners else "table.goodbye")
        self.over = True

    def rematch(self) -> None:
        talk = self.talk
        assert talk
        if talk.on:
            self._saves.give_up(talk.history)
        self.another_game(type(talk))

    def another_game(self, game: TalkType | None = None) -> None:
        """With the same people. A game that was under way stays saved."""
        last = self.talk
        assert last
        last.stop_clock()
        self.talk, self.paused = None, False
        lobby = self.lobby = Lobby(self.stage, GAMES, self._begin)
        lobby.players, lobby.names_given, lobby.rules_known = last.state.people, True, True
        if game is type(last):
            lobby.teams = tuple(names for names in last.state.sides if names)
        lobby.game = game
        lobby.go_on()

    def say_results(self) -> None:
        results = Counter(
            (listed([name for side in talk.state.winners for name in talk.state.sides[side]]), talk.key("title"))
            for talk in self._tonight
            if talk.state.winners
        )
        for (names, title), count in results.items():
            times = "" if count == 1 else wording("table.twice" if count == 2 else "table.times", count=count)
            self.stage.say("table.won-tonight", names=names, game=wording(title), times=times)
        if not results:
            self.stage.say("table.none-won")
