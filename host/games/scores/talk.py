"""Keeping score for any other game."""

import re
from functools import partial

from host.engine.game import Sides
from host.games.scores import ledger, rules
from host.games.scores.amending import Amending
from host.games.scores.choosing import hear_unknown_game, rules_of, sheet_menu
from host.games.scores.feats import feats
from host.games.scores.grid import grid_of
from host.games.scores.plain_scoring import PlainScoring
from host.games.scores.possible import LIMIT
from host.games.scores.questions import Questions
from host.games.scores.reading.mentions import margins, parts_of_names, rows
from host.games.scores.sheet_scoring import SheetScoring
from host.games.scores.state import Change, End, Rules, Setup, State
from host.games.scores.steering import own_words, phrases_of
from host.games.scores.story import Story
from host.judging.heard import Expected
from host.language.declarations import hint_for, phrases
from host.language.intents import Mention
from host.language.mentions import declared, numbers
from host.language.numbers import MAX_DIGITS
from host.language.sentence import Sentence
from host.session.game_talk import GameKind, GameTalk, Standing, View
from host.session.match import Match
from host.session.menu import Action, Choice, Menu
from host.session.said import Said
from host.session.script import wording
from host.session.stage import Stage

_ASKING = declared("asking")
_TOO_LONG = re.compile(rf"\d(?:,?\d){{{MAX_DIGITS},}}")


def _setup(stage: Stage, sides: Sides, in_order: bool, seed: int) -> Setup:
    chosen, on_top = stage.settings.scores, stage.dealer.take_top("sheet")
    plain = Rules(chosen.lowest_wins, chosen.target or None)
    return Setup(sides, rules_of(stage.library.sheets[on_top]) if on_top else plain)


class ScoresTalk(GameTalk[State]):
    def __init__(self, match: Match[State]) -> None:
        super().__init__(match)
        self._story = Story(match)
        self._plain = PlainScoring(match)
        self._on_sheet = SheetScoring(match, self._story)
        self._amending = Amending(match, self._on_sheet)
        self._questions = Questions(match, self._story)

    def welcome(self) -> None:
        state = self.match.state
        self.match.say("welcome", names=self.match.labels(state.playing))
        if state.rules.sheet:
            self._story.say_sheet()
        elif state.rules != Rules(False, None):
            self._story.say_goal()
        key = "how-with-host" if self.stage.settings.scores.needs_host else "how"
        self.match.say(key, example=self._examples()[0])

    def say_rules(self) -> None:
        state = self.match.state
        if state.rules.sheet:
            self._story.say_goal()
            self.match.say("sheet-rules", examples="; or ".join(self._examples()))
        else:
            self.match.say("rules", name=next(iter(state.people), wording("table.example-player")))

    def _examples(self) -> list[str]:
        state = self.match.state
        name = next(iter(state.people), wording("table.example-player"))
        if not state.rules.sheet:
            gain, loss = (
                phrases("scores.gain", number="five", player=name),
                phrases("scores.lose", number="two", player=name),
            )
            return [gain[0], loss[0]]
        own = [example.replace("{player}", name) for example in state.sheet.examples]
        return own or [phrases("scores.gain", number="five", player=name)[0]]

    # Listening

    def menu(self) -> Menu:
        state = self.match.state
        menu = Menu(hints=self._examples(), parsers=[self._hear_too_many_digits])
        menu.hints += [
            hint_for("commands.roll-dice"),
            hint_for("commands.set-timer", duration=wording("table.example-duration")),
        ]
        if ledger.is_blank(state):
            menu += sheet_menu(self.stage, state, self.match.play)
        if state.rules.sheet:
            # These only steer the recogniser. The sheet's own parser reads them.
            menu.handle("scores.amount", lambda intent, said: None, phrases_of(state.sheet), literal=True)
        else:
            menu += self._plain.menu()
            everyone_to_zero = partial(self._plain.award, (Change(state.playing, 0, sets=True),))
            menu.add("scores.reset", partial(self.stage.confirm, self.match.key("really-reset"), everyone_to_zero))
            if ledger.is_blank(state):
                menu.parsers.append(partial(hear_unknown_game, self.stage, self.match.go_on))
        menu.add("scores.game-over", partial(self.match.play, End()), hint=True, costly=True)
        return menu + self._amending.agreements()

    def corrections(self) -> Menu:
        state = self.match.state
        menu = Menu(finders=[partial(rows, state.rules.sheet), margins])
        if not state.playing:
            return menu
        menu += self._amending.cells() + self._questions.menu()
        if not state.rules.sheet:
            return menu + self._plain.corrections()
        return menu + Menu(finders=[self._teams_by_part], parsers=[self._on_sheet.hear])

    def _teams_by_part(self, sentence: Sentence) -> list[Mention]:
        """Only in a question or beside a number, so that talk about a team cannot rename or remove it."""
        about_scores = any(numbers(sentence)) or any(one.start == 0 for one in _ASKING(sentence))
        return parts_of_names(self.match.state.people, sentence) if about_scores else []

    def expected(self, choices: tuple[Choice, ...]) -> Expected:
        state = self.match.state
        words = own_words(state.sheet) if state.rules.sheet else ()
        return Expected(choices, names=(*state.people, *phrases("commands.host"), *words), numbers=True, amounts=True)

    def _hear_too_many_digits(self, said: Said) -> Action | None:
        shorter = _TOO_LONG.sub("5", said.sentence.text)
        if shorter == said.sentence.text or not (self.corrections() + self.menu()).find(said.reworded(shorter)):
            return None
        return Action(partial(self.match.say, "too-big", limit=f"{LIMIT:,}"))

    # Speaking

    def prompt(self) -> None:
        """With no sheet nothing is ever wanted: the table is busy with its own game."""
        if self.match.state.rules.sheet and not self._on_sheet.check_the_round():
            self._story.say_next()

    def narrate(self, event: object) -> None:
        self._story.narrate(event)

    def say_score(self) -> None:
        self._story.say_standings()

    # Showing

    def view(self) -> View[State]:
        state = self.match.state
        sheet = state.rules.sheet
        has_turn = sheet and sheet.rounds == "turns" and state.turn in state.playing
        scene = {
            "heading": "",
            "goal": state.rules.target,
            "lowest_wins": state.rules.lowest_wins,
            "rows": grid_of(state),
            "sheets": [one.title for one in self.stage.library.sheets.values()] if ledger.is_blank(state) else [],
        }
        speaker = state.sides[state.turn][0] if has_turn else None
        return View("scoring", speaker, scene, {"sheet": sheet.id if sheet else None, "round": state.round + 1})


def _standing(state: State) -> Standing:
    sheet = state.rules.sheet
    return Standing(
        sheet.unit if sheet else "point", state.totals, state.rules.lowest_wins, sheet.title if sheet else ""
    )


SCORES = GameKind(
    rules.GAME,
    ScoresTalk,
    _setup,
    _standing,
    fewest_sides=1,
    onlooker=True,
    feats=feats,
    deals="sheet",
    variants=sheet_menu,
)
