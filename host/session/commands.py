"""The commands that are always there. A game's own menu comes first, and may take one over."""

from collections.abc import Callable
from functools import partial
from typing import Any

from host.cues import Cue
from host.language.declarations import phrases
from host.language.intents import Intent
from host.session.choices import Choices, with_length
from host.session.evening import Evening
from host.session.game_talk import GameKind
from host.session.match import Match
from host.session.menu import Act, Action, Menu
from host.session.regulars import forget_regulars, say_records
from host.session.results import say_results
from host.session.roster import teams_in
from host.session.said import Said
from host.session.stage import yes_or_no

_HINTED = ("score", "undo", "help")
_HINTED_AFTERWARDS = ("rematch", "another-game", "quit", "undo")
# Other games use these words, so a host that only keeps score waits to be named.
_SHARED_WITH_OTHER_GAMES = {"skip", "pause", "quit", "rematch", "wrong", "turn", "rules", "faster", "slower"}
_SHARED_WITH_OTHER_GAMES |= {"forget", "forget-us", "records"}
_VOLUMES, _VOLUME_STEP = (0.1, 1.0), 1.4
_SPEEDS, _SPEED_STEP = (0.5, 2.0), 1.15
# Without that they can only be refused, so words that merely resemble them are about something else.
_NEED_A_GAME = ("score", "undo", "wrong", "forget", "rematch")
_NEED_PLAY = ("turn", "left", "time-left", "skip", "pause")
_HINTS_READ = 4


