"""Free sentences with names in them, said by synthetic players across a table."""

from dataclasses import replace

import numpy as np
import pytest

from host.audio.files import read_audio
from host.audio.samples import RATE
from host.hearing.lookalikes import written_names
from host.hearing.wording import deciding_words
from host.judging.heard import Expected
from host.language.text import words_of
from tests.support.rooms import across_the_table
from tests.support.speech import JOHN, LINDA, padded, say
from tests.support.table import Playing

pytestmark = pytest.mark.slow
CARDS = ("Berlin", "Toronto", "Lisbon", "Ljubljana", "Chile", "Kuala Lumpur", "Ouagadougou", "Tbilisi")
CALLS = [(f"{card}, {side}", f"{card} is {side}", f"{card}'s {side}") for card in CARDS for side in ("in", "out")]
ROUND = Expected((*CALLS, ("skip",)), names=("Ann", "Ben", "Anneliese", *CARDS), decisive=frozenset(["in", "out"]))


def hear(recogniser, text, voice=JOHN, expected=ROUND):
    return recogniser.hear(across_the_table(padded(say(text, voice))), 0.0, expected)


def names_in(text):
    return {one.name for one in written_names(words_of(text), ROUND.names)}


def test_names_that_whisper_misspells_are_put_back(recogniser):
    sentences = [
        "I reckon Berlin's in.",
        "Toronto isn't a capital, so out.",
        "Surely Ljubljana has to be in.",
        "We'll have Kuala Lumpur, and that's in.",
        "I've never heard of Tbilisi, so out.",
        "Is it Anneliese's turn?",
    ]
    said = [(text, hear(recogniser, text, voice)) for text in sentences for voice in (JOHN, LINDA)]
    for text, heard in said:
        assert (names_in(heard.text), deciding_words(heard.text, ROUND)) == (
            names_in(text),
            deciding_words(text, ROUND),
        )
    assert sum(names_in(heard.transcript) != names_in(text) for text, heard in said) >= 3, "nothing needed mending"
    assert sum(heard.sure for _, heard in said) >= 10


@pytest.mark.parametrize(
    "said", ["It's a bit chilly in here.", "I've been eating an apple.", "Listen, the taxi's here."]
)
def test_talk_that_sounds_like_a_name_gains_none(recogniser, said):
    assert names_in(hear(recogniser, said).text) == set()


def test_human_talk_gains_no_name(recogniser, recordings):
    for path in sorted((recordings / "clips" / "chatter").iterdir())[1::4]:
        assert names_in(recogniser.hear(padded(read_audio(path)), 0.0, ROUND).text) == set(), path.name


@pytest.mark.parametrize("said", ["Lisbon isn't in.", "Don't skip.", "Lisbon was out."])
@pytest.mark.parametrize("voice", [JOHN, LINDA])
def test_a_sentence_is_not_snapped_to_a_similar_phrase(recogniser, said, voice):
    heard = hear(recogniser, said, voice)
    assert not heard.matched and deciding_words(heard.text, ROUND) == deciding_words(said, ROUND)


def test_a_decisive_word_that_is_drowned_is_not_sure(recogniser):
    # The words are arbitrary: the recogniser knows only that they decide.
    expected = replace(ROUND, choices=(), decisive=frozenset(["left", "right"]))
    opening, ending = say("I would put Toronto on the", LINDA), say("left.", LINDA)
    hiss = np.random.default_rng(0).normal(0, 0.08, len(ending) + RATE // 10).astype(np.float32)
    clear, drowned = (recogniser.hear(padded(np.concatenate([opening, end])), 0.0, expected) for end in (ending, hiss))
    assert clear.sure and "left" in clear.text
    assert not drowned.sure or expected.decisive.isdisjoint(words_of(drowned.text))


@pytest.mark.parametrize("voice", [JOHN, LINDA])
def test_a_short_phrase_in_silence_is_written_whole_and_once(recogniser, voice):
    phrases = ["Let's go!", "New Zealand.", "France.", "Good morning.", "South Africa.", "Next one.", "Thank you."]
    written = [recogniser.hear(padded(say(text, voice)), 0.0, Expected()).transcript for text in phrases]
    assert [words_of(text) for text in written] == [words_of(text) for text in phrases]


@pytest.mark.parametrize("title", ["Spit It Out", "Pass-Out", "In or Out"])
def test_a_game_is_chosen_by_its_name_inside_a_sentence(recogniser, title):
    lobby = Playing(None)
    heard = hear(recogniser, f"Can we play {title} now?", JOHN, lobby.table.expected())
    assert written_names(words_of(heard.text), [title]), heard
