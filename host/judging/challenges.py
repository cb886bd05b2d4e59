"""Judging the words of a timed turn, for each kind of challenge."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from host.items import Challenge, Entry
from host.judging.answers import AnswerList
from host.judging.attempts import Attempt, Verdict
from host.judging.heard import Kind, Word
from host.judging.runs import GLUE, LONGEST_PHRASE, TALK_WORDS
from host.language.sounds import is_word, pronunciations, rhymes
from host.language.text import key_of, plurals, spoken_words, words_of

Trail = tuple[str, ...]
OFFERED_IN_REVIEW = 3
_MISSES = (Verdict.UNSURE, Verdict.UNKNOWN, Verdict.WRONG)


def same_answer(one: str, other: str) -> bool:
    keys = [{key_of(form) for form in (name, *plurals(name))} for name in (one, other)]
    return key_of(one) in keys[1] or key_of(other) in keys[0] or bool(pronunciations(one) & pronunciations(other))


def worth_offering(attempts: Sequence[Attempt]) -> tuple[int, ...]:
    """The few refused words that are likeliest to be right: near misses, then those that a player insisted on."""
    doubts = [at for at, attempt in enumerate(attempts) if attempt.verdict in (Verdict.UNSURE, Verdict.UNKNOWN)]
    settled = [attempt.word for attempt in attempts if attempt.verdict in (Verdict.CORRECT, Verdict.STRUCK)]

    def unlikeliness(at: int) -> tuple[bool, int, bool]:
        word = attempts[at].word
        tries = sum(same_answer(word, attempts[other].word) for other in doubts)
        return attempts[at].verdict is Verdict.UNKNOWN, -tries, not all(map(is_word, words_of(word)))

    offered: list[int] = []
    for at in sorted(doubts, key=unlikeliness):
        if not any(same_answer(attempts[at].word, word) for word in settled):
            offered.append(at)
            settled.append(attempts[at].word)
    return tuple(sorted(offered[:OFFERED_IN_REVIEW]))


class Referee:
    """Judges a plain list. The other kinds change what fits next."""

    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge

    @cached_property
    def answers(self) -> AnswerList | None:
        """Everything that could be right at some point in the turn. None where any word could."""
        groups: dict[str, dict[str, None]] = {}
        for entry in self._entries():
            groups.setdefault(key_of(entry.name), {}).update(dict.fromkeys(entry.names))
        return AnswerList(map(tuple, groups.values())) if groups else None

    def pieces(self, word: Word) -> list[Word]:
        """The attempts within what the recogniser took as one."""
        return [word]

    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        """None for what is no attempt at all."""
        if word.kind is Kind.TALK:
            return None
        name = word.match or word.heard
        trails = self._trails(earlier)
        trail = next((trail for trail in trails if self._fits(trail, word)), None)
        scored = [attempt.word for attempt in earlier if attempt.verdict is Verdict.CORRECT]
        verdict = self._said_before(name, scored, fits=trail is not None)
        if verdict is Verdict.REPEAT and not word.sure:
            verdict = Verdict.UNSURE
        elif verdict is None and trail is None:
            verdict = Verdict.WRONG
        elif verdict is None and not self._known(word):
            verdict = Verdict.UNKNOWN
        elif verdict is None:
            verdict = Verdict.CORRECT if word.sure else Verdict.UNSURE
        return Attempt(name, verdict, left, listed=word.kind is Kind.ANSWER, under=self._under(trail or ()))

    def _entries(self) -> Iterable[Entry]:
        return self.challenge.answers

    def _known(self, word: Word) -> bool:
        return word.kind is Kind.ANSWER

    def _fits(self, trail: Trail, word: Word) -> bool:
        return True

    def _under(self, trail: Trail) -> tuple[str, ...]:
        return ()

    def _said_before(self, name: str, scored: list[str], fits: bool) -> Verdict | None:
        if scored and self._same(name, scored[-1]):
            return Verdict.ECHO
        return Verdict.REPEAT if any(self._same(name, other) for other in scored) else None

    def _same(self, one: str, other: str) -> bool:
        if self.answers and self.answers.exact(one) and self.answers.exact(other):
            return self.answers.exact(one) == self.answers.exact(other)
        return same_answer(one, other)

    def _trails(self, earlier: Sequence[Attempt]) -> list[Trail]:
        """What the team may be following on from.

        A refused word may have been misheard, and going on past a wrong one is for the opponents to protest,
        so the next word may follow either from the last that scored or from those refused since.
        """
        trails: list[Trail] = [()]
        for attempt in earlier:
            if attempt.verdict is Verdict.CORRECT:
                word = Word(0, 0, attempt.word, Kind.ANSWER if attempt.listed else Kind.OTHER, attempt.word)
                trails = [(*next((trail for trail in trails if self._fits(trail, word)), trails[0]), attempt.word)]
            elif attempt.verdict in _MISSES:
                trails = [trails[0], (*trails[0], attempt.word), (*trails[-1], attempt.word)]
        return trails


class OpenReferee(Referee):
    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        too_long = sum(one not in GLUE for one in words_of(word.heard)) > LONGEST_PHRASE
        return None if too_long else super().judge(word, earlier, left)

    def _known(self, word: Word) -> bool:
        return True


class ActionsReferee(Referee):
    """Words count for nothing: an opponent calls each success."""

    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        return None


class PartsReferee(Referee):
    @cached_property
    def _part_answers(self) -> list[AnswerList]:
        return [AnswerList(entry.names for entry in entries) for entries in self.challenge.part_lists]

    def pieces(self, word: Word) -> list[Word]:
        """Where parts share a letter, "black bear" is a colour and then an animal."""
        words = words_of(word.heard)
        if word.kind is Kind.ANSWER and len(words) == 2 and words[0][0] == words[1][0]:
            for lists in pairwise(self._part_answers):
                first, second = (answers.exact(said) for answers, said in zip(lists, words, strict=True))
                if first and second:
                    middle = (word.start + word.end) / 2
                    return [
                        replace(word, end=middle, heard=words[0], match=first),
                        replace(word, start=middle, heard=words[1], match=second),
                    ]
        return [word]

    def _entries(self) -> Iterator[Entry]:
        level = [*self.challenge.answers, *(entry for entries in self.challenge.part_lists for entry in entries)]
        while level:
            yield from level
            level = [child for entry in level for child in entry.then]

    def _under(self, trail: Trail) -> tuple[str, ...]:
        return trail[len(trail) - len(trail) % len(self.challenge.parts) :]

    def _fits(self, trail: Trail, word: Word) -> bool:
        under = self._under(trail)
        if self.challenge.part_lists and under and not _initials(word) & self._initials_of(under[0]):
            return False
        return word.kind is not Kind.ANSWER or self._find(self._options(under), word.match or "") is not None

    def _options(self, under: tuple[str, ...]) -> Sequence[Entry]:
        if self.challenge.part_lists:
            return self.challenge.part_lists[len(under)]
        options = self.challenge.answers
        for name in under:
            parent = self._find(options, name)
            options = parent.then if parent else ()
        return options

    def _initials_of(self, name: str) -> set[str]:
        entry = self._find(self.challenge.part_lists[0], name)
        return {_letters(other)[:1] for other in (entry.names if entry else (name,))}

    @staticmethod
    def _find(entries: Sequence[Entry], name: str) -> Entry | None:
        key = key_of(name)
        return next((entry for entry in entries if any(key_of(other) == key for other in entry.names)), None)


class AnyWordReferee(Referee):
    """For kinds that, without a list, take any English word, one at a time."""

    def pieces(self, word: Word) -> list[Word]:
        words = spoken_words(word.heard)
        if self.answers or word.kind is Kind.COMMAND or (len(words) > 1 and TALK_WORDS.intersection(words)):
            return [word]
        words = tuple(one for one in words if one not in GLUE) or words
        each = (word.end - word.start) / max(1, len(words))
        return [
            Word(word.start + at * each, word.start + (at + 1) * each, one, Kind.OTHER, sure=word.sure)
            for at, one in enumerate(words)
        ]

    def _known(self, word: Word) -> bool:
        return super()._known(word) if self.answers else is_word(word.heard) or word.heard.isdecimal()


class ChainReferee(AnyWordReferee):
    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        # "Right" and "no" are attempts only where they carry the chain on.
        trail = self._trails(earlier)[0]
        if word.heard in GLUE | TALK_WORDS and word.kind is not Kind.ANSWER and not (trail and self._fits(trail, word)):
            return None
        attempt = super().judge(word, earlier, left)
        # The next word links to the name that was said, which may be an alias or a plural.
        if attempt and self.answers and self.answers.exact(word.heard) == word.match and word.match:
            return replace(attempt, word=word.match if key_of(word.heard) == key_of(word.match) else word.heard)
        return attempt

    def _fits(self, trail: Trail, word: Word) -> bool:
        if not trail:
            return True
        if self.challenge.link == "rhyme":
            return rhymes(trail[-1], word.heard) or not pronunciations(word.heard)
        last = _letters(trail[-1]) or " "
        following = "a" if last[0] == "z" else chr(ord(last[0]) + 1)
        return (last[-1] if self.challenge.link == "last-letter" else following) in _initials(word)


class SequenceReferee(Referee):
    @cached_property
    def _terms(self) -> list[str]:
        return [key_of(entry.name) for entry in self.challenge.answers]

    def _fits(self, trail: Trail, word: Word) -> bool:
        place = 0
        for name in trail:
            key = key_of(name)
            place = place + 1 if key == self._term(place) or key not in self._terms else self._terms.index(key) + 1
        return key_of(word.match or word.heard) == self._term(place)

    def _term(self, place: int) -> str | None:
        return self._terms[place % len(self._terms)] if self.challenge.loop or place < len(self._terms) else None

    def _said_before(self, name: str, scored: list[str], fits: bool) -> Verdict | None:
        # An earlier term is a wrong word, to be tried again, and no foul.
        return Verdict.ECHO if not fits and scored and self._same(name, scored[-1]) else None


class MemoryReferee(AnyWordReferee):
    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        if word.kind is Kind.TALK or (word.kind is Kind.OTHER and word.heard in GLUE | TALK_WORDS):
            return None
        name = word.match or word.heard
        items, place = self._recited(earlier)
        found = self._place_of(name, items)
        missed = bool(earlier) and earlier[-1].verdict in _MISSES
        if found == place or (found == place + 1 and missed):
            verdict = Verdict.CORRECT
        elif found is not None and found < place:
            # A player may go back and take another run at it; only adding an old word as the new one is a foul.
            fouled = place == len(items) and 0 < found < place - 1 and earlier[-1].verdict is Verdict.CORRECT
            verdict = Verdict.REPEAT if fouled and word.sure else Verdict.ECHO
        elif found is not None or (place < len(items) and not (missed and place + 1 == len(items))):
            verdict = Verdict.WRONG
        elif not self._known(word):
            verdict = Verdict.UNKNOWN
        else:
            verdict = Verdict.CORRECT if word.sure else Verdict.UNSURE
        if found == 0 and place == len(items) and missed and earlier[-1].verdict is not Verdict.WRONG:
            verdict = Verdict.CORRECT
        return Attempt(name, verdict, left, listed=word.kind is Kind.ANSWER)

    def _recited(self, earlier: Sequence[Attempt]) -> tuple[list[str], int]:
        """The items so far, and how many of them the present player has got through."""
        items: list[str] = []
        place = 0
        for before, attempt in zip((None, *earlier), earlier, strict=False):
            if attempt.verdict is not Verdict.CORRECT:
                continue
            found = self._place_of(attempt.word, items)
            if found == 0 and place == len(items) and before:
                # The team went on from a new item that the host had doubted.
                items.append(before.word)
            if found is None:
                items.append(attempt.word)
            place = 0 if found is None else found + 1
        return items, place

    def _place_of(self, name: str, items: list[str]) -> int | None:
        return next((at for at, item in enumerate(items) if self._same(name, item)), None)


def _letters(name: str) -> str:
    return "".join(word for word in words_of(name) if word != "the")


def _initials(word: Word) -> set[str]:
    return {_letters(name)[:1] for name in (word.heard, word.match) if name}


_REFEREES: dict[str, type[Referee]] = {
    "list": Referee,
    "parts": PartsReferee,
    "chain": ChainReferee,
    "sequence": SequenceReferee,
    "memory": MemoryReferee,
    "open": OpenReferee,
    "actions": ActionsReferee,
}


def referee_for(challenge: Challenge) -> Referee:
    return _REFEREES[challenge.kind](challenge)
