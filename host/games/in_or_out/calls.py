"""Reading a call of In or Out: which card, and which side. A side is never guessed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from host.games.in_or_out.rules import Card
from host.judging.answers import AnswerList
from host.language.declarations import phrases, word_list
from host.language.intents import Intent, Layer, Mention
from host.language.mentions import declared, named, outermost, spans
from host.language.names import is_ordinary
from host.language.sentence import Sentence
from host.language.spoken_forms import opens_with_a_number, other_forms, spoken
from host.language.text import key_of, plurals, words_of

_SIDE_OF = {"in-or-out.call-in": True, "in-or-out.in": True, "in-or-out.call-out": False, "in-or-out.out": False}
_SIDE_OF |= {"in-or-out.said-in": True, "in-or-out.said-out": False}
CALLS = ("in-or-out.call-in", "in-or-out.call-out", "in-or-out.in", "in-or-out.out", "in-or-out.pick")
_SIDES = declared("side")
_LONGEST_CATEGORY, _SHORTEST_SHORTENING = 10, 4
# With no side in its words, a sentence is more often talk about the card.
_SURELY_A_PICK = 0.85
# For a side that rests on a yes or a no alone.
_SURELY_A_SIDE = 0.93
# The recogniser compares letters, and "Henry VII is" has the same as "Henry VIII's".
_RUNS_INTO_A_NUMERAL = re.compile(r"\w [IVX]+(?:'s| is)\b")


@dataclass(frozen=True)
class SpokenCall:
    # More than one where only a part that they share was said; none where only the side was.
    cards: tuple[Card, ...]
    says_in: bool | None
    sure: bool = True


class CardNames:
    """Finds the slots of a call. A "card" is a tuple, since a part of a name may fit several."""

    def __init__(self, left: Sequence[Card], gone: Sequence[Card] = (), title: str = "") -> None:
        self._cards = {card.name: card for card in (*gone, *left)}
        self._names = AnswerList(card.entry.names for card in self._cards.values())
        # A part names a card that is gone only if none on the table has it.
        self._parts = _by_part(gone) | _by_part(left)
        self._title = [word for word in words_of(title) if word not in word_list("grammar")]
        # Each word of the title narrows it, so that whatever lacks one is out.
        self._is_narrowing = not word_list("widening").intersection(words_of(title))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardNames) and (self._cards, self._parts) == (other._cards, other._parts)

    def __call__(self, sentence: Sentence) -> Iterator[Mention]:
        cards = named(sentence, self._names.longest + 2, lambda start, end: self._card(sentence, start, end))
        others = (*self._categories(sentence), *_SIDES(sentence))
        # "City" is more of "a capital city" than of Mexico City.
        yield from (card for card in cards if not any(one.overlaps(card) and _longer(one, card) for one in others))
        yield from (one for one in others if not any(one.overlaps(card) and not _longer(one, card) for card in cards))

    def _card(self, sentence: Sentence, start: int, end: int) -> Mention | None:
        said, words = sentence.written(start, end), sentence.words[start:end]
        if found := self._names.exact(said):
            return Mention("card", start, end, (self._cards[found],))
        if words[0] == "the" and len(words) > 1 and (part := self._card(sentence, start + 1, end)):
            return replace(part, start=start)
        if any(start < at < end for at in sentence.breaks) or {words[0], words[-1]} & word_list("small"):
            return None
        if cards := self._parts.get(key_of(said)) or self._parts.get(key_of(said).removesuffix("s")):
            # Edward the Fourth is not short for Edward VI.
            numbered = all(other_forms(card.name) for card in cards) and end not in sentence.breaks
            another = numbered and opens_with_a_number(words_of(sentence.text[sentence.places[end][0] :]))
            return None if another else Mention("card", start, end, tuple(cards))
        if found := self._names.by_sound(said):
            return Mention("card", start, end, (self._cards[found],))
        found = self._names.near(said) or self._shortened(words)
        return Mention("card", start, end, (self._cards[found],), sure=False) if found else None

    def _shortened(self, words: tuple[str, ...]) -> str | None:
        """Such as "croc"."""
        if len(words) > 1 or len(words[0]) < _SHORTEST_SHORTENING or is_ordinary(words[0]):
            return None
        fitting = [name for name in self._cards if key_of(name).startswith(words[0])]
        return fitting[0] if len(fitting) == 1 else None

    def _categories(self, sentence: Sentence) -> list[Mention]:
        """The title, of one thing or of many. A part of it is not sure: a country need not be one that borders Chad."""
        title = self._title
        whole = [title, title[:-1]] if title and title[-1] in word_list("implied") else [title]
        parts = [title[first:after] for after in range(len(title) + 1) for first in range(after) if self._is_narrowing]
        found = []
        for start, end in spans(sentence, _LONGEST_CATEGORY):
            words = words_of(sentence.written(start, end))
            telling = [word for word in words if word not in word_list("grammar")]
            if not telling or {words[0], words[-1]} & (word_list("grammar") | word_list("small")):
                continue
            if any(_alike(telling, one) for one in (*whole, *parts)):
                found.append(Mention("category", start, end, True, sure=any(_alike(telling, one) for one in whole)))
        return outermost(found)

    def names_for(self, card: Card) -> list[str]:
        """Its names in each of their forms, and its first or last word where that is enough."""
        words = card.name.split()
        ends = [word for word in dict.fromkeys((words[-1], words[0])) if len(words) > 1 and len(word) > 3]
        unique = [word for word in ends if self._parts.get(key_of(word)) == [card] and not self._names.exact(word)]
        names = next((group for group in self._names.groups if group[0] == card.name), card.entry.names)
        return [*names, *unique]

    def choices(self, card: Card, intent: str) -> tuple[str, ...]:
        """Every form with the card's own name, and the commonest with its others."""
        name, *others = self.names_for(card)
        own = (
            said if _RUNS_INTO_A_NUMERAL.search(written) else written
            for written, said in zip(phrases(intent, card=name), phrases(intent, card=spoken(name)), strict=True)
        )
        common = (form for other in others for form in phrases(intent, card=other)[:2])
        return (*own, *(form for form in common if not _RUNS_INTO_A_NUMERAL.search(form)))


