"""Putting a call of In or Out right: the host misheard it, or the card itself is wrong."""

from dataclasses import replace
from functools import partial
from itertools import islice

from host.engine.game import Won
from host.engine.history import Position
from host.games.in_or_out.calls import CallReader
from host.games.in_or_out.rules import CARDS_IN_A_ROUND, Call, Revealed, State
from host.games.in_or_out.story import side_word
from host.session.game_talk import GameTalk
from host.session.memory import Lesson
from host.session.menu import Action, Menu, Said
from host.session.script import phrases

_I_SAID = ("i said ", "we said ", "no i said ", "no we said ", "he said ", "she said ", "they said ", "i meant ")


class Disputes:
    def __init__(self, talk: GameTalk[State]) -> None:
        self._talk = talk
        self._stage = talk.stage

    def menu(self) -> Menu:
        calls = self._recent_calls()
        if not calls:
            return Menu()
        menu = Menu(parsers=[partial(self._hear_i_said, calls)])
        menu.steering += [phrases("in-or-out.i-said", side=side_word(is_in)) for is_in in (True, False)]
        menu.add(phrases("in-or-out.card-is-wrong"), partial(self._confirm_overrule, calls[0]))
        menu.add(phrases("in-or-out.misheard"), partial(self._misheard, calls[0]))
        for position in calls:
            shown = _shown(position)
            wrong = phrases("in-or-out.named-card-is-wrong", card=shown.card.name, side=side_word(not shown.is_in))
            menu.add(wrong, partial(self._confirm_overrule, position))
        return menu

    def about_last_call(self) -> None:
        calls = self._recent_calls()
        if not calls:
            self._talk.say("nothing-to-dispute")
            return
        menu = Menu()
        menu.add(phrases("in-or-out.neither") + phrases("commands.no"), self._talk.go_on, hint=True)
        menu.add(
            phrases("in-or-out.misheard") + phrases("in-or-out.just-misheard"),
            partial(self._misheard, calls[0]),
            hint=True,
        )
        menu.add(
            phrases("in-or-out.card-is-wrong") + phrases("in-or-out.just-card"),
            partial(self._confirm_overrule, calls[0]),
            hint=True,
        )
        shown = _shown(calls[0])
        self._stage.ask("in-or-out.misheard-or-wrong", menu, card=shown.card.name, side=side_word(shown.call.says_in))

    def _recent_calls(self) -> list[Position[State]]:
        """The latest first, reaching back into the round before."""
        calls = (position for position in self._talk.history.head.backwards() if isinstance(position.move, Call))
        return list(islice(calls, CARDS_IN_A_ROUND))

    def _hear_i_said(self, calls: list[Position[State]], said: Said) -> Action | None:
        words = said.words.removeprefix("thats wrong ")
        lead_in = next((lead_in for lead_in in _I_SAID if words.startswith(lead_in)), None)
        if not lead_in:
            return None
        left = self._talk.state.cards
        call = CallReader(left, [_shown(position).card for position in calls]).read(words.removeprefix(lead_in))
        if not call or len(call.cards) > 1:
            return None
        if call.cards and call.cards[0] in left:
            return Action(partial(self._other_card, calls[0], call.cards[0].name, call.says_in))
        position = next(position for position in calls if not call.cards or _shown(position).card in call.cards)
        return None if call.says_in is None else Action(partial(self._rescore, position, call.says_in))

    def _misheard(self, position: Position[State]) -> None:
        self._talk.rewind(position)
        self._talk.say("say-it-again", card=_shown(position).card.name, name=self._talk.label(self._talk.state.turn))

    def _other_card(self, position: Position[State], card: str, says_in: bool | None) -> None:
        """Either the last call was heard as the wrong card, or this one was not heard at all."""
        talk, last = self._talk, _shown(position)

        def instead() -> None:
            talk.tell(talk.redo(position, Call(card, last.call.says_in if says_in is None else says_in)))
            talk.go_on()

        def as_well() -> None:
            if says_in is None:
                talk.say("try-again")
            else:
                talk.play(Call(card, says_in))

        if position.state.deal is talk.state.deal and talk.on:
            self._stage.confirm("in-or-out.instead", instead, as_well, card=card, other=last.card.name)
        elif talk.on:
            as_well()

    def _rescore(self, position: Position[State], says_in: bool) -> None:
        shown = _shown(position)
        if shown.call.says_in == says_in:
            self._talk.say("heard-that", card=shown.card.name, side=side_word(says_in), truth=side_word(shown.is_in))
        else:
            self._amend(position, replace(shown.call, says_in=says_in), "rescored", says_in)

    def _confirm_overrule(self, position: Position[State]) -> None:
        shown = _shown(position)

        def overrule() -> None:
            assert position.state.deal
            self._amend(position, replace(shown.call, overruled=not shown.call.overruled), "overruled", not shown.is_in)
            self._talk.teach(Lesson("card", position.state.deal.category, shown.card.name, not shown.is_in))

        self._stage.confirm(
            "in-or-out.overrule", overrule, self._talk.go_on, card=shown.card.name, side=side_word(not shown.is_in)
        )

    def _amend(self, position: Position[State], call: Call, key: str, side: bool) -> None:
        talk, shown = self._talk, replace(_shown(position), call=call)
        before = talk.state
        talk.redo(position, call)
        talk.say(key, card=call.card, side=side_word(side))
        talk.say("was-right" if shown.right else "was-wrong", name=talk.label(shown.side))
        if talk.state.gold != before.gold:
            talk.say_score()
        if talk.state.tied and talk.state.tied != before.tied and not talk.state.winners:
            talk.say("sudden-death", names=talk.labels(talk.state.tied))
        if talk.state.winners:
            talk.tell((Won(talk.state.winners),))
        talk.go_on()


def _shown(position: Position[State]) -> Revealed:
    return position.state.revealed[-1]
