"""From a card's words to its judge."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from benchmarks.coverage import built_in_library
from benchmarks.printed_cards import SETS, measure, say
from host.items import Challenge
from host.judging.challenges import referee_for
from host.packs.printed.cards import built_from
from host.packs.printed.pairs import tree
from host.packs.printed.subjects import declared, find_subject, subject
from host.packs.printed.telling import may_be_a_card
from host.packs.wordlists import list_files
from host.paths import CONTENT

CARDS = tomllib.loads(Path(__file__).with_name("cards.toml").read_text("utf-8"))
LIBRARY = built_in_library()


def verdicts(challenge, lines):
    referee, attempts, found = referee_for(challenge), [], []
    for line in lines:
        before = len(attempts)
        say(referee, line, attempts)
        found.append(" ".join(attempt.verdict for attempt in attempts[before:]) or "nothing")
    return found


@pytest.mark.parametrize("card", CARDS["turns"])
def test_each_answer_gets_its_verdict(card):
    said, right = zip(*(attempt.rsplit(" ", 1) for attempt in CARDS["turns"][card].split(", ")), strict=True)
    challenge = built_from(card)
    assert may_be_a_card(challenge)
    assert list(zip(said, verdicts(challenge, said), strict=True)) == list(zip(said, right, strict=True))
    adapter = TypeAdapter(Challenge)
    assert adapter.validate_json(adapter.dump_json(challenge, exclude_defaults=True)) == challenge


@pytest.mark.parametrize(("table", "checks"), [("readings", "all"), ("partly", "some")])
def test_the_reading_holds_just_what_is_checked(table, checks):
    built = {card: built_from(card) for card in CARDS[table]}
    assert {card: challenge.reading for card, challenge in built.items()} == CARDS[table]
    assert {challenge.checks for challenge in built.values()} == {checks}


@pytest.mark.parametrize("card", ["Shades of grey", "Cartoon animals", "Poets", "Uses for a brick", "Pop songs"])
def test_a_subject_that_only_sounds_like_a_list_is_left_open(card):
    assert built_from(card).kind == "open"


@pytest.mark.parametrize("card", ["Touch your toes", "Each player winks", "Pass a spoon round the team"])
def test_a_card_may_ask_for_actions(card):
    assert built_from(card).kind == "actions"


@pytest.mark.parametrize(
    "talk",
    [
        "hang on, where did I put my glasses",
        "pass the crisps",
        "lovely weather",
        "the pizzas are here",
        "I went to the shop yesterday",
        "give me a second",
        "Owen lives at number twelve",
        "flights to Rome were thirty pounds",
        "are kings high",
        "it's harder than it looks",
        "shake hands, everybody",
        "go and fetch your shoes",
        "Sue had two slices",
        "put your drink down, you'll need your hands",
        "can you read that, it's too small",
    ],
)
def test_talk_is_no_card(talk):
    assert not may_be_a_card(built_from(talk))


@pytest.mark.parametrize(
    "card", ["Places a cat can hide", "Foods children will not eat", "Presents for dad", "U.S. states on a coast"]
)
def test_a_card_may_hold_the_words_of_talk(card):
    assert may_be_a_card(built_from(card))


def test_a_known_challenge_is_not_taken_for_one_that_only_shares_its_words():
    assert LIBRARY.read_aloud("Name as many animals as you can").id == "animals"
    assert LIBRARY.read_aloud("Animals with an A in it").conditions
    assert LIBRARY.read_aloud("A city, then a country").id != "country-city"


@pytest.mark.parametrize("name", [name for name in LIBRARY.challenges if "-starting-with-" in name])
def test_a_built_in_challenge_is_the_same_data_as_its_prompt_read_aloud(name):
    dealt = LIBRARY.dealt(name)
    built = built_from(dealt.prompt)
    assert (built.kind, built.conditions) == (dealt.kind, dealt.conditions)
    assert {one for entry in built.answers for one in entry.names} == {one for e in dealt.answers for one in e.names}


@pytest.mark.slow
def test_every_subject_and_pair_has_answers_and_every_list_is_a_subject():
    assert [
        name for name in declared() if not any((subject(name).answers, subject(name).unlisted, subject(name).series))
    ] == []
    assert all(tree(name) for name in ("language", "currency", "continent", "nationality", "state-capital"))
    unnamed = [name for name in list_files(CONTENT) if not find_subject(" " + name.replace("-", " "))]
    assert unnamed == ["american-countries", "wildlife"]


WORDS = "count in 0 1 7 9999999999 sevens from to next then a A letter words its capital digit times table of months -"


@given(st.lists(st.sampled_from([*WORDS.split(), ",", "backwards", "doubling", "multiples", "beginning with"])))
def test_any_words_make_a_challenge_that_can_be_played(words):
    challenge = built_from(" ".join(words))
    assert len(verdicts(challenge, ["seven", "cat"])) == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", [f"set-{number}" for number in range(1, 8)])
def test_the_cards_that_were_tuned_on_stay_within_the_targets(name):
    counts = measure(SETS / f"{name}.toml")
    assert counts["judged"] >= 0.88 * counts["objective"]
    assert counts["missed"] <= 0.05 * counts["right"]
    assert counts["accepted"] <= 0.03 * counts["wrong"]
