"""From the microphone's samples to what was heard, without ever making the loop wait."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace

import numpy as np

from host.audio.card import Block
from host.audio.echo import EchoGuard
from host.audio.overlap import Overlap, Separated
from host.audio.samples import RATE
from host.audio.utterances import Segmenter, Utterance
from host.hearing.recogniser import Recogniser
from host.judging.heard import Expected, Heard
from host.table.live.speaking import Speaker
from host.table.port import Interest, TablePort

# Free speech may go on after a pause that would end a known phrase.
_FREE_SPEECH_PAUSE_SECONDS = 0.6
# A move waits this long for speech that follows it. A correction is short, and the rest is chatter.
_CORRECTION_SECONDS = 2.5
_LONGEST_JOINED_SECONDS = 15.0
# On a computer that cannot keep up with the talk, older utterances are let go, but not the one in hand or the newest.
_STALE_SECONDS = 20.0
# While the host speaks, the canceller may hide a player altogether, so each stretch this long is searched.
_SEARCH_SECONDS = 1.0
_LOOK_AGAIN_SECONDS = 0.3
# A shorter sound may resemble the host's voice by chance.
_LEAK_SECONDS = 0.2
_SHORTEST_SECONDS = 0.06
_NAMES_IN_WARNING = 8


@dataclass(frozen=True)
class Taken:
    """An utterance, and what was made of it."""

    utterance: Utterance
    expected: Expected
    heard: Heard
    interest: Interest


@dataclass(frozen=True)
class _Result:
    separated: Separated
    # With what was held before it.
    whole: Utterance | None = None
    heard: Heard | None = None


@dataclass(frozen=True)
class _Job:
    found: Utterance
    expected: Expected
    held: Taken | None
    future: Future[_Result]


class Listener:
    """Recognises one utterance at a time, in order. A move is held for as long as more of it may be coming."""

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
        self._segmenter = Segmenter()
        # Only the last can be tentative.
        self._found: deque[Utterance] = deque()
        self._job: _Job | None = None
        self._held: Taken | None = None
        self._afterthought: Utterance | None = None
        self._used_until = self._searched_until = self._look_again_at = 0.0
        self._prepared: Expected | None = None
        self._preparing: Future[tuple[str, ...]] | None = None
        self._reported: set[str] = set()

    @property
    def busy(self) -> bool:
        return self._segmenter.speaking or bool(self._found or self._held)

    @property
    def settled(self) -> float:
        """All speech before this time has been given out."""
        waiting = [*self._found, *([self._held.utterance] if self._held else [])]
        return min([self._segmenter.settled, *(utterance.speech_start for utterance in waiting)])

    def feed(self, block: Block) -> None:
        samples = self._echo.clean(block, self._speaker.more_to_say)
        for utterance in self._segmenter.feed(samples, self._table.expected(), room_tone=not self._echo.ringing):
            if self._found and not self._found[-1].final:
                self._found.pop()
            # Over the host's voice, a pause may be only the canceller's doing.
            if (utterance.final or not self._echo.over_speech(utterance)) and (rest := self._unused(utterance)):
                self._found.append(rest)
        while len(self._found) > 2 and self._echo.now - self._found[1].speech_end > _STALE_SECONDS:
            del self._found[1]
        self._search()

    def poll(self) -> Taken | None:
        """The next thing for the table to hear, if it is ready."""
        self._drop_afterthought()
        self._prepare()
        self._begin()
        return self._finish() or self._release()

    def _search(self) -> None:
        now = self._echo.now
        since = max(self._searched_until, self._used_until, now - 2 * _SEARCH_SECONDS)
        if self._found or self._segmenter.speaking or now - since < _SEARCH_SECONDS:
            return
        self._searched_until = now
        stretch = Utterance(np.zeros(0, np.float32), since, since, now)
        if self._echo.cancelling and self._echo.delay is not None and self._echo.over_speech(stretch):
            self._found.append(stretch)

    def _unused(self, utterance: Utterance) -> Utterance | None:
        """The part that comes after all that has been taken."""
        if utterance.speech_start >= self._used_until:
            return utterance
        if utterance.speech_end < self._used_until + _SHORTEST_SECONDS:
            return None
        samples = utterance.samples[round((self._used_until - utterance.start) * RATE) :]
        return replace(utterance, samples=samples, start=self._used_until, speech_start=self._used_until)

    def _drop_afterthought(self) -> None:
        """Said before the host's reply, it cannot be an answer to it. But a word straight after "go" counts."""
        spoken, self._afterthought = self._afterthought, None
        if spoken and self._found and spoken.same_audio(self._found[0]) and not self._table.expected().run:
            self._use(None)

    def _prepare(self) -> None:
        if self._preparing and self._preparing.done():
            self._report(self._preparing.result())
            self._preparing = None
        expected = self._table.expected()
        if not (self._preparing or self._found) and expected != self._prepared:
            self._prepared, self._preparing = expected, self._worker.submit(self._recogniser.prepare, expected)

    def _report(self, unhearable: tuple[str, ...]) -> None:
        if new := [name for name in unhearable if name not in self._reported]:
            self._reported.update(new)
            more = f" and {len(new) - _NAMES_IN_WARNING} more" if len(new) > _NAMES_IN_WARNING else ""
            self._warn(f"This recogniser cannot hear: {', '.join(new[:_NAMES_IN_WARNING])}{more}.")

    def _begin(self) -> None:
        if not self._found or self._echo.now < self._look_again_at:
            return
        if self._job and (not self._job.future.done() or self._is_current(self._job)):
            return
        found, expected, held = self._found[0], self._table.expected(), self._held
        overlap = self._echo.overlap(found, self._used_until)
        future = self._worker.submit(self._recognise, overlap or found, held, expected)
        self._job = _Job(found, expected, held, future)

    def _is_current(self, job: _Job) -> bool:
        same_audio = bool(self._found) and job.found.same_audio(self._found[0])
        return same_audio and job.held is self._held and job.expected == self._table.expected()

    def _recognise(self, source: Overlap | Utterance, held: Taken | None, expected: Expected) -> _Result:
        """Runs on the worker's thread."""
        separated = source.separate() if isinstance(source, Overlap) else Separated(source, clear=True)
        if not separated.utterance or not len(separated.utterance.samples):
            return _Result(separated)
        whole = held.utterance.joined(separated.utterance) if held else separated.utterance
        return _Result(separated, whole, self._recogniser.hear(whole.samples, whole.start, expected))

    def _finish(self) -> Taken | None:
        job = self._job
        if not job or not job.future.done() or not self._is_current(job):
            return None
        result = job.future.result()
        if result.separated.unfinished:
            self._job, self._look_again_at = None, self._echo.now + _LOOK_AGAIN_SECONDS
            return None
        taken = self._weigh(result, job)
        wanted = taken and (taken.interest.for_host or taken.interest.wait_seconds)
        if not wanted and not self._found[0].final:
            # The speaker may yet go on and make sense. If not, this result is used then.
            return self._let_go_if_late()
        if self._held and taken and (not wanted or _no_better(taken, self._held)):
            # What followed a move adds nothing to it, so the move stands.
            self._afterthought = job.found
            return self._let_go()
        self._use(taken)
        lasting = job.found.speech_end - job.found.speech_start > _LEAK_SECONDS
        if result.separated.leaked and lasting and not wanted and self._echo.note_leak():
            self._warn(
                "The host hears too much of its own voice, so it will listen only when it is silent. "
                "Turn the speaker down, or move it away from the microphone."
            )
        if not taken:
            return None
        if taken.interest.for_host and taken.utterance.speech_end > self._speaker.answered_at and not job.expected.run:
            self._speaker.cut()
        if not wanted or job.expected.run:
            return taken
        self._held = taken
        return None

    def _weigh(self, result: _Result, job: _Job) -> Taken | None:
        heard, whole = result.heard, result.whole
        if not heard or not whole or not (heard.text or heard.words or heard.reading):
            return None
        if not result.separated.clear and self._speaker.said_since(job.found.speech_start - 1, heard.text):
            return None
        if job.held:
            heard = replace(heard, end=whole.speech_end)
        return Taken(whole, job.expected, heard, self._table.weigh(heard))

    def _use(self, taken: Taken | None) -> None:
        found, self._job = self._found.popleft(), None
        if not found.final:
            self._segmenter.accept(found)
        # A tentative utterance ends in a pause, and whatever came after it begins there.
        if len(found.samples):
            self._used_until = found.speech_end if found.final else found.end
        if taken:
            self._used_until = max(self._used_until, taken.utterance.speech_end)
        self._found = deque(rest for later in self._found if (rest := self._unused(later)))

    def _release(self) -> Taken | None:
        held = self._held
        if not held or self._found:
            return None
        if self._segmenter.speaking:
            return self._let_go_if_late()
        known = held.heard.matched or held.heard.reading
        wait = max(held.interest.wait_seconds, 0 if known else _FREE_SPEECH_PAUSE_SECONDS)
        return self._let_go() if self._echo.now >= held.utterance.speech_end + wait else None

    def _let_go_if_late(self) -> Taken | None:
        held = self._held
        if not held:
            return None
        spoken = held.utterance.speech_end - held.utterance.speech_start
        longer = 1 if held.heard.matched else 3
        patience = 0 if spoken > _LONGEST_JOINED_SECONDS else held.interest.wait_seconds + longer * _CORRECTION_SECONDS
        return self._let_go() if self._echo.now > held.utterance.speech_end + patience else None

    def _let_go(self) -> Taken | None:
        held, self._held = self._held, None
        return held


def _no_better(joined: Taken, first: Taken) -> bool:
    return joined.heard.text == first.heard.text and first.heard.sure and not joined.heard.sure
