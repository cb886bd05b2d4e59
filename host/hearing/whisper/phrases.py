"""Hearing a whole utterance as one of the expected phrases, or as something else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from host.hearing.whisper.named import likeliest_named
from host.hearing.whisper.search import Spellings, find_whole, spellings_of
from host.hearing.whisper.transcript import Transcript
from host.hearing.whisper.verdict import NEARLY_SURE, REACH, Candidate, Contest, weigh
from host.hearing.wording import LEAD_INS, denied
from host.judging.heard import Expected
from host.language.sounds import pronunciations
from host.language.text import is_filler, words_of

_MOST_WEIGHED = 4
# Most of what is said between moves is talk, so a phrase needs better odds than an answer in a turn.
_SURE, _UNSURE, _WORTH_A_SECOND_LOOK = 0.5, -1.5, -3.0
# Talk seldom ends on a decisive word such as "in" or "out", so a phrase that does needs lower odds.
_UNSURE_IF_DECISIVE = -3.0
# Phrases are longer than answers, so there is more of them to mishear.
_REACH = 22.0
_SHORT, _SPARE_WORDS = 4, 2
# A longer, fluent transcript that is spelled less like any phrase than this, in percent, is a free sentence.
_LEAST_RATIO_IF_LONG = 70
# Another choice whose odds are this near the best makes the host ask.
_CLOSE = 1.5
# The log-probability from which a transcript is taken at its word.
_PLAIN = -1.2
_DRAWL_SECONDS, _SECONDS_PER_LETTER = 0.35, 0.11
# A phrase, its meaning and its log-probability.
Listed = tuple[str, str, float]


@dataclass(frozen=True)
class Decision:
    # None for something else.
    phrase: str | None = None
    sure: bool = True
    rivals: tuple[str, ...] = ()
    # A larger model might decide otherwise.
    doubtful: bool = False
    # The phrase is the free transcript, or sounds just like it.
    transcribed: bool = False
    # How much less likely the phrase is than the free transcript by the audio alone, in nats.
    behind: float = 0.0
    # The phrase denied, where that fits the audio better still.
    denial: str | None = None


def weigh_whole(
    transcript: Transcript, spellings: Spellings, reach: float = REACH, also: Sequence[Listed] = ()
) -> list[Candidate]:
    """For each meaning that could be all that was said, its likeliest name. Best first.

    `also` are weighed whether or not the search finds them.
    """
    decoding, best = transcript.decoding, transcript.texts[0]
    opening = next((at for at, word in enumerate(transcript.words) if not (is_filler(word) or word in LEAD_INS)), 0)
    starts = decoding.nodes(sorted({(), best.tokens[: transcript.begins[opening]]}))
    heard = "".join(transcript.words[opening:])
    found = map(spellings.listed, find_whole(decoding, spellings, starts, heard, best.score - reach))
    by_meaning = {one[1]: one for one in _by_meaning(list(found))[:_MOST_WEIGHED]}
    for one in _by_meaning(also):
        by_meaning[one[1]] = max(one, by_meaning.get(one[1], one), key=lambda listed: listed[2])
    listed = list(by_meaning.values())
    return weigh(Contest.of(decoding, listed, transcript.rivals, spellings), decoding.model.priors) if listed else []


def _by_meaning(found: Sequence[Listed]) -> list[Listed]:
    """The likeliest way to say each, with the score of all its ways."""
    ways: dict[str, list[tuple[str, float]]] = {}
    for name, meaning, score in sorted(found, key=lambda listed: -listed[2]):
        ways.setdefault(meaning, []).append((name, score))
    return [
        (group[0][0], meaning, float(np.logaddexp.reduce([score for _, score in group])))
        for meaning, group in ways.items()
    ]


def decide(transcript: Transcript, spellings: Spellings, expected: Expected) -> Decision:
    """A name that the search lost, and that only trying every name finds, is worth a question and no more."""
    decision = _decide(transcript, spellings, expected.decisive)
    if not (decision.doubtful and expected.decisive and transcript.decoding.second_look) or decision.transcribed:
        return decision
    wider = _decide(transcript, spellings, expected.decisive, likeliest_named(transcript.decoding, expected))
    return replace(wider, sure=False, doubtful=True) if wider.phrase else decision


def _decide(
    transcript: Transcript, spellings: Spellings, decisive: frozenset[str], named: Sequence[Listed] = ()
) -> Decision:
    if len(transcript.words) > spellings.longest + _SPARE_WORDS:
        return Decision()
    if plain := _plainly_written(transcript, spellings):
        return Decision(plain, transcribed=True)
    fluent = len(transcript.words) > _SHORT and not transcript.hesitant
    if fluent and not spellings.resembling("".join(transcript.words), _LEAST_RATIO_IF_LONG):
        return Decision()
    weighed = (_never_guessing(decisive, one) for one in weigh_whole(transcript, spellings, _REACH, named))
    candidates = sorted(weighed, key=lambda one: -one.odds)
    # A short transcript that is a guess, or that ends decisively, may hide a name that the model could not spell.
    ends_decisively = decisive.intersection(transcript.words[-1:])
    suspect = len(transcript.words) <= _SHORT + _SPARE_WORDS and bool(transcript.hesitant or ends_decisively)
    if not candidates:
        return Decision(doubtful=suspect)
    best = next((candidate for candidate in candidates if candidate.transcribed), candidates[0])
    if best.odds < (_UNSURE_IF_DECISIVE if ends_decisively and _misheard(best) else _UNSURE) and not best.transcribed:
        return Decision(doubtful=suspect or best.odds >= _WORTH_A_SECOND_LOOK)
    rivals = tuple(other.meaning for other in candidates if other is not best and _is_close(other, best))
    sure = best.odds >= (_UNSURE if best.transcribed else _SURE) and not rivals
    sure &= _accounts_for_the_sound(best.name, transcript)
    denial = None if best.transcribed else denied(best.name)
    if denial:
        as_it_is, as_denied = transcript.decoding.score([text[:1].upper() + text[1:] for text in (best.name, denial)])
        sure &= as_denied < as_it_is - _CLOSE
        denial = denial if as_denied > as_it_is else None
    behind = transcript.texts[0].score - best.evidence.listed
    return Decision(best.name, sure, rivals, not sure, best.transcribed, behind, denial)


def _plainly_written(transcript: Transcript, spellings: Spellings) -> str | None:
    """The phrase that Whisper wrote by itself, with no other meaning close behind. It needs no weighing."""
    best, *others = transcript.texts
    name, meaning = spellings.names.get(best.letters), spellings.meanings.get(best.letters)
    close = (other for other in others if other.score > best.score - _CLOSE)
    if not name or best.score < _PLAIN or any(spellings.meanings.get(other.letters) != meaning for other in close):
        return None
    return name if _accounts_for_the_sound(name, transcript) else None


def _accounts_for_the_sound(phrase: str, transcript: Transcript) -> bool:
    """With more loud sound than a phrase can hold, something else was said as well."""
    most = _DRAWL_SECONDS + _SECONDS_PER_LETTER * max(map(len, spellings_of(phrase)))
    return transcript.decoding.unheard_seconds(transcript.decoding.root) <= most


def _misheard(candidate: Candidate) -> bool:
    own, other, shared = candidate.difference
    return bool(own and other and shared)


def _never_guessing(decisive: frozenset[str], candidate: Candidate) -> Candidate:
    """A decisive word that was not written is never sure. One with only its opening vowel blurred counts as written."""
    own, other, _ = candidate.difference
    if own.lower() not in decisive or candidate.transcribed:
        return candidate
    if {phones[1:] for phones in pronunciations(own)} & {phones[1:] for phones in pronunciations(other)}:
        return replace(candidate, transcribed=True)
    return replace(candidate, odds=min(candidate.odds, NEARLY_SURE))


def _is_close(other: Candidate, best: Candidate) -> bool:
    """A phrase against a part of itself goes by the audio alone, since the longer always has the lower prior."""
    shorter, longer = sorted((set(words_of(other.name)), set(words_of(best.name))), key=len)
    # Whisper stops early at little cost, so a part must beat a whole that it wrote by itself.
    is_cut_short = best.transcribed and set(words_of(other.name)) < set(words_of(best.name))
    margin = 0 if is_cut_short else _CLOSE
    near_by_ear = bool(shorter & longer) and other.evidence.listed > best.evidence.listed - margin
    return near_by_ear or (not shorter < longer and other.odds > best.odds - _CLOSE)
