"""What a source of moves (a microphone, a keyboard, a recording) needs of the table, and what it gets back."""

from dataclasses import dataclass
from typing import Any, Protocol

from host.cues import Cue
from host.judging.heard import Expected, Heard


@dataclass(frozen=True)
class Line:
    text: str
    # The same line, with respellings for the voice.
    spoken: str


@dataclass(frozen=True)
class Response:
    """To be played in order. Watchers have already been told, and the journal is already synced."""

    sounds: tuple[Line | Cue, ...] = ()


@dataclass(frozen=True)
class Interest:
    """What the table would make of an utterance."""

    # A move or a command. Only that cuts the host short.
    for_host: bool
    # The utterance is unfinished ("Mars…"): wait this long after it, and hear what follows as part of it.
    wait_seconds: float = 0.0


class Watcher(Protocol):
    """A terminal, JSON lines or the screen. None may block."""

    def heard(self, text: str) -> None: ...

    def said(self, text: str) -> None: ...

    def showed(self, state: dict[str, Any], scene: dict[str, Any]) -> None:
        """`state` is the public JSON event. `scene` is what else there is to draw, and holds no unplayed answer."""

    def listening(self, on: bool) -> None: ...

    def speaking(self, sentence: str | None) -> None:
        """What the voice has come to, in live play. Empty before its first word, and None once it has stopped."""


class TablePort(Protocol):
    """Call it from one thread. Times are seconds on a clock that starts near 0 and never goes back."""

    @property
    def over(self) -> bool:
        """Whether the table has quit."""

    @property
    def volume(self) -> float:
        """As changed by "louder" and "quieter"."""

    @property
    def speed(self) -> float: ...

    def warm_up(self) -> None:
        """Load all that understanding needs, which would otherwise hold up the first sentence."""

    def start(self) -> Response: ...

    def expected(self) -> Expected: ...

    def weigh(self, heard: Heard) -> Interest:
        """Changes nothing, so it may be asked about an utterance that is still going on."""

    def hear(self, heard: Heard) -> Response: ...

    def type(self, line: str) -> Response:
        """A line from the keyboard or the screen, or a Tap."""

    def tick(self, now: float, settled: float, busy: bool) -> Response:
        """Call often, and before `hear`.

        Everything said before `settled` has been passed to `hear`: a turn ends by that, and its buzzer sounds by `now`.
        `busy` is true while the host or anyone else is speaking.
        """

    def likely_lines(self) -> tuple[str, ...]:
        """Spoken forms of lines that may come next, worth rendering ahead."""

    def set_listening(self, on: bool) -> None: ...

    def set_speaking(self, sentence: str | None) -> None: ...

    def mishap(self) -> Response:
        """The recogniser has failed on an utterance, which is lost."""

    def microphone_lost(self) -> Response: ...

    def microphone_back(self) -> Response: ...
