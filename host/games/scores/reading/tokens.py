"""Cutting a sentence into the things that a sheet knows: names, numbers, its terms and boxes, and small words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from host.games.scores.reading.mentions import rows, sides_named
from host.items import Points, Sheet, Term
from host.language.declarations import slot_values
from host.language.intents import Mention
from host.language.mentions import numbers
from host.language.numbers import read_number, singular
from host.language.sentence import Sentence
from host.packs.wordings import ANY, NUMBER, parse, wordings

_PLAYER = "{player}"
# The cut with the least cost wins. Where two are as long, the game's own word beats the ordinary one.
_COSTS = {"unknown": 100.0, "term": 0.9, "box": 0.9, "talk": 0.95, "player": 0.7, "filler": 1.05}
_SPLIT_NUMBER, _TOO_BIG = 0.5, 5.0
_HUNDRED = 100


@dataclass(frozen=True)
class Token:
    # "player", "number", "term", "box", "row", "unknown", or a value of the slot `sheet-word` in intents/scores.toml.
    kind: str
    start: int
    end: int
    value: Any = None
    # The number that a term was said with.
    number: Points | None = None
    # As in "two twenties".
    plural: bool = False
    # False for a name that may be an ordinary word, as in "fifty max".
    sure: bool = True
    # The kinds of the small words just before it.
    after: frozenset[str] = frozenset()

    @property
    def term(self) -> Term | None:
        return self.value if self.kind == "term" else None

    @property
    def means(self) -> str:
        return self.term.means if self.term else self.kind


@dataclass
class _Node:
    """Of a trie of wordings."""

    following: dict[str, "_Node"] = field(default_factory=dict)
    endings: list[tuple[str, Any]] = field(default_factory=list)


@lru_cache(maxsize=16)
def _trie(sheet: Sheet) -> _Node:
    known: list[tuple[str, str, Any]] = [(say, "term", term) for term in sheet.terms for say in term.say]
    known += [(say, "box", row) for row, box in enumerate(sheet.boxes) for say in box.say]
    known += [(say, "talk", None) for say in sheet.talk] + [(say, "filler", None) for say in sheet.filler]
    shared = slot_values("sheet-word").items()
    known += [(say, kind, None) for say, kind in shared if kind != "par" or sheet.term_that("par")]
    root = _Node()
    for say, kind, value in known:
        for wording in wordings(parse(say, (NUMBER, ANY, _PLAYER))):
            node = root
            for word in wording:
                node = node.following.setdefault(word, _Node())
            node.endings.append((kind, value))
    return root


class Cutter:
    def __init__(self, sheet: Sheet, people: Sequence[str], sentence: Sentence) -> None:
        self._sheet, self._sentence = sheet, sentence
        self._players = sides_named(people, sentence)
        self._rows = rows(sheet, sentence)
        self._longest = list(numbers(sentence))

    def tokens(self) -> list[Token]:
        size = len(self._sentence)
        best: dict[int, tuple[float, list[Token]]] = {size: (0.0, [])}
        for at in reversed(range(size)):
            cost, token = min(
                ((cost + best[token.end][0], token) for cost, token in self._from(at)), key=lambda way: way[0]
            )
            best[at] = cost, [token, *best[token.end][1]]
        return best[0][1]

    def _from(self, at: int) -> Iterator[tuple[float, Token]]:
        for one in (*self._players, *self._rows):
            if one.start == at:
                kind = "box" if one.slot == "row" and self._sheet.boxes and isinstance(one.value, int) else one.slot
                # A word that only may be a name gives way to any other reading.
                yield _COSTS.get(kind, 1.0) if one.masks else 1.2, Token(kind, at, one.end, one.value, sure=one.masks)
        for cost, number in self._numbers(at):
            # "Five twenty" is 520 only where a score can be.
            too_big = number.value > max(self._sheet.most or number.value, _HUNDRED)
            yield 1 + cost + _TOO_BIG * too_big, number
        yield from self._walk(_trie(self._sheet), Token("", at, at), 0.0)
        yield _COSTS["unknown"], Token("unknown", at, at + 1)

    def _walk(self, node: _Node, so_far: Token, cost: float) -> Iterator[tuple[float, Token]]:
        for kind, value in node.endings:
            if so_far.end > so_far.start and _is_in_range(value, so_far.number):
                yield cost + _COSTS.get(kind, 1.0), replace(so_far, kind=kind, value=value)
        at = so_far.end
        if at == len(self._sentence) or (at > so_far.start and at in self._sentence.breaks):
            return
        word = self._sentence.words[at]
        if word in node.following and not word.isdecimal():
            yield from self._walk(node.following[word], replace(so_far, end=at + 1), cost)
        elif self._sheet.throws and at == so_far.start:
            for stem in {word.removesuffix("s"), word.removesuffix("es")} & node.following.keys():
                terms = (value for kind, value in node.following[stem].endings if kind == "term")
                yield from ((1.0, Token("term", at, at + 1, term, plural=True)) for term in terms)
        for extra, number in self._numbers(at):
            longer = replace(so_far, end=number.end, plural=number.plural)
            for key in (str(number.value), ANY, NUMBER):
                if key in node.following:
                    taken = replace(longer, number=number.value) if key == NUMBER else longer
                    yield from self._walk(node.following[key], taken, cost + extra)
        for player in self._players if _PLAYER in node.following else ():
            if player.start == at:
                yield from self._walk(node.following[_PLAYER], replace(so_far, end=player.end), cost)

    def _numbers(self, at: int) -> Iterator[tuple[float, Token]]:
        """The longest, and also its first part: "treble twenty five" is two darts."""
        words = self._sentence.words[: self._sentence.clause_end(at)]
        whole: list[Mention] = [one for one in self._longest if one.start == at]
        yield from ((0.0, Token("number", at, one.end, one.value)) for one in whole)
        for found in dict.fromkeys((read_number(words, at), read_number(words[: at + 1], at))):
            if found and all(one.end != found[1] for one in whole):
                yield _SPLIT_NUMBER, Token("number", at, found[1], found[0])
        # "Two twenties", "fours for Ann and Ben", or "we all had fives".
        ends_after_all = at + 1 == len(words) and not {"all", "both"}.isdisjoint(words)
        is_shared = ends_after_all or "".join(words[at + 1 : at + 2]) in ("for", "all", "each")
        may_be_plural = self._sheet.throws or (not self._sheet.boxes and is_shared)
        if may_be_plural and (value := singular(words[at])) is not None:
            yield _SPLIT_NUMBER, Token("number", at, at + 1, value, plural=True)


def _is_in_range(term: object, number: Points | None) -> bool:
    if not isinstance(term, Term) or number is None:
        return True
    return number >= term.least and (term.most is None or number <= term.most)
