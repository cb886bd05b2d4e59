"""Chains, in which each word follows from the last, and sequences, in which each is fixed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from string import ascii_lowercase

from host.judging.attempts import Attempt, Verdict
from host.judging.conditions import letters_of, meets
from host.judging.heard import Word
from host.judging.referees.base import Referee, Trail, scored_in
from host.judging.ties import AWKWARD_LETTERS, follows, has_many_rhymes
from host.language.text import key_of


class ChainReferee(Referee):
    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        attempt = super().judge(word, earlier, left)
        if attempt and attempt.verdict is Verdict.CORRECT and self.is_dead_end(attempt, earlier):
            return replace(attempt, verdict=Verdict.WRONG)
        return attempt

    def is_dead_end(self, attempt: Attempt, earlier: Sequence[Attempt]) -> bool:
        opens = self.challenge.link == "rhyme" and not self.answers and not scored_in(earlier)
        sure = attempt.verdict in (Verdict.CORRECT, Verdict.WRONG) and meets(attempt.word, self.challenge.conditions)
        return opens and sure and not has_many_rhymes(attempt.word)

    def _name(self, word: Word, trail: Trail) -> str:
        return self._as_said(word)

    def _is_demanding(self, trail: Trail) -> bool:
        return bool(trail)

    def _fits(self, trail: Trail, word: Word) -> bool:
        challenge, said = self.challenge, self._as_said(word)
        if not trail or not challenge.link:
            return meets(said, challenge.opening)
        spent = self._spent_letters(trail)
        if challenge.link == "last-letter" and letters_of(trail[-1])[-1:] in spent:
            return True
        # A respelled name may have been said as it was written: "chilly" for Chile.
        names = {said} if word.sure else {said, word.heard}
        passable = {*AWKWARD_LETTERS, *spent}
        return any(follows(challenge.link, trail[-1], name, challenge.stride, passable) is not False for name in names)

    def _spent_letters(self, trail: Trail) -> set[str]:
        """Rule 25: those with which no unused answer begins."""
        if not self.answers:
            return set()
        used = set(map(self.answers.exact, trail))
        return {letter for letter in ascii_lowercase if self._by_initial[letter] <= used}

    @cached_property
    def _by_initial(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for group in self.answers.groups if self.answers else ():
            for name in group:
                found[letters_of(name)[:1]].add(group[0])
        return found


class SequenceReferee(Referee):
    @cached_property
    def _terms(self) -> list[str]:
        return [key_of(entry.name) for entry in self.challenge.answers]

    def is_finished(self, attempts: Sequence[Attempt]) -> bool:
        trail = self._trails(attempts)[0]
        if self.challenge.loop or not trail:
            return False
        following = self._term(self._place(trail))
        return following is None or (self.challenge.any_start and following in map(key_of, trail))

    def _fits(self, trail: Trail, word: Word) -> bool:
        key = key_of(word.match or word.heard)
        return key in self._terms if self.challenge.any_start and not trail else key == self._term(self._place(trail))

    def _place(self, trail: Trail) -> int:
        place = 0
        for key in map(key_of, trail):
            in_step = key == self._term(place) or key not in self._terms
            place = (place if in_step else self._terms.index(key)) + self.challenge.stride
        return place

    def _term(self, place: int) -> str | None:
        goes_round = self.challenge.loop or self.challenge.any_start
        return self._terms[place % len(self._terms)] if goes_round or place < len(self._terms) else None

    def _said_before(self, name: str, scored: list[str], trail: Trail | None) -> Verdict | None:
        # An earlier term is a wrong word, to be tried again, and no foul.
        return Verdict.ECHO if trail is None and scored and self._same(name, scored[-1]) else None
