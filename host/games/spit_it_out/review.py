"""Settling a turn of Spit It Out: protests, doubtful words and the read-back."""

from collections.abc import Sequence
from functools import partial

from host.engine.game import Events
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.rules import Advance, State
from host.games.spit_it_out.timed_turn import Phase, Review, Turn
from host.games.spit_it_out.words import TurnWords
from host.judging.challenges import worth_offering
from host.language.declarations import hint_for, phrases
from host.language.intents import Intent, Layer
from host.language.mentions import declared
from host.language.numbers import spell
from host.session.match import Match
from host.session.menu import Act, Action, Menu
from host.session.said import Said
from host.session.script import counted, listed

_MOST_POINTS = 200
_TOTALS_STEERED = range(41)
_PLACES = declared("place")
ACCEPT, STRIKE, TOTAL, _COUNT = (f"spit-it-out.{name}" for name in ("accept", "strike", "total", "count"))


class TurnReview:
    def __init__(self, match: Match[State]) -> None:
        self._match = match

    @property
    def _turn(self) -> Turn:
        return self._match.state.timed

    @property
    def _kind(self) -> str:
        assert self._match.state.challenge
        return self._match.state.challenge.kind

    @property
    def _is_read_back(self) -> bool:
        """The table hears what scored wherever the host could not check it."""
        challenge = self._match.state.challenge
        return bool(challenge and (challenge.kind == "open" or challenge.checks == "some") and self._turn.scored)

    def after(self, events: Events) -> None:
        """The turn has just ended. The cone moves at once, unless there is something to ask."""
        self._match.tell(events)
        if not self._turn.reviewed and (self._offers() or self._kind == "actions" or self._is_read_back):
            self.prompt()
        else:
            self.settle(Review())

    def _offers(self) -> tuple[int, ...]:
        return worth_offering(self._turn.attempts)

    def prompt(self) -> None:
        match, timed = self._match, self._turn
        if timed.phase is Phase.PROTEST:
            word = timed.at_stake.word if timed.at_stake else ""
            match.say("protest-word" if word else "protest-no-word", word=word)
        elif offers := self._offers():
            if self._is_read_back:
                match.say("counted", points=counted(timed.count, "point"), words=listed(timed.words(timed.scored)))
            match.say("offer", many=len(offers) > 1, words=listed(timed.words(offers)))
        elif self._kind == "actions":
            match.say("actions-counted" if timed.count else "actions-total", count=timed.count)
        elif timed.scored:
            match.say("read-back", points=counted(timed.count, "point"), words=listed(timed.words(timed.scored)))
        else:
            match.say("none-counted")

    def menu(self, start_timer: Act) -> Menu:
        menu = self._protest_menu(start_timer) if self._turn.phase is Phase.PROTEST else self._review_menu()
        return Menu(finders=[TurnWords(self._turn), _PLACES]) + menu

    def _protest_menu(self, start_timer: Act) -> Menu:
        menu, rule = Menu(), partial(self._rule, start_timer)
        going_on = ("spit-it-out.play-on", "spit-it-out.accept", "commands.resume", "answers.never-mind")
        menu.add((*going_on, "spit-it-out.go"), partial(rule, turn.PlayOn()), hint=True)
        menu.add(("spit-it-out.upheld", STRIKE), partial(rule, turn.Uphold()), hint=True)
        menu.add("spit-it-out.no-agreement", partial(rule, turn.Uphold(deadlock=True)), hint=True)
        menu.add("spit-it-out.word-stands", partial(self._match.play, turn.WordStands()))
        menu.add("spit-it-out.upheld-but-stands", partial(rule, turn.WordStands(), turn.Uphold()))
        menu = menu.as_answers()
        # The rest is the table's own argument.
        menu.add("spit-it-out.protest", self.prompt, literal=True)
        return menu

    def _review_menu(self) -> Menu:
        match, timed, menu = self._match, self._turn, Menu()
        unchanged, offers = partial(self.settle, Review()), self._offers()
        offered, scored = timed.words(offers), [word for word in timed.words(timed.scored) if word]
        totals = []
        if offers:
            menu.add(("spit-it-out.none", "answers.no"), unchanged, hint=True)
            menu.add(("spit-it-out.all", "answers.yes"), partial(self.settle, Review(offers)), hint=True)
            menu.hints += [hint_for(ACCEPT, word=offered[0])] * (len(offers) > 1)
        else:
            menu.add(("spit-it-out.all-good", "spit-it-out.all", "answers.yes"), unchanged, hint=True)
            if self._kind == "actions":
                menu.add("spit-it-out.none", partial(self.settle, Review(total=0)))
                menu.hints.append(hint_for(TOTAL, number=spell(5)))
            else:
                menu.add("spit-it-out.none", unchanged)
                menu.hints += [hint_for(STRIKE, word=word) for word in scored[-1:]]
            menu.add("answers.no", partial(match.say, "what-to-change"))
            totals = [(*phrases(TOTAL, number=spell(total)), spell(total)) for total in _TOTALS_STEERED]
        menu.handle(ACCEPT, self._hear_review, [(*phrases(ACCEPT, word=word), word) for word in offered])
        menu.handle(STRIKE, self._hear_review, [phrases(STRIKE, word=word) for word in scored])
        menu.handle(("spit-it-out.all-but", "spit-it-out.words"), self._hear_review)
        menu.handle((TOTAL,) if offers else (TOTAL, _COUNT), self._hear_review, totals)
        menu = menu.as_answers()
        menu.add("spit-it-out.protest", partial(match.play, turn.Protest(timed.left)))
        return menu

    def _rule(self, start_timer: Act, *moves: object) -> None:
        events = self._match.commit(*moves)
        if self._turn.phase is Phase.REVIEW:
            self.after(events)
        elif turn.WordStands() in events:
            # The list broke a deadlock, which needs saying before the timer runs again.
            self._match.tell(events)
            self._match.go_on()
        else:
            start_timer()

    def _hear_review(self, intent: Intent, said: Said) -> Action | None:
        timed, offers = self._turn, self._offers()
        named = _named(intent, timed, offers or timed.scored)
        if (place := intent.one("place")) is not None and intent.name == ACCEPT and not named:
            return Action(partial(self.settle, Review((offers[place],)))) if place < len(offers) and offers else None
        if intent.name == "spit-it-out.words":
            # Bare words answer the question: which count, or which to strike. A strike is checked, in case it was talk.
            if not named or intent.layer is not Layer.TEMPLATE:
                return None
            meaning = phrases(STRIKE, word=listed(timed.words(named)))[0]
            review = Review(accept=named) if offers else Review(strike=named)
            return Action(partial(self.settle, review), doubtful=not offers, meaning=meaning)
        if named and (intent.name == "spit-it-out.all-but" or (offers and intent.name == STRIKE)):
            kept = tuple(at for at in offers if at not in named)
            return Action(partial(self.settle, Review(accept=kept) if offers else Review(strike=named)))
        read = read_review(intent, timed)
        # "Peru yes, Chad no" names both.
        mixed = intent.layer is Layer.MEANING and len(set(intent.all("word"))) > 1
        return Action(partial(self.settle, read), doubtful=mixed) if read else None

    def settle(self, review: Review) -> None:
        """Apply the table's say and move the cone."""
        match, state = self._match, self._match.state
        advance = Advance(match.chance(state.turns_played).choice(state.board.spinner))
        self.tell(review, state.timed, match.commit(review, advance))

    def tell(self, review: Review, timed: Turn, events: Events) -> None:
        if review.strike:
            self._match.say("struck", words=listed(timed.words(review.strike)))
        self._match.tell(events)
        self._match.go_on()


def _named(intent: Intent, timed: Turn, among: Sequence[int]) -> tuple[int, ...]:
    """The attempts that an intent names, if it names no others."""
    by_word = {timed.attempts[at].word: at for at in among}
    words = dict.fromkeys(intent.all("word"))
    return tuple(by_word[word] for word in words) if all(word in by_word for word in words) else ()


def read_review(intent: Intent, timed: Turn) -> Review | None:
    if intent.name in (TOTAL, _COUNT):
        total = intent.one("number")
        return Review(total=total) if isinstance(total, int) and 0 <= total <= _MOST_POINTS else None
    if intent.name == STRIKE:
        return Review(strike=named) if (named := _named(intent, timed, timed.scored)) else None
    refused = [at for at, attempt in enumerate(timed.attempts) if attempt.word not in timed.words(timed.scored)]
    return Review(accept=named) if (named := _named(intent, timed, refused)) else None
