"""Settling a turn of Spit It Out: protests, doubtful words, the read-back, and corrections afterwards."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from host.engine.game import Events
from host.engine.history import Position
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.learned import can_learn
from host.games.spit_it_out.rules import Advance, State
from host.games.spit_it_out.timed_turn import Attempt, Ending, Phase, Review, Turn, Verdict
from host.judging.answers import AnswerList
from host.judging.challenges import worth_offering
from host.judging.heard import Expected, Kind
from host.judging.runs import split_run
from host.language.numbers import spell
from host.session.game_talk import GameTalk
from host.session.memory import Lesson
from host.session.menu import Act, Action, Menu, Said
from host.session.script import counted, listed, phrases

_MOST_POINTS = 200
_TOTALS_STEERED = range(41)
_TOTAL = re.compile(
    r"(?:no )?(?:(?P<lead>make it|make that|it was|we got|they got"
    r"|the total is|thats) )?(?P<total>\d+)(?P<unit> points?)?"
)
_STRIKE = re.compile(
    r"(?:(?:strike|remove|take off|drop|not) (?P<names>.+)|(?P<before>.+) (?:doesnt|dont|does not) count)"
)
_ACCEPT = re.compile(
    r"(?:(?:just|only|add|count|accept|allow|keep) (?P<names>.+)|(?P<before>.+) (?:counts|count|should count|only))"
)
_ALL_BUT = re.compile(r"(?:all|everything)(?: of them)? (?:but|except|except for|apart from) (?P<names>.+)")


class TurnReview:
    def __init__(self, talk: GameTalk[State]) -> None:
        self._talk = talk

    @property
    def _turn(self) -> Turn:
        return self._talk.state.timed

    @property
    def _kind(self) -> str:
        assert self._talk.state.challenge
        return self._talk.state.challenge.kind

    def after(self, events: Events) -> None:
        """The turn has just ended. The cone moves at once, unless there is something to ask."""
        self._talk.tell(events)
        if self._offers() or self._kind == "actions" or (self._kind == "open" and self._turn.scored):
            self.prompt()
        else:
            self._settle(Review())

    def _offers(self) -> tuple[int, ...]:
        return worth_offering(self._turn.attempts) if self._kind != "open" else ()

    def prompt(self) -> None:
        talk, timed = self._talk, self._turn
        if timed.phase is Phase.PROTEST:
            word = timed.at_stake.word if timed.at_stake else ""
            talk.say("protest-word" if word else "protest-no-word", word=word)
        elif offers := self._offers():
            talk.say("offer", many=len(offers) > 1, words=listed(_words(timed, offers)))
        elif self._kind == "actions":
            talk.say("actions-counted" if timed.count else "actions-total", count=timed.count)
        elif timed.scored:
            talk.say("read-back", points=counted(timed.count, "point"), words=listed(_words(timed, timed.scored)))
        else:
            talk.say("none-counted")

    def menu(self, start_timer: Act) -> Menu:
        talk, timed, menu = self._talk, self._turn, Menu()
        if timed.phase is Phase.PROTEST:
            menu.add(self._phrases("play-on"), partial(self._rule, start_timer, turn.PlayOn()), hint=True)
            menu.add(self._phrases("upheld"), partial(self._rule, start_timer, turn.Uphold()), hint=True)
            menu.add(
                self._phrases("no-agreement"), partial(self._rule, start_timer, turn.Uphold(deadlock=True)), hint=True
            )
            menu.add(self._phrases("stands-please"), partial(talk.play, turn.WordStands()))
            menu.add(
                self._phrases("upheld-but-stands"), partial(self._rule, start_timer, turn.WordStands(), turn.Uphold())
            )
            menu.add(self._phrases("protest"), self.prompt)
            return menu
        unchanged = partial(self._settle, Review())
        if offers := self._offers():
            menu.add(self._phrases("none") + phrases("commands.no"), unchanged, hint=True)
            menu.add(self._phrases("all") + phrases("commands.yes"), partial(self._settle, Review(offers)), hint=True)
            menu.steering += [self._phrases("just", word=word) for word in _words(timed, offers)]
            menu.hints += [choice[0] for choice in menu.steering[:1] if len(offers) > 1]
        else:
            menu.add(self._phrases("all-good") + self._phrases("all") + phrases("commands.yes"), unchanged, hint=True)
            if self._kind == "actions":
                menu.add(self._phrases("none"), partial(self._settle, Review(total=0)))
                menu.hints.append(self._phrases("total", total=spell(5))[0])
            else:
                menu.add(self._phrases("none"), unchanged)
                menu.hints += [self._phrases("strike", word=word)[0] for word in _words(timed, timed.scored[-1:])]
            menu.add(phrases("commands.no"), partial(talk.say, "what-to-change"))
            menu.steering += [self._phrases("total", total=spell(total)) for total in _TOTALS_STEERED]
        menu.add(self._phrases("protest"), partial(talk.play, turn.Protest(timed.left)))
        menu.steering += [self._phrases("strike", word=word) for word in _words(timed, timed.scored) if word]
        menu.parsers.append(self._hear_review)
        return menu

    def _phrases(self, name: str, **values: object) -> tuple[str, ...]:
        return phrases(self._talk.key(name), **values)

    def _rule(self, start_timer: Act, *moves: object) -> None:
        events = self._talk.commit(*moves)
        if self._turn.phase is Phase.REVIEW:
            self.after(events)
        elif turn.WordStands() in events:
            # The list broke a deadlock, which needs saying before the timer runs again.
            self._talk.tell(events)
            self._talk.go_on()
        else:
            start_timer()

    def _hear_review(self, said: Said) -> Action | None:
        timed, offers = self._turn, self._offers()
        review = _read_review(said, timed, bare_total=not offers)
        if found := _ALL_BUT.fullmatch(said.core):
            named = _named(found["names"], timed, offers or timed.scored)
            kept = tuple(at for at in offers if at not in named)
            review = (Review(accept=kept) if offers else Review(strike=named)) if named else None
        elif not review and (named := _named(said.core, timed, offers or timed.scored)):
            # Bare words answer the question: which count, or which to strike. A strike is checked, in case it was talk.
            if not offers:
                strike = partial(self._settle, Review(strike=named))
                return Action(
                    strike, doubtful=True, meaning=self._phrases("strike", word=listed(_words(timed, named)))[0]
                )
            review = Review(accept=named)
        return Action(partial(self._settle, review)) if review else None

    def _settle(self, review: Review, again: bool = False, instead_of: Position[State] | None = None) -> None:
        """Apply the table's say and move the cone."""
        talk = self._talk
        state = instead_of.before.state if instead_of and instead_of.before else talk.state
        advance = Advance(talk.chance(state.turns_played).choice(state.board.spinner), again)
        events = talk.redo(instead_of, review, advance) if instead_of else talk.commit(review, advance)
        assert state.challenge
        for attempt in (state.timed.attempts[at] for at in review.accept):
            if not attempt.listed and can_learn(state.challenge):
                talk.teach(Lesson("answer", state.challenge.id, attempt.word, under=attempt.under))
        if review.strike:
            talk.say("struck", words=listed(_words(state.timed, review.strike)))
        talk.tell(events)
        talk.go_on()

    # Until the next turn begins, the last one can still be put right.

    def _last_advance(self) -> Position[State] | None:
        return self._talk.history.latest(lambda move: isinstance(move, Advance)) if self._between_turns else None

    @property
    def _between_turns(self) -> bool:
        return self._turn.phase is Phase.READY or bool(self._talk.state.winners)

    def corrections(self) -> Menu:
        talk, menu, advance = self._talk, Menu(), self._last_advance()
        timed = advance.before.state.timed if advance and advance.before else self._turn
        if talk.timing:
            return menu
        if timed.ending is Ending.REPEAT and timed.phase is Phase.REVIEW:
            menu.add(self._phrases("no-repeat"), self._overrule_repeat)
        upheld = talk.history.latest(lambda move: isinstance(move, turn.Uphold))
        if upheld and timed.ending is Ending.UPHELD and timed.phase is Phase.REVIEW:
            menu.add(
                self._phrases("stands-please"), lambda: self.after(talk.rewind(upheld, turn.WordStands(), upheld.move))
            )
        if advance and advance.before and advance.before.before:
            menu.add(self._phrases("protest"), partial(self._protest_late, advance.before))
            menu.parsers.append(partial(self._hear_late_review, advance, timed))
            if talk.state.rules.own_board:
                menu.add(self._phrases("again-please"), partial(self._settle, Review(), True, advance))
        return menu

    def _protest_late(self, review: Position[State]) -> None:
        self._talk.rewind(review, turn.Protest(review.state.timed.left))
        self._talk.go_on()

    def _hear_late_review(self, advance: Position[State], timed: Turn, said: Said) -> Action | None:
        review = _read_review(said, timed, bare_total=False)
        return Action(partial(self._settle, review, instead_of=advance)) if review else None

    def dispute(self) -> None:
        talk, advance = self._talk, self._last_advance()
        timed = advance.before.state.timed if advance and advance.before else self._turn
        if timed.ending is Ending.REPEAT and timed.phase is Phase.REVIEW:
            self._overrule_repeat()
        elif advance:
            words = listed(_words(timed, timed.scored))
            talk.say(
                "recount" if words.strip(", and") else "recount-no-words",
                points=counted(timed.count, "point"),
                words=words,
            )
        elif timed.phase is Phase.REVIEW:
            talk.say("what-to-change")
        elif timed.attempts and timed.phase is Phase.TIMED:
            self._dispute_word(timed.attempts[-1])
        else:
            GameTalk.dispute(talk)

    def _dispute_word(self, attempt: Attempt) -> None:
        talk = self._talk
        position = talk.history.latest(lambda move: move is attempt)
        assert position
        scored = attempt.verdict is Verdict.CORRECT

        def reverse() -> None:
            talk.redo(position, replace(attempt, verdict=Verdict.STRUCK if scored else Verdict.CORRECT))
            talk.go_on()

        talk.stage.confirm(talk.key("strike-it" if scored else "count-it"), reverse, talk.go_on, word=attempt.word)

    def _overrule_repeat(self) -> None:
        talk = self._talk
        repeat = talk.history.latest(lambda move: isinstance(move, Attempt))
        assert repeat
        talk.rewind(repeat, turn.Clock(repeat.state.timed.left))
        talk.say("repeat-overruled")
        talk.go_on()


