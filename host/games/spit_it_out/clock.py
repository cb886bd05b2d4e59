"""The timer of Spit It Out, and the words that are said against it."""

from collections.abc import Callable

from host.cues import Cue
from host.engine.game import Events
from host.games.spit_it_out import timed_turn as turn
from host.games.spit_it_out.rules import State
from host.games.spit_it_out.timed_turn import Phase
from host.judging.attempts import Attempt, Verdict
from host.judging.challenges import Referee, referee_for
from host.judging.heard import Word
from host.session.game_talk import Clock
from host.session.match import Match
from host.session.timer import Timer

_CUES = {Verdict.CORRECT: Cue.CORRECT, Verdict.REPEAT: Cue.REPEAT, Verdict.ECHO: None}


class TurnClock(Clock):
    def __init__(self, match: Match[State], after: Callable[[Events], None]) -> None:
        """`after` is given the events with which a turn ends."""
        self._match, self._stage, self._after = match, match.stage, after
        self._timer: Timer | None = None
        self._referee: Referee | None = None

    @property
    def last_moment(self) -> float | None:
        """When the buzzer and its grace end."""
        return self._timer.ends_at + turn.GRACE_SECONDS if self._timer else None

    @property
    def referee(self) -> Referee:
        assert self._match.state.challenge
        if not self._referee or self._referee.challenge is not self._match.state.challenge:
            self._referee = referee_for(self._match.state.challenge)
            self._referee.warm_up()
        return self._referee

    @property
    def timing(self) -> bool:
        return self._timer is not None

    @property
    def seconds_left(self) -> float:
        return self._timer.left(self._stage.now) if self._timer else self._match.state.timed.left

    @property
    def reading(self) -> float | None:
        return self.seconds_left if self._timer else None

    def recover(self, reading: float | None) -> None:
        timed = self._match.state.timed
        if reading is not None and self._match.on and timed.phase is Phase.TIMED and reading < timed.left:
            self._match.commit(turn.Clock(reading), minor=True)

    def start(self) -> None:
        self._match.commit(turn.Clock(self._match.state.timed.left), minor=self._match.state.timed.phase is Phase.TIMED)
        self._timer = Timer(self._stage.now, self._match.state.timed.left)
        self._stage.speaker.cue(Cue.START)

    def stop(self, save: bool = True) -> None:
        timer, self._timer = self._timer, None
        if timer and save:
            self._match.commit(turn.Clock(timer.left(self._stage.moment)), minor=True)

    def restart(self) -> bool:
        if self._match.state.timed.phase is Phase.TIMED:
            self.start()
        return self.timing

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        if not self._timer:
            return False
        if cue := self._timer.due(self._stage.now):
            self._stage.speaker.cue(cue)
        if self._timer.left(self._stage.now) or settled < self._timer.ends_at + turn.GRACE_SECONDS:
            return False
        self._timer = None
        self._after(self._match.commit(turn.TimeUp()))
        return True

    def hear_word(self, word: Word) -> None:
        for piece in self.referee.pieces(word):
            earlier = self._match.state.timed.attempts
            attempt = self._timer and self.referee.judge(piece, earlier, self._timer.ends_at - piece.end)
            if attempt and self.referee.is_dead_end(attempt, earlier):
                self._open_again(attempt.word)
            elif attempt:
                self._attempt(attempt)

    def _open_again(self, word: str) -> None:
        """Rule 25. A buzz would not tell the team what was wrong, so the host stops the clock to say."""
        self._timer = None
        self._match.commit(turn.Clock(self._match.state.rules.seconds), minor=True)
        self._match.say("few-rhymes", word=word)

    def count_action(self) -> None:
        assert self._timer
        self._attempt(Attempt("", Verdict.CORRECT, self._timer.ends_at - self._stage.moment))

    def _attempt(self, attempt: Attempt) -> None:
        if not turn.in_time(attempt.left):
            return
        attempts = (*self._match.state.timed.attempts, attempt)
        # So that undoing it gives no time back.
        self.recover(max(0, attempt.left))
        is_last = attempt.verdict is Verdict.CORRECT and self.referee.is_finished(attempts)
        events = self._match.commit(attempt, *[turn.Finished()] * is_last, minor=attempt.verdict is Verdict.ECHO)
        if cue := _CUES.get(attempt.verdict, Cue.NOT_ACCEPTED):
            self._stage.speaker.cue(cue)
        if self._match.state.timed.phase is Phase.REVIEW:
            self._timer = None
            self._after(events)

    def protest(self) -> None:
        left = self._timer.left(self._stage.moment) if self._timer else self._match.state.timed.left
        self._timer = None
        self.recover(max(0, left))
        self._match.play(turn.Protest(left))
