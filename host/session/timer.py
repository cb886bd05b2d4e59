"""A countdown on the table's clock, and the cues that fall due as it runs."""

from host.cues import Cue

_WARNING_SECONDS = 10


class Timer:
    def __init__(self, now: float, seconds: float) -> None:
        self.ends_at = now + seconds
        self._cues = [(self.ends_at, Cue.TIME_UP)]
        if seconds > _WARNING_SECONDS:
            self._cues.append((self.ends_at - _WARNING_SECONDS, Cue.TEN_SECONDS))

    def left(self, now: float) -> float:
        return max(0.0, self.ends_at - now)

    def due(self, now: float) -> Cue | None:
        """Each cue once. Of several that are due, only the latest."""
        cue = None
        while self._cues and self._cues[-1][0] <= now:
            cue = self._cues.pop()[1]
        return cue
