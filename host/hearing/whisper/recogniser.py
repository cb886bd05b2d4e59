"""The Whisper recogniser."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from host.audio.samples import RATE, Samples
from host.hearing.lookalikes import lacks_a_name, written_names
from host.hearing.twisters.judge import judge_reading
from host.hearing.twisters.letters import LetterModel
from host.hearing.whisper.model import Decoding, WhisperModel
from host.hearing.whisper.numbers import has_a_number_to_spare, has_letters_on_a_number, whole_numbers
from host.hearing.whisper.phrases import decide
from host.hearing.whisper.rivals import whole_words
from host.hearing.whisper.runs import find_mendings, is_doubtful, timed_words
from host.hearing.whisper.search import Spellings, spellings_of
from host.hearing.whisper.sentences import hear_sentence
from host.hearing.whisper.transcript import Transcript
from host.hearing.whisper.vocabulary import Vocabulary
from host.hearing.wording import is_english, says_otherwise
from host.judging.answers import AnswerList
from host.judging.heard import Expected, Heard
from host.judging.twisters import is_attempt
from host.language.text import words_of

# Whisper's own odds that there is no speech. Between the two, only something expected or a sentence is believed.
_PERHAPS_NOISE, _NOISE = 0.6, 0.85
# This near the buzzer, a second look would keep the table waiting for the turn's result.
_LAST_SECONDS = 1.5
# A short transcript below this log-probability may be a move that was misheard.
_UNCLEAR = -2.5
_LONGEST_MOVE_SECONDS, _MOST_WORDS_IN_A_MOVE = 3.0, 5


class WhisperRecogniser:
    def __init__(self, folder: Path, second_look: Path | None, threads: int, letters: Path) -> None:
        """`second_look` is a larger model, which joins in only when the first is in doubt."""
        self._letters = LetterModel(letters, threads)
        self._model = WhisperModel(folder, threads)
        self._larger = WhisperModel(second_look, threads) if second_look else None
        whole_words(self._model.vocabulary)  # now, and not under the first answer

    def prepare(self, expected: Expected) -> tuple[str, ...]:
        spellings_for(expected, self._model.vocabulary)
        self._model.priors(expected.names)
        if expected.amounts:
            whole_numbers(self._model.vocabulary)
        if expected.twister:
            self._letters.load()
        if expected.answers:
            expected.answers.exact("")
            expected.answers.by_sound("")
        groups = (*expected.choices, *(expected.answers.groups if expected.answers else ()))
        return tuple(group[0] for group in groups if not any(map(spellings_of, group)))

    def hear(self, samples: Samples, start: float, expected: Expected) -> Heard:
        end = start + len(samples) / RATE
        decoding = self._model.encode(samples)
        if decoding.no_speech > _NOISE or not samples.any():
            return Heard("", start, end)
        heard, doubtful = _hear(decoding, samples, start, expected)

        def look_again() -> Decoding:
            return decoding.joined_by(self._larger) if self._larger else decoding

        if expected.twister and not (
            heard.matched and heard.sure and not is_attempt(expected.twister, heard.transcript)
        ):
            letters = self._letters.listen(samples)
            reading = judge_reading(expected.twister, heard.transcript, decoding, letters, look_again)
            if reading.attempt:
                return Heard(heard.transcript, start, end, heard.transcript, reading=reading)
        believable = heard.matched or any(word.match for word in heard.words) or len(heard.text.split()) > 2
        if decoding.no_speech > _PERHAPS_NOISE and not believable:
            return Heard("", start, end)
        hurried = expected.until is not None and end > expected.until - _LAST_SECONDS
        if doubtful and self._larger and not hurried:
            again, _ = _hear(look_again(), samples, start, expected)
            # Where the second look has nothing better to offer, the first one's phrase is worth a question.
            return replace(heard, sure=False) if heard.matched and again.unclear and not again.matched else again
        return heard


def _hear(decoding: Decoding, samples: Samples, start: float, expected: Expected) -> tuple[Heard, bool]:
    """What was heard, and whether it is in doubt."""
    end = start + len(samples) / RATE
    transcript = Transcript(decoding, whole_numbers=expected.numbers or expected.run, numbers_apart=expected.numbers)
    spellings = spellings_for(expected, decoding.vocabulary)
    if expected.run:
        mendings = find_mendings(transcript, spellings, expected)
        words = timed_words(transcript, mendings, samples, start, expected)
        heard = Heard(transcript.text, start, end, transcript.text, words=words)
        return heard, is_doubtful(transcript, mendings, words, expected)
    decision = decide(transcript, spellings, expected)
    phrase = Heard(decision.phrase or "", start, end, transcript.text, True, decision.sure, decision.rivals)
    if decision.transcribed:
        return phrase, decision.doubtful
    names = _spellings(tuple((name,) for name in expected.names), None, decoding.vocabulary)
    sentence = hear_sentence(transcript, expected, names)
    # A guess with no name in it is no evidence of another sentence.
    guess = transcript.hesitant and not written_names(words_of(sentence.text), expected.names)
    if decision.phrase and (guess or not says_otherwise(sentence.text, decision.phrase, expected, decision.behind)):
        if decision.denial:
            return Heard(decision.denial, start, end, transcript.text, False, False, (decision.phrase,)), True
        return phrase, decision.doubtful or guess
    unclear = decoding.seconds <= _LONGEST_MOVE_SECONDS and (
        transcript.texts[0].score < _UNCLEAR or _ends_decisively(sentence.text, expected)
    )
    heard = Heard(sentence.text, start, end, transcript.text, False, sentence.sure, sentence.rivals, unclear)
    name_lost = lacks_a_name(sentence.text, expected) and not is_english(sentence.text)
    name_lost |= expected.numbers and has_a_number_to_spare(sentence.text, expected.names)
    garbled = expected.amounts and has_letters_on_a_number(sentence.text)
    return heard, name_lost or garbled or not sentence.sure or (decision.doubtful and not decision.phrase)


def _ends_decisively(text: str, expected: Expected) -> bool:
    """With nothing for it to decide, so that the name before it may have been misheard."""
    words = words_of(text)
    return 1 < len(words) <= _MOST_WORDS_IN_A_MOVE and words[-1] in expected.decisive and lacks_a_name(text, expected)


def spellings_for(expected: Expected, vocabulary: Vocabulary) -> Spellings:
    return _spellings(expected.choices, expected.answers if expected.run else None, vocabulary)


@lru_cache(maxsize=4)
def _spellings(choices: tuple[tuple[str, ...], ...], answers: AnswerList | None, vocabulary: Vocabulary) -> Spellings:
    listed = [(name, group[0]) for group in (answers.groups if answers else ()) for name in group]
    phrases = [(phrase, choice[0]) for choice in choices for phrase in choice]
    return Spellings([*listed, *phrases], len(answers.groups if answers else choices), vocabulary, answers=listed)
