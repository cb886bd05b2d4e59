"""Telling a sentence of its own from a misheard phrase, and finding words that sound like a name."""

import pytest

from host.hearing.lookalikes import lookalikes, written_names
from host.hearing.wording import says_otherwise
from host.judging.heard import Expected
from host.language.text import words_of

ROUND = Expected(names=("Lisbon", "Peter Rabbit", "Guinea", "Equatorial Guinea"), decisive=frozenset(["in", "out"]))


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("Lisbon isn't in.", "Lisbon is in"),
        ("Lizben is not in.", "Lisbon is in"),
        ("Don't skip.", "skip"),
        ("I know.", "I don't know"),
        ("Lisbon was in.", "Lisbon is in"),
        ("I knew Lisbon is out.", "I think Lisbon is out"),
        ("If Peterrabbit is in.", "Peter Rabbit is in"),
        ("Put Peter Rabbit in for me.", "Peter Rabbit, in"),
    ],
)
def test_a_sentence_that_only_resembles_a_phrase_is_its_own(sentence, phrase):
    assert says_otherwise(sentence, phrase, ROUND)


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("Um, Lisbon inn.", "Lisbon, in"),
        ("Listen is out.", "Lisbon is out"),
        ("Lisbon, N.", "Lisbon, in"),
        ("Post, undo.", "host, undo"),
        ("And do.", "undo"),
        ("Skib it.", "skip it"),
    ],
)
def test_a_misheard_phrase_is_not(sentence, phrase):
    assert not says_otherwise(sentence, phrase, ROUND)


def test_an_ordinary_word_gives_way_if_the_audio_cannot_tell():
    assert not says_otherwise("Lisbon was in.", "Lisbon is in", ROUND, behind=1.0)
    assert says_otherwise("Lisbon isn't in.", "Lisbon is in", ROUND, behind=1.0)


def test_a_written_name_is_found_whatever_its_spacing_or_ending():
    found = written_names(words_of("Lisbon's out, and so is Peterrabbit"), ROUND.names)
    assert [(one.first, one.text) for one in found] == [(0, "Lisbon's"), (5, "Peter Rabbit")]


@pytest.mark.parametrize(
    ("transcript", "best"),
    [
        ("I reckon lizz bun is out", (2, 4, "Lisbon")),
        ("maybe lisbonzin", (1, 2, "Lisbon's in")),
        ("equatoriel Guinea is out", (0, 2, "Equatorial Guinea")),
    ],
)
def test_the_likest_stretch_comes_first(transcript, best):
    found = lookalikes(words_of(transcript), ROUND, 0.5)[0]
    assert (found.first, found.after, found.text) == best
