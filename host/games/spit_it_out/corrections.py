"""Putting a turn of Spit It Out right, which can be done until the next one begins."""

from dataclasses import replace
from functools import partial

from host.engine.history import Position
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.review import ACCEPT, STRIKE, TOTAL, TurnReview, read_review
from host.games.spit_it_out.rules import Advance, State
from host.games.spit_it_out.timed_turn import Ending, Phase, Review
from host.games.spit_it_out.words import TurnWords
from host.judging.attempts import Attempt, Verdict
from host.language.declarations import phrases
from host.language.intents import Intent
from host.session.match import Match
from host.session.menu import Action, Menu
from host.session.said import Said
from host.session.script import counted, listed


class Corrections:
    """For the game as it stands just now."""

    def __init__(self, match: Match[State], review: TurnReview) -> None:
        self._match, self._review = match, review
        between_turns = match.state.timed.phase is Phase.READY or match.state.winners
        # The cone's move, if the turn has been settled.
        self._advance = match.history.latest(lambda move: isinstance(move, Advance)) if between_turns else None
        self._turn = (self._advance.earlier.state if self._advance else match.state).timed

    def menu(self) -> Menu:
        menu = Menu(finders=[TurnWords(self._turn)])
        menu.add("commands.wrong", self._dispute)
        if self._ended_by(Ending.REPEAT):
            menu.add("spit-it-out.no-repeat", self._overrule_repeat)
        if self._ended_by(Ending.UPHELD):
            menu.add("spit-it-out.word-stands", self._let_the_word_stand)
        if self._turn.phase is Phase.REVIEW:
            menu.handle((STRIKE, ACCEPT), self._hear_place)
        if self._advance:
            for intent in (TOTAL, STRIKE, ACCEPT):
                menu.handle(intent, self._hear_review)
            menu.handle("spit-it-out.protest", self._hear_protest, [phrases("spit-it-out.protest")], costly=True)
            if self._match.state.rules.own_board:
                menu.add("spit-it-out.go-again", partial(self.review_again, Review(), again=True))
        return menu

    def review_again(self, review: Review, again: bool = False) -> None:
        """On top of what the table has already ruled."""
        advance = self._advance
        assert advance and isinstance(advance.move, Advance)
        moved = replace(advance.move, again=again or advance.move.again)
        self._review.tell(review, self._turn, self._match.amend(advance, review, moved))

    def _ended_by(self, ending: Ending) -> bool:
        return self._turn.ending is ending and self._turn.phase is Phase.REVIEW

    def _reopen(self, move: object) -> None:
        """The cone goes back until the turn is settled again."""
        if self._advance:
            self._match.amend(self._advance, move)
        else:
            self._match.commit(move)

    def _hear_place(self, intent: Intent, said: Said) -> Action | None:
        """A tap says which of the attempts it means, since several may be the same word."""
        if (at := intent.one("at")) not in range(len(self._turn.attempts)):
            return None
        review = Review(strike=(int(at),)) if intent.name == STRIKE else Review(accept=(int(at),))
        return Action(partial(self.review_again if self._advance else self._match.play, review))

    def _hear_review(self, intent: Intent, said: Said) -> Action | None:
        review = read_review(intent, self._turn)
        return Action(partial(self.review_again, review)) if review else None

    def _hear_protest(self, intent: Intent, said: Said) -> Action | None:
        """One that names a word asks for that word to be struck."""
        named = any(mention.slot == "word" for mention in (*intent.slots, *intent.unused))
        return None if named and "protest" not in said.sentence.words else Action(self._protest)

    def _protest(self) -> None:
        self._reopen(turn.Protest(self._turn.left))
        self._match.go_on()

    def _overrule_repeat(self) -> None:
        self._reopen(turn.NoRepeat())
        self._match.say("repeat-overruled")
        self._match.go_on()

    def _let_the_word_stand(self) -> None:
        match, upheld = self._match, self._match.history.latest(lambda move: isinstance(move, turn.Uphold))
        assert upheld
        match.say("word-stands")
        lost = upheld.earlier.state.timed.at_stake is not None
        restored = Review(accept=(len(self._turn.attempts) - 1,) if lost else ())
        if self._advance:
            self.review_again(restored)
        else:
            match.commit(restored)
            match.go_on()

    def _dispute(self) -> None:
        match, timed = self._match, self._turn
        if self._ended_by(Ending.REPEAT):
            self._overrule_repeat()
        elif self._advance:
            words = listed(list(filter(None, timed.words(timed.scored))))
            match.say("recount" if words else "recount-no-words", points=counted(timed.count, "point"), words=words)
        elif timed.phase is Phase.REVIEW:
            match.say("what-to-change")
        elif timed.phase is Phase.TIMED and (last := self._last_attempt()):
            self._dispute_word(*last)
        else:
            match.offer_undo()

    def _last_attempt(self) -> tuple[Position[State], Attempt] | None:
        last = self._turn.attempts[-1] if self._turn.attempts else None
        position = self._match.history.latest(lambda move: move is last) if last else None
        return (position, last) if position and last else None

    def _dispute_word(self, position: Position[State], attempt: Attempt) -> None:
        match, scored = self._match, attempt.verdict is Verdict.CORRECT

        def reverse() -> None:
            match.amend(position, replace(attempt, verdict=Verdict.STRUCK if scored else Verdict.CORRECT))
            match.go_on()

        match.stage.confirm(match.key("strike-it" if scored else "count-it"), reverse, match.go_on, word=attempt.word)
