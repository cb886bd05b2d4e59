"""Taking calls of In or Out, and asking when one is not clear."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from host.games.in_or_out.calls import CALLS, CardNames, SpokenCall, read_call
from host.games.in_or_out.rules import Call, Card, State
from host.games.in_or_out.story import side_word
from host.judging.heard import Heard
from host.language.declarations import hint_for, phrases
from host.language.intents import Intent, Layer
from host.language.text import words_of
from host.session.match import Match
from host.session.menu import Action, Choice, Menu
from host.session.said import Said
from host.session.script import listed

SIDE_WAIT_SECONDS = 1.5


def card_names(state: State, gone: Sequence[Card] = ()) -> CardNames:
    return CardNames(state.cards, gone, state.deal.title if state.deal else "")


class Calls:
    def __init__(self, match: Match[State]) -> None:
        self._match = match
        self._stage = match.stage

    def menu(self, names: CardNames) -> Menu:
        state = self._match.state
        menu = Menu(finders=[names], hints=[hint_for(call, card=state.cards[0].name) for call in CALLS[:2]])
        steering = [names.choices(card, call) for card in state.cards for call in (*CALLS[:2], CALLS[-1])]
        for shown in state.revealed:
            steering.append(tuple(phrases(call, card=shown.card.name)[0] for call in CALLS[:2]))
        menu.handle(CALLS, self._hear_call, steering)
        menu.handle("in-or-out.unknown-card", self._hear_unknown_card, literal=True)
        menu.add("in-or-out.give-me-one", partial(self.ask_side, self._next_to_offer(), "offer"), hint=True)
        return menu

    def _hear_unknown_card(self, intent: Intent, said: Said) -> Action | None:
        if intent.one("name") in said.people:
            return None
        return Action(partial(self._match.say, "no-such-card"), checks_itself=True, aside=True)

    def _hear_call(self, intent: Intent, said: Said) -> Action | None:
        state, call = self._match.state, read_call(intent, said.sentence, said.addressed)
        if call and not call.cards and len(state.cards) == 1:
            call = replace(call, cards=state.cards)
        if not call or not call.cards or (len(call.cards) > 1 and call.says_in is None):
            return None
        card = call.cards[0]
        if card not in state.cards:
            # People go on talking about a card that has been turned over, so only a plain call of it is answered.
            plain = call.sure and said.heard.sure and intent.layer is Layer.TEMPLATE
            worth_saying = plain and (call.says_in is not None or said.heard.typed)
            return Action(partial(self._say_gone, card), aside=True) if worth_saying else None
        if len(call.cards) > 1:
            return Action(partial(self._ask_which, call), checks_itself=True)
        return self._calling(card, call, said)

    def _calling(self, card: Card, call: SpokenCall, said: Said) -> Action:
        if call.says_in is None or self._side_is_contested(card, said):
            wait = SIDE_WAIT_SECONDS if call.says_in is None else 0
            return Action(partial(self.ask_side, card), checks_itself=True, wait_seconds=wait)
        return Action(partial(self._take, card, call.says_in, call.sure and said.heard.sure), checks_itself=True)

    def _side_is_contested(self, card: Card, said: Said) -> bool:
        """Whether the recogniser nearly heard the same card called another way."""
        if said.heard.sure:
            return False
        menu = Menu(finders=[card_names(self._match.state)])
        menu.handle(CALLS, lambda intent, said: None)
        rivals = (next(menu.understanding(said.reworded(rival)).intents(), None) for rival in said.heard.rivals)
        return any(rival and rival.one("card") == (card,) for rival in rivals)

    def _take(self, card: Card, says_in: bool, sure: bool) -> None:
        state = self._match.state
        conferring = self._stage.settings.in_or_out.confirm_calls or len(state.sides[state.turn]) > 1
        play = partial(self._match.play, Call(card.name, says_in))
        if sure and not conferring:
            play()
            return

        def hear_again(intent: Intent, said: Said) -> Action | None:
            """Saying the same call again confirms it."""
            call = _about(card, intent, said)
            if call and call.says_in == says_in and call.sure and _is_plain(said.heard, says_in):
                return Action(play, checks_itself=True)
            return self._calling(card, call, said) if call else None

        menu = Menu()
        menu.add(("answers.yes", "in-or-out.final-answer"), play, hint=True)
        menu.add(("answers.no", "answers.never-mind"), partial(self._match.say, "try-again"), hint=True)
        menu.handle(CALLS, hear_again, _bare_sides())
        self._stage.ask(self._match.key("final" if sure else "unsure"), menu, card=card.name, side=side_word(says_in))

    def ask_side(self, card: Card, key: str = "which-side") -> None:
        def hear(intent: Intent, said: Said) -> Action | None:
            call = _about(card, intent, said)
            return self._calling(card, call, said) if call else None

        menu = Menu(hints=[hint_for("in-or-out.in"), hint_for("in-or-out.out")])
        menu.handle(CALLS, hear, _bare_sides())
        name = self._match.label(self._match.state.turn)
        self._stage.ask(self._match.key(key), menu, lapses=False, on=card.name, card=card.name, name=name)

    def _ask_which(self, call: SpokenCall) -> None:
        def hear(intent: Intent, said: Said) -> Action | None:
            cards: Sequence[Card] = intent.one("card") or []
            if len(cards) != 1 or cards[0] not in call.cards:
                return None
            return Action(partial(self._take, cards[0], bool(call.says_in), True))

        names = CardNames(call.cards)
        menu = Menu(hints=[hint_for("in-or-out.pick", card=card.name) for card in call.cards])
        menu.handle("in-or-out.pick", hear, [tuple(names.names_for(card)) for card in call.cards])
        self._stage.ask(self._match.key("which-card"), menu, cards=listed(menu.hints, "or"))

    def _next_to_offer(self) -> Card:
        cards, question = self._match.state.cards, self._stage.question
        after = next((at + 1 for at, card in enumerate(cards) if question and card.name == question.about), 0)
        return cards[after % len(cards)]

    def _say_gone(self, card: Card) -> None:
        self._match.say("gone", card=card.name, name=self._match.label(self._match.state.turn))


def _about(card: Card, intent: Intent, said: Said) -> SpokenCall | None:
    """A side for the card that the host has just named."""
    call = read_call(intent, said.sentence)
    return call if call and call.says_in is not None and (not call.cards or call.cards == (card,)) else None


def _is_plain(heard: Heard, says_in: bool) -> bool:
    """For a call that is said again. Doubt about its name alone would keep the host asking for ever."""
    return heard.sure or (not heard.rivals and side_word(says_in) in words_of(heard.transcript))


def _bare_sides() -> list[Choice]:
    return [phrases("in-or-out.in"), phrases("in-or-out.out")]
