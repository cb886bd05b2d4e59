"""What the host says in Pass-Out, in the table's own words for a sip and for lighting up."""

import re
from dataclasses import dataclass
from typing import Any

from host.cues import Cue
from host.engine.game import Events, next_of
from host.games.pass_out import pieces as p
from host.games.pass_out.pieces import COLOURS, AfterTwister, Square, State
from host.games.pass_out.rules import BAR_TRIES
from host.items import Card
from host.language.numbers import spell
from host.language.text import plurals
from host.session.match import Match
from host.session.script import counted, listed, wording

_SLIPS_NAMED = 2


@dataclass(frozen=True)
class RolledTo:
    """An ordinary turn, which takes one sentence."""

    rolled: p.Rolled
    landed: p.Landed


class Story:
    def __init__(self, match: Match[State]) -> None:
        self._match = match
        chosen = match.stage.settings.pass_out
        plural = chosen.sips or next(iter(plurals(chosen.sip)), chosen.sip)
        self.words: dict[str, Any] = {"sip": chosen.sip, "sip_plural": plural, "light_up": chosen.light_up}

    def say(self, name: str, /, **values: Any) -> None:
        self._match.say(name, **self.words, **values)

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

    def prompt(self) -> None:
        state = self._match.state
        if state.twister:
            for_bar = state.after_twister is AfterTwister.LEAVING_BAR
            self.say(
                "twister-retry" if state.failures else "twister-for-bar" if for_bar else "twister", name=state.speaker
            )
            self._match.stage.speaker.read(state.twister)
        elif not state.marker.in_bar:
            self.say("your-roll" if state.rolls else "first-roll", name=state.speaker)
        elif state.marker.failed_rolls >= BAR_TRIES:
            self.say("bar-must-roll", name=state.speaker)
        else:
            self.say("bar-with-card" if state.marker.holding("get-out-of-bar") else "bar", name=state.speaker)

    def joined_up(self, events: Events) -> Events:
        match events:
            case (p.Rolled() as rolled, p.Landed() as landed, *rest):
                return (RolledTo(rolled, landed), *rest)
        return events

    def narrate(self, event: object) -> None:
        match, speaker = self._match, self._match.stage.speaker
        match event:
            case RolledTo(rolled, landed):
                self.say("rolled-to", total=spell(rolled.total), outcome=self._outcome(landed))
            case p.Rolled(_, total):
                self.say("rolled-only", total=spell(total))
            case p.Landed():
                self.say("landed", outcome=self._outcome(event))
            case p.Drew(side, card, drinkers):
                speaker.read(self._card_text(side, card))
                if card.who in ("leader", "last") and drinkers:
                    everyone = len(drinkers) == len(match.state.playing)
                    self.say("thats-everyone" if everyone else "thats-who", names=match.labels(drinkers))
            case p.DrinkSkipped(side):
                self.say("sip-skipped", name=match.label(side))
            case p.StayedInBar(_, tries_left) if tries_left:
                self.say("still-in-bar")
            case p.LeftBar(_, drinks):
                self.say("left-bar-paying" if drinks else "left-bar", sips=self._sips(drinks))
            case p.Attempt():
                speaker.cue(Cue.CORRECT)
                self.say("passed")
            case p.Failed(slips, tries_left, costs_drink):
                speaker.cue(Cue.NOT_ACCEPTED)
                self.say(
                    "slipped-on" if slips else "slipped", words=listed([f'"{slip}"' for slip in slips[:_SLIPS_NAMED]])
                )
                if costs_drink:
                    self.say("slip-costs" if tries_left else "last-slip-costs", sips=self._sips(1))
            case p.Decline():
                self.say("declined")
            case p.TookElephant(side, elephants):
                one_short = elephants == match.state.rules.elephants_to_win - 1 and not match.state.rules.minutes
                self.say("one-from-winning" if one_short else "elephant", name=match.label(side), count=elephants)
            case p.MissedTurn(side):
                self.say("misses-turn", name=match.label(side))
            case p.Fined(side, drinks):
                self.say("fined" if drinks else "not-fined", name=match.label(side), sips=self._sips(drinks))
            case p.Rules(elephants, minutes):
                self.say(
                    "timed" if minutes else "first-to", minutes=f"{minutes:g}", elephants=counted(elephants, "elephant")
                )

    def _outcome(self, landed: p.Landed) -> str:
        match, square, side = self._match, landed.square, landed.side
        key = square.value
        if square in COLOURS:
            side = COLOURS.index(square)
            key = "colour" if side in match.state.playing else "unused-colour"
        name = match.label(side) if key != "unused-colour" else ""
        return match.stage.speaker.line(
            f"pass-out.on-{key}", name=name, colour=square, sips=self._sips(1), **self.words
        )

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
