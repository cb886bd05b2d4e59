"""The Vosk recogniser. A grammar turns any word into a listed one, so a free recogniser always stands as its rival."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from host.audio.samples import RATE, Samples
from host.hearing.vosk.model import UNKNOWN, Guess, Timed, VoskModel
from host.hearing.vosk.sentences import hear_sentence
from host.hearing.wording import likeness, says_otherwise
from host.judging.answers import AnswerList
from host.judging.heard import Expected, Heard, Kind, Reading, Word
from host.judging.runs import split_run
from host.judging.twisters import read_twister, twister_words
from host.language.text import is_filler, words_of

Choices = tuple[tuple[str, ...], ...]
# The share of their sounds that a listed phrase and the free transcript have in common.
_SURE_LIKENESS, _UNSURE_LIKENESS = 0.75, 0.5
# Another choice is a rival when its log-likelihood is this near.
_RIVAL_MARGIN = 1.5
_PHRASE_PAUSE_SECONDS = 0.25


@dataclass(frozen=True)
class _Grammar:
    # From the model's words to the phrase, and to the first phrase of its choice or answer.
    phrases: dict[str, tuple[str, str]]
    unhearable: tuple[str, ...]


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        self._model = VoskModel(folder)
        self._grammar = lru_cache(4)(self._build_grammar)

    def prepare(self, expected: Expected) -> tuple[str, ...]:
        grammar = self._grammar(expected.choices, expected.answers if expected.run else None)
        if grammar.phrases:
            self._model.ready(tuple(grammar.phrases))
        # Answers are reported before the timer runs, too.
        listed = self._grammar(expected.choices, expected.answers)
        others = [*expected.names, *(word.written for word in twister_words(expected.twister or ""))]
        return tuple(dict.fromkeys([*listed.unhearable, *(text for text in others if not self._model.written(text))]))

    def hear(self, samples: Samples, start: float, expected: Expected) -> Heard:
        end = start + len(samples) / RATE
        free = self._model.hear_freely(samples)
        transcript = " ".join(timed.word for timed in _real_words(free[0]))
        if not free[0].words:
            return Heard("", start, end)
        grammar = self._grammar(expected.choices, expected.answers if expected.run else None)
        listed = self._model.hear_within(tuple(grammar.phrases), samples) if grammar.phrases else []
        if expected.run:
            words = run_words(free[0], listed[0] if listed else free[0], start, expected)
            return Heard(transcript, start, end, transcript, words=words)
        if expected.twister and (reading := self._read(expected.twister, transcript, samples)).attempt:
            return Heard(transcript, start, end, transcript, reading=reading)
        phrase, sure, rivals = choose_phrase(free, listed, grammar.phrases)
        close = (guess for guess in free[1:] if guess.score >= free[0].score - _RIVAL_MARGIN)
        others = [" ".join(timed.word for timed in _real_words(guess)) for guess in close]
        sentence = hear_sentence(transcript, others, expected)
        if phrase and not says_otherwise(sentence.text, phrase, expected):
            return Heard(phrase, start, end, transcript, True, sure, rivals)
        return Heard(sentence.text, start, end, transcript, False, sentence.sure, sentence.rivals)

    def _build_grammar(self, choices: Choices, answers: AnswerList | None) -> _Grammar:
        phrases, unhearable = {}, []
        for group in (*(answers.groups if answers else ()), *choices):
            known = {written: (name, group[0]) for name in group if (written := self._model.written(name))}
            phrases.update(known)
            if not known:
                unhearable.append(group[0])
        return _Grammar(phrases, tuple(unhearable))

    def _read(self, twister: str, transcript: str, samples: Samples) -> Reading:
        """A word slips only if it is missed both freely and by a grammar that favours the twister."""
        known = {word.written: self._model.written(word.written) for word in twister_words(twister)}
        whole = " ".join(filter(None, (self._model.written(word.plain) for word in twister_words(twister))))
        free = read_twister(twister, transcript)
        if free.passed or not whole:
            return Reading(free.attempt, ())
        guess = self._model.hear_within((whole, *transcript.split()), samples)[0]
        favoured = read_twister(twister, guess.text.replace(UNKNOWN, "something"))
        slips = tuple(word for word in favoured.slips if word in free.slips and known[word])
        return Reading(True, slips) if free.attempt or favoured.attempt else free


def choose_phrase(
    free: Sequence[Guess], listed: Sequence[Guess], phrases: dict[str, tuple[str, str]]
) -> tuple[str | None, bool, tuple[str, ...]]:
    """The phrase that was said, whether that is sure, and the other choices that came close."""
    said = [_without_fillers(guess) for guess in free]
    found = [(text, guess.score) for guess in listed if (text := _without_fillers(guess)) in phrases]
    if said[0] in phrases:
        best, sure = said[0], True
        score = max((score for text, score in found if text == best), default=free[0].score)
    elif found and found[0][1] >= listed[0].score - _RIVAL_MARGIN:
        best, score = found[0]
        alike = likeness(best, said[0])
        fits = score >= free[0].score
        sure = alike == 1 or (fits and (best in said or alike >= _SURE_LIKENESS))
        if not (sure or best in said or (fits and alike >= _UNSURE_LIKENESS)):
            return None, True, ()
    else:
        return None, True, ()
    phrase, choice = phrases[best]
    near = dict.fromkeys(phrases[text][1] for text, other in found if other >= score - _RIVAL_MARGIN)
    rivals = tuple(other for other in near if other != choice)
    return phrase, sure and not rivals, rivals


def run_words(free: Guess, listed: Guess, start: float, expected: Expected) -> tuple[Word, ...]:
    """The free transcript's attempts, with a listed answer in place of any unlisted words that sound like it."""
    attempts = _attempts(_real_words(free), start, expected)
    for answer in _attempts(listed.words, start, expected):
        under = [word for word in attempts if _overlap(word, answer)]
        if answer.kind is not Kind.ANSWER or not under or any(word.kind is not Kind.OTHER for word in under):
            continue
        words = _real_words(free)
        inside = [timed for timed in words if answer.start <= start + (timed.start + timed.end) / 2 <= answer.end]
        alike = likeness(answer.heard, " ".join(timed.word for timed in inside))
        if alike < _UNSURE_LIKENESS:
            continue
        # What is left of a longer phrase is still an attempt.
        rest = [
            timed
            for timed in words
            if timed not in inside and any(word.start <= start + timed.start < word.end for word in under)
        ]
        mended = Word(answer.start, answer.end, answer.heard, Kind.ANSWER, answer.match, alike >= _SURE_LIKENESS)
        attempts = [*(word for word in attempts if word not in under), mended, *_attempts(rest, start, expected)]
    return tuple(sorted(attempts, key=lambda word: word.start))


def _attempts(words: Sequence[Timed], start: float, expected: Expected) -> list[Word]:
    """Vosk writes no punctuation, so pauses stand in for it."""
    text, times, last_end = "", [], 0.0
    for timed in words:
        text += (", " if timed.start - last_end >= _PHRASE_PAUSE_SECONDS else " ") + timed.word
        times += [timed] * len(words_of(timed.word))
        last_end = timed.end
    return [
        Word(start + times[s.first].start, start + times[s.after - 1].end, s.heard, s.kind, s.match, s.sure)
        for s in split_run(text, expected)
    ]


def _overlap(one: Word, other: Word) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared > min(one.end - one.start, other.end - other.start) / 3


def _real_words(guess: Guess) -> list[Timed]:
    return [timed for timed in guess.words if not re.fullmatch(r"\[.*\]|<.*>", timed.word)]


def _without_fillers(guess: Guess) -> str:
    return " ".join(timed.word for timed in guess.words if not is_filler(timed.word))
