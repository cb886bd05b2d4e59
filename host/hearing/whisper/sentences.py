"""Hearing an utterance as a free sentence: with its names put back, and doubt about the words that decide it."""

from host.hearing.lookalikes import Lookalike, lacks_a_name, written_names
from host.hearing.whisper.names import Hypothesis, weigh_names
from host.hearing.whisper.numbers import broken_numbers, confusable_numbers, names_beside_numbers, swallowed_links
from host.hearing.whisper.search import Spellings
from host.hearing.whisper.transcript import Mending, Transcript, best_apart
from host.hearing.wording import Sentence, deciding_words
from host.judging.heard import Expected
from host.language.sounds import sound_alike
from host.language.text import words_of

# Log-odds of a name. From the first it is sure, and from the second it is put in with doubt.
_SURE, _UNSURE = 1.5, 0.0
# Less will do for a name that is written as no English word, or where a decisive word has no name to apply to.
_UNSURE_IF_LIKELY = -1.5
# A transcript with this log-probability makes sense as it is, so a name gets no credit for being rare.
_FLUENT = -1.0
# Another way to hear the sentence is a rival within this many nats.
_CLOSE = 3.0
# Thirteen and thirty differ only in an ending that Whisper fills in for itself.
_CLOSE_NUMBER = 4.5
# A decisive word that was not written is offered, with doubt, within this many.
_WITHIN_REACH = 6.0


def hear_sentence(transcript: Transcript, expected: Expected, names: Spellings) -> Sentence:
    weighed = weigh_names(transcript, expected)
    written = written_names(transcript.words, expected.names)
    found = [
        best.mending
        for best, *_ in weighed
        if _is_borne_out(best, transcript, expected) and not _displaces(best.place, written)
    ]
    found = [one for one in found if one.odds >= _UNSURE] or best_apart(found)[:1]
    beside = _around_numbers(transcript, found, expected, names) if expected.numbers else []
    mendings = best_apart([*found, *beside])
    sure = all(mending.odds >= (0 if mending in beside else _SURE) for mending in mendings)
    if decisive := _unwritten_decisive_word(transcript, mendings, expected):
        mendings.append(decisive)
    text = transcript.mended(mendings)[0]
    swaps = [*_other_names(mendings, weighed, written), *_other_words(transcript, mendings, expected)]
    others = [transcript.mended([swap, *(one for one in mendings if _apart(one, swap))])[0] for swap in swaps]
    others += _other_transcripts(transcript, expected)
    by_gist = {_gist(other, expected): other for other in reversed(others)}
    by_gist.pop(_gist(text, expected), None)
    rivals = tuple(other for other in dict.fromkeys(others) if other in by_gist.values())
    return Sentence(text, sure and not rivals and not _guessed(transcript, mendings, expected), rivals)


def _around_numbers(
    transcript: Transcript, found: list[Mending], expected: Expected, names: Spellings
) -> list[Mending]:
    """Each is sure from odds of 0."""
    beside = names_beside_numbers(transcript, names)
    if not expected.amounts:
        return beside
    named = words_of(transcript.mended(best_apart([*found, *beside]))[0])
    return [*beside, *broken_numbers(transcript, expected.names), *swallowed_links(named, expected.names)]


def _is_borne_out(name: Hypothesis, transcript: Transcript, expected: Expected) -> bool:
    evidence = name.evidence
    if evidence.english and transcript.texts[0].score > _FLUENT:
        return evidence.gain > -_CLOSE and evidence.odds >= _UNSURE
    likely = not evidence.english or lacks_a_name(transcript.text, expected)
    return evidence.odds >= (_UNSURE_IF_LIKELY if likely else _UNSURE)


def _gist(text: str, expected: Expected) -> object:
    """What a rival must differ in to be worth a question."""
    words = words_of(text)
    names = frozenset(one.name for one in written_names(words, expected.names))
    return words if expected.numbers else (names, deciding_words(text, expected))


def _apart(one: Mending, other: Mending) -> bool:
    return one.after <= other.first or other.after <= one.first


def _displaces(place: Lookalike, written: list[Lookalike]) -> bool:
    """A name that Whisper wrote unprompted gives way only to a longer one that holds it."""
    covered = (one for one in written if place.first <= one.first < place.after)
    return any(not set(words_of(one.name)) < set(words_of(place.name)) for one in covered)


def _guessed(transcript: Transcript, mendings: list[Mending], expected: Expected) -> bool:
    """Whether a decisive word was put in for other sounds than its own."""
    return any(
        words_of(mending.name)[-1] in expected.decisive
        and mending.name not in expected.names
        and not sound_alike(words_of(mending.name)[-1], transcript.words[mending.after - 1])
        for mending in mendings
    )


def _unwritten_decisive_word(transcript: Transcript, mendings: list[Mending], expected: Expected) -> Mending | None:
    """A sentence with a name and no decisive word may have a misheard one, just after the name or at its end."""
    words, mended = transcript.words, words_of(transcript.mended(mendings)[0])
    named = [*mendings, *(Mending(one.first, one.after, one.name, 0.0) for one in written_names(words, expected.names))]
    if not named or not expected.decisive.isdisjoint(mended):
        return None
    places = sorted({at for at in (len(words) - 1, *(one.after for one in named)) if at < len(words)})
    tries = [Mending(at, at + 1, word, 0.0) for at in places for word in sorted(expected.decisive)]
    tries = [one for one in tries if all(_apart(one, name) for name in named)]
    if same := [one for one in tries if sound_alike(one.name, words[one.first])]:
        return same[0]
    gains = dict(zip(tries, transcript.gains(tries), strict=True))
    return max((one for one in tries if gains[one] > -_WITHIN_REACH), key=gains.__getitem__, default=None)


def _other_names(mendings: list[Mending], weighed: list[list[Hypothesis]], written: list[Lookalike]) -> list[Mending]:
    """Another name in the same place, or the same name over other words."""
    rivals = []
    for best, *others in weighed:
        if best.mending in mendings:
            rivals += [one.mending for one in others if one.evidence.gain > best.evidence.gain - _CLOSE]
        elif _displaces(best.place, written):
            rivals += [best.mending] if best.evidence.gain > -_CLOSE else []
        elif best.evidence.odds >= _UNSURE:
            contested = (one for one in mendings if not _apart(one, best.mending))
            rivals += [best.mending for one in contested if best.evidence.odds > one.odds - _CLOSE]
    return rivals


def _other_words(transcript: Transcript, mendings: list[Mending], expected: Expected) -> list[Mending]:
    """One decisive word for another, or one number for another."""
    swaps = [
        Mending(at, at + 1, other, 0.0)
        for at, word in enumerate(transcript.words)
        if word in expected.decisive
        for other in sorted(expected.decisive - {word})
    ]
    swaps += confusable_numbers(transcript.words) if expected.numbers else []
    swaps = [swap for swap in swaps if all(_apart(swap, mending) for mending in mendings)]
    gains = zip(swaps, transcript.gains(swaps), strict=True)
    return [swap for swap, gain in gains if gain > -(_CLOSE if swap.name in expected.decisive else _CLOSE_NUMBER)]


def _other_transcripts(transcript: Transcript, expected: Expected) -> list[str]:
    """Those that the search found nearly as likely, and that deny what this one says, or the reverse."""
    best, *others = transcript.texts
    texts = (transcript.decoding.vocabulary.text(one.tokens) for one in others if one.score > best.score - _CLOSE / 2)
    _, denials = deciding_words(transcript.text, expected)
    return [text for text in texts if deciding_words(text, expected)[1] != denials]