def read_call(intent: Intent, sentence: Sentence, addressed: bool = False) -> SpokenCall | None:
    """None where it is not clear which card is meant."""
    cards = intent.mentions("card")
    if any(mention.value != cards[0].value for mention in cards):
        return None
    says_in = _SIDE_OF.get(intent.name)
    if intent.layer is Layer.MEANING:
        # The words and the meaning must agree.
        worded = _side_in_words(intent.slots, sentence)
        says_in = worded if worded in map(_SIDE_OF.get, intent.close) else None
    elif intent.layer is Layer.CLAUSE:
        # Another clause has the side, or takes this one back.
        later = [one for one in intent.unused if says_in is None or one.start >= intent.end]
        if _side_in_words(later, sentence, outright_only=says_in is not None) not in (None, says_in):
            return None
    if intent.layer is not Layer.TEMPLATE and says_in is None and intent.confidence < _SURELY_A_PICK and not addressed:
        return None
    if intent.layer is Layer.MEANING and cards and sentence.words[: cards[0].start] in (("in",), ("out", "of")):
        # "In Paris" answers someone else's question.
        return None
    partly_in = says_in and not all(one.sure for one in intent.mentions("category"))
    loosely = intent.layer is Layer.MEANING and intent.confidence < _SURELY_A_SIDE and not intent.all("category")
    guessed = (partly_in or loosely) and _side_in_words(
        (*intent.slots, *intent.unused), sentence, outright_only=True
    ) is None
    sure = intent.sure and not guessed and all(card.sure for card in cards)
    return SpokenCall(cards[0].value if cards else (), says_in, sure)


def _side_in_words(mentions: Sequence[Mention], sentence: Sentence, outright_only: bool = False) -> bool | None:
    """The last "in" or "out", or else a yes or no that nothing contradicts."""
    cues = sorted((one for one in mentions if one.slot in ("side", "category")), key=lambda one: one.start)

    def denied(cue: Mention) -> bool:
        # A card that is named again begins a new clause, with or without a comma.
        again = [one.start for one in mentions if one.slot == "card" and one.end <= cue.start][1:]
        opening = max(at for at in (*sentence.breaks, *again) if at <= cue.start)
        before = sentence.words[opening : cue.start]
        since = max((at for at, word in enumerate(before) if word in word_list("conjunctions")), default=0)
        return "not" in before[since:] or " no way " in f" {' '.join(before[since:])} "

    def ends_a_phrase(cue: Mention) -> bool:
        if cue.value == "out" and any(one.slot == "card" and one.start == cue.end for one in mentions):
            return True
        return cue.end in sentence.breaks or sentence.words[cue.end] in word_list("after-a-side")

    if outright := [cue for cue in cues if cue.value in ("in", "out") and ends_a_phrase(cue)]:
        return bool(outright[-1].value == "in") != denied(outright[-1])
    sides = {cue.value != "against" and not denied(cue) for cue in cues if cue.value not in ("in", "out")}
    return sides.pop() if len(sides) == 1 and not outright_only else None


def _longer(one: Mention, other: Mention) -> bool:
    return one.end - one.start > other.end - other.start


def _alike(said: list[str], title: list[str]) -> bool:
    pairs = zip(said, title, strict=False)
    return len(said) == len(title) and all(word == other or other in plurals(word) for word, other in pairs)


def _by_part(cards: Sequence[Card]) -> dict[str, list[Card]]:
    parts: dict[str, list[Card]] = {}
    for card in cards:
        written = words_of(card.name)
        runs = {
            words[start:end]
            for words in (written, *map(words_of, other_forms(card.name)))
            for start in range(len(words))
            for end in range(start + 1, len(words) + 1)
            # "The second" alone is no part of Charles II.
            if words[start] in written and (words is written or words[start] != "the")
        }
        telling = (run for run in runs if len("".join(run)) > 2 and not set(run) <= word_list("common-in-names"))
        for key in {key_of(" ".join(run)) for run in telling}:
            parts.setdefault(key, []).append(card)
    return parts
