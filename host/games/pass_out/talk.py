"""Hosting Pass-Out: what it listens for. What it says of each event is in story.py."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from host.engine.game import Sides
from host.engine.history import Position
from host.games.pass_out import pieces as p
from host.games.pass_out import rules
from host.games.pass_out.board import pass_out_board
from host.games.pass_out.dice import DOUBLES, dice_total
from host.games.pass_out.feats import elephants, feats
from host.games.pass_out.pieces import COLOURS, State
from host.games.pass_out.rolling import TOTALS, Roller
from host.games.pass_out.story import Story
from host.items import Card
from host.judging.heard import Expected
from host.judging.twisters import BREATH_SECONDS
from host.language.declarations import hint_for, phrases
from host.language.intents import Intent, Mention
from host.language.mentions import durations, spans
from host.language.numbers import spell
from host.language.sentence import Sentence
from host.language.text import words_of
from host.session.game_talk import GameKind, GameTalk, Standing, View
from host.session.match import Match
from host.session.memory import Played, Trace
from host.session.menu import Action, Choice, Menu
from host.session.said import Said
from host.session.script import counted, length_of_time
from host.session.stage import Stage

_SHORT_GAME_ELEPHANTS, _LONG_GAME_ELEPHANTS = 5, 15


def _sides_for(players: Sequence[str]) -> Sides:
    return tuple(tuple(players[side :: len(COLOURS)]) for side in range(min(len(players), len(COLOURS))))


def _setup(stage: Stage, sides: Sides, in_order: bool, seed: int) -> p.Setup:
    chosen = stage.settings.pass_out
    deck = [
        *stage.library.cards.values(),
        *(Card(id=f"own-{at}", text=text) for at, text in enumerate(chosen.own_cards)),
    ]
    random.Random(seed).shuffle(deck)
    return p.Setup(sides, p.Rules(chosen.elephants_to_win, chosen.minutes), pass_out_board(), tuple(deck))


def _resized(state: State, long: bool) -> p.Rules:
    goal = max(_LONG_GAME_ELEPHANTS if long else _SHORT_GAME_ELEPHANTS, max(elephants(state)) + 1)
    return replace(state.rules, elephants_to_win=goal, minutes=0)


class PassOutTalk(GameTalk[State]):
    def __init__(self, match: Match[State]) -> None:
        super().__init__(match)
        self._story = Story(match)
        self._roller = Roller(match, self._story)
        self.clock = self._roller.clock

    def welcome(self) -> None:
        self._story.welcome()

    def say_rules(self) -> None:
        self._story.say("rules")

    def follow_up(self, state: State) -> p.DealTwister | None:
        if not state.after_twister or state.twister:
            return None
        twister = self.stage.dealer.draw("twister", self.stage.library.twisters, self.match.journal.notes.seed)
        return p.DealTwister(twister.id, twister.text)

    def traces(self, position: Position[State]) -> Iterator[Trace]:
        if isinstance(position.move, p.DealTwister):
            yield Played("twister", position.move.id)

    # Listening

    def menu(self) -> Menu:
        state = self.match.state
        menu = self._twister_menu(state.twister) if state.twister else self._roll_menu()
        menu += self._roller.who_rolls_menu()
        menu.add("commands.skip", partial(self.match.play, p.Skip()), costly=bool(state.twister))
        menu.add_each(
            "pass-out.lit-up", "player", state.people, lambda name: self.match.play(p.LitUp(state.side_of(name)))
        )
        menu.add(("commands.left", "commands.time-left"), self._say_left, aside=True)
        menu.add("pass-out.where-is-everyone", partial(self._story.say_where, *state.playing), aside=True)
        menu.add("pass-out.elephants", self.say_score, aside=True)
        menu.finders.append(self._sips_named)
        for intent, answer, unnamed in (
            ("pass-out.where-is", self._story.say_where, (state.turn,)),
            ("pass-out.sips", self._story.say_sips, state.playing),
            ("pass-out.cards", self._story.say_held, state.playing),
        ):
            sips = self._story.words["sip_plural"]
            general = phrases(intent, sips=sips)
            named = [phrases(intent, sips=sips, player=name) for name in state.people]
            menu.handle(intent, partial(self._hear_question, answer, unnamed), [general, *named], harmless=True)
        return menu

    def _sips_named(self, sentence: Sentence) -> Iterator[Mention]:
        """The table's own word for them."""
        words = words_of(self._story.words["sip_plural"])
        found = (span for span in spans(sentence, len(words)) if sentence.words[slice(*span)] == words)
        return (Mention("sips", start, end, True, masks=False) for start, end in found)

    def _hear_question(self, answer: Callable[..., None], unnamed: Sequence[int], intent: Intent, said: Said) -> Action:
        sides = [self.match.state.side_of(name) for name in intent.all("player")]
        return Action(partial(answer, *(sides or unnamed)), aside=True)

    def _twister_menu(self, twister: str) -> Menu:
        menu = Menu(parsers=[self._hear_attempt], hints=[twister])
        again = ("pass-out.twister-again",) if self.stage.question else ("pass-out.twister-again", "commands.repeat")
        menu.add(again, partial(self.stage.speaker.read, twister), hint=True, aside=True)
        menu.handle("pass-out.roll", lambda intent, said: Action(self.prompt), [phrases("pass-out.roll")[:1]])
        menu.add("pass-out.count-slip", partial(self.match.play, p.Attempt(passed=False)))
        menu.add("pass-out.count-pass", partial(self.match.play, p.Attempt(passed=True)))
        if not self.match.state.failures:
            menu.add("pass-out.decline", partial(self.match.play, p.Decline()), hint=True)
        return menu

    def _roll_menu(self) -> Menu:
        marker, menu = self.match.state.marker, self._roller.menu() + Menu(finders=[durations])
        if marker.in_bar and marker.failed_rolls < rules.BAR_TRIES:
            menu.add("pass-out.bar-twister", partial(self.match.play, p.TwisterForBar()), hint=True)
            menu.add("pass-out.finished-drink", partial(self.match.play, p.LeaveBar(with_card=False)))
            holds = marker.holding("get-out-of-bar") is not None
            use = (
                partial(self.match.play, p.LeaveBar(with_card=True))
                if holds
                else partial(self.match.say, "no-bar-card")
            )
            menu.add("pass-out.use-card", use, hint=holds)
        menu.hints.append(hint_for("pass-out.rolled", number=spell(8)))
        if not self.match.state.rolls:
            menu.handle(("pass-out.minutes", "pass-out.first-to"), self._hear_length)
        return menu

    def _hear_length(self, intent: Intent, said: Said) -> Action | None:
        if (seconds := intent.one("duration")) and seconds >= 60:
            return Action(partial(self.match.play, replace(self.match.state.rules, minutes=seconds / 60)))
        if isinstance(goal := intent.one("number"), int) and goal > 0:
            return Action(partial(self.match.play, replace(self.match.state.rules, elephants_to_win=goal, minutes=0)))
        return None

    def _hear_attempt(self, said: Said) -> Action | None:
        reading = said.heard.reading
        if not reading or not reading.attempt:
            return None
        attempt = partial(self.match.play, p.Attempt(reading.passed, reading.slips))
        return Action(attempt, checks_itself=True, wait_seconds=0 if reading.passed else BREATH_SECONDS)

    def expected(self, choices: tuple[Choice, ...]) -> Expected:
        return Expected(
            choices,
            twister=self.match.state.twister,
            names=self.match.state.people,
            numbers=not self.match.state.twister,
        )

    def corrections(self) -> Menu:
        menu, last = Menu(), self.match.history.latest(lambda move: isinstance(move, p.Attempt | p.Roll))
        if last and isinstance(last.move, p.Attempt):
            passed = last.move.passed
            overrule = partial(self._instead, p.Attempt(not passed))
            menu.add("pass-out.was-slip" if passed else "pass-out.was-right", overrule)
            question = self.match.key("count-as-slip" if passed else "count-as-right")
            menu.add("commands.wrong", partial(self.stage.confirm, question, overrule, self.match.go_on))
        elif last and self._roller.real_dice:
            menu.finders.append(DOUBLES)
            menu.handle(
                "pass-out.i-said", self._hear_other_roll, [phrases("pass-out.i-said", number=spell(n)) for n in TOTALS]
            )
        return menu

    def _hear_other_roll(self, intent: Intent, said: Said) -> Action | None:
        total = dice_total(intent)
        return Action(partial(self._instead, p.Roll(total, thrown=True))) if total in TOTALS else None

    def _instead(self, move: object) -> None:
        last = self.match.history.latest(lambda other: isinstance(other, type(move)))
        assert last
        self._story.tell_roll(self.match.amend(last, move))
        self.match.go_on()

    def taste_changed(self) -> None:
        state, twisters = self.match.state, self.stage.library.twisters
        dealt = next((twister for twister in twisters.values() if twister.text == state.twister), None)
        if dealt and not state.failures and any(self.stage.dealer.taste.objections(dealt)):
            self.match.play(self.follow_up(replace(state, twister=None)))

    # Speaking

    def narrate(self, event: object) -> None:
        self._story.narrate(event)

    def prompt(self) -> None:
        if not self._roller.will_roll:
            self._story.prompt(self._roller.real_dice)
        elif not self.stage.speaker.has_more:
            self._story.say("rolling-for-you")

    def _say_left(self) -> None:
        state = self.match.state
        if (seconds := self._roller.clock.seconds_left) is not None:
            about = 60 * round(seconds / 60) if seconds > 60 else seconds
            self.match.say("minutes-left" if seconds else "time-up", length=length_of_time(about), name=state.speaker)
        else:
            needed = state.rules.elephants_to_win - max(elephants(state)[side] for side in state.playing)
            self.match.say("elephants-left", elephants=counted(needed, "elephant"))

    # Showing

    def view(self) -> View[State]:
        state = self.match.state
        fields = {
            "twister": state.twister,
            "drinks": self.match.by_name([marker.drinks for marker in state.markers]),
            "positions": self.match.by_name([marker.square for marker in state.markers]),
            "in_bar": self.match.by_name([marker.in_bar for marker in state.markers]),
        }
        phase = "twister" if state.twister else "bar" if state.marker.in_bar else "roll"
        return View(phase, state.speaker if self.match.on else None, self._scene(), fields)

    def _scene(self) -> dict[str, Any]:
        state, last = self.match.state, self.match.history.latest(lambda move: isinstance(move, p.Attempt | p.Roll))
        attempt = None
        if last and last.before and isinstance(last.move, p.Attempt):
            attempt = {"twister": last.before.state.twister, "passed": last.move.passed, "slips": list(last.move.slips)}
        return {
            "heading": state.twister or "",
            "attempt": attempt,
            "failures": state.failures,
            "rolled": last.move.total if last and isinstance(last.move, p.Roll) else None,
            "board": [{"kind": square.value, "label": self._story.square_name(square)} for square in state.board],
            "colours": self.match.by_name([colour.value for colour in COLOURS]),
            "held": self.match.by_name(
                [[self._story.card_name(card) for card in marker.held] for marker in state.markers]
            ),
            "seconds_left": self._roller.clock.seconds_left,
            "host_rolls": state.rules.host_rolls,
            "sips": self._story.words["sip_plural"],
            "goal": None if state.rules.minutes else state.rules.elephants_to_win,
        }


def _standing(state: State) -> Standing:
    return Standing("elephant", elephants(state))


PASS_OUT = GameKind(
    rules.GAME, PassOutTalk, _setup, _standing, _sides_for, most_sides=len(COLOURS), feats=feats, resized=_resized
)
