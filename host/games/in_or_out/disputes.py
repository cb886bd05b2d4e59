"""Putting a call of In or Out right: the host misheard it, or the card itself is wrong."""

from dataclasses import replace
from functools import partial
from itertools import islice

from host.engine.game import Won
from host.engine.history import Position
from host.games.in_or_out.calls import CardNames, read_call
from host.games.in_or_out.rules import CARDS_IN_A_ROUND, Call, Card, Revealed, State
from host.games.in_or_out.story import side_word
from host.language.declarations import phrases
from host.language.intents import Intent
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said

_I_SAID = ("in-or-out.said-in", "in-or-out.said-out", "in-or-out.said-card")
_CARD_IS_WRONG = ("in-or-out.card-is-wrong", "in-or-out.named-card-is-wrong")


class Disputes:
    def __init__(self, match: Match[State]) -> None:
        self._match = match
        self._stage = match.stage

    def cards(self) -> list[Card]:
        return [_shown(position).card for position in self.recent_calls()]

    def menu(self, names: CardNames) -> Menu:
        calls, menu = self.recent_calls(), Menu(finders=[names])
        menu.add("commands.wrong", self._about_last_call)
        if not calls:
            return menu
        menu.handle(_I_SAID, partial(self._hear_i_said, calls), map(phrases, _I_SAID[:2]))
        wrong = [phrases("in-or-out.card-is-wrong")]
        for shown in map(_shown, calls):
            wrong.append(
                phrases("in-or-out.named-card-is-wrong", card=shown.card.name, side=side_word(not shown.is_in))
            )
        menu.handle(_CARD_IS_WRONG, partial(self._hear_card_is_wrong, calls), wrong)
        menu.add("in-or-out.misheard", partial(self._misheard, calls[0]))
        return menu

    def _hear_card_is_wrong(self, calls: list[Position[State]], intent: Intent, said: Said) -> Action | None:
        cards = [card for named in intent.all("card") for card in named]
        position = next((position for position in calls if not cards or _shown(position).card in cards), None)
        if not position or (
            intent.name == _CARD_IS_WRONG[1] and intent.one("side") == side_word(_shown(position).is_in)
        ):
            return None
        return Action(partial(self._confirm_overrule, position), checks_itself=said.heard.sure)

    def _about_last_call(self) -> None:
        calls = self.recent_calls()
        if not calls:
            self._match.say("nothing-to-dispute")
            return
        menu = Menu()
        menu.add(("answers.never-mind", "answers.no", "answers.carry-on"), self._match.go_on, hint=True)
        menu.add(("in-or-out.misheard", "in-or-out.just-misheard"), partial(self._misheard, calls[0]), hint=True)
        menu.add((_CARD_IS_WRONG[0], "in-or-out.just-card"), partial(self._confirm_overrule, calls[0]), hint=True)
        shown = _shown(calls[0])
        self._stage.ask("in-or-out.misheard-or-wrong", menu, card=shown.card.name, side=side_word(shown.call.says_in))

    def recent_calls(self) -> list[Position[State]]:
        """The latest first, reaching back into the round before."""
        calls = (position for position in self._match.history.head.backwards() if isinstance(position.move, Call))
        return list(islice(calls, CARDS_IN_A_ROUND))

    def _hear_i_said(self, calls: list[Position[State]], intent: Intent, said: Said) -> Action | None:
        left, call = self._match.state.cards, read_call(intent, said.sentence)
        if not call or len(call.cards) > 1:
            return None
        if call.cards and call.cards[0] in left:
            return Action(partial(self._other_card, calls[0], call.cards[0].name, call.says_in))
        position = next(position for position in calls if not call.cards or _shown(position).card in call.cards)
        return None if call.says_in is None else Action(partial(self._rescore, position, call.says_in))

    def _misheard(self, position: Position[State]) -> None:
        self._match.amend(position)
        self._match.say("say-it-again", card=_shown(position).card.name, name=self._match.label(self._match.state.turn))

    def _other_card(self, position: Position[State], card: str, says_in: bool | None) -> None:
        """Either the last call was heard as the wrong card, or this one was not heard at all."""
        match, last = self._match, _shown(position)

        def instead() -> None:
            match.tell(
                match.amend(position, Call(card, last.call.says_in if says_in is None else says_in, side=last.side))
            )
            match.go_on()

        def as_well() -> None:
            if says_in is None:
                match.say("try-again")
            else:
                match.play(Call(card, says_in))

        if position.state.deal is match.state.deal and match.on:
            self._stage.confirm("in-or-out.instead", instead, as_well, card=card, other=last.card.name)
        elif match.on:
            as_well()

    def _rescore(self, position: Position[State], says_in: bool) -> None:
        shown = _shown(position)
        if shown.call.says_in == says_in:
            self._match.say("heard-that", card=shown.card.name, side=side_word(says_in), truth=side_word(shown.is_in))
        else:
            self._amend(position, replace(shown.call, says_in=says_in), "rescored", says_in)

    def _confirm_overrule(self, position: Position[State]) -> None:
        shown = _shown(position)

        def overrule() -> None:
            self._amend(position, replace(shown.call, overruled=not shown.call.overruled), "overruled", not shown.is_in)

        self._stage.confirm(
            "in-or-out.overrule", overrule, self._match.go_on, card=shown.card.name, side=side_word(not shown.is_in)
        )

    def _amend(self, position: Position[State], call: Call, key: str, side: bool) -> None:
        match, shown = self._match, replace(_shown(position), call=call)
        before = match.state
        match.amend(position, call)
        match.say(key, card=call.card, side=side_word(side))
        match.say("was-right" if shown.right else "was-wrong", name=match.label(shown.side))
        if match.state.gold != before.gold:
            match.talk.say_score()
        if match.state.tied and match.state.tied != before.tied and not match.state.winners:
            match.say("sudden-death", names=match.labels(match.state.tied))
        if match.state.winners:
            match.tell((Won(match.state.winners),))
        match.go_on()


def _shown(position: Position[State]) -> Revealed:
    return position.state.revealed[-1]
