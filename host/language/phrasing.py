"""Reading a stretch of words as one request, with its lead-ins, tags, repetitions and self-corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from host.language.declarations import SHARED, declaration, intents_in
from host.language.intents import Intent, Mention
from host.language.mentions import spans
from host.language.sentence import Sentence

# No template runs to more words than this.
_LONGEST = 18
_Chain = tuple[tuple[Intent, bool], ...]


class Phrasing:
    def __init__(self, sentence: Sentence, mentions: Sequence[Mention], intents: tuple[str, ...]) -> None:
        # Imported late, so that a game starts without waiting for hassil.
        from host.language.templates import Matcher

        self.sentence, self._mentions = sentence, mentions
        self._intents = Matcher(sentence, mentions, intents)
        self._shared = Matcher(sentence, (), intents_in(SHARED))
        self._chains: dict[tuple[int, int, str, bool], _Chain | None] = {}

    def is_a(self, part: str, start: int, end: int) -> bool:
        """Whether these words are one of the shared parts, such as a "lead-in"."""
        return any(found.name == f"{SHARED}.{part}" for found in self._shared.at(start, end))

    def ends_of(self, part: str, start: int, limit: int) -> list[int]:
        """Where such a part that begins here could end, furthest first."""
        return [end for end in range(min(limit, start + _LONGEST), start, -1) if self.is_a(part, start, end)]

    def holds(self, part: str, start: int, end: int) -> bool:
        return any(self.ends_of(part, at, end) for at in range(start, end))

    def past(self, part: str, start: int, limit: int) -> list[int]:
        """Each place that can be reached over any number of such parts, nearest first."""
        reached = {start}
        for at in range(start, limit):
            if at in reached:
                reached.update(self.ends_of(part, at, limit))
        return sorted(reached)

    def has_what_is_needed(self, intent: str) -> bool:
        from host.language.templates import Matcher

        needed = Matcher(self.sentence, self._mentions, (intent,), needs=True)
        return not declaration(intent).needs or any(needed.at(*span) for span in spans(self.sentence, _LONGEST))

    def readings(self, start: int, end: int) -> Iterator[Intent]:
        """Those that account for every word, the plainest first."""
        starts = self.past("lead-in", start, end)
        ends = [at for at in range(end, max(start, end - _LONGEST), -1) if end in self.past("tag", at, end)]
        cores = [(first, after) for first in starts for after in ends if 0 < after - first <= _LONGEST]
        for first, after in sorted(cores, key=lambda core: (core[0] - core[1], -core[0])):
            yield from self._intents.at(first, after)
        for first in starts:
            if len(chain := self._chain(first, end, "", False) or ()) > 1:
                yield _joined(chain)
                return

    def _chain(self, start: int, end: int, last: str, correcting: bool) -> _Chain | None:
        key = (start, end, last, correcting)
        if key not in self._chains:
            self._chains[key] = next(self._ways_on(*key), None)
        return self._chains[key]

    def _ways_on(self, start: int, end: int, last: str, correcting: bool) -> Iterator[_Chain]:
        if last and not correcting and end in self.past("tag", start, end):
            yield ()
        for part in ("correction", "joiner", "lead-in", "tag") if last else ():
            for after in self.ends_of(part, start, end):
                if rest := self._chain(after, end, last, correcting or part == "correction"):
                    yield rest
        for after in range(min(end, start + _LONGEST), start, -1):
            for intent in self._intents.at(start, after):
                follows = not last or correcting or _follows(intent, last)
                if follows and (tail := self._chain(after, end, intent.name, False)) is not None:
                    yield ((intent, correcting), *tail)


def _follows(intent: Intent, last: str) -> bool:
    both_chain = declaration(intent.name).chains and declaration(last).chains
    return both_chain or (intent.name == last and not intent.slots)


def _joined(chain: _Chain) -> Intent:
    said: list[Intent] = []
    for intent, corrects in chain:
        declared = declaration(intent.name)
        if corrects:
            old, given = said.pop(), {mention.slot for mention in intent.slots}
            kept = [m for m in old.slots if m.slot not in given and (declared.fragment or m.slot in declared.borrows)]
            said.append(Intent(old.name if declared.fragment else intent.name, (*kept, *intent.slots)))
        elif declared.chains or not said:
            said.append(intent)
    return replace(said[0], then=tuple(said[1:]))
