"""Splitting written run-on speech into attempts: "France Spain New Zealand" is three."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from host.judging.chatter import is_an_order, is_aside, is_noise
from host.judging.heard import Expected, Kind, Word
from host.judging.known_names import LONGEST_NAME, known_name
from host.language.declarations import declaration, spelled_out, word_list
from host.language.numbers import read_number
from host.language.sounds import rhymes
from host.language.text import is_filler, words_of

GLUE, TALK_WORDS = word_list("glue"), word_list("talk")
# Far likelier to be meant as written than as the gnu, mite or fir that they sound like.
_EVERYDAY = "new knew might may can will for to too by but in on of off our some none made nice key check"
_EVERYDAY_WORDS = frozenset(_EVERYDAY.split())
_SMALL_IN_A_TITLE = frozenset(["of", "in", "on", "to", "for", "at", "with", "from"])
LONGEST_PHRASE = 4
# Two known words together may be one thing, such as a red car, so a run of separate answers needs three.
_FEWEST_IN_A_RUN = 3


@dataclass(frozen=True)
class Span:
    """An attempt, as the range of `words_of(text)` that holds it."""

    first: int
    after: int
    heard: str
    kind: Kind
    match: str | None = None
    sure: bool = True


def split_run(text: str, expected: Expected) -> list[Span]:
    """Punctuation parts attempts, but a listed name may run across it."""
    run = _Run(text, expected)
    spans: list[Span] = []
    clause: list[Span] = []
    for piece in run.pieces():
        clause.append(piece)
        if piece.after in run.breaks:
            spans += run.attempts(clause)
            clause = []
    return spans


def typed_run(text: str, at: float, expected: Expected) -> tuple[Word, ...]:
    return tuple(Word(at, at, span.heard, span.kind, span.match, span.sure) for span in split_run(text, expected))


class _Run:
    def __init__(self, text: str, expected: Expected) -> None:
        self.words = words_of(text)
        self.answers = expected.answers
        self.commands = {words_of(phrase): choice[0] for choice in expected.choices for phrase in choice}
        self.longest = max([*map(len, self.commands), (self.answers.longest if self.answers else 0) + 1])
        # Without a list, "and the" may be within one title, which is for the referee to say.
        self.widest_gap = 1 if self.answers else 2
        self.breaks = {0, len(self.words)}
        self.titles: set[tuple[int, int]] = set()
        first = 0
        for clause in re.split(r"[;!?]|,(?!\d{3})|\.(?:\s|$)", text):
            after = first + len(words_of(clause))
            self.breaks.add(after)
            if not self.answers and _is_title(clause):
                self.titles.add((first, after))
            first = after

    def pieces(self) -> Iterator[Span]:
        """The longest name at each point, or else the one word."""
        at = 0
        while at < len(self.words):
            listed = self._listed(at)
            piece = self._longer_name(listed) or self._by_likeness(listed)
            yield piece
            at = piece.after

    def _span(self, first: int, after: int, kind: Kind = Kind.OTHER, match: str | None = None) -> Span:
        return Span(first, after, " ".join(self.words[first:after]), kind, match)

    def _clause_end(self, at: int) -> int:
        return next(after for after in range(at + 1, len(self.words) + 1) if after in self.breaks)

    def _answer(self, first: int, after: int) -> str | None:
        if not self.answers:
            return None
        words = self.words[first:after]
        said = " ".join(words)
        if all(word in TALK_WORDS or word in GLUE for word in words):
            # Such words must be the name as written: "does" is no plural of doe, and "us a" is not the USA.
            name = words_of(self.answers.listed_as(said))
            if words not in (name, ("the", *name)):
                return None
        return self.answers.exact(said)

    def _listed(self, at: int) -> Span:
        # "Twenty-one" is never twenty and then one.
        number = read_number(self.words[: self._clause_end(at)], at)
        least = number[1] if number else at + 1
        for after in range(min(len(self.words), max(least, at + self.longest)), least - 1, -1):
            if self.words[at:after] in self.commands:
                return self._span(at, after, Kind.COMMAND, self.commands[self.words[at:after]])
            if (answer := self._answer(at, after)) and not (after > least and self._is_several(at, least, after)):
                return self._span(at, after, Kind.ANSWER, answer)
        return self._span(at, least)

    def _is_several(self, first: int, least: int, after: int) -> bool:
        """Whether words that spell one answer were meant as more: "sheep, dog", "two four", "cat fish bird"."""
        assert self.answers
        if read_number(self.words, first) and read_number(self.words, least) and self._answer(first, least):
            return True
        name = self.answers.listed_as(" ".join(self.words[first:after]))
        alone = first in self.breaks and after in self.breaks
        written_apart = not alone and len(words_of(name)) == 1
        return any(
            (cut in self.breaks or written_apart) and self._answer(first, cut) and self._answer(cut, after)
            for cut in range(least, after)
        )

    def _longer_name(self, piece: Span) -> Span | None:
        """An unlisted name that begins with this piece, such as Mexico City, and so hides any answer within it."""
        first = piece.first
        if piece.kind is Kind.COMMAND:
            return None
        for after in range(min(self._clause_end(first), first + LONGEST_NAME), piece.after, -1):
            parts = known_name(self.words[first:after])
            if parts is None or (self.answers and any(map(self.answers.exact, parts))):
                continue
            inside = [piece]
            while inside[-1].after < after:
                inside.append(self._listed(inside[-1].after))
            # "Football field hockey" is two sports, and so may "swimming pool" be.
            if inside[-1].after == after and any(one.kind is Kind.OTHER and one.heard not in GLUE for one in inside):
                return None if any(one.kind is Kind.COMMAND for one in inside) else self._span(first, after)
        return None

    def _by_likeness(self, piece: Span) -> Span:
        said = piece.heard
        if piece.kind is not Kind.OTHER or not self.answers or said in GLUE or said in TALK_WORDS or is_filler(said):
            return piece
        if answer := self.answers.by_sound(said):
            return replace(
                piece, kind=Kind.ANSWER, match=answer, sure=answer.isdecimal() or said not in _EVERYDAY_WORDS
            )
        if answer := self.answers.near(said):
            return replace(piece, kind=Kind.ANSWER, match=answer, sure=False)
        return piece

    def attempts(self, clause: list[Span]) -> list[Span]:
        """What the pieces of one clause come to."""
        pieces = [piece for piece in clause if not self._is_noise(piece)]
        pieces = _without_padding(pieces)
        if not pieces:
            return []
        whole = self._span(pieces[0].first, pieces[-1].after)
        commands = [piece for piece in pieces if piece.kind is Kind.COMMAND]
        if not self.answers and not commands:
            if whole.heard in GLUE:
                # It may be a link in a chain, which is for the referee to say.
                return [replace(whole, kind=Kind.TALK)]
            if _is_rhyming(self.words[whole.first : whole.after]):
                return [self._span(at, at + 1) for at in range(whole.first, whole.after)]
            if (whole.first, whole.after) in self.titles and (_is_sentence(pieces) or _is_joined_up(pieces)):
                return [whole]
        if _is_sentence(pieces) or _is_chatter(pieces):
            return commands or [replace(whole, kind=Kind.TALK)]
        groups: list[list[Span]] = []
        for piece in pieces:
            last = groups[-1][-1] if groups else None
            if piece.kind is Kind.OTHER and piece.heard in GLUE:
                continue
            if last and piece.kind is last.kind is Kind.OTHER and piece.first - last.after <= self.widest_gap:
                groups[-1].append(piece)
            else:
                groups.append([piece])
        return [span for group in groups for span in self._joined(group)]

    def _is_noise(self, piece: Span) -> bool:
        exclaimed = self.words[max(0, piece.first - 1) : piece.after] == ("oh", "dear")
        return exclaimed or (piece.kind is Kind.OTHER and is_filler(piece.heard))

    def _joined(self, group: list[Span]) -> list[Span]:
        """Unlisted words side by side are one attempt, unless they are plainly several."""
        if len({piece.heard for piece in group}) == 1:
            return group
        if len(group) >= _FEWEST_IN_A_RUN and all(known_name(words_of(piece.heard)) is not None for piece in group):
            return group
        span = self._span(group[0].first, group[-1].after)
        # Without a list, a long run may be a chain or a recital, which is for the referee to say.
        if self.answers and span.after - span.first > LONGEST_PHRASE:
            return [replace(span, kind=Kind.TALK)]
        if self.answers and (answer := self.answers.near(span.heard)):
            return [replace(span, kind=Kind.ANSWER, match=answer, sure=False)]
        return [span]


@cache
def _wordings(part: str) -> frozenset[tuple[str, ...]]:
    from host.language.templates import expansions

    return frozenset(words for template in declaration(part).templates for words in expansions(template))


def _without_padding(pieces: list[Span]) -> list[Span]:
    """Without "I'll go with" before an answer, or "I think" after it."""

    def is_a(part: str, some: list[Span]) -> bool:
        words = tuple(word for piece in some for said in piece.heard.split() for word in spelled_out(said))
        return all(piece.kind is Kind.OTHER for piece in some) and words in _wordings(f"shared.{part}")

    if len(pieces) < 2 or all(piece.kind is not Kind.OTHER for piece in pieces):
        return pieces
    opening = next((at for at, piece in enumerate(pieces) if piece.heard not in GLUE), 0)
    cuts = range(len(pieces) - 1, opening, -1)
    pieces = pieces[next((cut for cut in cuts if is_a("before-an-answer", pieces[opening:cut])), 0) :]
    return pieces[: next((cut for cut in range(1, len(pieces)) if is_a("after-an-answer", pieces[cut:])), None)]


def _is_sentence(pieces: list[Span]) -> bool:
    loose = [piece.heard for piece in pieces if piece.kind is Kind.OTHER and piece.heard not in GLUE]
    listed = [piece.heard for piece in pieces if piece.kind is Kind.ANSWER]
    # "Us" is a country among countries, but not in "give us a second".
    outnumbered = len(loose) > sum(said not in TALK_WORDS for said in listed)
    return bool(TALK_WORDS.intersection([*loose, *listed] if outnumbered else loose))


def _is_chatter(pieces: list[Span]) -> bool:
    """Talk that has none of talk's own words: "hang on", "pass the crisps"."""
    words = [word for piece in pieces if piece.kind is not Kind.COMMAND for word in piece.heard.split()]
    unlisted = all(piece.kind is not Kind.ANSWER for piece in pieces)
    bare = [word for word in words if word not in GLUE]
    if unlisted and bare and (is_aside(words) or is_aside(bare) or is_noise(bare)):
        return True
    return pieces[0].kind is Kind.OTHER and is_an_order(words)


def _is_joined_up(pieces: list[Span]) -> bool:
    return any(piece.heard in GLUE | _SMALL_IN_A_TITLE for piece in pieces)


def _is_rhyming(words: tuple[str, ...]) -> bool:
    pairs = [(one, other) for one, other in pairwise(words) if one != other]
    return len(set(words)) >= _FEWEST_IN_A_RUN and sum(rhymes(*pair) for pair in pairs) > len(pairs) / 2


def _is_title(clause: str) -> bool:
    """Capitals mark "Despicable Me" as a name."""
    words = [word for word in clause.split() if word not in GLUE | _SMALL_IN_A_TITLE]
    capitals = all(word[0].isupper() and word[1:].islower() for word in words)
    return len(words) > 1 and capitals and not any("'" in word.removesuffix("'s") for word in words)
