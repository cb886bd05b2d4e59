"""An evening: setting up, one game after another, pauses, and coming back to a game."""

import random
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from host.engine.game import Sides
from host.engine.journal import Journal, SaveFailed
from host.engine.notes import Cause, Notes
from host.engine.saves import Saves
from host.errors import UserError
from host.session.company import company_after
from host.session.gadgets import Gadgets
from host.session.game_talk import GameKind
from host.session.lobby import Lobby
from host.session.match import Match
from host.session.recap import honours_of
from host.session.regulars import last_played_by
from host.session.request import Request
from host.session.results import Result, results_of
from host.session.script import listed, wording
from host.session.stage import LAPSE_SECONDS, Stage

# A running clock is noted this often, which is the most that a kill gives back.
_HEARTBEAT_SECONDS = 1.0


class Evening:
    def __init__(self, stage: Stage, games: Mapping[str, GameKind], saves: Saves, request: Request) -> None:
        """Raises UserError for a request that cannot be met, before anything is said or saved."""
        self.stage = stage
        self.games = games
        self.gadgets = Gadgets(stage, self._draw)
        self.match: Match[Any] | None = None
        # Used while there is no game.
        self.lobby = Lobby(stage, self.games, self._begin)
        self.paused = False
        self.over = False
        # What led to the question that was open when the host was stopped, until it has been asked again.
        self.open_question: tuple[Cause, ...] = ()
        self._saves = saves
        self._request = request
        # The save that this host writes to: the game's, or that of the game that was left for the lobby.
        self._journal: Journal[Any] | None = None
        self._unfinished = None if request.asks_for_a_new_game else saves.latest_unfinished(request.game)
        if not request.resume:
            request.fill(self.lobby, stage, games)
        elif self._unfinished:
            self._unfinished = saves.take(self._unfinished.path)
        else:
            raise UserError(f"There is no unfinished game{f' of {request.game}' if request.game else ''} to resume.")

    def start(self) -> None:
        unfinished = self._unfinished
        if unfinished and self._request.resume:
            self._return_to(unfinished)
            return
        if not self.lobby.rules_known:
            self.stage.say("table.hello")
        if unfinished and not self._saves.is_in_use(unfinished.path):
            game, people = unfinished.history.game.name, unfinished.history.head.state.people
            self.lobby.offer_resume(game, people, partial(self._open, unfinished.path))
        else:
            self._mention_unfinished()
            self.lobby.go_on()

    # From game to game

    def _begin(self, game: GameKind, sides: Sides, in_order: bool, read_rules: bool) -> None:
        notes = Notes(self._draw(), company=self.lobby.company, follows_on=self._journal is not None)
        setup = game.setup(self.stage, sides, in_order, notes.seed)
        if self.lobby.rules is not None:
            setup = replace(setup, rules=self.lobby.rules)
        if self.stage.length and game.resized:
            setup = replace(setup, rules=game.resized(game.rules.start(setup), self.stage.length == "long"))
        self.stage.length = ""
        self._put_away()
        match = self._sit_down(self._saves.create(game.rules, setup, notes))
        self.stage.memory.meet(notes.company.seating)
        if read_rules:
            match.talk.say_rules()
        match.talk.welcome()
        last = last_played_by(self.stage.memory, game.name, match.state.people)
        if last and self.stage.settings.table.commentary and not (notes.follows_on or game.onlooker):
            self.stage.say("table.won-last-time", names=listed(last.winners))
        match.go_on()

    def _open(self, path: Path) -> None:
        self._put_away()
        self._return_to(self._saves.take(path))

    def _return_to(self, journal: Journal[Any]) -> None:
        is_restart = self._journal is None
        if is_restart:
            self.stage.grant(journal.notes.wishes)
            # Starting takes a while, in which nobody could have answered.
            self.open_question = journal.notes.question if time.time() - journal.touched_at < 2 * LAPSE_SECONDS else ()
        match = self._sit_down(journal)
        self.stage.say("table.resumed", game=match.title)
        if match.state.winners:
            self.stage.say("table.was-won", names=match.labels(match.state.winners))
        match.talk.say_score()
        if is_restart and journal.is_empty:
            self._mention_unfinished()
        if is_restart and journal.notes.timer is not None:
            self.gadgets.recover_timer(journal.notes.timer)
        match.go_on()

    def _sit_down(self, journal: Journal[Any]) -> Match[Any]:
        match = Match(self.games[journal.history.game.name], self.stage, journal)
        self.match, self._journal, self.paused = match, journal, False
        match.talk.clock.recover(journal.notes.clock)
        # The first deal, which a kill may have come before.
        match.commit(minor=True)
        return match

    def _put_away(self) -> None:
        """The timer and the question belong to the table, and go with it to the next game."""
        if self.match:
            self.match.talk.clock.stop()
            self.keep_notes(exactly=True)
        if self._journal and not self._journal.given_up:
            self._journal.note(timer=None, question=())

    def _mention_unfinished(self) -> None:
        last = self._saves.last_played()
        if last and not last.is_over:
            history = last.history
            title = wording(f"{history.game.name}.title")
            self.stage.say("table.unfinished", game=title, names=listed(history.head.state.people))

    def _last_game(self) -> Journal[Any] | None:
        left = self._journal if not self.match and self._journal and not self._journal.given_up else None
        return left or self._saves.last_played()

    def go_back(self) -> None:
        if last := self._last_game():
            self._open(last.path)
        else:
            self.stage.say("table.no-last-game")

    def rematch(self) -> None:
        self._give_up()
        if last := self.match.journal if self.match else self._last_game():
            self._lobby_after(last).choose(self.games[last.history.game.name])
        else:
            self.stage.say("table.no-game")

    def regroup(self, teams: Sides) -> None:
        """The same game afresh, in other teams."""
        assert self.match
        game = self.match.kind
        self._give_up()
        self._lobby_after(self.match.journal).regroup(game, teams)

    def _give_up(self) -> None:
        if self.match and self.match.on:
            self._put_away()
            self.match.journal.give_up()

    def another_game(self, game: GameKind | None = None, rules: Any = None) -> None:
        """With the same people. A game that was under way stays saved."""
        assert self.match
        self.match.talk.clock.stop()
        self.keep_notes(exactly=True)
        self._lobby_after(self.match.journal).choose(game, rules)

    def _lobby_after(self, last: Journal[Any]) -> Lobby:
        if self._journal is None:
            self.stage.grant(last.notes.wishes)
            self.stage.chance = _next_draw(last)
        self.match, self.paused = None, False
        self.lobby = Lobby(self.stage, self.games, self._begin)
        self.lobby.follow(last.history.game.name, last.history.head.state, company_after(last))
        return self.lobby

    def results(self) -> list[Result]:
        return results_of(self._saves.tonight(), self.games)

    # What a restart must not change

    def _draw(self) -> int:
        """A seed that the journal settles, once there is one."""
        journal = self._journal
        if not journal:
            return self.stage.chance.getrandbits(48)
        seed = _next_draw(journal).getrandbits(48)
        if not journal.given_up:
            journal.note(draws=journal.notes.draws + 1)
        return seed

    def keep_notes(self, exactly: bool = False) -> None:
        journal, question = self._journal, self.stage.question
        if not journal or journal.given_up:
            return
        clocks = {"timer": self.gadgets.seconds_left} | ({"clock": self.match.talk.clock.reading} if self.match else {})
        changes = {
            name: now for name, now in clocks.items() if exactly or _has_moved(getattr(journal.notes, name), now)
        }
        # The next move will say so, if the disk is still full.
        with suppress(SaveFailed):
            journal.note(
                wishes=self.stage.wishes, question=question.causes if question and self.match else (), **changes
            )

    def close(self) -> None:
        self._saves.release()

    # Pausing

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
        self.keep_notes(exactly=True)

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
        elif not self.match and self._journal and not self._journal.is_over:
            self.go_back()
        else:
            self.prompt()

    def quit(self) -> None:
        self.stop_clock()
        if self.stage.settings.table.commentary and (results := self.results()):
            ends = [result.journal.history for result in results]
            for sentence in honours_of([(self.games[end.game.name], end.head) for end in ends]):
                self.stage.speaker.read(sentence)
        self.stage.say("table.goodbye-saved" if self.match and not self.match.state.winners else "table.goodbye")
        self.over = True


def _next_draw(journal: Journal[Any]) -> random.Random:
    return random.Random(f"{journal.notes.seed}:draw {journal.notes.draws}")


def _has_moved(then: float | None, now: float | None) -> bool:
    return then is None or now is None or abs(now - then) >= _HEARTBEAT_SECONDS
