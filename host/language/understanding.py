"""From a sentence to the intents that it may be: by templates, then by clauses, then by meaning."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from host.language.clauses import Clause, asking_clauses
from host.language.declarations import declaration, word_list
from host.language.intents import Intent, Layer, Mention
from host.language.mentions import outermost
from host.language.phrasing import Phrasing
from host.language.sentence import Sentence

TALK = "talk"
# Anything longer is a story, and would be slow to read.
_MOST_WORDS = 80
_MOST_WORDS_OF_PROSE = 36
_SHORT_REPLY = 3
_PLAINLY_TALK = 0.55
_CLOSE = 0.5
# Between these chances of being talk, and of not being, a sentence is also weighed part by part.
_CLEAR, _HOPELESS = 0.1, 0.02
_MOST_PARTS = 3
# Where talk is this unlikely, the host asks about any intent that has a fair share of the rest.
_NOT_TALK, _FAIR_SHARE = 0.15, 0.3


@dataclass(frozen=True)
class Lines:
    """How likely an intent must be, from 0 to 1."""

    act: float
    ask: float
    # To act on a clause that matches a template.
    clause: float


_OVERHEARD = Lines(act=0.75, ask=0.7, clause=0.15)
# How much an intent counts against the others while it is not possible: its words may be meant in another way.
_OUT_OF_PLAY = 0.4
# After the host's own question, or after "host".
_EXPECTED = Lines(act=0.65, ask=0.35, clause=0.1)


class Meaning(Protocol):
    def weigh(self, text: str, scope: str) -> Mapping[str, float]:
        """The probability of each intent, and of TALK. Mentions are written as their slots: "{card} is in"."""

    def likeness(self, one: str, other: str) -> float:
        """The cosine of two texts' vectors."""


@dataclass(frozen=True)
class Possible:
    """Intents that come to the same thing just now."""

    intents: tuple[str, ...]
    expected: bool = False
    # Only a template will do.
    literal: bool = False


