"""Settling a turn of Spit It Out: protests, doubtful words, the read-back, and corrections afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from host.engine.game import Events
from host.engine.history import Position
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.learned import can_learn, subject_of
from host.games.spit_it_out.rules import Advance, State
from host.games.spit_it_out.timed_turn import Ending, Phase, Review, Turn
from host.games.spit_it_out.words import TurnWords
from host.judging.attempts import Attempt, Verdict
from host.judging.challenges import worth_offering
from host.language.declarations import phrases
from host.language.intents import Intent, Layer
from host.language.mentions import declared
from host.language.numbers import spell
from host.session.match import Match
from host.session.memory import Lesson
from host.session.menu import Act, Action, Menu
from host.session.said import Said
from host.session.script import counted, listed

_MOST_POINTS = 200
_TOTALS_STEERED = range(41)
_PLACES = declared("place")
_ACCEPT, _STRIKE, _TOTAL, _COUNT = (f"spit-it-out.{name}" for name in ("accept", "strike", "total", "count"))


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
        if self._offers() or self._kind == "actions" or self._is_read_back:
            self.prompt()
        else:
            self._settle(Review())

    def _offers(self) -> tuple[int, ...]:
        return worth_offering(self._turn.attempts)

    def prompt(self) -> None:
        match, timed = self._match, self._turn
        if timed.phase is Phase.PROTEST:
            word = timed.at_stake.word if timed.at_stake else ""
            match.say("protest-word" if word else "protest-no-word", word=word)
        elif offers := self._offers():
            if self._is_read_back:
                match.say("counted", points=counted(timed.count, "point"), words=listed(_words(timed, timed.scored)))
            match.say("offer", many=len(offers) > 1, words=listed(_words(timed, offers)))
        elif self._kind == "actions":
            match.say("actions-counted" if timed.count else "actions-total", count=timed.count)
        elif timed.scored:
            match.say("read-back", points=counted(timed.count, "point"), words=listed(_words(timed, timed.scored)))
        else:
            match.say("none-counted")

    def menu(self, start_timer: Act) -> Menu:
        menu = self._protest_menu(start_timer) if self._turn.phase is Phase.PROTEST else self._review_menu()
        return Menu(finders=[TurnWords(self._turn), _PLACES]) + menu

    def _protest_menu(self, start_timer: Act) -> Menu:
        menu, rule = Menu(), partial(self._rule, start_timer)
        going_on = ("spit-it-out.play-on", "spit-it-out.accept", "commands.resume", "answers.never-mind")
        menu.add((*going_on, "spit-it-out.go"), partial(rule, turn.PlayOn()), hint=True)
        menu.add(("spit-it-out.upheld", _STRIKE), partial(rule, turn.Uphold()), hint=True)
        menu.add("spit-it-out.no-agreement", partial(rule, turn.Uphold(deadlock=True)), hint=True)
        menu.add("spit-it-out.word-stands", partial(self._match.play, turn.WordStands()))
        menu.add("spit-it-out.upheld-but-stands", partial(rule, turn.WordStands(), turn.Uphold()))
        menu = menu.as_answers()
        # The rest is the table's own argument.
        menu.add("spit-it-out.protest", self.prompt, literal=True)
        return menu

    def _review_menu(self) -> Menu:
        match, timed, menu = self._match, self._turn, Menu()
        unchanged, offers = partial(self._settle, Review()), self._offers()
        offered, scored = _words(timed, offers), [word for word in _words(timed, timed.scored) if word]
        totals = []
        if offers:
            menu.add(("spit-it-out.none", "answers.no"), unchanged, hint=True)
            menu.add(("spit-it-out.all", "answers.yes"), partial(self._settle, Review(offers)), hint=True)
            menu.hints += phrases(_ACCEPT, word=offered[0])[: len(offers) > 1]
        else:
            menu.add(("spit-it-out.all-good", "spit-it-out.all", "answers.yes"), unchanged, hint=True)
            if self._kind == "actions":
                menu.add("spit-it-out.none", partial(self._settle, Review(total=0)))
                menu.hints.append(phrases(_TOTAL, number=spell(5))[0])
            else:
                menu.add("spit-it-out.none", unchanged)
                menu.hints += [phrases(_STRIKE, word=word)[0] for word in scored[-1:]]
            menu.add("answers.no", partial(match.say, "what-to-change"))
            totals = [(*phrases(_TOTAL, number=spell(total)), spell(total)) for total in _TOTALS_STEERED]
        menu.handle(_ACCEPT, self._hear_review, [(*phrases(_ACCEPT, word=word), word) for word in offered])
        menu.handle(_STRIKE, self._hear_review, [phrases(_STRIKE, word=word) for word in scored])
        menu.handle(("spit-it-out.all-but", "spit-it-out.words"), self._hear_review)
        menu.handle((_TOTAL,) if offers else (_TOTAL, _COUNT), self._hear_review, totals)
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
        if (place := intent.one("place")) is not None and intent.name == _ACCEPT and not named:
            return Action(partial(self._settle, Review((offers[place],)))) if place < len(offers) and offers else None
        if intent.name == "spit-it-out.words":
            # Bare words answer the question: which count, or which to strike. A strike is checked, in case it was talk.
            if not named or intent.layer is not Layer.TEMPLATE:
                return None
            meaning = phrases(_STRIKE, word=listed(_words(timed, named)))[0]
            review = Review(accept=named) if offers else Review(strike=named)
            return Action(partial(self._settle, review), doubtful=not offers, meaning=meaning)
        if named and (intent.name == "spit-it-out.all-but" or (offers and intent.name == _STRIKE)):
            kept = tuple(at for at in offers if at not in named)
            return Action(partial(self._settle, Review(accept=kept) if offers else Review(strike=named)))
        read = _read_review(intent, timed)
        # "Peru yes, Chad no" names both.
        mixed = intent.layer is Layer.MEANING and len(set(intent.all("word"))) > 1
        return Action(partial(self._settle, read), doubtful=mixed) if read else None

    def _settle(self, review: Review, again: bool = False, instead_of: Position[State] | None = None) -> None:
        """Apply the table's say and move the cone."""
        match = self._match
        state = instead_of.before.state if instead_of and instead_of.before else match.state
        advance = Advance(match.chance(state.turns_played).choice(state.board.spinner), again)
        events = match.redo(instead_of, review, advance) if instead_of else match.commit(review, advance)
        assert state.challenge
        for attempt in (state.timed.attempts[at] for at in review.accept):
            if not attempt.listed and can_learn(state.challenge):
                match.teach(Lesson("answer", subject_of(state.challenge), attempt.word, under=attempt.under))
        if review.strike:
            match.say("struck", words=listed(_words(state.timed, review.strike)))
        match.tell(events)
        match.go_on()

    # Until the next turn begins, the last one can still be put right.

    def _last_advance(self) -> Position[State] | None:
        return self._match.history.latest(lambda move: isinstance(move, Advance)) if self._between_turns else None

    @property
    def _between_turns(self) -> bool:
        return self._turn.phase is Phase.READY or bool(self._match.state.winners)

    def corrections(self) -> Menu:
        match, menu, advance = self._match, Menu(), self._last_advance()
        timed = advance.before.state.timed if advance and advance.before else self._turn
        menu.finders.append(TurnWords(timed))
        menu.add("commands.wrong", self._dispute)
        if timed.ending is Ending.REPEAT and timed.phase is Phase.REVIEW:
            menu.add("spit-it-out.no-repeat", self._overrule_repeat)
        upheld = match.history.latest(lambda move: isinstance(move, turn.Uphold))
        if upheld and timed.ending is Ending.UPHELD and timed.phase is Phase.REVIEW:
            menu.add(
                "spit-it-out.word-stands", lambda: self.after(match.rewind(upheld, turn.WordStands(), upheld.move))
            )
        if advance and advance.before and advance.before.before:
            for intent in (_TOTAL, _STRIKE, _ACCEPT):
                menu.handle(intent, partial(self._hear_late_review, advance, timed))
            late = partial(self._hear_late_protest, advance.before)
            menu.handle("spit-it-out.protest", late, [phrases("spit-it-out.protest")], costly=True)
            if match.state.rules.own_board:
                menu.add("spit-it-out.go-again", partial(self._settle, Review(), True, advance))
        return menu

    def _hear_late_protest(self, review: Position[State], intent: Intent, said: Said) -> Action | None:
        """One that names a word asks for that word to be struck."""
        named = any(mention.slot == "word" for mention in (*intent.slots, *intent.unused))
        return None if named and "protest" not in said.sentence.words else Action(partial(self._protest_late, review))

    def _protest_late(self, review: Position[State]) -> None:
        self._match.rewind(review, turn.Protest(review.state.timed.left))
        self._match.go_on()

    def _hear_late_review(self, advance: Position[State], timed: Turn, intent: Intent, said: Said) -> Action | None:
        review = _read_review(intent, timed)
        return Action(partial(self._settle, review, instead_of=advance)) if review else None

    def _dispute(self) -> None:
        match, advance = self._match, self._last_advance()
        timed = advance.before.state.timed if advance and advance.before else self._turn
        if timed.ending is Ending.REPEAT and timed.phase is Phase.REVIEW:
            self._overrule_repeat()
        elif advance:
            words = listed(_words(timed, timed.scored))
            match.say(
                "recount" if words.strip(", and") else "recount-no-words",
                points=counted(timed.count, "point"),
                words=words,
            )
        elif timed.phase is Phase.REVIEW:
            match.say("what-to-change")
        elif timed.attempts and timed.phase is Phase.TIMED:
            self._dispute_word(timed.attempts[-1])
        else:
            match.offer_undo()

    def _dispute_word(self, attempt: Attempt) -> None:
        match = self._match
        position = match.history.latest(lambda move: move is attempt)
        assert position
        scored = attempt.verdict is Verdict.CORRECT

        def reverse() -> None:
            match.redo(position, replace(attempt, verdict=Verdict.STRUCK if scored else Verdict.CORRECT))
            match.go_on()

        match.stage.confirm(match.key("strike-it" if scored else "count-it"), reverse, match.go_on, word=attempt.word)

    def _overrule_repeat(self) -> None:
        match = self._match
        repeat = match.history.latest(lambda move: isinstance(move, Attempt))
        assert repeat
        match.rewind(repeat, turn.Clock(repeat.state.timed.left))
        match.say("repeat-overruled")
        match.go_on()


def _words(timed: Turn, indexes: Sequence[int]) -> list[str]:
    return [timed.attempts[at].word for at in indexes]


def _named(intent: Intent, timed: Turn, among: Sequence[int]) -> tuple[int, ...]:
    """The attempts that an intent names, if it names no others."""
    by_word = {timed.attempts[at].word: at for at in among}
    words = dict.fromkeys(intent.all("word"))
    return tuple(by_word[word] for word in words) if all(word in by_word for word in words) else ()


def _read_review(intent: Intent, timed: Turn) -> Review | None:
    if intent.name in (_TOTAL, _COUNT):
        total = intent.one("number")
        return Review(total=total) if isinstance(total, int) and 0 <= total <= _MOST_POINTS else None
    if intent.name == _STRIKE:
        return Review(strike=named) if (named := _named(intent, timed, timed.scored)) else None
    refused = [at for at, attempt in enumerate(timed.attempts) if attempt.word not in _words(timed, timed.scored)]
    return Review(accept=named) if (named := _named(intent, timed, refused)) else None
