"""Repeating all that has been said, and adding one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from host.judging.attempts import Attempt, Verdict
from host.judging.conditions import meets
from host.judging.heard import Expected, Kind, Word
from host.judging.referees.base import MISSES, Referee, is_small_talk, scored_in, spread
from host.judging.runs import split_run
from host.judging.ties import follows
from host.judging.wordings import pattern_of, printed
from host.language.text import words_of


@cache
def _refrain() -> re.Pattern[str]:
    """Up to its last verb: "I went to the zoo and I saw"."""
    wordings = printed("grammar")["wordings"]
    opening, verb = (pattern_of(wordings[name], {}) for name in ("recital-opening", "recital"))
    return re.compile(f"{opening}.*{verb}|{verb}(?= (?:an?|the|some) )")


@cache
def _padding() -> re.Pattern[str]:
    return re.compile(pattern_of(printed("grammar")["wordings"]["recital-padding"], {}))


class MemoryReferee(Referee):
    def pieces(self, word: Word) -> list[Word]:
        refrain = _refrain().match(f" {word.heard}")
        recital = _padding().sub(" a", f" {word.heard}"[refrain.end() if refrain else 0 :])
        if word.kind is Kind.COMMAND or recital == f" {word.heard}":
            return super().pieces(word)
        spans = split_run(recital, Expected(answers=self.answers))
        # The words' times are shared out evenly, and the refrain is taken to come first.
        timed = spread(word, ["", *(span.heard for span in spans)])[1:]
        things = (
            replace(one, kind=span.kind, match=span.match, sure=span.sure and word.sure)
            for one, span in zip(timed, spans, strict=True)
        )
        pieces = [piece for thing in things for piece in Referee.pieces(self, thing)]
        return [replace(piece, in_refrain=bool(refrain and at)) for at, piece in enumerate(pieces)]

    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        if word.kind is Kind.TALK or is_small_talk(word):
            return None
        if not self._known(word, ()) and word.heard in words_of(self.challenge.prompt):
            # The rest of a refrain: "an angry, big cat".
            return None
        name = word.match or word.heard
        items, place = self._recited(earlier)
        found = self._place_of(name, items)
        missed = bool(earlier) and earlier[-1].verdict in MISSES
        # The first refrain that is heard may already hold several things.
        opening = word.in_refrain and not missed and len(items) == len(scored_in(earlier))
        if found == place or (found == place + 1 and missed):
            verdict = Verdict.CORRECT
        elif found is not None and found < place:
            # A player may go back and take another run at it; only adding an old word as the new one is a foul.
            fouled = place == len(items) and 0 < found < place - 1 and earlier[-1].verdict is Verdict.CORRECT
            verdict = Verdict.REPEAT if fouled and word.sure else Verdict.ECHO
        elif found is not None or (place < len(items) and not opening and not (missed and place + 1 == len(items))):
            verdict = Verdict.WRONG
        else:
            verdict = self._on_its_merits(word, ()) if self._may_be_added(name, items) else Verdict.WRONG
        if found == 0 and place == len(items) and missed and earlier[-1].verdict is not Verdict.WRONG:
            verdict = Verdict.CORRECT
        return Attempt(name, verdict, left, listed=word.kind is Kind.ANSWER)

    def _may_be_added(self, name: str, items: list[str]) -> bool:
        if not items or not self.challenge.link:
            return bool(items) or meets(name, self.challenge.opening)
        return follows(self.challenge.link, items[-1], name, self.challenge.stride) is not False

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
