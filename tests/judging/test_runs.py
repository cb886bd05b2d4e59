"""From written run-on speech to points."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.coverage import built_in_library, scored
from host.items import Challenge
from host.judging.answers import AnswerList
from host.judging.challenges import referee_for
from host.judging.heard import Expected, Kind
from host.judging.runs import split_run
from host.language.sounds import pronunciations, rhymes
from host.language.text import words_of

LIBRARY = built_in_library()


@cache
def referee(challenge_id):
    if challenge_id == "open":
        return referee_for(Challenge(id="open", kind="open", prompt="Name things"))
    return referee_for(LIBRARY.dealt(challenge_id))


def points(challenge_id, line):
    return ", ".join(scored(referee(challenge_id), line))


def spans(challenge_id, line):
    return split_run(line, Expected(run=True, answers=referee(challenge_id).answers))


@pytest.mark.parametrize(
    ("challenge_id", "line", "right"),
    [
        ("count-in-twos", "two four six eight ten twelve", "2, 4, 6, 8, 10, 12"),
        ("count-in-twos", "2 4 6 8", "2, 4, 6, 8"),
        ("count-in-twos", "to for six ate", "2, 4, 6, 8"),
        ("odd-numbers", "one three five seven", "1, 3, 5, 7"),
        ("count-down-from-ninety-nine", "ninety nine ninety eight, ninety seven", "99, 98, 97"),
    ],
)
def test_numbers_in_a_breath_stay_apart(challenge_id, line, right):
    assert points(challenge_id, line) == right


def test_a_number_ends_at_a_comma_and_may_be_said_the_short_way():
    assert [span.match for span in spans("count-in-twos", "one hundred, twenty, two")] == ["100", "20", "2"]
    assert [span.match for span in spans("count-in-sevens", "one twelve")] == ["112"]


@pytest.mark.parametrize(
    ("challenge_id", "line", "right"),
    [
        ("animals", "sheep, dog", "sheep, dog"),
        ("animals", "Tiger. Shark.", "tiger, shark"),
        ("animals", "dog cat fish bird", "dog, cat, fish, bird"),
        ("clothes", "dress, shirt, top, hat", "dress, shirt, top, hat"),
        ("colour-animal-food", "black, bear, bread", "black, bear, bread"),
        ("colour-animal-food", "black bear bread", "black, bear, bread"),
        ("animals", "sheep dog", "sheepdog"),
        ("animals", "lion tiger shark polar bear", "lion, tiger shark, polar bear"),
        ("animals", "polar, bear", "polar bear"),
        ("countries", "St. Lucia, Guinea, Bissau", "Saint Lucia, Guinea-Bissau"),
    ],
)
def test_two_answers_are_told_from_one_long_name(challenge_id, line, right):
    assert points(challenge_id, line) == right


@pytest.mark.parametrize(
    ("challenge_id", "line"),
    [
        ("countries", "South America"),
        ("countries", "New Mexico"),
        ("countries", "Guatemala City"),
        ("countries", "Canada goose"),
        ("jobs", "police station"),
        ("fruits", "apple pies"),
        ("animals", "teddy bear"),
        ("sports", "tennis ball"),
        ("animals", "dog house"),
        ("us-states", "Kansas City"),
        ("animals-starting-with-b", "polar bear"),
        ("african-countries", "Papua New Guinea"),
    ],
)
def test_an_answer_inside_a_longer_name_is_one_unlisted_attempt(challenge_id, line):
    assert [(span.heard, span.kind) for span in spans(challenge_id, line)] == [(" ".join(words_of(line)), Kind.OTHER)]


@pytest.mark.parametrize(
    ("challenge_id", "line", "right"),
    [
        ("countries", "France New Mexico Spain", "France, Spain"),
        ("countries", "France Narnia Spain", "France, Spain"),
        ("countries", "Mexico, city", "Mexico"),
        ("sports", "football field hockey", "football, field hockey"),
        ("sports", "pool table tennis", "pool, table tennis"),
        ("birds", "fish hawk", "hawk"),
        ("fruits", "a big juicy apple", "apple"),
    ],
)
def test_a_longer_name_takes_no_right_answer_with_it(challenge_id, line, right):
    assert points(challenge_id, line) == right


@pytest.mark.parametrize(
    ("challenge_id", "line", "right"),
    [
        ("countries", "give us a second", ""),
        ("countries", "she already said France", ""),
        ("countries", "the US", "United States"),
        ("countries", "France US Narnia", "France, United States"),
        ("school-subjects", "maths, IT, it takes ages", "maths, information technology"),
        ("animals", "does", ""),
        ("animals", "oh dear", ""),
        ("animals", "new, might, key", ""),
        ("clothes", "hell", ""),
        ("countries", "use", ""),
        ("animals", "dear, hair, links", "deer, hare, lynx"),
    ],
)
def test_ordinary_talk_does_not_score_by_its_sound(challenge_id, line, right):
    assert points(challenge_id, line) == right


def test_an_everyday_sound_alike_is_kept_for_the_table_to_settle():
    (span,) = spans("animals", "new")
    assert (span.match, span.sure) == ("wildebeest", False)


@pytest.mark.parametrize(
    ("challenge_id", "line", "right"),
    [
        ("open", "watering can, go kart, forget-me-not", "watering can, go kart, forget me not"),
        ("open", "Despicable Me. My Little Pony.", "despicable me, my little pony"),
        ("open", "Come on. Your turn! COME ON. I Know. right, no", ""),
        ("open", "the pizza arrived around seven last night", ""),
        ("open", "apple banana cherry grape fig", "apple, banana, cherry, grape, fig"),
        ("open", "red car", "red car"),
        ("rhymes", "cat hat that mat dog rat", "cat, hat, that, mat, rat"),
        ("rhymes", "night, right, no, bite", "night, right, bite"),
        ("rhymes-with-a-number", "2, blue, shoe", "2, blue, shoe"),
        ("last-letter", "lamp pencil ladder rope engine", "lamp, pencil, ladder, rope, engine"),
        ("memory-words", "moon moon spoon moon spoon cloud", "moon, moon, spoon, moon, spoon, cloud"),
    ],
)
def test_without_a_list(challenge_id, line, right):
    assert points(challenge_id, line) == right


@pytest.mark.parametrize(
    ("line", "attempts"),
    [
        ("Paris London Rome", ["paris", "london", "rome"]),
        ("Narnia Narnia", ["narnia", "narnia"]),
        ("Middle Earth", ["middle earth"]),
    ],
)
def test_unlisted_words_are_parted_only_where_they_are_plainly_several(line, attempts):
    assert [span.heard for span in spans("countries", line)] == attempts


def test_a_misspelt_name_of_two_words_is_a_near_miss():
    (span,) = split_run("Sierah Leonne", Expected(answers=AnswerList([["Sierra Leone"]])))
    assert (span.match, span.sure) == ("Sierra Leone", False)


def test_digits_sound_like_their_words():
    assert pronunciations("21") == pronunciations("twenty-one") != frozenset()
    assert rhymes("8", "gate")
    assert not rhymes("8", "shoe")


TOKENS = "sheep dog polar bear teddy hot new one twenty hundred 2 4 oh dear um the and I said Me , . ! 1,000 St."


@given(st.lists(st.sampled_from(TOKENS.split())), st.sampled_from(["animals", "count-in-twos", "open"]))
def test_spans_are_in_order_and_hold_their_own_words(tokens, challenge_id):
    line, reached = " ".join(tokens), 0
    for span in spans(challenge_id, line):
        assert reached <= span.first < span.after
        assert span.heard == " ".join(words_of(line)[span.first : span.after])
        reached = span.after
