"""Hosting In or Out."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from host.cues import Cue
from host.engine.game import Sides
from host.engine.history import Position
from host.games.in_or_out import rules
from host.games.in_or_out.calls import CardNames
from host.games.in_or_out.disputes import Disputes
from host.games.in_or_out.feats import NOTABLE_STREAK, feats, outcomes_to
from host.games.in_or_out.listening import Calls, card_names
from host.games.in_or_out.offers import offer_menu, varied
from host.games.in_or_out.rules import Call, Card, Deal, Revealed, State
from host.games.in_or_out.story import Story, side_word
from host.items import Category
from host.judging.heard import Expected
from host.session.feats import latest_streak
from host.session.game_talk import Clock, GameKind, GameTalk, Standing, View
from host.session.match import Match
from host.session.memory import Lesson, Played, Trace
from host.session.menu import Choice, Menu
from host.session.script import listed, wording
from host.session.stage import Stage

SHORT_GAME_GOLD, LONG_GAME_GOLD = 2, 5
_CARDS_IN_A_GROUP = 3
_FEWEST_ON_A_SIDE = 2


def _setup(stage: Stage, sides: Sides, in_order: bool, seed: int) -> rules.Setup:
    chosen = stage.settings.in_or_out
    starter = 0 if in_order else random.Random(seed).randrange(len(sides))
    return rules.Setup(sides, rules.Rules(chosen.gold_to_win, chosen.clear_chips, chosen.rotate_start), starter)


def _resized(state: State, long: bool) -> rules.Rules:
    return replace(state.rules, gold_to_win=max(LONG_GAME_GOLD if long else SHORT_GAME_GOLD, max(state.gold) + 1))


class _Reader(Clock):
    """Reads the cards on request, and once in each turn after a pause."""

    def __init__(self, match: Match[State]) -> None:
        self._match = match
        self._read_at: Position[State] | None = None

    def read(self, key: str = "cards-left") -> None:
        match, names = self._match, [card.name for card in self._match.state.cards]
        self._read_at = match.history.head
        # As even as may be, so that no card is left to stand alone.
        count = max(1, (len(names) + 1) // _CARDS_IN_A_GROUP)
        *groups, last = (names[at * len(names) // count : (at + 1) * len(names) // count] for at in range(count))
        for at, cards in enumerate([*map(", ".join, groups), listed(last)]):
            match.say("more-cards" if at else key, cards=cards)
            if groups:
                match.stage.speaker.cue(Cue.BEAT)

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        stage = self._match.stage
        paused = quiet_seconds >= stage.settings.in_or_out.read_cards_seconds
        if paused and self._read_at is not self._match.history.head and not stage.question:
            self.read()
        return False


class InOrOutTalk(GameTalk[State]):
    def __init__(self, match: Match[State]) -> None:
        super().__init__(match)
        self.clock = self._reader = _Reader(match)
        self._calls = Calls(match)
        self._disputes = Disputes(match)
        self._story = Story(match)
        self._announced: Deal | None = None

    def welcome(self) -> None:
        self.match.say("welcome", gold=self.match.state.rules.gold_to_win)

    def say_rules(self) -> None:
        self.match.say("rules", gold=self.match.state.rules.gold_to_win)

    # Dealing

    def follow_up(self, state: State) -> Deal | None:
        return None if state.cards else self._deal()

    def _deal(self) -> Deal:
        category = self.stage.dealer.draw("category", self.stage.library.categories, self.match.journal.notes.seed)
        chance = self.match.chance(sum(isinstance(past.move, Deal) for past in self.match.history.head.backwards()))
        ruled = {lesson.name: lesson.is_in for lesson in self.stage.memory.lessons("card", category.id)}
        sides = [
            [Card(entry, is_in) for entry in entries]
            for entries, is_in in ((category.ins, True), (category.outs, False))
        ]
        for cards in sides:
            chance.shuffle(cards)
        cards = [card for side in sides for card in side[:_FEWEST_ON_A_SIDE]]
        others = [card for side in sides for card in side[_FEWEST_ON_A_SIDE:]]
        cards += chance.sample(others, rules.CARDS_IN_A_ROUND - len(cards))
        chance.shuffle(cards)
        # An overruled card's fact would argue with the table.
        corrected = (
            card
            if ruled.get(card.name, card.is_in) == card.is_in
            else Card(replace(card.entry, fact=""), not card.is_in)
            for card in cards
        )
        return Deal(category.id, category.title, tuple(corrected))

    def traces(self, position: Position[State]) -> Iterator[Trace]:
        move, state = position.move, position.state
        if isinstance(move, Deal):
            yield Played("category", move.category)
        if isinstance(move, Call) and move.overruled and state.deal:
            yield Lesson("card", state.deal.category, move.card, state.revealed[-1].is_in)
        if isinstance(move, Call) and (streak := latest_streak(outcomes_to(position))) >= NOTABLE_STREAK:
            yield self.match.record(state.revealed[-1].side, state, streak)

    def _skip(self) -> None:
        if self.match.state.revealed:
            self.match.say("no-skip")
        else:
            self.match.play(self._deal())

    def taste_changed(self) -> None:
        dealt = self.stage.library.categories.get(self.match.state.deal.category) if self.match.state.deal else None
        taste = self.stage.dealer.taste
        if dealt and not self.match.state.revealed and (taste.topic or any(taste.objections(dealt))):
            self._skip()

    def _offer_categories(self) -> None:
        match, dealer = self.match, self.stage.dealer
        if match.state.revealed:
            match.say("no-choice")
            return

        def take(category: Category) -> None:
            dealer.put_on_top("category", category.id)
            self._skip()

        offered = varied(dealer.fresh("category", self.stage.library.categories, match.journal.notes.seed))
        titles = "; ".join(category.title for category in offered[:-1]), offered[-1].title
        menu = offer_menu(offered, take, match.go_on)
        self.stage.ask(match.key("choice"), menu, titles=wording(match.key("or")).join(filter(None, titles)))

    # Listening

    def menu(self) -> Menu:
        state = self.match.state
        menu = self._calls.menu(self._names())
        menu.add("in-or-out.category", self._say_category, aside=True)
        menu.add("commands.left", self._reader.read, aside=True)
        menu.add("commands.skip", self._skip)
        menu.add("in-or-out.give-us-a-choice", self._offer_categories, hint=not state.revealed)
        if not self.match.history.latest(lambda move: isinstance(move, Call)):
            menu.add_each(
                "roster.starts", "player", state.people, lambda name: self.match.play(rules.Starts(state.side_of(name)))
            )
        return menu

    def corrections(self) -> Menu:
        return self._disputes.menu(self._names())

    def _names(self) -> CardNames:
        """Of the cards on the table, and of those that can still be disputed."""
        return card_names(self.match.state, self._disputes.cards())

    def expected(self, choices: tuple[Choice, ...]) -> Expected:
        names = (*self.match.state.people, *(card.name for card in self.match.state.cards))
        return Expected(choices, names=names, decisive=frozenset(map(side_word, (True, False))))

    # Speaking

    def prompt(self) -> None:
        state, chosen = self.match.state, self.stage.settings.in_or_out
        if state.deal is not self._announced:
            self._announced = state.deal
            self.stage.speaker.respellings = {card.name: card.entry.say for card in state.cards if card.entry.say}
            if any(state.gold) and not state.tied:
                self.stage.speaker.say_first_time(self.match.key("can-choose"))
            self._say_category()
            if not chosen.offer_cards:
                self._reader.read("cards")
        elif 1 < len(state.cards) <= chosen.few_cards and not chosen.offer_cards:
            self._reader.read()
        if chosen.offer_cards or len(state.cards) == 1:
            self._calls.ask_side(state.cards[0], "last-card" if len(state.cards) == 1 else "offer-to")
            return
        self.match.say("your-turn" if state.revealed else "you-start", name=self.match.label(state.turn))
        self.stage.speaker.say_first_time(self.match.key("how-to-call"))

    def _say_category(self) -> None:
        assert self.match.state.deal
        self.match.say("category-is", title=self.match.state.deal.title)

    def likely_lines(self) -> list[str]:
        return self._story.likely_lines()

    def narrate(self, event: object) -> None:
        self._story.narrate(event)

    def say_score(self) -> None:
        self._story.say_score()

    # Showing

    def view(self) -> View[State]:
        state = self.match.state
        fields = {
            "category": state.deal.category if state.deal else None,
            "cards": [card.name for card in state.cards],
            "chips": self.match.by_name(state.chips),
        }
        phase, speaker = "sudden-death" if state.tied else "calling", next(iter(state.sides[state.turn]), None)
        return View(phase, speaker, self._scene(), fields)

    def _scene(self) -> dict[str, Any]:
        state = self.match.state
        turned = {shown.card.name: self._turned(shown) for shown in state.revealed}
        called = self.match.history.latest(lambda move: isinstance(move, Call))
        return {
            # A round's last card is gone by the time that it could be shown among the others.
            "last_card": self._turned(called.state.revealed[-1]) if called else None,
            "heading": state.deal.title if state.deal else "",
            "cards": [{"name": card.name, **turned.get(card.name, {})} for card in state.deal.cards]
            if state.deal
            else [],
            "disputable": [self._turned(call.state.revealed[-1]) for call in self._disputes.recent_calls()],
            "can_choose": not state.revealed,
            "goal": state.rules.gold_to_win,
            "tied": [state.sides[side][0] for side in state.tied],
        }

    def _turned(self, shown: Revealed) -> dict[str, Any]:
        caller = {"by": self.match.label(shown.side), "first": next(iter(self.match.state.sides[shown.side]), None)}
        return {"name": shown.card.name, "in": shown.is_in, "right": shown.right, **caller}


IN_OR_OUT = GameKind(
    rules.GAME,
    InOrOutTalk,
    _setup,
    lambda state: Standing("gold", state.gold),
    feats=feats,
    resized=_resized,
    deals="category",
)
