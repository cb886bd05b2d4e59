"""Hearing run-on speech: wherever the free transcript leaves the list, listen again for a listed name."""

import math
from dataclasses import replace

from host.audio.samples import Samples
from host.hearing.whisper.phrases import weigh_whole
from host.hearing.whisper.search import Spellings
from host.hearing.whisper.times import trimmed, word_edges
from host.hearing.whisper.transcript import Mending, Transcript, best_apart
from host.hearing.whisper.verdict import NEARLY_SURE, SURE, UNSURE
from host.hearing.wording import is_english
from host.judging.heard import Expected, Kind, Word
from host.judging.runs import GLUE, TALK_WORDS, Span, split_run
from host.language.numbers import MAX_DIGITS
from host.language.text import is_filler, spoken_words, words_of

_MOST_WORDS_MISHEARD = 3
_SHORTEST_HALF = 5
_POOR_WITHOUT_A_LIST = -2.5
# An utterance, with its margins, is longer than this if it holds two answers.
_ONE_ANSWER_SECONDS = 1.5
# A listed transcript with this log-probability needs no weighing.
_BEYOND_DOUBT = -1.2
# Between these odds, a larger model often decides otherwise.
_LEAST_DOUBTFUL, _MOST_DOUBTFUL = -2.7, 1.5
# A lone word may be a sneeze or a cough from these odds of no speech, if its log-probability is also below this.
_PERHAPS_NO_SPEECH, _SHAKY = 0.4, -1.5


def find_mendings(transcript: Transcript, spellings: Spellings, expected: Expected) -> list[Mending]:
    spans = split_run(transcript.text, expected)
    listed = [span for span in spans if span.match and span.sure]
    words = spoken_words(transcript.text)
    alone = len(listed) == 1 and listed[0].after - listed[0].first == len(words)
    if not transcript.words or not spellings.meanings or (alone and transcript.texts[0].score > _BEYOND_DOUBT):
        return []
    if not words:
        # "Oh" may be a short name, but is far more often a hesitation.
        return [replace(one, odds=NEARLY_SURE) for one in _as_one_name(transcript, spellings) if one.odds >= SURE]
    if listed and transcript.hesitant and transcript.decoding.seconds < _ONE_ANSWER_SECONDS:
        # A name within a short guess stands only if the audio bears it out.
        doubted = Mending(0, len(transcript.words), listed[0].heard, UNSURE)
        return _as_one_name(transcript, spellings) or [doubted]
    if numbers := _numbers_run_together(transcript.words, spellings):
        return numbers
    whole = _as_one_name(transcript, spellings) if alone or not (listed or _is_sentence(words)) else []
    settled = alone or len(words) == 1 or any(mending.odds >= SURE for mending in whole)
    one_name = settled or (not listed and transcript.decoding.seconds < _ONE_ANSWER_SECONDS)
    mendings = whole if one_name else [*whole, *_word_by_word(transcript, spellings, spans)]
    return best_apart(
        [
            replace(mending, odds=min(mending.odds, NEARLY_SURE))
            if not alone and _is_half_a_name(transcript.words[mending.first : mending.after], spellings)
            else mending
            for mending in mendings
        ]
    )


def _numbers_run_together(words: tuple[str, ...], spellings: Spellings) -> list[Mending]:
    """Whisper writes "fourteen, twenty-one" as 1421."""

    def parted(digits: str) -> list[str] | None:
        for size in range(len(digits), 0, -1):
            if digits[:size] in spellings.meanings and (rest := parted(digits[size:])) is not None:
                return [digits[:size], *rest]
        return None if digits else []

    long = ((at, parted(word)) for at, word in enumerate(words) if word.isdecimal() and 2 < len(word) <= MAX_DIGITS)
    return [Mending(at, at + 1, ", ".join(parts), math.inf) for at, parts in long if parts and len(parts) > 1]


def _is_half_a_name(words: tuple[str, ...], spellings: Spellings) -> bool:
    """Someone who stops at "Dominican" has not said Dominica."""
    return len(words) == 1 and words[0] in spellings.parts and len(words[0]) >= _SHORTEST_HALF


