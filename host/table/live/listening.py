"""From the microphone's samples to what was heard: carries out turn-taking without ever making the loop wait."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace

from host.audio.card import Block
from host.audio.echo import LATEST_ECHO_SECONDS, EchoGuard
from host.audio.finder import SpeechFinder
from host.audio.overlap import Overlap, Separated
from host.audio.utterances import Utterance
from host.hearing.recogniser import Recogniser
from host.judging.heard import Heard
from host.table.live.preparing import Preparer
from host.table.live.speaking import Speaker
from host.table.live.turns import (
    BargeIn,
    Endpoint,
    Event,
    Found,
    Leak,
    Recognise,
    Recognised,
    Taken,
    Tick,
    Turns,
    step,
)
from host.table.port import TablePort

_STRAY_WORDS = 2


@dataclass(frozen=True)
class _Result:
    separated: Separated
    # With what was held before it.
    whole: Utterance | None = None
    heard: Heard | None = None
    # The speaker was sounding meanwhile.
    overlapped: bool = False
    failure: Exception | None = None


def _is_stray(heard: Heard) -> bool:
    return not (heard.matched or heard.words or heard.reading) and len(heard.text.split()) <= _STRAY_WORDS


class Listener:
    def __init__(
        self,
        table: TablePort,
        recogniser: Recogniser,
        speaker: Speaker,
        echo: EchoGuard,
        worker: Executor,
        warn: Callable[[str], None],
    ) -> None:
        self._table, self._recogniser, self._speaker = table, recogniser, speaker
        self._echo, self._worker, self._warn = echo, worker, warn
        self._finder = SpeechFinder(echo)
        self._preparer = Preparer(recogniser, worker, warn)
        self._turns = Turns()
        self._working: Future[_Result] | None = None
        # Where an utterance that the recogniser failed on began, and the error.
        self._failed: tuple[float, Exception] | None = None

    @property
    def busy(self) -> bool:
        return self._finder.speaking or bool(self._turns.unsettled)

    @property
    def settled(self) -> float:
        """All speech before this time has been given out."""
        return min([self._finder.settled, *(utterance.speech_start for utterance in self._turns.unsettled)])

    def has_lost_an_utterance(self) -> bool:
        """Since this was last asked. One that is still waiting may yet be tried again."""
        if not self._failed or any(one.speech_start == self._failed[0] for one in self._turns.waiting):
            return False
        self._warn(f"The recogniser failed, and an utterance was lost: {self._failed[1]!r}")
        self._failed = None
        return True

    def feed(self, block: Block) -> None:
        for utterance in self._finder.feed(block, self._table.expected(), self._speaker.more_to_say):
            self._send(Found(utterance))
        if not self._turns.waiting and (stretch := self._finder.hidden(self._turns.used_until)):
            self._send(Found(stretch))

    def poll(self) -> Taken | None:
        """The next thing for the table to hear, if it is ready."""
        if not self._turns.waiting:
            self._preparer.prepare(self._table.expected())
        taken = self._tick()
        if taken or not (self._working and self._working.done()):
            return taken
        result, self._working = self._working.result(), None
        request = self._turns.request
        self._failed = (request.found.speech_start, result.failure) if request and result.failure else None
        answer = Recognised(self._weigh(result), result.separated.unfinished, result.separated.leaked)
        return self._send(answer) or self._tick()

    def _tick(self) -> Taken | None:
        speaking, expected = self._finder.speaking, self._table.expected()
        return self._send(Tick(self._echo.now, speaking, expected, self._speaker.answered_at))

    def _send(self, event: Event) -> Taken | None:
        self._turns, actions = step(self._turns, event)
        taken = None
        for action in actions:
            match action:
                case Recognise():
                    overlap = self._echo.overlap(action.found, action.earliest)
                    self._working = self._worker.submit(self._recognise, action, overlap)
                case Endpoint(found):
                    self._finder.accept(found)
                case BargeIn():
                    self._speaker.cut()
                case Leak():
                    self._note_leak()
                case Taken():
                    taken = action
        return taken

    def _recognise(self, request: Recognise, overlap: Overlap | None) -> _Result:
        """Runs on the worker's thread."""
        separated = overlap.separate() if overlap else Separated(request.found, clear=True)
        if not separated.utterance or not len(separated.utterance.samples):
            return _Result(separated)
        whole = request.held.utterance.joined(separated.utterance) if request.held else separated.utterance
        try:
            heard = self._recogniser.hear(whole.samples, whole.start, request.expected)
        except Exception as failure:
            return _Result(separated, failure=failure)
        return _Result(separated, whole, heard, overlapped=overlap is not None)

    def _weigh(self, result: _Result) -> Taken | None:
        request, heard, whole = self._turns.request, result.heard, result.whole
        if not (request and self._turns.request_stands and whole and heard):
            return None
        if not (heard.text or heard.words or heard.reading) or self._is_own(result.separated, heard):
            return None
        # Whatever is said under the host's voice is hard to make out, and is mostly talk.
        unclear = heard.unclear and not self._echo.is_under_speech(whole)
        heard = replace(heard, unclear=unclear, above_room=self._finder.above_room(whole))
        if request.held:
            heard = replace(heard, end=whole.speech_end)
        taken = Taken(whole, request.expected, heard, self._table.weigh(heard))
        # What is left of a cue can pass for a word or two.
        return None if result.overlapped and _is_stray(heard) and not taken.wanted else taken

    def _is_own(self, separated: Separated, heard: Heard) -> bool:
        """Whether the host has heard itself."""
        if not (utterance := separated.utterance):
            return False
        out_of_step = self._echo.out_of_step(utterance)
        since = utterance.speech_start - (LATEST_ECHO_SECONDS if out_of_step else 1)
        # What is left of an echo is heard as the host's own words, or as a stray word or two.
        suspect = out_of_step or not separated.clear
        return (
            suspect and (_is_stray(heard) or self._speaker.said_since(since, heard.text))
        ) or self._echo.is_late_echo(utterance)

    def _note_leak(self) -> None:
        if self._echo.note_leak():
            self._warn(
                "The host hears too much of its own voice, so it will listen only when it is silent. "
                "Turn the speaker down, or move it away from the microphone."
            )
