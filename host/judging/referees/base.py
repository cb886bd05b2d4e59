"""Judging a list, or any word that meets some conditions. The other kinds change what fits next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from host.items import OPEN, Challenge, Condition, Entry, Unlisted
from host.judging.answers import AnswerList
from host.judging.attempts import Attempt, Verdict
from host.judging.chatter import is_aside, is_noise
from host.judging.conditions import meets, number_in
from host.judging.fit import Likeness
from host.judging.heard import Heard, Kind, Word
from host.judging.known_names import known_name
from host.judging.lexicon import classes_of, is_of_class, kinds, related
from host.judging.runs import GLUE, TALK_WORDS
from host.judging.wordings import printed
from host.language.sounds import is_word, pronunciations
from host.language.text import key_of, plurals, spoken_words, with_digits, words_of

Trail = tuple[str, ...]
# When a card asks for one of these, "go" or "quick" is an answer and not talk.
SELDOM_TALK = ("verb", "adjective", "adverb")
MISSES = (Verdict.UNSURE, Verdict.UNKNOWN, Verdict.WRONG)


def same_answer(one: str, other: str) -> bool:
    keys = [{key_of(form) for form in (name, *plurals(name))} for name in (one, other)]
    return key_of(one) in keys[1] or key_of(other) in keys[0] or bool(pronunciations(one) & pronunciations(other))


def scored_in(attempts: Sequence[Attempt]) -> list[str]:
    return [attempt.word for attempt in attempts if attempt.verdict is Verdict.CORRECT]


def is_one_of(unlisted: Unlisted, said: str) -> bool:
    if unlisted in OPEN:
        return True
    if unlisted == "number":
        return number_in(said) is not None
    if unlisted == "word":
        return is_word(said) or said.isdecimal() or bool(classes_of(said))
    return is_of_class(said, unlisted) or (unlisted == "noun" and is_compound(said))


def is_compound(said: str) -> bool:
    return known_name(words_of(said)) is not None or bool(kinds().senses(said))


def is_small_talk(word: Word) -> bool:
    """Such as "right" or "no", which is an attempt only where it meets the challenge."""
    said = word.heard.split()
    return word.kind is not Kind.ANSWER and (word.heard in GLUE | TALK_WORDS or is_aside(said) or is_noise(said))


def spread(word: Word, names: Sequence[str]) -> list[Word]:
    """Make an unlisted word of each name, dividing the time of `word` among them."""
    each = (word.end - word.start) / max(1, len(names))
    return [
        replace(word, start=word.start + at * each, end=word.start + (at + 1) * each, heard=name, kind=Kind.OTHER)
        for at, name in enumerate(names)
    ]


class Referee:
    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge

    @cached_property
    def answers(self) -> AnswerList | None:
        """Everything that could be right at some point in the turn. None where any word could."""
        groups: dict[str, dict[str, None]] = {}
        for entry in self._entries():
            groups.setdefault(key_of(entry.name), {}).update(dict.fromkeys(entry.names))
        return AnswerList(map(tuple, groups.values())) if groups else None

    def warm_up(self) -> None:
        """Read the tables now, and not under the first answer."""
        if self.challenge.kind != "actions":
            classes_of("")
        if self.challenge.unlisted == "noun":
            kinds()

    def screened(self, heard: Heard, likeness: Likeness | None) -> Heard:
        """The utterance without what is only talk. Only an open challenge, which has no list, needs to change it."""
        return heard

    def pieces(self, word: Word) -> list[Word]:
        """The attempts within what the recogniser took as one. Without a list, each word is one."""
        words = spoken_words(word.heard)
        is_talk = len(words) > 1 and (word.kind is Kind.TALK or TALK_WORDS.intersection(words))
        if self.answers or word.kind is Kind.COMMAND or is_talk or self.challenge.unlisted in OPEN:
            return [word]
        if self.challenge.unlisted == "number":
            words = with_digits(words)
        names: list[str] = []
        for one in words:
            if names and self.challenge.unlisted == "noun" and is_compound(f"{names[-1]} {one}"):
                names[-1] += f" {one}"
            else:
                names.append(one)
        return spread(word, [name for name in names if name not in GLUE] or names)

    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        """None for what is no attempt at all."""
        if word.kind is Kind.TALK or self._is_from_the_card(word):
            return None
        trails = self._trails(earlier)
        trail = next((trail for trail in trails if self._fits(trail, word)), None)
        name = self._name(word, trail or ())
        verdict = self._said_before(name, scored_in(earlier), trail)
        if verdict is Verdict.REPEAT and (not word.sure or is_small_talk(word)):
            verdict = Verdict.UNSURE
        elif verdict is None:
            verdict = Verdict.WRONG if trail is None else self._on_its_merits(word, trail)
        if is_small_talk(word) and not (verdict is Verdict.CORRECT and self._is_demanding(trail or ())):
            return None
        return Attempt(name, verdict, left, listed=word.kind is Kind.ANSWER, under=self._under(trail or ()))

    def is_dead_end(self, attempt: Attempt, earlier: Sequence[Attempt]) -> bool:
        """Whether this opening word was refused for leaving too few answers."""
        return False

    def is_finished(self, attempts: Sequence[Attempt]) -> bool:
        """Whether there is nothing left to say."""
        return False

    def _on_its_merits(self, word: Word, trail: Trail) -> Verdict:
        conditions = self._conditions(trail)
        if word.kind is not Kind.ANSWER and not meets(word.heard, conditions):
            # The recogniser chose the spelling: "night" may have been a knight.
            if not self.answers and any(
                meets(alike, conditions) for alike in related("homophones").get(word.heard, ())
            ):
                return Verdict.UNSURE
            garbled = self.answers and not all(one.isdecimal() or is_word(one) for one in word.heard.split())
            return Verdict.UNKNOWN if garbled else Verdict.WRONG
        if self.answers and not self.answers.exact(word.heard) and self.answers.by_sound(word.heard):
            # Jon has three letters, but this may have been John.
            word = replace(word, sure=word.sure and meets(word.heard, conditions))
        if self._known(word, trail):
            return Verdict.CORRECT if word.sure else Verdict.UNSURE
        return Verdict.WRONG if self._is_of_numbers and number_in(word.heard) is not None else Verdict.UNKNOWN

    @cached_property
    def _is_of_numbers(self) -> bool:
        """Whether the list was calculated, so that a number missing from it is surely wrong."""
        return bool(self.challenge.reading and self.answers) and all(e.name.isdecimal() for e in self._entries())

    def _is_from_the_card(self, word: Word) -> bool:
        """Whether it only repeats a word of the card, as "river" does in "the river Thames"."""
        if word.kind is not Kind.OTHER or word.heard.isdecimal() or not (self.answers and self.challenge.reading):
            return False
        wanted = self.challenge.reading.partition(printed("readback")["pieces"]["except"])[0]
        return bool({word.heard, *plurals(word.heard)} & set(words_of(wanted)))

    def _is_demanding(self, trail: Trail) -> bool:
        """Whether a word that fits is unlikely to do so by chance."""
        return bool(self._conditions(trail)) or self.challenge.unlisted in SELDOM_TALK

    def _entries(self) -> Iterable[Entry]:
        return self.challenge.answers

    def _conditions(self, trail: Trail) -> tuple[Condition, ...]:
        return self.challenge.conditions

    def _name(self, word: Word, trail: Trail) -> str:
        return word.match or word.heard

    def _as_said(self, word: Word) -> str:
        """The next word links to the name that was said, which may be an alias or a plural."""
        if not word.match or not self.answers or self.answers.exact(word.heard) != word.match:
            return word.match or word.heard
        listed = self.answers.listed_as(word.heard)
        return listed if key_of(listed) == key_of(word.heard) else word.heard

    def _known(self, word: Word, trail: Trail) -> bool:
        unlisted = self.challenge.unlisted or (None if self.answers else "word")
        return word.kind is Kind.ANSWER or bool(unlisted and is_one_of(unlisted, word.heard))

    def _fits(self, trail: Trail, word: Word) -> bool:
        return True

    def _under(self, trail: Trail) -> tuple[str, ...]:
        return ()

    def _said_before(self, name: str, scored: list[str], trail: Trail | None) -> Verdict | None:
        """`trail` is what the word follows on from, if it fits."""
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
            elif attempt.verdict in MISSES:
                trails = [trails[0], (*trails[0], attempt.word), (*trails[-1], attempt.word)]
        return trails


class ActionsReferee(Referee):
    """Words count for nothing: an opponent calls each success."""

    def judge(self, word: Word, earlier: Sequence[Attempt], left: float) -> Attempt | None:
        return None
