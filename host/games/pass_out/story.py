"""What the host says in Pass-Out, in the table's own words for a sip and for lighting up."""

import re
from collections.abc import Sequence
from typing import Any

from host.cues import Cue
from host.engine.game import next_of
from host.games.pass_out import pieces as p
from host.games.pass_out.feats import COMEBACK_ELEPHANTS, NOTABLE_STREAK, attempts_to, elephants
from host.games.pass_out.pieces import COLOURS, AfterTwister, Square, State
from host.games.pass_out.rules import BAR_TRIES, LIGHT_UP_FINE
from host.items import Card
from host.language.numbers import spell
from host.language.text import plurals
from host.session.feats import deficits, is_first_to_reach, latest_streak, made_up, positions_to
from host.session.match import Match
from host.session.script import counted, length_of_time, listed, wording

_SLIPS_NAMED = 2
_ROLLS_BEFORE_OFFER = 6
_STREAKS_NOTICED = (NOTABLE_STREAK, 2 * NOTABLE_STREAK)
_UNEVENTFUL = (Square.REST, Square.START, Square.BAR)
_EXPLAINED = ("colour", "light-up", "pass-out")


class Story:
    def __init__(self, match: Match[State]) -> None:
        self._match = match
        chosen = match.stage.settings.pass_out
        plural = chosen.sips or next(iter(plurals(chosen.sip)), chosen.sip)
        self.words: dict[str, Any] = {"sip": chosen.sip, "sip_plural": plural, "light_up": chosen.light_up}
        self._twister_read, self._twister_announced = "", False
        self._best_comeback = 0.0

    def say(self, name: str, /, **values: Any) -> None:
        self._match.say(name, **self.words, **values)

    def explain(self, name: str, /, **values: Any) -> None:
        speaker = self._match.stage.speaker
        speaker.read(speaker.explanation(self._match.key(name), **self.words, **values))

    def _sips(self, number: int) -> str:
        return f"{spell(number)} {self.words['sip' if number == 1 else 'sip_plural']}"

    def square_name(self, square: Square) -> str:
        return wording(f"pass-out.square-{square}", **self.words)

    def card_name(self, card: Card) -> str:
        return wording(f"pass-out.card-{card.effect}", **self.words)

    def welcome(self) -> None:
        match = self._match
        self.say("welcome")
        match.stage.speaker.say_first_time("pass-out.warning", **self.words)
        colours = [
            wording("pass-out.plays", names=listed(match.state.sides[side]), colour=COLOURS[side])
            for side in match.state.playing
        ]
        self.say("colours", colours=", ".join(colours))
        self.narrate(match.state.rules)

    def prompt(self, own_dice: bool) -> None:
        state = self._match.state
        if state.twister and state.failures and state.twister == self._twister_read:
            self.explain("twister-retry")
        elif state.twister:
            if state.after_twister is AfterTwister.LEAVING_BAR:
                self.say("twister-for-bar", name=state.speaker)
            elif not (self._twister_announced and self._twister_read):
                self.explain("twister", name=state.speaker)
            self._match.stage.speaker.read(state.twister)
            self._twister_read, self._twister_announced = state.twister, False
        elif not state.marker.in_bar:
            if state.rolls >= _ROLLS_BEFORE_OFFER and not (own_dice or state.rules.host_rolls):
                self._match.stage.speaker.say_first_time("pass-out.offer-to-roll")
            self.say("your-roll" if state.rolls else "first-roll", name=state.speaker)
        elif state.marker.failed_rolls >= BAR_TRIES:
            self.say("bar-must-roll", name=state.speaker)
        elif state.marker.holding("get-out-of-bar"):
            self.explain("bar-with-card", name=state.speaker)
        else:
            self.explain("bar", name=state.speaker)

    def tell_roll(self, events: Sequence[object], roller: str = "") -> None:
        """An ordinary turn takes one sentence. It names the roller if no prompt has."""
        state = self._match.state
        if events and isinstance(rolled := events[0], p.Rolled):
            total, events = spell(rolled.total), events[1:]
            if roller and state.rules.host_rolls:
                opening = wording("pass-out.rolls", name=roller, total=total)
            else:
                opening = self._match.stage.speaker.explanation("pass-out.rolled", total=total)
            outcome = self._first_outcome(events[0]) if events else ""
            self.say("rolled-to", opening=opening, outcome=outcome or wording("pass-out.past-start"))
            events = events[bool(outcome) :]
            self._twister_announced = not outcome and len(state.sides[state.turn]) == 1
        self._match.tell(tuple(events))

    def _first_outcome(self, event: object) -> str:
        match event:
            case p.Landed():
                return self._outcome(event)
            case p.StayedInBar():
                return self._match.stage.speaker.line("pass-out.on-no-luck")
            case p.LeftBar(_, drinks):
                return wording("pass-out.on-paying" if drinks else "pass-out.on-leaving", sips=self._sips(drinks))
        return ""

    def narrate(self, event: object) -> None:
        match, speaker = self._match, self._match.stage.speaker
        match event:
            case p.Landed(_, square) if square not in _UNEVENTFUL and not self._is_unused(square):
                self.explain("landed", outcome=self._outcome(event))
            case p.Drew(side, card, drinkers):
                speaker.read(self._card_text(side, card))
                if card.who in ("leader", "last") and drinkers:
                    everyone = len(drinkers) == len(match.state.playing)
                    self.say("thats-everyone" if everyone else "thats-who", names=match.labels(drinkers))
            case p.DrinkSkipped(side):
                self.say("sip-skipped", name=match.label(side))
            case p.StayedInBar(_, tries_left) if tries_left:
                self.say("still-in-bar")
            case p.LeftBar():
                self.say("left-bar")
            case p.Attempt():
                self._build_up()
                speaker.cue(Cue.CORRECT)
                self.say("passed")
                if is_first_to_reach(attempts := attempts_to(match.history.head), _STREAKS_NOTICED):
                    match.remark("streak", streak=spell(latest_streak(attempts)))
            case p.Failed(slips, tries_left, costs_drink):
                self._build_up()
                speaker.cue(Cue.NOT_ACCEPTED)
                self.say(
                    "slipped-on" if slips else "slipped", words=listed([f'"{slip}"' for slip in slips[:_SLIPS_NAMED]])
                )
                if costs_drink:
                    self.say("slip-costs" if tries_left else "last-slip-costs", sips=self._sips(1))
            case p.Decline():
                self.say("declined")
            case p.TookElephant(side, count) if not match.state.winners:
                self._say_elephants(side, count)
            case p.MissedTurn(side):
                self.say("misses-turn", name=match.label(side))
            case p.Fined(side, drinks):
                self.say("fined" if drinks else "not-fined", name=match.label(side), sips=self._sips(drinks))
            case p.Rules(goal, minutes):
                length = length_of_time(round(minutes * 60))
                self.say("timed" if minutes else "first-to", length=length, elephants=counted(goal, "elephant"))

    def _build_up(self) -> None:
        """Before the verdict on a first try at the winning twister."""
        tried = self._match.history.latest(lambda move: isinstance(move, p.Attempt))
        assert tried
        before = tried.earlier.state
        counts = not (before.rules.minutes or before.failures or before.after_twister is AfterTwister.LEAVING_BAR)
        if counts and before.marker.elephants + 1 >= before.rules.elephants_to_win:
            self._match.hold_back_verdict("close")

    def _say_elephants(self, side: int, count: int) -> None:
        match, name = self._match, self._match.label(side)
        if count == match.state.rules.elephants_to_win - 1 and not match.state.rules.minutes:
            self.say("one-from-winning", name=name)
        else:
            self.explain("elephant", name=name, count=counted(count, "short-elephant"), full=counted(count, "elephant"))
        behind = made_up(deficits((one.state for one in positions_to(match.history.head)), elephants, side))
        if behind > max(self._best_comeback, COMEBACK_ELEPHANTS - 1):
            self._best_comeback = behind
            match.remark("comeback", behind=spell(int(behind)))

    def _is_unused(self, square: Square) -> bool:
        return square in COLOURS and COLOURS.index(square) not in self._match.state.playing

    def _outcome(self, landed: p.Landed) -> str:
        match, square = self._match, Square.REST if self._is_unused(landed.square) else landed.square
        name = match.label(COLOURS.index(square) if square in COLOURS else landed.side)
        key = "colour" if square in COLOURS else square.value
        line = match.stage.speaker.explanation if key in _EXPLAINED else match.stage.speaker.line
        fine = self._sips(LIGHT_UP_FINE)
        return line(f"pass-out.on-{key}", name=name, colour=square, sips=self._sips(1), fine=fine, **self.words)

    def _card_text(self, side: int, card: Card) -> str:
        match, playing = self._match, self._match.state.playing
        values = {
            "player": match.label(side),
            "left": match.label(next_of(playing, side)),
            "right": match.label(playing[playing.index(side) - 1]),
            "sips": self._sips(abs(card.amount)),
            **self.words,
        }
        return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), card.text)

    def say_where(self, *sides: int) -> None:
        state = self._match.state
        for side in sides:
            marker = state.markers[side]
            key = "is-in-bar" if marker.in_bar else "is-at" if marker.square else "is-at-start"
            self.say(key, name=self._match.label(side), to_go=len(state.board) - marker.square)

    def say_sips(self, *sides: int) -> None:
        for side in sides:
            self.say("has-taken", name=self._match.label(side), sips=self._sips(self._match.state.markers[side].drinks))

    def say_held(self, *sides: int) -> None:
        holders = [side for side in sides if self._match.state.markers[side].held]
        for side in holders:
            cards = [self.card_name(card) for card in self._match.state.markers[side].held]
            self.say("has", name=self._match.label(side), things=listed(cards))
        if not holders:
            self.say("no-cards")
