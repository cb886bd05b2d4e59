"""Hosting Pass-Out: what it listens for. What it says of each event is in pass_out_story.py."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from host.cues import Cue
from host.engine.game import Events, Join, Leave, Rename, Sides
from host.engine.history import History
from host.errors import UserError
from host.games.pass_out import pieces as p
from host.games.pass_out import rules
from host.games.pass_out.pieces import COLOURS, State
from host.games.pass_out.story import Story
from host.items import Card
from host.judging.heard import Expected
from host.language.numbers import spell
from host.session.boards import pass_out_board
from host.session.game_talk import GameTalk
from host.session.menu import Action, Menu, Said
from host.session.script import counted, phrases, wording
from host.session.stage import Stage

_TOTALS = range(2, 13)
_DICE = re.compile(
    r"(?:(?:i|we) (?:rolled|threw|got) |rolled )(?:an? )?(?:(?P<one>\d+)"
    r"(?: (?:and )?(?:an? )?(?P<other>\d))?|double (?P<double>\d))"
)
_LENGTH = re.compile(
    r"(?:lets )?(?:play for (?P<minutes>\d+) minutes?|(?:play )?first to (?P<elephants>\d+)(?: pink)?(?: elephants?)?)"
)
# Long enough for a breath in the middle of a twister.
_BREATH_SECONDS = 1.0


class PassOutTalk(GameTalk[State]):
    game = rules.GAME
    unit = "elephant"

    def __init__(self, stage: Stage, history: History[State]) -> None:
        super().__init__(stage, history)
        self._story = Story(self)
        self._real_dice = False
        self._played = self.state.seconds_played
        self._last_tick: float | None = stage.now

    @classmethod
    def sides_for(cls, players: Sequence[str]) -> Sides:
        return tuple(tuple(players[side :: len(COLOURS)]) for side in range(min(len(players), len(COLOURS))))

    @classmethod
    def check(cls, sides: Sides) -> None:
        super().check(sides)
        if len(sides) > len(COLOURS):
            raise UserError(wording("pass-out.too-many-markers"))

    @classmethod
    def setup(cls, stage: Stage, sides: Sides, in_order: bool) -> p.Setup:
        chosen = stage.settings.pass_out
        deck = [
            *stage.library.cards.values(),
            *(Card(id=f"own-{at}", text=text) for at, text in enumerate(chosen.own_cards)),
        ]
        stage.chance.shuffle(deck)
        return p.Setup(sides, p.Rules(chosen.elephants_to_win, chosen.minutes), pass_out_board(), tuple(deck))

    def welcome(self) -> None:
        self._story.welcome()

    def say_rules(self) -> None:
        self._story.say("rules")

    def follow_up(self, state: State) -> p.DealTwister | None:
        if not state.after_twister or state.twister:
            return None
        twister = self.stage.dealer.draw("twister", self.stage.library.twisters)
        return p.DealTwister(twister.id, twister.text)

    def withdrawn(self, move: object) -> None:
        if isinstance(move, p.DealTwister):
            self.stage.dealer.put_back("twister", move.id)

    # Listening

    def menu(self) -> Menu:
        state = self.state
        menu = self._twister_menu(state.twister) if state.twister else self._roll_menu()
        for name in state.people:
            side = state.side_of(name)
            menu.add(phrases(self.key("lit-up"), name=name), partial(self.play, p.LitUp(side)))
            menu.add(phrases(self.key("where-is"), name=name), partial(self._story.say_where, side), aside=True)
            menu.add(self._story.phrases("how-many-sips", name=name), partial(self._story.say_sips, side), aside=True)
            menu.add(phrases(self.key("how-many"), name=name), partial(self._story.say_elephants, side), aside=True)
            menu.add(phrases(self.key("what-cards"), name=name), partial(self._story.say_held, side), aside=True)
        for key, answer in (
            ("where-am-i", partial(self._story.say_where, state.turn)),
            ("where-is-everyone", partial(self._story.say_where, *state.playing)),
            ("everyones-sips", partial(self._story.say_sips, *state.playing)),
            ("who-has-cards", partial(self._story.say_held, *state.playing)),
            ("elephants-please", self.say_score),
        ):
            menu.add(self._story.phrases(key), answer, aside=True)
        return menu

    def _twister_menu(self, twister: str) -> Menu:
        menu = Menu(parsers=[self._hear_attempt], hints=[twister])
        menu.add(phrases(self.key("twister-again")), self.say_again, hint=True, aside=True)
        menu.add(phrases(self.key("roll"))[:1], self.prompt)
        menu.add(phrases(self.key("count-slip")), partial(self.play, p.Attempt(passed=False)))
        if not self.state.failures:
            menu.add(phrases(self.key("decline")), partial(self.play, p.Decline()), hint=True)
        return menu

    def _roll_menu(self) -> Menu:
        marker, menu = self.state.marker, Menu(parsers=[self._hear_dice])
        menu.add(phrases(self.key("roll")), self._roll_for_player, hint=True)
        menu.steering += [
            phrases(self.key("rolled"), total=spell(total))[: 3 if self._real_dice else 2] for total in _TOTALS
        ]
        if marker.in_bar and marker.failed_rolls < rules.BAR_TRIES:
            menu.add(phrases(self.key("bar-twister")), partial(self.play, p.TwisterForBar()), hint=True)
            menu.add(self._story.phrases("finished-drink"), partial(self.play, p.LeaveBar(with_card=False)))
            holds = marker.holding("get-out-of-bar") is not None
            use = partial(self.play, p.LeaveBar(with_card=True)) if holds else partial(self.say, "no-bar-card")
            menu.add(phrases(self.key("use-card")), use, hint=holds)
        menu.hints.append(phrases(self.key("rolled"), total=spell(8))[0])
        if not self.state.rolls:
            menu.parsers.append(self._hear_length)
        return menu

    def _roll_for_player(self) -> None:
        dice = self.chance(self.state.rolls)
        self._real_dice = False
        self._roll(dice.randint(1, 6) + dice.randint(1, 6))

    def _roll(self, total: int) -> None:
        events = self.commit(*self._clock_moves(), p.Roll(total))
        self.stage.speaker.cue(Cue.DICE)
        self.tell(events)
        self.go_on()

    def _hear_dice(self, said: Said) -> Action | None:
        # A bare number is table talk, unless this table is throwing its own dice.
        found = _DICE.fullmatch(said.numbered) or (self._real_dice and _DICE.fullmatch(f"rolled {said.numbered}"))
        if not found:
            return None
        dice = (
            [int(found["double"])] * 2 if found["double"] else [int(die) for die in found.group("one", "other") if die]
        )
        if sum(dice) not in _TOTALS or (len(dice) == 2 and not all(1 <= die <= 6 for die in dice)):
            return Action(partial(self.say, "bad-roll")) if "rolled" in said.words else None

        def roll() -> None:
            self._real_dice = True
            self._roll(sum(dice))

        return Action(roll)

    def _hear_length(self, said: Said) -> Action | None:
        found = _LENGTH.fullmatch(said.numbered)
        if not found or not (number := int(found["minutes"] or found["elephants"])):
            return None
        chosen = replace(self.state.rules, minutes=number) if found["minutes"] else p.Rules(number, minutes=0)
        return Action(partial(self.play, chosen))

    def _hear_attempt(self, said: Said) -> Action | None:
        reading = said.heard.reading
        if not reading or not reading.attempt:
            return None
        attempt = partial(self.play, p.Attempt(reading.passed, reading.slips))
        return Action(attempt, checks_itself=True, wait_seconds=0 if reading.passed else _BREATH_SECONDS)

    def expected(self, choices: tuple[tuple[str, ...], ...]) -> Expected:
        return Expected(choices, twister=self.state.twister, names=self.state.people)

    def corrections(self) -> Menu:
        menu, last = Menu(), self.history.latest(lambda move: isinstance(move, p.Attempt | p.Roll))
        if last and isinstance(last.move, p.Attempt):
            menu.add(phrases(self.key("it-slipped" if last.move.passed else "it-was-right")), self._overrule)
        elif last and self._real_dice:
            for total in _TOTALS:
                menu.add(phrases(self.key("i-said"), total=spell(total)), partial(self._instead, p.Roll(total)))
        return menu

    def dispute(self) -> None:
        last = self.history.latest(lambda move: isinstance(move, p.Attempt | p.Roll))
        if last and isinstance(last.move, p.Attempt):
            self.stage.confirm(
                self.key("count-as-slip" if last.move.passed else "count-as-right"), self._overrule, self.go_on
            )
        else:
            super().dispute()

    def _overrule(self) -> None:
        last = self.history.latest(lambda move: isinstance(move, p.Attempt))
        assert last and isinstance(last.move, p.Attempt)
        self._instead(p.Attempt(not last.move.passed))

    def _instead(self, move: object) -> None:
        last = self.history.latest(lambda other: isinstance(other, type(move)))
        assert last
        self.tell(self.rewind(last, move))
        self.go_on()

    def skip(self) -> None:
        self.play(p.Skip())

    def taste_changed(self) -> None:
        state, twisters = self.state, self.stage.library.twisters
        dealt = next((twister for twister in twisters.values() if twister.text == state.twister), None)
        if dealt and not state.failures and any(self.stage.dealer.taste.objections(dealt)):
            self.play(self.follow_up(replace(state, twister=None)))

    def change_seats(self, move: Join | Leave | Rename) -> None:
        if isinstance(move, Join) and move.name not in self.state.people and rules.free_marker(self.state) is None:
            self.say("no-free-marker", name=move.name)
        else:
            super().change_seats(move)

    # The timed game

    def _clock_moves(self) -> list[object]:
        return [p.Elapsed(self._played)] if self.state.rules.minutes else []

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        self._played += self.stage.now - (self.stage.now if self._last_tick is None else self._last_tick)
        self._last_tick = self.stage.now
        if self.state.time_is_up or not 0 < self.state.rules.minutes * 60 <= self._played:
            return False
        self.commit(*self._clock_moves(), minor=True)
        self.stage.speaker.cue(Cue.TIME_UP)
        self.say("time-up", name=self.state.speaker)
        return True

    def stop_clock(self) -> None:
        self._last_tick = None
        if self.on and self.state.rules.minutes:
            self.commit(*self._clock_moves(), minor=True)

    def resume(self) -> None:
        self._last_tick = self.stage.now
        super().resume()

    # Speaking

    def tell(self, events: Events) -> None:
        super().tell(self._story.joined_up(events))

    def narrate(self, event: object) -> None:
        self._story.narrate(event)

    def prompt(self) -> None:
        self._story.prompt()

    def say_again(self) -> bool:
        self.stage.speaker.read(self.state.twister or "")
        return self.state.twister is not None

    def say_left(self) -> None:
        state = self.state
        if state.rules.minutes:
            self.say("minutes-left", minutes=counted(max(0, round(state.rules.minutes - self._played / 60)), "minute"))
        else:
            needed = state.rules.elephants_to_win - max(self.scores(state)[side] for side in state.playing)
            self.say("elephants-left", elephants=counted(needed, "elephant"))

    # Showing

    def speaker_name(self) -> str:
        return self.state.speaker

    def scores(self, state: State) -> Sequence[int]:
        return [marker.elephants for marker in state.markers]

    def phase(self) -> str:
        return "twister" if self.state.twister else "bar" if self.state.marker.in_bar else "roll"

    def fields(self) -> dict[str, Any]:
        markers = self.state.markers
        return {
            "twister": self.state.twister,
            "drinks": self.by_name([marker.drinks for marker in markers]),
            "positions": self.by_name([marker.square for marker in markers]),
            "in_bar": self.by_name([marker.in_bar for marker in markers]),
        }

    def scene(self) -> dict[str, Any]:
        state, last = self.state, self.history.latest(lambda move: isinstance(move, p.Attempt | p.Roll))
        attempt = None
        if last and last.before and isinstance(last.move, p.Attempt):
            attempt = {"twister": last.before.state.twister, "passed": last.move.passed, "slips": list(last.move.slips)}
        return {
            "heading": state.twister or "",
            "attempt": attempt,
            "failures": state.failures,
            "rolled": last.move.total if last and isinstance(last.move, p.Roll) else None,
            "board": [{"kind": square.value, "label": self._story.square_name(square)} for square in state.board],
            "colours": self.by_name([colour.value for colour in COLOURS]),
            "held": self.by_name([[self._story.card_name(card) for card in marker.held] for marker in state.markers]),
            "sips": self._story.words["sip_plural"],
            "goal": None if state.rules.minutes else state.rules.elephants_to_win,
        }
