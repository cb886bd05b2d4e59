"""Throwing the dice in Pass-Out: the table's own, the host's, or the host's for everyone in turn."""

from dataclasses import replace
from functools import partial

from host.cues import Cue
from host.games.pass_out import pieces as p
from host.games.pass_out.clock import GameClock
from host.games.pass_out.dice import DOUBLES, dice_total
from host.games.pass_out.pieces import State
from host.games.pass_out.story import Story
from host.language.declarations import hint_for, phrases, word_list
from host.language.intents import Intent, Layer
from host.language.numbers import spell
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said

TOTALS = range(2, 13)
# Time for a sip, or to dispute a twister.
_LULL_SECONDS = 3.5


class Roller:
    def __init__(self, match: Match[State], story: Story) -> None:
        self._match, self._story = match, story
        self.clock = GameClock(match, self._roll_in_a_lull)

    @property
    def real_dice(self) -> bool:
        last = self._match.history.latest(lambda move: isinstance(move, p.Roll))
        return bool(last and isinstance(last.move, p.Roll) and last.move.thrown)

    @property
    def will_roll(self) -> bool:
        """Unasked. After an undo it waits, or it would only make the same move again."""
        state, undone = self._match.state, self._match.moved_at == -float("inf")
        return self._match.on and state.rules.host_rolls and not (state.twister or state.marker.in_bar or undone)

    def menu(self) -> Menu:
        state, menu = self._match.state, Menu(finders=[DOUBLES])
        rolling = ("pass-out.roll", "commands.roll-dice")
        menu.handle(rolling, self._hear_roll, [tuple(way for intent in rolling for way in phrases(intent))])
        menu.hints.append(hint_for(rolling[0]))
        # A bare number is table talk, unless the table throws its own dice or has just been told that it may.
        calling = ("pass-out.rolled", "pass-out.number")[: 1 + (self.real_dice or not state.rolls)]
        totals = [tuple(way for intent in calling for way in phrases(intent, number=spell(total))) for total in TOTALS]
        menu.handle(calling, self._hear_dice, totals)
        return menu

    def who_rolls_menu(self) -> Menu:
        menu, host_rolls = Menu(), self._match.state.rules.host_rolls
        menu.add("pass-out.roll-for-us", self._take_the_dice, hint=not (host_rolls or self._match.state.twister))
        if host_rolls:
            menu.add("pass-out.stop-rolling", self._give_back_the_dice, hint=True)
        return menu

    def _hear_roll(self, intent: Intent, said: Said) -> Action:
        """Mere eagerness, such as "let's go", is checked unless something in it speaks of dice or of a turn."""
        of_dice = any(word.startswith(tuple(word_list("throwing"))) for word in said.sentence.words)
        vague = intent.layer is Layer.MEANING and not (of_dice or said.addressed)
        return Action(self._roll_on, doubtful=vague, meaning=phrases("pass-out.roll")[0])

    def _take_the_dice(self) -> None:
        match = self._match
        taking = replace(match.state.rules, host_rolls=True)
        self._story.explain("rolling-for-you")
        if match.state.twister:
            match.commit(taking)
        else:
            self._roll_on(taking)

    def _give_back_the_dice(self) -> None:
        self._match.commit(replace(self._match.state.rules, host_rolls=False))
        self._match.stage.say("table.okay")
        self._match.go_on()

    def _roll_in_a_lull(self, quiet_seconds: float) -> bool:
        match = self._match
        due = self.will_roll and min(quiet_seconds, match.stage.now - match.moved_at) >= _LULL_SECONDS
        if due := due and not match.stage.question:
            self._roll_on()
        return due

    def _roll_on(self, *first: object) -> None:
        """Once, or for everyone until someone has something to do."""
        match, going = self._match, True
        while going:
            dice = match.chance(match.state.rolls)
            going = self._roll(*first, p.Roll(dice.randint(1, 6) + dice.randint(1, 6))) and self.will_roll
            first = ()
        match.go_on()

    def _roll(self, *moves: object) -> bool:
        """True if it leaves nobody anything to do."""
        match, before = self._match, self._match.state
        events = match.commit(*self.clock.moves(), *moves)
        match.stage.speaker.cue(Cue.DICE)
        self._story.tell_roll([event for event in events if not isinstance(event, p.Rules)], before.speaker)
        forfeits = any(
            old.drinks != new.drinks or new.may_light_up > old.may_light_up
            for old, new in zip(before.markers, match.state.markers, strict=True)
        )
        return not forfeits and not any(isinstance(event, p.Drew) and event.card.effect == "none" for event in events)

    def _take_throw(self, total: int) -> None:
        rules = self._match.state.rules
        self._roll(*[replace(rules, host_rolls=False)] * rules.host_rolls, p.Roll(total, thrown=True))
        self._match.go_on()

    def _hear_dice(self, intent: Intent, said: Said) -> Action | None:
        state, is_bare = self._match.state, len(said.sentence) == 1
        if (intent.name == "pass-out.number" or is_bare) and intent.layer is not Layer.TEMPLATE:
            return None
        if any(state.side_of(name) != state.turn for name in intent.all("player")):
            return None
        if (total := dice_total(intent)) not in TOTALS:
            plainly_a_roll = intent.name == "pass-out.rolled" and "rolled" in said.sentence.words
            return Action(partial(self._match.say, "bad-roll")) if plainly_a_roll and intent.all("number") else None
        # It may be about the last throw.
        corrects = self.real_dice and said.sentence.words[0] in word_list("correcting")
        meaning = phrases("pass-out.rolled", number=spell(total))[0]
        return Action(partial(self._take_throw, total), doubtful=corrects, meaning=meaning)
