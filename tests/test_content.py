"""The built-in content: enough of it, and as good as a machine can tell."""

import re
import tomllib
from collections import Counter
from typing import get_args

import pytest

from host.items import ChallengeKind, Difficulty, Effect
from host.judging.answers import AnswerList
from host.language.sounds import is_word
from host.language.text import key_of, words_of
from host.packs.builtin import FOLDERS, BuiltIn
from host.packs.checking import check_files
from host.packs.dealing import letters_of
from host.packs.library import Library
from host.packs.rules import repeats
from host.packs.wordlists import list_files, read_list
from host.paths import CONTENT

FILES = sorted(path for folder in FOLDERS.values() for path in (CONTENT / folder).glob("*.toml"))
SUBJECTS = ("geography", "science", "nature", "food", "words", "history", "sport", "arts")
CULTURE = ("film", "television", "music", "games", "brands", "people")
# An answer every two seconds fills a turn.
ANSWERS_FOR_A_TURN = 15


@pytest.fixture(scope="module")
def library():
    return Library(BuiltIn(), own=[], named=[])


@pytest.fixture(scope="module")
def challenges(library):
    return [library.dealt(name) for name in library.challenges]


@pytest.fixture(scope="module")
def report():
    return check_files(FILES)


def test_it_has_no_problems(report):
    assert report.problems == []


def test_it_draws_no_warnings(report):
    assert report.warnings == []


@pytest.mark.parametrize(("kind", "least"), [("categories", 200), ("challenges", 200), ("twisters", 90), ("cards", 30)])
def test_there_is_enough_and_nothing_comes_twice(library, kind, least):
    items = getattr(library, kind).values()
    wording = {"categories": "title", "challenges": "prompt"}.get(kind, "text")
    counts = Counter(key_of(getattr(item, wording)) for item in items)
    assert [text for text, count in counts.items() if count > 1] == []
    assert len(items) >= least


def test_there_is_enough_for_children_and_of_popular_culture(library):
    categories = library.categories.values()
    assert sum(category.kids for category in categories) >= 80
    assert sum(category.topics[0] in CULTURE for category in categories) >= 60
    assert min(sum(item.kids for item in items.values()) for items in (library.challenges, library.twisters)) >= 40
    assert not any(card.kids for card in library.cards.values()), "Pass-Out is forbidden to minors"


def test_titles_are_short_enough_to_hold_by_ear(library):
    assert [item.title for item in library.categories.values() if len(item.title.split()) > 7] == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_file_states_its_format_and_labels_every_item(path):
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    assert document.pop("format") == 1
    [(kind, items)] = document.items()
    assert kind[:4] == path.parent.name[:4]
    # A sheet is asked for by name, and never dealt by taste.
    dealt = [] if kind == "sheet" else items
    assert [item["id"] for item in dealt if not (item.get("topics") and item.get("difficulty"))] == []
    assert [item["id"] for item in items if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", item["id"])] == []


@pytest.mark.parametrize("kind", ["categories", "challenges", "twisters"])
def test_every_level_has_a_fair_share(library, kind):
    levels = Counter(item.difficulty for item in getattr(library, kind).values())
    assert min(levels[level] for level in get_args(Difficulty)) >= levels.total() / 10


def test_categories_are_full_two_sided_and_have_facts(library):
    categories = library.categories.values()
    assert [item.id for item in categories if len(item.ins + item.outs) < 16] == []
    assert [item.id for item in categories if min(len(item.ins), len(item.outs)) < 5] == []
    assert [item.id for item in categories if not any(card.fact for card in item.ins + item.outs)] == []


def test_categories_spread_over_the_subjects(library):
    counts = Counter(topic for category in library.categories.values() for topic in category.topics)
    assert [subject for subject in SUBJECTS if counts[subject] < 10] == []


def test_every_kind_of_challenge_appears_and_none_is_over_half(challenges):
    kinds = Counter(challenge.kind for challenge in challenges)
    assert set(kinds) == set(get_args(ChallengeKind))
    assert max(kinds.values()) <= len(challenges) / 2


def ways_to_answer(challenge):
    if challenge.part_lists:
        initials = [Counter(letters_of(entry.name)[0] for entry in part) for part in challenge.part_lists]
        return sum(min(part[letter] for part in initials) for letter in initials[0]) * len(challenge.parts)
    return len(challenge.answers) * max(1, len(challenge.parts))


def test_a_challenge_with_a_list_can_be_kept_going_for_a_turn(challenges):
    listed = [challenge for challenge in challenges if (challenge.answers or challenge.part_lists)]
    assert [item.id for item in listed if item.kind != "sequence" and ways_to_answer(item) < ANSWERS_FOR_A_TURN] == []


@pytest.mark.parametrize(
    ("name", "same", "neighbours"),
    [
        ("countries", ["United States", "USA", "America"], ["Paris", "Africa", "Texas"]),
        ("animals", ["ladybird", "ladybugs"], ["zoo", "oak", "house"]),
        ("fruits", ["strawberry", "strawberries"], ["carrot", "juice", "bear"]),
        ("vegetables", ["aubergine", "eggplant"], ["banana", "parrot", "soup"]),
        ("jobs", ["firefighter", "firemen"], ["hospital", "school", "purse"]),
        ("sports", ["table tennis", "ping pong"], ["stadium", "referee", "gold"]),
        ("instruments", ["drum", "drums"], ["orchestra", "guitarist", "hello"]),
        ("clothes", ["pyjamas", "pajamas"], ["wardrobe", "cotton", "goat"]),
    ],
)
def test_the_main_lists_know_other_names_and_refuse_neighbours(library, name, same, neighbours):
    challenge = library.dealt(name)
    answers = AnswerList(answer.names for answer in challenge.answers)
    [answer] = {answers.exact(said) for said in same}
    assert challenge.kind == "list"
    assert answer is not None
    assert [said for said in neighbours if answers.exact(said) or answers.near(said)] == []


def test_no_word_list_has_a_name_on_two_lines_or_one_that_cannot_be_said():
    lists = {name: read_list(path) for name, path in list_files(CONTENT).items()}
    assert [(name, twice) for name, entries in lists.items() for _, _, twice in repeats(entries)] == []
    names = {name for entries in lists.values() for entry in entries for name in entry.names}
    assert [name for name in names if not (name.isprintable() and words_of(name))] == []


def test_twisters_are_short_and_made_of_real_words(library):
    words = {twister.id: words_of(twister.text) for twister in library.twisters.values()}
    assert [name for name in words if not 6 <= len(words[name]) <= 10] == []
    assert [word for said in words.values() for word in said if not is_word(word)] == []


def test_cards_are_varied(library):
    effects = Counter(card.effect for card in library.cards.values())
    assert set(effects) == set(get_args(Effect))
    assert max(effects.values()) <= effects.total() / 2
