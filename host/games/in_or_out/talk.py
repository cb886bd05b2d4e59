"""Hosting In or Out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from host.engine.game import Sides
from host.engine.history import History, Position
from host.errors import UserError
from host.games.in_or_out import rules
from host.games.in_or_out.calls import CallReader, SpokenCall, is_shaped_like_a_call
from host.games.in_or_out.disputes import Disputes
from host.games.in_or_out.rules import Call, Card, Deal, Revealed, State
from host.games.in_or_out.story import Story, side_word
from host.judging.heard import Expected
from host.session.game_talk import GameTalk
from host.session.menu import Action, Menu, Said, plain
from host.session.script import listed, phrases
from host.session.stage import Stage

SIDE_WAIT_SECONDS = 1.5
LONG_GAME_GOLD = 5
_FEWEST_ON_A_SIDE = 2


class InOrOutTalk(GameTalk[State]):
    game = rules.GAME
    unit = "gold"

    def __init__(self, stage: Stage, history: History[State]) -> None:
        super().__init__(stage, history)
        self._disputes = Disputes(self)
        self._story = Story(self)
        self._announced: Deal | None = None
        self._cards_read_at: Position[State] | None = None
        self._offers = 0

    @classmethod
    def setup(cls, stage: Stage, sides: Sides, in_order: bool) -> rules.Setup:
        chosen = stage.settings.in_or_out
        starter = 0 if in_order else stage.chance.randrange(len(sides))
        return rules.Setup(sides, rules.Rules(chosen.gold_to_win, chosen.clear_chips, chosen.rotate_start), starter)

    @classmethod
    def start_with(cls, stage: Stage, item_id: str) -> None:
        if item_id not in stage.library.categories:
            raise UserError(f"There is no category {item_id!r}. `tablehost packs list` shows them all.")
        stage.dealer.put_on_top("category", item_id)

    def welcome(self) -> None:
        self.say("welcome", gold=self.state.rules.gold_to_win)

    def say_rules(self) -> None:
        self.say("rules", gold=self.state.rules.gold_to_win)

    # Dealing

    def follow_up(self, state: State) -> Deal | None:
        return None if state.cards else self._deal()

    def _deal(self) -> Deal:
        category = self.stage.dealer.draw("category", self.stage.library.categories)
        ruled = {lesson.name: lesson.is_in for lesson in self.stage.memory.lessons("card", category.id)}
        sides = [
            [Card(entry, is_in) for entry in entries]
            for entries, is_in in ((category.ins, True), (category.outs, False))
        ]
        for cards in sides:
            self.stage.chance.shuffle(cards)
        cards = [card for side in sides for card in side[:_FEWEST_ON_A_SIDE]]
        others = [card for side in sides for card in side[_FEWEST_ON_A_SIDE:]]
        cards += self.stage.chance.sample(others, rules.CARDS_IN_A_ROUND - len(cards))
        self.stage.chance.shuffle(cards)
        # An overruled card's fact would argue with the table.
        corrected = (
            card
            if ruled.get(card.name, card.is_in) == card.is_in
            else Card(replace(card.entry, fact=""), not card.is_in)
            for card in cards
        )
        return Deal(category.id, category.title, tuple(corrected))

    def withdrawn(self, move: object) -> None:
        if isinstance(move, Deal):
            self.stage.dealer.put_back("category", move.category)

    def skip(self) -> None:
        if self.state.revealed:
            self.say("no-skip")
        else:
            self.play(self._deal())

    def taste_changed(self) -> None:
        dealt = self.stage.library.categories.get(self.state.deal.category) if self.state.deal else None
        if dealt and not self.state.revealed and any(self.stage.dealer.taste.objections(dealt)):
            self.skip()

    # Listening

    def menu(self) -> Menu:
        state = self.state
        reader = CallReader(state.cards, [shown.card for shown in state.revealed])
        menu = Menu(parsers=[partial(self._hear_call, reader)])
        menu.hints += [phrases(self.key(key), card=state.cards[0].name)[0] for key in ("call-in", "call-out")]
        for card in state.cards:
            menu.steering += [reader.choices(card, self.key(key)) for key in ("call-in", "call-out", "card-alone")]
        menu.steering += [phrases(self.key("call-gone"), card=shown.card.name) for shown in state.revealed]
        menu.add(phrases(self.key("give-me-one")), self._offer, hint=True)
        menu.add(phrases(self.key("category")), self._say_category, aside=True)
        if not self.history.latest(lambda move: isinstance(move, Call)):
            for name in state.people:
                menu.add(phrases("table.starts", name=name), partial(self.play, rules.Starts(state.side_of(name))))
            menu.add(phrases("table.long-game"), partial(self.play, replace(state.rules, gold_to_win=LONG_GAME_GOLD)))
        return menu

    def expected(self, choices: tuple[tuple[str, ...], ...]) -> Expected:
        cards = tuple(card.name for card in self.state.cards)
        return Expected(choices, names=(*self.state.people, *cards), decisive=frozenset(["in", "out"]))

    def corrections(self) -> Menu:
        return self._disputes.menu()

    def dispute(self) -> None:
        self._disputes.about_last_call()

    def _hear_call(self, reader: CallReader, said: Said) -> Action | None:
        call = reader.read(said.words)
        if not call and is_shaped_like_a_call(said.written):
            return Action(partial(self.say, "no-such-card"), checks_itself=True, aside=True)
        if call and not call.cards and len(self.state.cards) == 1:
            call = replace(call, cards=self.state.cards)
        if not call or not call.cards or (len(call.cards) > 1 and call.says_in is None):
            return None
        card = call.cards[0]
        if card not in self.state.cards:
            # People go on talking about a card that has been turned over, so its name alone is left alone.
            worth_saying = call.sure and said.heard.sure and (call.says_in is not None or said.heard.typed)
            return Action(partial(self._say_gone, card), aside=True) if worth_saying else None
        if len(call.cards) > 1:
            return Action(partial(self._ask_which, call), checks_itself=True)
        rivals = [reader.read(plain(rival)) for rival in said.heard.rivals if not said.heard.sure]
        if call.says_in is None or any(rival and rival.cards == call.cards for rival in rivals):
            wait = SIDE_WAIT_SECONDS if call.says_in is None else 0
            return Action(partial(self._ask_side, card), checks_itself=True, wait_seconds=wait)
        return Action(partial(self._take, card, call.says_in, call.sure and said.heard.sure), checks_itself=True)

    def _take(self, card: Card, says_in: bool, sure: bool) -> None:
        conferring = self.stage.settings.in_or_out.confirm_calls or len(self.state.sides[self.state.turn]) > 1
        call = partial(self.play, Call(card.name, says_in))
        if sure and not conferring:
            call()
            return
        menu = Menu(parsers=[partial(self._hear_confirmation, card, says_in)], steering=self._side_choices())
        menu.add(phrases("commands.yes") + phrases(self.key("final-answer")), call, hint=True)
        menu.add(phrases("commands.no"), partial(self.say, "try-again"), hint=True)
        self.stage.ask(self.key("final" if sure else "unsure"), menu, card=card.name, side=side_word(says_in))

    def _hear_confirmation(self, card: Card, says_in: bool, said: Said) -> Action | None:
        """Saying the same call again confirms it."""
        call = CallReader([card], []).read(said.words.removeprefix("no "))
        if not call or call.says_in is None:
            return None
        if call.says_in == says_in and call.sure and said.heard.sure:
            return Action(partial(self.play, Call(card.name, says_in)))
        return Action(partial(self._take, card, call.says_in, call.sure and said.heard.sure), checks_itself=True)

    def _ask_side(self, card: Card, key: str = "which-side") -> None:
        def parse(said: Said) -> Action | None:
            call = CallReader([], []).read(said.words)
            if not call or call.says_in is None:
                return None
            return Action(partial(self._take, card, call.says_in, said.heard.sure), checks_itself=True)

        choices = self._side_choices()
        menu = Menu(parsers=[parse], steering=choices, hints=[choice[0] for choice in choices])
        self.stage.ask(self.key(key), menu, card=card.name, name=self.label(self.state.turn))

    def _side_choices(self) -> list[tuple[str, ...]]:
        return [phrases(self.key("bare-in")), phrases(self.key("bare-out"))]

    def _ask_which(self, call: SpokenCall) -> None:
        menu = Menu()
        for card in call.cards:
            names = CallReader(call.cards, []).names_for(card)
            menu.add(names, partial(self._take, card, bool(call.says_in), True), hint=True)
        self.stage.ask(self.key("which-card"), menu, cards=listed([card.name for card in call.cards], "or"))

    def _offer(self, key: str = "offer") -> None:
        self._ask_side(self.state.cards[self._offers % len(self.state.cards)], key)
        self._offers += 1

    # Speaking

    def prompt(self) -> None:
        state, chosen = self.state, self.stage.settings.in_or_out
        if state.deal is not self._announced:
            self._announced = state.deal
            self.stage.speaker.respellings = {card.name: card.entry.say for card in state.cards if card.entry.say}
            self._say_category()
            if not chosen.offer_cards:
                self._read_cards("cards")
        elif 1 < len(state.cards) <= chosen.few_cards and not chosen.offer_cards:
            self.say_left()
        if chosen.offer_cards or len(state.cards) == 1:
            self._offers = 0
            self._offer("last-card" if len(state.cards) == 1 else "offer-to")
            return
        self.say("your-turn" if state.revealed else "you-start", name=self.label(state.turn))
        self.stage.speaker.say_first_time(self.key("how-to-call"))

    def _say_category(self) -> None:
        assert self.state.deal
        self.say("category-is", title=self.state.deal.title)

    def say_left(self) -> None:
        self._read_cards("cards-left")

    def _read_cards(self, key: str) -> None:
        self._cards_read_at = self.history.head
        self.say(key, cards=listed([card.name for card in self.state.cards]))

    def _say_gone(self, card: Card) -> None:
        self.say("gone", card=card.name, name=self.label(self.state.turn))

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        paused = quiet_seconds >= self.stage.settings.in_or_out.read_cards_seconds
        if paused and self._cards_read_at is not self.history.head and not self.stage.question:
            self.say_left()
        return False

    def likely_lines(self) -> list[str]:
        return self._story.likely_lines()

    def narrate(self, event: object) -> None:
        self._story.narrate(event)

    def say_score(self) -> None:
        self._story.say_score()

    def say_undone(self, before: Position[State]) -> None:
        calls = [move for move in before.moves_since(self.history.head.depth) if isinstance(move, Call)]
        if calls:
            self.say("undone", card=calls[0].card)
        else:
            super().say_undone(before)

    # Showing

    def scores(self, state: State) -> Sequence[int]:
        return state.gold

    def phase(self) -> str:
        return "sudden-death" if self.state.tied else "calling"

    def fields(self) -> dict[str, Any]:
        state = self.state
        return {
            "category": state.deal.category if state.deal else None,
            "cards": [card.name for card in state.cards],
            "chips": self.by_name(state.chips),
        }

    def scene(self) -> dict[str, Any]:
        state = self.state
        turned = {shown.card.name: self._turned(shown) for shown in state.revealed}
        called = self.history.latest(lambda move: isinstance(move, Call))
        return {
            # A round's last card is gone by the time that it could be shown among the others.
            "last_card": self._turned(called.state.revealed[-1]) if called else None,
            "heading": state.deal.title if state.deal else "",
            "cards": [{"name": card.name, **turned.get(card.name, {})} for card in state.deal.cards]
            if state.deal
            else [],
            "goal": state.rules.gold_to_win,
            "tied": [state.sides[side][0] for side in state.tied],
        }

    def _turned(self, shown: Revealed) -> dict[str, Any]:
        return {"name": shown.card.name, "in": shown.is_in, "right": shown.right, "by": self.label(shown.side)}