class Commands:
    def __init__(self, evening: Evening, hints: Callable[[], list[str]]) -> None:
        self._evening = evening
        self._stage = evening.stage
        self._hints = hints
        # For "repeat".
        self._last_sounds: list[str | Cue] = []

    def menu(self) -> Menu:
        evening, match = self._evening, self._evening.match
        playing = bool(match and match.on)
        onlooker = bool(match and match.on and match.kind.onlooker)
        telling, doing = self._telling(), self._doing()
        hinted = _HINTED if playing else _HINTED_AFTERWARDS if match else ("help",)
        menu = Menu()
        for name in dict.fromkeys((*hinted, *telling, *doing)):
            one = Menu()
            one.add(
                f"commands.{name}",
                (telling | doing)[name],
                hint=name in hinted,
                aside=name in telling or name in ("pause", "resume"),
                harmless=name in telling,
                costly=name in ("forget", "forget-us", "last-game")
                or (name == "another-game" and playing and not self._mid_game),
                literal=(not playing and name in _NEED_PLAY)
                or (not match and name in _NEED_A_GAME)
                or (onlooker and name == "resume" and not evening.gadgets.timer_is_held),
                answers=bool(match) and not playing and name in hinted,
            )
            menu += one.after_host() if onlooker and name in _SHARED_WITH_OTHER_GAMES else one.also_after_host()
        if match and not playing:
            menu.add("commands.once-more", doing["rematch"], literal=True)
        if match and match.kind.wants_teams and not self._mid_game:
            menu.handle("lobby.teams", self._hear_teams, literal=True)
            menu.handle("lobby.new-teams", lambda intent, said: Action(partial(evening.regroup, ())), literal=True)
        if match:
            menu.add_each("commands.how-many", "player", match.state.people, match.say_score_of, aside=True)
            for name, game in evening.games.items():
                act = doing["rematch"] if game is match.kind else partial(self._change_game, game)
                if game is not match.kind or not playing:
                    choose, costly = f"{name}.choose", playing and not self._mid_game
                    hear = with_length(self._stage, act)
                    menu.handle(choose, hear, [phrases(choose)], costly=costly, answers=not playing)
                menu += game.variants(self._stage, match.state, partial(self._change_game, game))
        return menu if onlooker else menu + Choices(self._stage, match).menu()

    @property
    def _mid_game(self) -> bool:
        match = self._evening.match
        return bool(match and match.on and match.history.can_undo)

    def _hear_teams(self, intent: Intent, said: Said) -> Action | None:
        """Unless it names most of the table, it is talk about some other contest."""
        teams = teams_in(intent)
        if 2 * sum(name in said.people for team in teams for name in team) <= len(said.people):
            return None
        return Action(partial(self._evening.regroup, teams))

    def _change_game(self, game: GameKind | None = None, rules: Any = None) -> None:
        act = partial(self._evening.another_game, game, rules)
        if self._mid_game:
            self._confirm("really-leave", act, f"{game.name}.choose" if game else "commands.another-game")
        else:
            act()

    def _say_score(self) -> None:
        if match := self._evening.match:
            match.talk.say_score()
        elif results := self._evening.results():
            self._stage.say("table.last-totals", game=results[-1].title, standings=results[-1].totals)
        else:
            self._stage.say("table.no-game")

    def _telling(self) -> dict[str, Act]:
        match = self._evening.match
        return {
            "repeat": self._repeat,
            "score": self._say_score,
            "turn": self._say_turn,
            "left": self._in_game(lambda match: match.talk.say_score()),
            "time-left": partial(self._stage.say, "table.no-timer"),
            "rules": match.talk.say_rules if match else partial(self._stage.say, "table.about"),
            "help": self._help,
            "hear-us": self._reassure,
            "louder": partial(self._adjust, "volume", _VOLUME_STEP, _VOLUMES, "louder"),
            "quieter": partial(self._adjust, "volume", 1 / _VOLUME_STEP, _VOLUMES, "quieter"),
            "faster": partial(self._adjust, "speed", _SPEED_STEP, _SPEEDS, "faster"),
            "slower": partial(self._adjust, "speed", 1 / _SPEED_STEP, _SPEEDS, "slower"),
            "tonight": lambda: say_results(self._stage, self._evening.results()),
            "records": partial(say_records, self._stage, self._evening.people),
        }

    def _doing(self) -> dict[str, Act]:
        evening, match = self._evening, self._evening.match
        acts: dict[str, Act] = {
            "undo": self._in_game(Match.undo, ended_too=True),
            "wrong": self._in_game(Match.offer_undo, ended_too=True),
            "skip": self._in_game(lambda match: match.say("no-skip")),
            "pause": self._pause,
            "resume": evening.resume,
            "quit": partial(self._confirm, "really-quit", evening.quit, "commands.quit"),
            "forget": self._forget,
            "forget-us": partial(forget_regulars, self._stage),
            "last-game": evening.go_back,
            "rematch": evening.rematch,
        }
        if match:
            start_over = partial(self._confirm, "really-restart", evening.rematch, "commands.rematch")
            acts |= {"another-game": self._change_game, "rematch": start_over if match.on else evening.rematch}
        return acts

    def note(self, sounds: list[str | Cue]) -> None:
        if not all(isinstance(sound, Cue) for sound in sounds):
            self._last_sounds = [sound for sound in sounds if sound is Cue.BEAT or not isinstance(sound, Cue)]

    def _in_game(self, act: Callable[[Match[Any]], None], ended_too: bool = False) -> Act:
        match = self._evening.match
        if match and (match.on or ended_too):
            return partial(act, match)
        return partial(self._stage.say, "table.game-is-over" if match else "table.no-game")

    def _repeat(self) -> None:
        speaker = self._stage.speaker
        for sound in self._last_sounds:
            speaker.cue(sound) if isinstance(sound, Cue) else speaker.read(sound)

    def _reassure(self) -> None:
        self._stage.say("table.i-hear-you")
        if not self._evening.paused:
            self._evening.prompt()

    def _say_turn(self) -> None:
        match = self._evening.match
        name = match.talk.view().speaker if match and match.on else None
        self._stage.say("table.turn" if name else "table.no-turn", name=name)

    def _help(self) -> None:
        match = self._evening.match
        general = {phrases(f"commands.{name}")[0] for name in _HINTED}
        hints = [hint for hint in self._hints() if hint not in general][:_HINTS_READ]
        self._stage.say("table.help", hints="; or ".join(hints))
        self._stage.say("table.help-onlooker" if match and match.kind.onlooker else "table.help-always")

    def _pause(self) -> None:
        self._evening.pause()
        self._stage.say("table.paused")

    def _adjust(self, what: str, factor: float, limits: tuple[float, float], line: str) -> None:
        before = getattr(self._stage, what)
        setattr(self._stage, what, min(max(before * factor, limits[0]), limits[1]))
        self._stage.say("table.at-the-limit" if getattr(self._stage, what) == before else f"table.{line}")

    def _confirm(self, line: str, act: Act, intent: str) -> None:
        def carry_on() -> None:
            self._stage.say("table.okay")
            self._evening.prompt()

        menu = yes_or_no(act, carry_on, no_first=True)
        menu.add(intent, act)
        self._stage.ask(f"table.{line}", menu)

    def _forget(self) -> None:
        if lessons := self._stage.memory.lessons():
            self._stage.memory.change(remove=lessons[-1:])
            self._stage.say(f"table.forgot-{lessons[-1].kind}", name=lessons[-1].name)
        else:
            self._stage.say("table.nothing-to-forget")
