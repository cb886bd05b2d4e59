"""Hosting Pass-Out: what it listens for. What it says of each event is in story.py."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from host.cues import Cue
from host.engine.game import Events, Sides
from host.engine.history import Position
from host.games.pass_out import pieces as p
from host.games.pass_out import rules
from host.games.pass_out.board import pass_out_board
from host.games.pass_out.clock import GameClock
from host.games.pass_out.dice import DOUBLES, dice_total
from host.games.pass_out.pieces import COLOURS, State
from host.games.pass_out.story import Story
from host.items import Card
from host.judging.heard import Expected
from host.judging.twisters import BREATH_SECONDS
from host.language.declarations import phrases, word_list
from host.language.intents import Intent, Layer, Mention
from host.language.mentions import durations, spans
from host.language.numbers import spell
from host.language.sentence import Sentence
from host.language.text import words_of
from host.session.game_talk import GameKind, GameTalk, Standing, View
from host.session.match import Match
from host.session.memory import Played, Trace
from host.session.menu import Action, Choice, Menu
from host.session.said import Said
from host.session.script import counted
from host.session.stage import Stage

_TOTALS = range(2, 13)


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


class PassOutTalk(GameTalk[State]):
    def __init__(self, match: Match[State]) -> None:
        super().__init__(match)
        self.clock = self._game_clock = GameClock(match)
        self._story = Story(match)

    @property
    def _real_dice(self) -> bool:
        last = self.match.history.latest(lambda move: isinstance(move, p.Roll))
        return bool(last and isinstance(last.move, p.Roll) and last.move.thrown)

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
        if not self.match.state.failures:
            menu.add("pass-out.decline", partial(self.match.play, p.Decline()), hint=True)
        return menu

    def _roll_menu(self) -> Menu:
        marker, menu = self.match.state.marker, Menu(finders=[DOUBLES, durations])
        menu.add(("pass-out.roll", "commands.roll-dice"), self._roll_for_player, hint=True)
        # A bare number is table talk, unless the table throws its own dice or has just been told that it may.
        calling = ("pass-out.rolled", "pass-out.number")[: 1 + (self._real_dice or not self.match.state.rolls)]
        totals = [tuple(way for intent in calling for way in phrases(intent, number=spell(total))) for total in _TOTALS]
        menu.handle(calling, self._hear_dice, totals)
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
        menu.hints.append(phrases("pass-out.rolled", number=spell(8))[0])
        if not self.match.state.rolls:
            menu.handle(("pass-out.minutes", "pass-out.first-to"), self._hear_length)
        return menu

    def _roll_for_player(self) -> None:
        dice = self.match.chance(self.match.state.rolls)
        self._roll(p.Roll(dice.randint(1, 6) + dice.randint(1, 6)))

    def _roll(self, roll: p.Roll) -> None:
        events = self.match.commit(*self._game_clock.moves(), roll)
        self.stage.speaker.cue(Cue.DICE)
        self._tell(events)

    def _hear_dice(self, intent: Intent, said: Said) -> Action | None:
        is_bare = len(said.sentence) == 1
        if (intent.name == "pass-out.number" or is_bare) and intent.layer is not Layer.TEMPLATE:
            return None
        if any(self.match.state.side_of(name) != self.match.state.turn for name in intent.all("player")):
            return None
        if (total := dice_total(intent)) not in _TOTALS:
            plainly_a_roll = intent.name == "pass-out.rolled" and "rolled" in said.sentence.words
            return Action(partial(self.match.say, "bad-roll")) if plainly_a_roll and intent.all("number") else None
        roll = partial(self._roll, p.Roll(total, thrown=True))
        # It may be about the last throw.
        corrects = self._real_dice and said.sentence.words[0] in word_list("correcting")
        return Action(roll, doubtful=corrects, meaning=phrases("pass-out.rolled", number=spell(total))[0])

    def _hear_length(self, intent: Intent, said: Said) -> Action | None:
        if (seconds := intent.one("duration")) and seconds >= 60:
            return Action(partial(self.match.play, replace(self.match.state.rules, minutes=seconds / 60)))
        elephants = intent.one("number")
        return (
            Action(partial(self.match.play, p.Rules(elephants, minutes=0)))
            if isinstance(elephants, int) and elephants > 0
            else None
        )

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
        elif last and self._real_dice:
            menu.finders.append(DOUBLES)
            menu.handle(
                "pass-out.i-said", self._hear_other_roll, [phrases("pass-out.i-said", number=spell(n)) for n in _TOTALS]
            )
        return menu

    def _hear_other_roll(self, intent: Intent, said: Said) -> Action | None:
        total = dice_total(intent)
        return Action(partial(self._instead, p.Roll(total, thrown=True))) if total in _TOTALS else None

    def _instead(self, move: object) -> None:
        last = self.match.history.latest(lambda other: isinstance(other, type(move)))
        assert last
        self._tell(self.match.amend(last, move))

    def taste_changed(self) -> None:
        state, twisters = self.match.state, self.stage.library.twisters
        dealt = next((twister for twister in twisters.values() if twister.text == state.twister), None)
        if dealt and not state.failures and any(self.stage.dealer.taste.objections(dealt)):
            self.match.play(self.follow_up(replace(state, twister=None)))

    # Speaking

    def _tell(self, events: Events) -> None:
        self.match.tell(self._story.joined_up(events))
        self.match.go_on()

    def narrate(self, event: object) -> None:
        self._story.narrate(event)

    def prompt(self) -> None:
        self._story.prompt()

    def _say_left(self) -> None:
        state = self.match.state
        if state.rules.minutes:
            self.match.say(
                "minutes-left",
                minutes=counted(max(0, round(state.rules.minutes - self._game_clock.played / 60)), "minute"),
            )
        else:
            needed = state.rules.elephants_to_win - max(state.markers[side].elephants for side in state.playing)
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
            "sips": self._story.words["sip_plural"],
            "goal": None if state.rules.minutes else state.rules.elephants_to_win,
        }


def _standing(state: State) -> Standing:
    return Standing("elephant", [marker.elephants for marker in state.markers])


PASS_OUT = GameKind(rules.GAME, PassOutTalk, _setup, _standing, _sides_for, most_sides=len(COLOURS))