class Understanding:
    """Of one sentence. `scope` is the game whose examples it is compared with."""

    def __init__(
        self,
        sentence: Sentence,
        mentions: Sequence[Mention],
        possible: Sequence[Possible],
        meaning: Meaning | None,
        scope: str,
    ) -> None:
        self._sentence, self._meaning, self._scope = sentence, meaning, scope
        self._loose = [group for group in possible if not group.literal]
        mentions = [replace(mention, denied=_is_denied(sentence, mention)) for mention in mentions]
        self._phrasing = Phrasing(sentence, mentions, tuple(dict.fromkeys(n for p in possible for n in p.intents)))
        self._masks = masks = outermost(mention for mention in mentions if mention.masks)
        self._mentions = [one for one in mentions if one in masks or not _is_hidden(one, masks)]

    def intents(self) -> Iterator[Intent]:
        """Best first. Each layer is reached only if nothing before it would do."""
        size = len(self._sentence)
        if size <= _MOST_WORDS:
            yield from self._phrasing.readings(0, size)
        if size <= _MOST_WORDS_OF_PROSE:
            found = [*self._by_clauses()]
            yield from (intent for intent in found if intent.sure)
            found += self._by_meaning()
            yield from (intent for intent in found if intent.sure and intent.layer is Layer.MEANING)
            yield from sorted((intent for intent in found if not intent.sure), key=lambda intent: -intent.confidence)

    @property
    def is_plainly_talk(self) -> bool:
        """A few words with no grammar to them may be an answer that the host does not know, so they never are."""
        words = self._sentence.words
        if len(words) <= _SHORT_REPLY and not word_list("small").intersection(words):
            return False
        if len(words) > _MOST_WORDS_OF_PROSE or not self._meaning:
            return len(words) > _SHORT_REPLY - 1
        return self._chances[TALK] >= _PLAINLY_TALK

    @cached_property
    def _chances(self) -> Mapping[str, float]:
        """Each against talk and the other intents that are possible just now."""
        whole = masked(self._sentence, self._masks)
        chances = self._chances_of(whole)
        if chances[TALK] < _CLEAR or chances[TALK] > 1 - _HOPELESS:
            return chances
        # A reason or an aside can drown a request, so the part that sounds most like one has a say too.
        parts = [part for part in dict.fromkeys(_parts(whole)) if part != whole][:_MOST_PARTS]
        part = min(map(self._chances_of, parts), key=lambda its: its[TALK], default=chances)
        raised = {name: max(chance, (chance * part[name] ** 2) ** (1 / 3)) for name, chance in chances.items()}
        return raised | {TALK: chances[TALK]}

    def _chances_of(self, text: str) -> Mapping[str, float]:
        assert self._meaning
        weighed = self._meaning.weigh(text, self._scope)
        chances = {name: weighed.get(name, 0.0) for group in self._loose for name in (*group.intents, TALK)}
        for name, chance in weighed.items():
            if name not in chances and name != TALK and (instead := declaration(name).otherwise) in chances:
                chances[instead] += chance
        in_play = sum(chances.values())
        return {TALK: 1.0} | {
            name: chance / (in_play + _OUT_OF_PLAY * (1 - in_play)) for name, chance in chances.items()
        }

    def _chance(self, group: Possible) -> float:
        return sum(self._chances[name] for name in group.intents)

    def _by_clauses(self) -> Iterator[Intent]:
        clauses = asking_clauses(self._phrasing, self._mentions)
        weighed = [intent for clause in clauses if (intent := self._weigh_clause(clause))]
        yield from sorted(weighed, key=lambda intent: -intent.confidence)

    def _weigh_clause(self, clause: Clause) -> Intent | None:
        group = next((group for group in self._loose if clause.intent.name in group.intents), None)
        asked_about = declaration(clause.intent.name).statement and self._is_no_statement and not clause.set_apart
        if not group or asked_about or (not clause.intent.slots and self._is_to_a_person(clause.intent.unused)):
            return None
        if not self._meaning:
            telling = bool(clause.intent.slots) or clause.end - clause.start > 2 or group.expected
            return (
                replace(clause.intent, confidence=clause.end / len(self._sentence))
                if clause.set_apart and telling
                else None
            )
        likely = self._chance(group)
        lines = _EXPECTED if group.expected else _OVERHEARD
        stands_out = clause.set_apart and bool(clause.intent.slots)
        if likely >= lines.clause * (0.5 if stands_out else 1):
            return replace(clause.intent, confidence=likely)
        # An anecdote drowns a request beside it: "We did them at school! Dolphin's in."
        size = clause.end - clause.start
        is_long = size > _SHORT_REPLY - group.expected
        at_an_end = clause.end == len(self._sentence) or (clause.start == 0 and is_long)
        telling = size > 1 if stands_out else clause.set_apart and is_long
        return replace(clause.intent, confidence=likely, sure=False) if at_an_end and telling else None

    def _is_to_a_person(self, mentions: Sequence[Mention]) -> bool:
        """A name on its own says whom a sentence is for: "Tom, say that again"."""
        named = (one for one in mentions if one.slot in ("player", "name") and one.masks)
        return any({one.start, one.end} <= self._sentence.breaks for one in named)

    def _by_meaning(self) -> Iterator[Intent]:
        if not self._meaning:
            return
        for group in sorted(self._loose, key=lambda group: -self._chance(group)):
            likely, lines = self._chance(group), _EXPECTED if group.expected else _OVERHEARD
            if likely < (_FAIR_SHARE if self._chances[TALK] < _NOT_TALK else lines.ask):
                continue
            name = max(group.intents, key=lambda name: self._chances[name])
            if self._phrasing.has_what_is_needed(name) and not self._is_ruled_out(name, group):
                close = tuple(one for one in group.intents if self._chances[one] >= _CLOSE * self._chances[name])
                # A lone word that is in no template may be a sneeze.
                sure = likely >= lines.act and (group.expected or len(self._sentence) > 1)
                yield Intent(name, tuple(self._mentions), Layer.MEANING, likely, sure, close=close)

    def _is_ruled_out(self, intent: str, group: Possible) -> bool:
        """By grammar, which the encoder hardly sees."""
        declared, size = declaration(intent), len(self._sentence)
        one_clause = not any(self._openings[-1] < at < size for at in self._sentence.breaks)
        framed = self._opens_with("denial") or self._phrasing.holds("hearsay", 0, size)
        if (framed and one_clause and not group.expected) or set(declared.unless).intersection(self._sentence.words):
            return True
        if declared.everywhere and not declared.names_anyone and self._is_to_a_person(self._mentions):
            return True
        return declared.statement and self._is_no_statement

    @cached_property
    def _openings(self) -> list[int]:
        return self._phrasing.past("lead-in", 0, len(self._sentence))

    def _opens_with(self, part: str) -> bool:
        return any(self._phrasing.ends_of(part, at, len(self._sentence)) for at in self._openings)

    @cached_property
    def _is_no_statement(self) -> bool:
        """A question, a wish, or what might have been."""
        asks = self._opens_with("question") and not self._opens_with("suggestion")
        # A further sentence is an aside: "I meant Ann. I always mix them up."
        after = self._masks[-1].end if self._masks else len(self._sentence)
        stops = (at for at in self._sentence.breaks if at >= after and set(".!") & set(self._sentence.gap(at)))
        end = min(stops, default=len(self._sentence))
        return asks or self._opens_with("supposing") or self._phrasing.holds("unreal", 0, end)


def _parts(text: str) -> Iterator[str]:
    """Its clauses of three words or more, and all of it but for whose sake it is asked."""
    yield re.sub(r" for \{(?:name|player)\}$", "", text)
    yield from (clause.strip() for clause in re.split(r",| so | because ", text) if len(clause.split()) > 2)


def _is_denied(sentence: Sentence, mention: Mention) -> bool:
    before = f" {sentence.plain(0, mention.start)}"
    return before.endswith((" not", " not a", " not to", " not for", " instead of", " rather than"))


def _is_hidden(mention: Mention, masks: Sequence[Mention]) -> bool:
    """By a placeholder for the same words. "Double six" is still a double, although its six has one."""
    covering = [mask for mask in masks if mask.overlaps(mention)]
    return any(mention.masks or (mask.start <= mention.start and mention.end <= mask.end) for mask in covering)


def masked(sentence: Sentence, masks: Sequence[Mention] = ()) -> str:
    """The words, with each mention as its slot, and commas for punctuation."""
    words = [f", {word}" if at in sentence.breaks else word for at, word in enumerate(sentence.words)]
    for mention in masks:
        comma = ", " * (mention.start in sentence.breaks)
        words[mention.start : mention.end] = [f"{comma}{{{mention.slot}}}", *[""] * (mention.end - mention.start - 1)]
    return " ".join(filter(None, words)).removeprefix(", ")
