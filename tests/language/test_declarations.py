"""The intents in content/intents, and their examples."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.understanding import SENTENCES, read_cases, situations
from host.language.declarations import SHARED, declaration, files, intents_in
from host.language.examples import read_examples
from host.language.sentence import read_sentence
from host.language.templates import load_templates
from host.language.understanding import TALK
from host.paths import CONTENT
from tests.language.test_sentences import at

INTENTS = [intent for file in files() if file != SHARED for intent in intents_in(file)]


def test_every_template_parses_and_every_intent_has_one():
    load_templates()
    assert [intent for intent in INTENTS if not (declaration(intent).say or declaration(intent).templates)] == []
    assert {declaration(intent).otherwise for intent in INTENTS} <= {"", "talk", *INTENTS}


def test_examples_are_of_declared_intents_and_use_known_slots():
    examples = read_examples()
    assert {example.intent for example in examples} <= {TALK, *INTENTS}
    slots = {slot for example in examples for slot in re.findall(r"\{(\w+)\}", example.text)}
    assert slots <= {"card", "category", "player", "name", "names", "number", "duration", "word", "topic", "sips"}


def test_lines_hold_no_phrases_to_listen_for():
    for path in (CONTENT / "lines").glob("*.toml"):
        assert set(tomllib.loads(path.read_text("utf-8"))) <= {"lines", "units"}


@pytest.mark.parametrize("name", [name for name in situations() if name != "running"])
def test_whatever_steers_the_recogniser_or_is_hinted_is_understood(name, no_models):
    game = at(name)
    offered = {*game["expects"], *(phrase for choice in game.table.expected().choices for phrase in choice[:2])}
    conversation = game.table.conversation
    ignored = [phrase for phrase in sorted(offered) if not game.weigh(phrase).for_host]
    assert [phrase for phrase in ignored if phrase != game.states[-1].get("twister")] == []
    assert conversation.menu.hints


def test_every_set_of_sentences_is_of_the_size_that_its_figures_claim():
    for path in SENTENCES.glob("set-*.toml"):
        talk = [case.like is None for case in read_cases(path)]
        assert (talk.count(False) >= 300, talk.count(True) >= 200) == (True, True)


@given(st.text(max_size=60))
def test_any_text_reads_as_words_that_know_their_places(text):
    sentence = read_sentence(text)
    assert len(sentence.words) == len(sentence.places) and all(sentence.words)
    assert {0, len(sentence)} <= sentence.breaks
