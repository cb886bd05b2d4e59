"""Setting up by voice: which game, who is playing, and whether they want the rules."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from host.engine.game import Join, Leave, Rename, Sides
from host.errors import UserError
from host.language.names import check_sides, find_player, read_names, read_teams
from host.session.game_talk import GameTalk
from host.session.menu import Act, Action, Menu, Said
from host.session.roster import roster_menu
from host.session.script import listed, phrases, wording
from host.session.stage import Stage, yes_or_no

TalkType = type[GameTalk[Any]]
# The game, its sides, whether the first named starts, and whether to read the rules.
Begin = Callable[[TalkType, Sides, bool, bool], None]
# People pause between names while they look round the table.
_NAMES_WAIT_SECONDS = 1.2


class Lobby:
    """Asks for whatever is still missing, one thing at a time."""

    def __init__(self, stage: Stage, games: Mapping[str, TalkType], begin: Begin) -> None:
        self._stage = stage
        self._games = games
        self._begin = begin
        self.game: TalkType | None = None
        self.players: tuple[str, ...] = ()
        self.teams: Sides = ()
        # The names came from the flags or an earlier game, so they need no reading back.
        self.names_given = False
        self.rules_known = False
        self._confirmed = False
        self._teams_of_one = False
        self._asking: tuple[str, Menu, dict[str, str]] = ("table.which-game", Menu(), {})

    @property
    def sides(self) -> Sides:
        assert self.game
        return self.teams or self.game.sides_for(self.players)

    def menu(self) -> Menu:
        return self._asking[1]

    def prompt(self) -> None:
        self._stage.say(self._asking[0], **self._asking[2])

    def offer_resume(self, game: str, people: tuple[str, ...], resume: Act) -> None:
        menu = yes_or_no(resume, self.go_on) + self._game_menu()
        menu.add(phrases("commands.resume") + phrases("table.go-back"), resume)
        menu.add(phrases("commands.rematch"), self.go_on)
        self._ask("offer-resume", menu, game=wording(f"{game}.title"), names=listed(people))

    def go_on(self) -> None:
        if not self.game:
            self._ask("which-game", self._game_menu())
        elif not self.players:
            self._ask_names("who-plays")
        elif problem := self._problem():
            self._stage.speaker.read(problem)
            self._ask_names("names-again")
        elif not (self._confirmed or self.names_given):
            self._read_back()
        elif self.game.wants_teams and not self.teams and len(self.sides[0]) == 1 and not self._teams_of_one:
            self._ask("teams-of-one", yes_or_no(self._accept_teams_of_one, partial(self._ask_names, "names-again")))
        else:
            begin = partial(self._begin, self.game, self.sides, self.names_given)
            if self.rules_known:
                begin(False)
            else:
                self._ask("want-rules", yes_or_no(partial(begin, True), partial(begin, False), no_first=True))

    def choose(self, game: TalkType) -> None:
        self.game = game
        self.go_on()

    def _ask(self, name: str, menu: Menu, **values: str) -> None:
        self._asking = (f"table.{name}", menu, values)
        self.prompt()

    def _problem(self) -> str:
        assert self.game
        try:
            check_sides(self.sides)
            self.game.check(self.sides)
        except UserError as error:
            return str(error)
        return ""

    def _game_menu(self) -> Menu:
        menu = Menu()
        for name, game in self._games.items():
            menu.add(phrases(f"table.{name}") + asking_for(name), partial(self.choose, game), hint=True)
        return menu

    def _ask_names(self, name: str) -> None:
        assert self.game
        hint = phrases("table.example-teams" if self.game.wants_teams else "table.example-names")
        self._ask(name, self._names_menu() + Menu(hints=list(hint)))

    def _read_back(self) -> None:
        menu = Menu()
        menu.add(phrases("commands.yes"), self._confirm, hint=True)
        menu.add(phrases("commands.no") + phrases("commands.wrong"), partial(self._ask_names, "names-again"), hint=True)
        menu += self._names_menu()
        if any(len(names) > 1 for names in self.sides):
            self._ask("read-back-teams", menu, teams=wording("table.against").join(map(listed, self.sides)))
        else:
            self._ask("read-back", menu, names=listed(self.players))

    def _confirm(self) -> None:
        self._confirmed = True
        self.go_on()

    def _accept_teams_of_one(self) -> None:
        self._teams_of_one = True
        self.go_on()

    def _names_menu(self) -> Menu:
        return roster_menu(self.players, self._change) + Menu(parsers=[self._hear_names])

    def _hear_names(self, said: Said) -> Action | None:
        teams = read_teams(said.written, said.heard.typed) or ()
        names = tuple(name for team in teams for name in team) or read_names(said.written, said.heard.typed)
        if not names:
            return None
        if self.players and len(names) == 1 and not find_player(names[0], self.players):
            # One more name, after a pause: "…and Di". Any other lone word is table talk.
            joins = said.words.startswith("and ") or len(self.players) == 1
            return Action(partial(self._change, Join(names[0])), checks_itself=True) if joins else None
        return Action(partial(self._take, names, teams), checks_itself=True, wait_seconds=_NAMES_WAIT_SECONDS)

    def _take(self, players: tuple[str, ...], teams: Sides) -> None:
        self.players, self.teams = players, teams
        self.names_given = self._confirmed = False
        self.go_on()

    def _change(self, move: Join | Leave | Rename) -> None:
        sides = [list(names) for names in self.teams or [self.players]]
        if isinstance(move, Join):
            min(sides, key=len).append(move.name)
        elif isinstance(move, Leave):
            sides = [[name for name in names if name != move.name] for names in sides]
        else:
            sides = [[move.new if name == move.old else name for name in names] for names in sides]
        teams = tuple(tuple(names) for names in sides if names)
        self._take(tuple(name for team in teams for name in team), teams if self.teams else ())


def asking_for(game: str) -> tuple[str, ...]:
    """Such as "let's play Pass-Out"."""
    key = "table.lets-keep-score" if game == "scores" else "table.lets-play"
    return phrases(key, game=phrases(f"table.{game}")[0])