def is_doubtful(transcript: Transcript, mendings: list[Mending], words: tuple[Word, ...], expected: Expected) -> bool:
    unknown = any(not word.match for word in words) and not _is_sentence(transcript.words)
    # With no list to lean on, only a better transcript can help.
    poor = transcript.garbled if expected.answers else transcript.texts[0].score < _POOR_WITHOUT_A_LIST
    misspelled = any(not word.match and not is_english(word.heard) for word in words)
    garbled = (poor or misspelled) and len(transcript.words) <= 3 * transcript.decoding.seconds
    # One word has been weighed against the whole list already.
    weighed = bool(expected.answers) and transcript.decoding.seconds < _ONE_ANSWER_SECONDS
    near = (mending for mending in mendings if mending.odds > _LEAST_DOUBTFUL)
    return (unknown and garbled and not weighed) or any(one.contested or one.odds < _MOST_DOUBTFUL for one in near)


def _is_sentence(words: tuple[str, ...]) -> bool:
    return len(words) > _MOST_WORDS_MISHEARD + 1 and sum(word in TALK_WORDS for word in words) > 1


def _as_one_name(transcript: Transcript, spellings: Spellings) -> list[Mending]:
    candidates = [one for one in weigh_whole(transcript, spellings) if one.odds >= UNSURE]
    contested = len(candidates) > 1 and candidates[0].odds - candidates[1].odds < 1
    return [Mending(0, len(transcript.words), best.name, best.odds, contested) for best in candidates[:1]]


def _word_by_word(transcript: Transcript, spellings: Spellings, spans: list[Span]) -> list[Mending]:
    words = transcript.words
    known = {
        at
        for span in spans
        if (span.match and span.sure) or (span.kind is Kind.TALK and _is_sentence(words[span.first : span.after]))
        for at in range(span.first, span.after)
    }
    mendings: list[Mending] = []
    # However garbled the speech, the work stays in proportion to its length.
    searches = 2 + int(transcript.decoding.seconds)
    for at, word in enumerate(words):
        if at in known or is_filler(word) or (word in GLUE and at + 1 in known) or not searches:
            continue
        searches -= 1
        mending = transcript.mend(at, _MOST_WORDS_MISHEARD, spellings)
        if mending and mending.odds >= UNSURE and not _swallows(mending, spans):
            mendings.append(mending)
            known.update(range(mending.first, mending.after) if mending.odds >= SURE else ())
    # A name or two that can be read into a long stretch of other words is chance.
    mostly_other = len(words) > _MOST_WORDS_MISHEARD + 1 and 2 * len(known) < len(words)
    return [] if mostly_other else mendings


def _swallows(mending: Mending, spans: list[Span]) -> bool:
    """Whether it covers an answer that was heard well. "Equatorial Guinea" may take the place of Guinea."""
    covered = (span for span in spans if span.match and span.sure and mending.first <= span.first < mending.after)
    own = set(words_of(mending.name))
    return any(not set(span.heard.split()) < own for span in covered)


def timed_words(
    transcript: Transcript, mendings: list[Mending], samples: Samples, start: float, expected: Expected
) -> tuple[Word, ...]:
    text, origins = transcript.mended([mending for mending in mendings if mending.odds >= UNSURE])
    edges = word_edges(transcript, samples)
    doubted = {mending.first for mending in mendings if mending.odds < SURE}
    words: list[Word] = []
    for span in split_run(text, expected):
        # Whisper sometimes writes a word twice.
        if span.kind is Kind.ANSWER and words and words[-1].sure and words[-1].match == span.match:
            continue
        first = origins[span.first]
        after = next(origin for origin in origins[span.after :] if origin > first)
        began, ended = trimmed(samples, edges[first], edges[after])
        sure = span.sure and not (first in doubted if span.match else _may_be_a_noise(transcript, span, expected))
        heard = " ".join(transcript.words[first:after])
        words.append(Word(start + began, start + ended, heard, span.kind, span.match, sure))
    return tuple(words)


def _may_be_a_noise(transcript: Transcript, span: Span, expected: Expected) -> bool:
    """It matters only without a list, where any word would score."""
    lone = not expected.answers and span.kind is Kind.OTHER and len(transcript.words) == 1
    return lone and transcript.decoding.no_speech > _PERHAPS_NO_SPEECH and transcript.texts[0].score < _SHAKY
