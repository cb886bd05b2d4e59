"""Setting up as a conversation: which game, who is playing, and whether they want the rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from host.engine.game import Join, Leave, Rename, Sides
from host.engine.notes import Company
from host.errors import UserError
from host.language.declarations import hint_for, phrases, word_list
from host.language.intents import Intent, Layer
from host.language.names import SPEAKER
from host.language.numbers import spell
from host.language.text import key_of
from host.session.choices import with_length
from host.session.company import reseated
from host.session.game_talk import GameKind
from host.session.menu import Act, Action, Menu
from host.session.regulars import last_played_by
from host.session.roster import ask_name, ask_who_menu, names_in, roster_menu, teams_in
from host.session.said import Said
from host.session.script import listed, wording
from host.session.seating import check_count, check_sides
from host.session.stage import Stage, yes_or_no

# The game, its sides, whether the first named starts, and whether to read the rules.
Begin = Callable[[GameKind, Sides, bool, bool], None]
# People pause between names while they look round the table.
_NAMES_WAIT_SECONDS = 1.2
# A larger company hardly ever comes back whole.
_MOST_REGULARS = 10


class Lobby:
    """Asks for whatever is still missing, one thing at a time. The game and the names can be changed at any step."""

    def __init__(self, stage: Stage, games: Mapping[str, GameKind], begin: Begin) -> None:
        self._stage = stage
        self._games = games
        self._begin = begin
        self.game: GameKind | None = None
        self.players: tuple[str, ...] = ()
        self.teams: Sides = ()
        # The names came from the flags or an earlier game, so they need no reading back.
        self.names_given = False
        self.rules_known = False
        # From the game before: its name, its last state, and how the table sat.
        self._last: tuple[str, Any] | None = None
        self._company = Company()
        # Those that came with the game's name.
        self._rules: Any = None
        self._confirmed = False
        self._teams_of_one = False
        self._regulars_offered = False
        self._step = "which-game"
        self._answers, self._values = Menu(), dict[str, str]()

    @property
    def sides(self) -> Sides:
        assert self.game
        return self.teams or self._teams_as_before() or self.game.sides_for(self.players)

    def _teams_as_before(self) -> Sides:
        game, company = self.game, self._company
        if not game:
            return ()
        if self._last and self._last[0] == game.name and set(self._last[1].people) == set(self.players):
            return tuple(filter(None, self._last[1].sides))
        same_people = {name for team in company.teams for name in team} == set(self.players)
        return company.teams if same_people and (game.wants_teams or company.teams_for == game.name) else ()

    @property
    def company(self) -> Company:
        assert self.game
        if self.teams or self.game.wants_teams or self._company.teams_for == self.game.name:
            return Company(self.players, self.sides, self.game.name)
        return replace(self._company, seating=self.players)

    @property
    def rules(self) -> Any:
        """Those that were agreed, if this is the same game again."""
        if self._rules is not None:
            return self._rules
        return self._last[1].rules if self._last and self.game and self._last[0] == self.game.name else None

    def follow(self, game: str, state: Any, company: Company) -> None:
        self._last, self._company = (game, state), company
        self.players, self.names_given, self.rules_known = company.seating, True, True

    def menu(self) -> Menu:
        menu = self._answers.as_answers() + roster_menu(self.players, self._change, costly=False)
        if self.game:
            menu += replace(self._game_menu(), hints=[])
            menu.add("commands.another-game", partial(self.choose, None))
        elif self._step == "which-game":
            menu.handle("lobby.names", self._hear_early_names, literal=True)
        for name in self._games:
            menu.add(f"{name}.describe", partial(self._describe, name), aside=True)
        menu.add("commands.greeting", self.prompt, aside=True)
        return menu + ask_who_menu(self._stage, self.players, self._change)

    @property
    def question(self) -> str:
        return wording(f"table.{self._step}", **self._values)

    def prompt(self) -> None:
        self._stage.speaker.read(self.question)

    def _describe(self, game: str) -> None:
        self._stage.say(f"{game}.about")

    def offer_resume(self, game: str, people: tuple[str, ...], resume: Act) -> None:
        menu = Menu()
        menu.add(("answers.yes", "commands.resume", "answers.carry-on", "lobby.go-back"), resume, hint=True)
        menu.add(("answers.no", "commands.rematch", "commands.another-game"), self.go_on, hint=True)
        self._ask("offer-resume", menu + self._game_menu(), game=wording(f"{game}.title"), names=listed(people))

    def go_on(self) -> None:
        if not self.game:
            self._ask("which-game", self._game_menu())
        elif not self.players and self._regulars_would_do():
            self._offer_regulars()
        elif not self.players:
            self._ask_names("who-plays")
        elif len(self.players) < self.game.fewest_sides:
            self._ask_names("who-else", names=listed(self.players))
        elif problem := self._problem():
            self._stage.speaker.read(problem)
            self._ask_names("names-again")
        elif not (self._confirmed or self.names_given):
            self._read_back()
        elif self.game.wants_teams and self._are_alone_unasked():
            self._ask("teams-of-one", yes_or_no(self._accept_teams_of_one, partial(self._ask_names, "names-again")))
        elif self.rules_known or last_played_by(self._stage.memory, self.game.name, self.players):
            self._begin(self.game, self.sides, self.names_given, False)
        else:
            self._offer_rules(partial(self._begin, self.game, self.sides, self.names_given))

    def _are_alone_unasked(self) -> bool:
        return len(self.sides[0]) == 1 and not (self.teams or self._teams_as_before() or self._teams_of_one)

    def choose(self, game: GameKind | None, rules: Any = None) -> None:
        if game and self.game and game is not self.game:
            self._stage.say("table.game-changed", game=wording(f"{game.name}.title"))
        self.game, self._rules = game, rules
        self.go_on()

    def regroup(self, game: GameKind, teams: Sides) -> None:
        """With no teams, it asks for them."""
        self.game = game
        if teams:
            self._taking(tuple(name for team in teams for name in team), teams).act()
        else:
            example = wording("table.example-teams")
            as_they_were = Menu(hints=[example])
            as_they_were.add(("answers.never-mind", "answers.carry-on"), self.go_on)
            self._ask("which-teams", as_they_were + self._names_menu(), example=example)

    def _ask(self, step: str, answers: Menu, **values: str) -> None:
        self._step, self._answers, self._values = step, answers, values
        self.prompt()

    def _problem(self) -> str:
        assert self.game
        try:
            check_sides(self.sides)
            check_count(self.game, self.sides)
        except UserError as error:
            return str(error)
        return ""

    def _game_menu(self) -> Menu:
        menu = Menu()
        for name, game in self._games.items():
            choose = f"{name}.choose"
            menu.handle(choose, with_length(self._stage, partial(self.choose, game)), [phrases(choose)])
            menu.hints.append(hint_for(choose))
            menu += game.variants(self._stage, None, partial(self.choose, game))
        return menu

    def _offer_rules(self, begin: Callable[[bool], None]) -> None:
        menu = Menu()
        declining = ("answers.no", "lobby.knows-rules", "commands.skip", "answers.carry-on", "answers.never-mind")
        menu.add(declining, partial(begin, False), hint=True)
        menu.add(
            ("answers.yes", "lobby.wants-rules", "commands.rules", "commands.help"), partial(begin, True), hint=True
        )
        self._ask("want-rules", menu)

    def _ask_names(self, step: str, **values: str) -> None:
        assert self.game
        hint = wording("table.example-teams" if self.game.wants_teams else "table.example-names")
        self._ask(step, self._names_menu() + Menu(hints=[hint]), **values)

    def _read_back(self) -> None:
        menu = Menu()
        menu.add(("answers.yes", "answers.carry-on"), self._confirm, hint=True)
        menu.add(("answers.no", "commands.wrong"), partial(self._ask_names, "names-again"), hint=True)
        menu += self._names_menu()
        if any(len(names) > 1 for names in self.sides):
            self._ask("read-back-teams", menu, teams=wording("table.against").join(map(listed, self.sides)))
        else:
            self._ask("read-back", menu, names=listed(self.players))

    def _regulars_would_do(self) -> bool:
        assert self.game
        return (
            not self._regulars_offered and self.game.fewest_sides <= len(self._stage.memory.regulars) <= _MOST_REGULARS
        )

    def _offer_regulars(self) -> None:
        def others() -> None:
            self.players = ()
            self._ask_names("who-plays")

        def same() -> None:
            # Teams are still read back.
            self._confirmed = all(len(names) == 1 for names in self.sides)
            self.go_on()

        self.players, self._regulars_offered = self._stage.memory.regulars, True
        menu = Menu()
        menu.add(("answers.yes", "lobby.same-people", "answers.carry-on"), same, hint=True)
        menu.add(("answers.no", "lobby.other-people"), others, hint=True)
        key = "regulars" if len(self.players) > 1 else "regular"
        self._ask(key, menu + self._names_menu(), count=spell(len(self.players)), names=listed(self.players))

    def _confirm(self) -> None:
        self._confirmed = True
        self.go_on()

    def _accept_teams_of_one(self) -> None:
        self._teams_of_one = True
        self.go_on()

    def _names_menu(self) -> Menu:
        menu = Menu()
        menu.handle("lobby.teams", self._hear_teams)
        if self.players:
            menu += roster_menu(self.players, self._change, costly=False)
        menu.handle(("lobby.names",) if self.players else ("lobby.names", "roster.join"), self._hear_names)
        return menu

    def _hear_teams(self, intent: Intent, said: Said) -> Action | None:
        teams = teams_in(intent)
        return self._taking(tuple(name for team in teams for name in team), teams) if teams else None

    def _hear_early_names(self, intent: Intent, said: Said) -> Action | None:
        return self._hear_names(intent, said) if intent.all("names") else None

    def _hear_names(self, intent: Intent, said: Said) -> Action | None:
        if intent.layer is Layer.CLAUSE:
            # One clause may hold only some of them, and "Tom, get the door" is not a list.
            return None
        names = tuple(names_in(intent))
        opening = "".join(said.sentence.words[:1])
        instead_of_regulars = self._step.startswith("regular") and opening not in word_list("adding")
        if not names or not intent.sure or (len(names) == 1 and self._is_seated(names[0]) and not instead_of_regulars):
            return None
        asked_for_all = self._step in ("names-again", "which-teams")
        starts_afresh = instead_of_regulars or asked_for_all or (len(names) > 1 and opening == "no")
        if self.players and not starts_afresh and not any(map(self._is_seated, names)):
            return Action(partial(self._change, [Join(name) for name in names]), checks_itself=True)
        return self._taking(names, ())

    def _is_seated(self, name: str) -> bool:
        return key_of(name) in map(key_of, self.players)

    def _taking(self, players: tuple[str, ...], teams: Sides) -> Action:
        def take() -> None:
            self._company = Company()
            self._take(players, teams)

        return Action(take, checks_itself=True, wait_seconds=_NAMES_WAIT_SECONDS)

    def _take(self, players: tuple[str, ...], teams: Sides) -> None:
        self.players = tuple(name for name in players if name != SPEAKER)
        self.teams = tuple(named for team in teams if (named := tuple(name for name in team if name != SPEAKER)))
        self.names_given = self._confirmed = False
        if SPEAKER in players:
            self._step, self._answers, self._values = "who-else", self._names_menu(), {"names": listed(self.players)}
            self._stage.say("table.so-far", names=listed(self.players))
            ask_name(self._stage, "table.your-name", partial(self._name_the_speaker, players, teams))
            return
        if not self.game:
            self._stage.say("table.so-far", names=listed(self.players))
        self.go_on()

    def _name_the_speaker(self, players: tuple[str, ...], teams: Sides, name: str) -> None:
        def filled(names: tuple[str, ...]) -> tuple[str, ...]:
            # In "me, Priya, and Tom", the speaker has been named already.
            return tuple(one or name for one in names if one != SPEAKER or not self._is_seated(name))

        self._take(filled(players), tuple(map(filled, teams)))

    def _change(self, moves: Sequence[Join | Leave | Rename]) -> None:
        self._company = replace(self._company, teams=reseated(self._company.teams, moves))
        players = reseated((self.players,), moves)
        self._take(players[0] if players else (), reseated(self.teams, moves))
