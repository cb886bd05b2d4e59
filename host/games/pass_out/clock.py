"""The clock of a timed game of Pass-Out."""

from collections.abc import Callable

from host.cues import Cue
from host.games.pass_out.pieces import Elapsed, State
from host.session.game_talk import Clock
from host.session.match import Match


class GameClock(Clock):
    def __init__(self, match: Match[State], when_quiet: Callable[[float], bool]) -> None:
        """`when_quiet` is told how long the table has been quiet, and says whether it made a move."""
        self._match, self._when_quiet = match, when_quiet
        self.played = match.state.seconds_played
        self._last_tick: float | None = match.stage.now

    @property
    def reading(self) -> float | None:
        return self.played if self._match.state.rules.minutes else None

    @property
    def seconds_left(self) -> float | None:
        minutes = self._match.state.rules.minutes
        return max(0, minutes * 60 - self.played) if minutes else None

    def recover(self, reading: float | None) -> None:
        self.played = max(self.played, reading or 0)

    def moves(self) -> list[object]:
        """To note the time played, where it matters."""
        return [Elapsed(self.played)] if self._match.state.rules.minutes else []

    def tick(self, settled: float, quiet_seconds: float) -> bool:
        match, now = self._match, self._match.stage.now
        if self._last_tick is not None and match.state.rules.minutes:
            self.played += now - self._last_tick
        self._last_tick = now
        if match.state.time_is_up or not 0 < match.state.rules.minutes * 60 <= self.played:
            return self._when_quiet(quiet_seconds)
        match.commit(*self.moves(), minor=True)
        match.stage.speaker.cue(Cue.TIME_UP)
        match.say("time-up", name=match.state.speaker)
        return True

    def stop(self, save: bool = True) -> None:
        self._last_tick = None

    def restart(self) -> bool:
        self._last_tick = self._match.stage.now
        return False