def _words(timed: Turn, indexes: Sequence[int]) -> list[str]:
    return [timed.attempts[at].word for at in indexes]


def _named(words: str, timed: Turn, among: Sequence[int]) -> tuple[int, ...]:
    """The attempts that these words name, if they name nothing else."""
    by_word = {timed.attempts[at].word: at for at in among if timed.attempts[at].word}
    spans = split_run(words, Expected(answers=AnswerList((word,) for word in by_word)))
    if any(span.kind is not Kind.ANSWER for span in spans):
        return ()
    return tuple(dict.fromkeys(by_word[span.match] for span in spans if span.match))


def _read_review(said: Said, timed: Turn, bare_total: bool) -> Review | None:
    if (found := _TOTAL.fullmatch(said.numbered)) and (
        bare_total or found["lead"] in ("make it", "make that", "the total is")
    ):
        return Review(total=int(found["total"])) if int(found["total"]) <= _MOST_POINTS else None
    words = said.core.removeprefix("no ")
    if (found := _STRIKE.fullmatch(words)) and (
        named := _named(found["names"] or found["before"], timed, timed.scored)
    ):
        return Review(strike=named)
    refused = [at for at, attempt in enumerate(timed.attempts) if attempt.word not in _words(timed, timed.scored)]
    if (found := _ACCEPT.fullmatch(words)) and (named := _named(found["names"] or found["before"], timed, refused)):
        return Review(accept=named)
    return None
