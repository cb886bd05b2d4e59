"""Turning the table's responses into sound, without ever making the loop wait."""

import re
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future

from host.audio.cues import cue_sound
from host.audio.mixer import Lane, Mixer
from host.audio.samples import Sound
from host.cues import Cue
from host.errors import UserError
from host.language.text import words_of
from host.table.port import Line, Response, TablePort
from host.voice.voices import Voice

_CACHE_SECONDS = 180
_MOST_AHEAD = 40
_LONGEST_LETTERS = 60
_PAUSE_SECONDS = 0.22
# The mixer is fed only this far ahead, so that a change of volume or speed is heard soon.
_QUEUED_SECONDS = 0.5
_VERDICT_CUES = (Cue.CORRECT, Cue.NOT_ACCEPTED, Cue.REPEAT)
_CLOCK_CUES = (Cue.START, Cue.TEN_SECONDS, Cue.TIME_UP)
# A full stop after an initial or a title ("St. Louis") ends nothing.
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:St|Dr|Mr|Ms|Mt|Jr|Sr|Ft|vs)\.)(?<!\bMrs\.)\s+")


def sentences(text: str) -> list[str]:
    """A long one is parted at its commas: the voice's memory and delay grow with the length."""
    return [part for sentence in _SENTENCE_END.split(text) if sentence for part in _parted(sentence)]


def _parted(sentence: str) -> list[str]:
    commas = [found.end() for found in re.finditer(r"[,;:] ", sentence)]
    if len(sentence) <= _LONGEST_LETTERS or not commas:
        return [sentence]
    middle = min(commas, key=lambda at: abs(at - len(sentence) / 2))
    return _parted(sentence[:middle].rstrip()) + _parted(sentence[middle:])


def _sentences_of(line: Line) -> list[Line]:
    spoken, written = sentences(line.spoken), sentences(line.text)
    return list(map(Line, written if len(written) == len(spoken) else [line.text] * len(spoken), spoken))


class Speaker:
    """Renders a sentence at a time: first those that are due, then, while all is quiet, those that may be."""

    def __init__(
        self, table: TablePort, voice: Voice, mixer: Mixer, worker: Executor, warn: Callable[[str], None]
    ) -> None:
        self._table, self._voice, self._mixer, self._worker = table, voice, mixer, worker
        self._warn, self._warned = warn, False
        self._due: deque[Line | Cue] = deque()
        self._ahead: deque[str] = deque()
        self._cache: OrderedDict[tuple[str, float], Sound] = OrderedDict()
        self._rendering: tuple[tuple[str, float], Future[Sound]] | None = None
        # Sentences that were sent to the speaker, and when each ended.
        self._said: deque[tuple[float, str]] = deque(maxlen=20)
        # Sentences as they are written, and when each begins to be heard.
        self._captions: deque[tuple[float, str]] = deque()
        # When the last response with words in it was given.
        self.answered_at = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._due) or self._mixer.playing

    @property
    def more_to_say(self) -> bool:
        return bool(self._due) or self._mixer.seconds_left(Lane.TALK) > _PAUSE_SECONDS / self._table.speed

    def play(self, response: Response, now: float) -> None:
        timed = self._table.expected().run
        if Cue.START in response.sounds:
            self.cut()
        leading = True
        for sound in response.sounds:
            if isinstance(sound, Line):
                self._due += _sentences_of(sound)
                self.answered_at, leading = now, False
            elif leading and sound in _CLOCK_CUES:
                self._mixer.add(cue_sound(sound), Lane.CLOCK, self._table.volume)
            elif leading and timed:
                self._mixer.add(cue_sound(sound), Lane.VERDICTS, self._table.volume, pause=0.03)
            else:
                self._due.append(sound)
        self._ahead.clear()
        if not timed:
            self._plan(self._table.likely_lines())

    def cut(self) -> None:
        self._due.clear()
        self._captions.clear()
        self._mixer.cut(Lane.TALK)

    def caption(self, now: float) -> str | None:
        """The sentence that is being heard, as for Watcher.speaking."""
        if not any(isinstance(due, Line) for due in self._due) and not (self._captions and self._mixer.playing):
            self._captions.clear()
            return None
        while len(self._captions) > 1 and self._captions[1][0] <= now:
            self._captions.popleft()
        return self._captions[0][1] if self._captions and self._captions[0][0] <= now else ""

    def said_since(self, time: float, text: str) -> bool:
        """Whether these very words were among the host's own, since a time."""
        own = " ".join(word for ended, sentence in self._said if ended > time for word in words_of(sentence))
        return f" {' '.join(words_of(text))} " in f" {own} "

    def step(self, now: float, ahead: bool) -> None:
        self._collect()
        self._render_next(ahead)
        self._collect()
        while self._due and self._mixer.seconds_left(Lane.TALK) < _QUEUED_SECONDS:
            due = self._due[0]
            if isinstance(due, Cue) and due in _VERDICT_CUES and not self._mixer.seconds_left(Lane.TALK):
                # The reply begins under it, so the table does not wait for a chime.
                self._mixer.add(cue_sound(due), Lane.VERDICTS, self._table.volume)
            elif isinstance(due, Cue):
                self._mixer.add(cue_sound(due), Lane.TALK, self._table.volume, pause=0.05)
            elif self._mixer.seconds_left(Lane.CLOCK) or not (sound := self._cached(due.spoken)):
                return
            else:
                self._captions.append((now + self._mixer.seconds_left(Lane.TALK), due.text))
                self._mixer.add(sound, Lane.TALK, self._table.volume, True, _PAUSE_SECONDS / self._table.speed)
                self._said.append((now + self._mixer.seconds_left(Lane.TALK), due.spoken))
            self._due.popleft()

    def _plan(self, lines: Iterable[str]) -> None:
        likely = dict.fromkeys(sentence for line in lines for sentence in sentences(line))
        self._ahead += list(likely)[:_MOST_AHEAD]

    def _cached(self, sentence: str) -> Sound | None:
        key = (sentence, self._table.speed)
        if key in self._cache:
            self._cache.move_to_end(key)
        return self._cache.get(key)

    def _render_next(self, ahead: bool) -> None:
        if self._rendering:
            return
        soon = [due.spoken for due in self._due if isinstance(due, Line)][:3]
        wanted = next((sentence for sentence in soon if not self._cached(sentence)), None)
        while not wanted and ahead and self._ahead:
            sentence = self._ahead.popleft()
            wanted = None if self._cached(sentence) else sentence
        if wanted:
            key = (wanted, self._table.speed)
            self._rendering = key, self._worker.submit(self._voice.render, *key)

    def _collect(self) -> None:
        if not self._rendering or not self._rendering[1].done():
            return
        (key, future), self._rendering = self._rendering, None
        try:
            self._cache[key] = future.result()
        except Exception as error:
            self._due = deque(due for due in self._due if isinstance(due, Cue) or due.spoken != key[0])
            if not self._warned:
                self._warned = True
                cause = error if isinstance(error, UserError) else f"The voice failed: {error!r}."
                self._warn(f"{cause} A line that it cannot say is only printed.")
        while len(self._cache) > 3 and sum(sound.seconds for sound in self._cache.values()) > _CACHE_SECONDS:
            self._cache.popitem(last=False)
