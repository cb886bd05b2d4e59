"""Matching any stretch of a sentence against the declared templates, with hassil.

hassil takes a fraction of a millisecond a template, so each is indexed by the words that it can begin with, end with
and hold, and is tried only where those fit.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import hassil

from host.language.declarations import declaration, files, intents_in, rules, spelled_out
from host.language.intents import Intent, Mention
from host.language.sentence import Sentence


@dataclass(frozen=True)
class _Shape:
    """In words, and slots' names in braces."""

    first: frozenset[str] = frozenset()
    last: frozenset[str] = frozenset()
    inside: frozenset[str] = frozenset()
    may_be_empty: bool = True


@dataclass(frozen=True, eq=False)
class _Template:
    intent: str
    parsed: hassil.Sentence
    shape: _Shape


def _parse(template: str) -> hassil.Sentence:
    def plain(found: re.Match[str]) -> str:
        word = found["word"]
        if not word:
            return found[0] if len(found[0]) > 1 else " "
        return " s" if word == "'s" else " ".join(spelled_out(word.lower()))

    return hassil.parse_sentence(re.sub(r"<\w+>|\{\w+\}|(?P<word>[\w']+)|[-,.?!:]", plain, template))


@cache
def _rules() -> dict[str, hassil.Sentence]:
    return {name: _parse(rule) for name, rule in rules().items()}


@cache
def expansions(template: str) -> frozenset[tuple[str, ...]]:
    """Every wording of a template that has no slots."""
    texts = hassil.sample_expression(_parse(template).expression, expansion_rules=_rules())
    return frozenset(tuple(text.split()) for text in texts)


@cache
def _rule_shape(name: str) -> _Shape:
    return _shape(_rules()[name].expression)


def _shape(expression: hassil.Expression) -> _Shape:
    if isinstance(expression, hassil.RuleReference):
        return _rule_shape(expression.rule_name)
    if isinstance(expression, hassil.Group):
        parts = [_shape(item) for item in expression.items]
        inside = frozenset[str]().union(*(part.inside for part in parts))
        if isinstance(expression, hassil.Alternative):
            first, last = (frozenset[str]().union(*(getattr(part, end) for part in parts)) for end in ("first", "last"))
            return _Shape(first, last, inside, any(part.may_be_empty for part in parts))
        return _Shape(_edge(parts, "first"), _edge(parts[::-1], "last"), inside, all(p.may_be_empty for p in parts))
    if isinstance(expression, hassil.ListReference):
        words = [f"{{{expression.list_name}}}"]
    else:
        assert isinstance(expression, hassil.TextChunk)
        words = expression.text.split()
    return _Shape(frozenset(words[:1]), frozenset(words[-1:]), frozenset(words), not words)


def _edge(parts: list[_Shape], end: str) -> frozenset[str]:
    words = frozenset[str]()
    for part in parts:
        words |= getattr(part, end)
        if not part.may_be_empty:
            break
    return words


@cache
def _templates(intent: str, needs: bool) -> tuple[_Template, ...]:
    declared = declaration(intent)
    parsed = map(_parse, declared.needs if needs else (*declared.say, *declared.templates))
    return tuple(_Template(intent, sentence, _shape(sentence.expression)) for sentence in parsed)


def load_templates() -> None:
    """All of them. Otherwise each is parsed when it is first possible."""
    for file in files():
        for intent in intents_in(file):
            _templates(intent, False)
            _templates(intent, True)


@lru_cache(maxsize=64)
def _index(intents: tuple[str, ...], needs: bool) -> tuple[list[_Template], dict[tuple[str, str], int]]:
    """The templates in order, and for each word in each position the set of those that allow it, as bits."""
    templates = [template for intent in intents for template in _templates(intent, needs)]
    allowing: dict[tuple[str, str], int] = defaultdict(int)
    for number, template in enumerate(templates):
        for position in ("first", "last", "inside"):
            for word in getattr(template.shape, position):
                allowing[position, word] |= 1 << number
    return templates, dict(allowing)


class Matcher:
    """For one sentence. An intent that is listed earlier comes first."""

    def __init__(
        self, sentence: Sentence, mentions: Sequence[Mention], intents: tuple[str, ...], needs: bool = False
    ) -> None:
        """With `needs`, it matches what each intent's meaning needs, in place of its own templates."""
        self._sentence = sentence
        self._mentions = sorted(mentions, key=lambda mention: (not mention.sure, mention.start - mention.end))
        self._templates, allowing = _index(intents, needs)
        self._found: dict[tuple[int, int], list[Intent]] = {}
        self._first, self._last, self._inside = (
            [allowing.get((position, word), 0) for word in sentence.words] for position in ("first", "last", "inside")
        )
        for mention in mentions:
            slot = f"{{{mention.slot}}}"
            self._first[mention.start] |= allowing.get(("first", slot), 0)
            self._last[mention.end - 1] |= allowing.get(("last", slot), 0)
            for at in range(mention.start, mention.end):
                self._inside[at] |= allowing.get(("inside", slot), 0)

    def at(self, start: int, end: int) -> list[Intent]:
        """The intents that have a template for exactly these words."""
        if (start, end) not in self._found:
            self._found[start, end] = list(self._match(start, end))
        return self._found[start, end]

    def _match(self, start: int, end: int) -> Iterator[Intent]:
        fitting = self._first[start] & self._last[end - 1]
        for at in range(start, end):
            fitting &= self._inside[at]
            if not fitting:
                return
        lists: dict[str, hassil.SlotList] = defaultdict(lambda: hassil.TextSlotList(None, []))
        for mention in self._mentions:
            if start <= mention.start and mention.end <= end:
                words = hassil.TextChunk(self._sentence.plain(mention.start, mention.end))
                lists[mention.slot].values.append(hassil.TextSlotValue(words, mention))  # type: ignore[attr-defined]
        matched = set()
        while fitting:
            template = self._templates[(fitting & -fitting).bit_length() - 1]
            fitting &= fitting - 1
            if template.intent in matched:
                continue
            slots = {word[1:-1]: lists[word[1:-1]] for word in template.shape.inside if word[0] == "{"}
            if found := hassil.is_match(self._sentence.plain(start, end), template.parsed, slots, _rules()):
                matched.add(template.intent)
                yield Intent(template.intent, tuple(entity.value for entity in found.entities))
