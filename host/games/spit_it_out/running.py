"""What can be said while the timer of Spit It Out runs, besides the answers."""

from dataclasses import replace
from functools import partial
from itertools import takewhile

from host.games.spit_it_out.clock import TurnClock
from host.games.spit_it_out.rules import State
from host.games.spit_it_out.words import AskedFor, TurnWords
from host.judging.attempts import Verdict
from host.judging.chatter import is_a_halt, is_distant
from host.judging.heard import Kind
from host.language.declarations import hint_for
from host.language.intents import Layer
from host.session.match import Match
from host.session.menu import Action, Menu, to_host
from host.session.said import Said


class RunningTurn:
    def __init__(self, match: Match[State], clock: TurnClock) -> None:
        self._match, self._clock = match, clock

    def menu(self) -> Menu:
        state, clock = self._match.state, self._clock
        assert state.challenge
        menu = Menu(
            finders=[TurnWords(state.timed), AskedFor(state.challenge.prompt)],
            parsers=[self._hear_halt, self._hear_protest, self._hear_sentences],
        )
        menu.add("spit-it-out.protest", clock.protest, hint=True)
        menu.hints.append(to_host(hint_for("commands.pause")))
        if state.challenge.kind == "actions":
            menu.add("spit-it-out.action-done", clock.count_action, hint=True)
        return menu

    def _hear_halt(self, said: Said) -> Action | None:
        """A bare "stop" is a protest, except where it scores, as it may among words beginning with S."""
        clock, words = self._clock, said.heard.words
        spoken = [one for word in words for one in word.heard.split()]
        if not is_a_halt(spoken) or is_distant(said.heard):
            return None
        if len(spoken) == 1:
            answer = replace(words[0], kind=Kind.OTHER) if words[0].kind is Kind.TALK else words[0]
            attempt = clock.referee.judge(answer, self._match.state.timed.attempts, clock.seconds_left)
            if attempt and attempt.verdict is Verdict.CORRECT:
                return Action(partial(clock.hear_word, answer))
        return Action(clock.protest)

    def _hear_protest(self, said: Said) -> Action | None:
        """In any wording. What is said on the way to it is no attempt, but a new answer just before it is."""
        words = said.heard.words
        if all(word.kind in (Kind.ANSWER, Kind.COMMAND) for word in words) and len(words) * 2 > len(said.sentence):
            return None
        intent, _ = next(self.menu().readings(said), (None, None))
        if not intent or intent.name != "spit-it-out.protest" or not intent.sure:
            return None
        # Without a list, only a sentence can be told from an answer by its meaning.
        if (
            intent.layer is Layer.MEANING
            and not self._clock.referee.answers
            and all(w.kind is not Kind.TALK for w in words)
        ):
            return None
        tried = {attempt.word for attempt in self._match.state.timed.attempts}
        earlier = list(takewhile(lambda word: word.kind is Kind.ANSWER and word.match not in tried, words))

        def protest() -> None:
            for word in earlier:
                self._clock.hear_word(word)
            if self._clock.timing:
                self._match.stage.heard_at = earlier[-1].end if earlier else said.heard.start
                self._clock.protest()

        return Action(protest)

    def _hear_sentences(self, said: Said) -> Action | None:
        """Where an answer may be a title or a refrain, the referee must hear even what looks like talk."""
        referee = self._clock.referee
        commands = [word.kind is Kind.COMMAND for word in said.heard.words]
        # A command's word within distant chatter must not let the rest of it past the referee.
        is_command = all(commands) if is_distant(said.heard) else any(commands)
        if referee.challenge.kind not in ("open", "memory") or is_command:
            return None

        def hear() -> None:
            for word in referee.screened(said.heard, said.meaning).words:
                self._clock.hear_word(word)

        return Action(hear) if said.heard.words else None
