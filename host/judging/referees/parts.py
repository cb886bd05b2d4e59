"""Challenges in two or three parts, where each may depend on the one before."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from host.items import OPEN, Condition, Entry, PartRule
from host.judging.answers import AnswerList
from host.judging.attempts import Verdict
from host.judging.conditions import meets
from host.judging.heard import Kind, Word
from host.judging.referees.base import SELDOM_TALK, Referee, Trail, is_one_of
from host.judging.ties import follows
from host.language.text import key_of, words_of


class PartsReferee(Referee):
    @cached_property
    def _rules(self) -> tuple[PartRule, ...]:
        later = PartRule(tie="first-letter") if self.challenge.part_lists else PartRule(depends=True)
        return self.challenge.part_rules or (PartRule(), *[later] * (len(self.challenge.parts) - 1))

    @cached_property
    def _part_answers(self) -> list[AnswerList]:
        return [AnswerList(entry.names for entry in entries) for entries in self.challenge.part_lists]

    def pieces(self, word: Word) -> list[Word]:
        """Where parts have lists of their own, "black bear" is a colour and then an animal."""
        words = words_of(word.heard)
        if word.kind is Kind.ANSWER and len(words) == 2:
            for lists, rule in zip(pairwise(self._part_answers), self._rules[1:], strict=False):
                first, second = (answers.exact(said) for answers, said in zip(lists, words, strict=True))
                if first and second and rule.tie and follows(rule.tie, *words):
                    middle = (word.start + word.end) / 2
                    return [
                        replace(word, end=middle, heard=words[0], match=first),
                        replace(word, start=middle, heard=words[1], match=second),
                    ]
        is_open = any(rule.unlisted in OPEN for rule in self._rules)
        return [word] if is_open else super().pieces(word)

    def _entries(self) -> Iterator[Entry]:
        level = [*self.challenge.answers, *(entry for entries in self.challenge.part_lists for entry in entries)]
        while level:
            yield from level
            level = [child for entry in level for child in entry.then]

    def _under(self, trail: Trail) -> tuple[str, ...]:
        return trail[len(trail) - len(trail) % len(self._rules) :]

    def _rule(self, trail: Trail) -> PartRule:
        return self._rules[len(trail) % len(self._rules)]

    def _conditions(self, trail: Trail) -> tuple[Condition, ...]:
        return self._rule(trail).conditions

    def _is_demanding(self, trail: Trail) -> bool:
        rule = self._rule(trail)
        return bool(rule.tie or rule.conditions) or rule.unlisted in SELDOM_TALK

    def _name(self, word: Word, trail: Trail) -> str:
        if self._rule(trail).unlisted not in (None, "number"):
            return word.heard
        return self._as_said(word) if any(rule.tie for rule in self._rules) else word.match or word.heard

    def _fits(self, trail: Trail, word: Word) -> bool:
        if self._is_tied(trail, word) is False:
            return False
        if self._rule(trail).unlisted:
            return word.kind is not Kind.ANSWER or meets(word.heard, self._conditions(trail))
        return word.kind is not Kind.ANSWER or self._find(self._options(self._under(trail)), word) is not None

    def _is_tied(self, trail: Trail, word: Word) -> bool | None:
        rule = self._rule(trail)
        return follows(rule.tie, trail[-1], self._name(word, trail), rule.step) if rule.tie and trail else True

    def _known(self, word: Word, trail: Trail) -> bool:
        unlisted = self._rule(trail).unlisted
        listed = is_one_of(unlisted, word.heard) if unlisted else word.kind is Kind.ANSWER
        return listed and bool(self._is_tied(trail, word))

    def _said_before(self, name: str, scored: list[str], trail: Trail | None) -> Verdict | None:
        rule = self._rule(trail or ())
        # The capital of Singapore is Singapore, and the plural of sheep is sheep.
        if trail and (rule.tie in ("plural", "past") or (rule.depends and self._same(name, trail[-1]))):
            scored = scored[:-1]
        return super()._said_before(name, scored, trail)

    def _options(self, under: tuple[str, ...]) -> Sequence[Entry]:
        if not self._rules[len(under)].depends:
            return self.challenge.part_lists[len(under)] if self.challenge.part_lists else self.challenge.answers
        parent = self._find(self._options(under[:-1]), Word(0, 0, under[-1], Kind.ANSWER))
        return parent.then if parent else ()

    def _find(self, entries: Sequence[Entry], word: Word) -> Entry | None:
        names = (word.heard, word.match, self.answers.exact(word.heard) if self.answers else None)
        keys = {key_of(name) for name in names if name}
        return next((entry for entry in entries if not keys.isdisjoint(self._keys(entry))), None)

    def _keys(self, entry: Entry) -> frozenset[str]:
        if entry.names not in self._known_keys:
            self._known_keys[entry.names] = frozenset(map(key_of, entry.names))
        return self._known_keys[entry.names]

    @cached_property
    def _known_keys(self) -> dict[tuple[str, ...], frozenset[str]]:
        return {}
