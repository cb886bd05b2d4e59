"""Written forms are said properly, and either form names a card or scores."""

import re

import pytest

from host.games.in_or_out.calls import CardNames
from host.hearing.lookalikes import written_names
from host.judging.answers import AnswerList
from host.judging.heard import Expected, Kind
from host.judging.runs import split_run
from host.language.spoken_forms import other_forms, spoken
from host.language.text import words_of
from tests.support.table import Playing

PAIRS = [
    ("Henry VIII", "Henry the Eighth"),
    ("Henry VII", "Henry the 7th"),
    ("Mary I", "Mary the First"),
    ("Pope John XXIII", "Pope John the Twenty-Third"),
    ("Rocky II", "Rocky 2"),
    ("World War I", "World War One"),
    ("Sammy Davis Jr.", "Sammy Davis Junior"),
    ("Ken Griffey Sr.", "Ken Griffey Senior"),
    ("Dr. Jekyll", "Doctor Jekyll"),
    ("Mrs. Doubtfire", "Missus Doubtfire"),
    ("Mt. Fuji", "Mount Fuji"),
    ("Ft. Worth", "Fort Worth"),
    ("St. Lucia", "Saint Lucia"),
    ("Baker St.", "Baker Street"),
    ("5th Avenue", "Fifth Avenue"),
    ("$500", "five hundred dollars"),
    ("Simon & Garfunkel", "Simon and Garfunkel"),
    ("Tromsø", "Tromso"),
    ("Łódź", "Lodz"),
    ("Đoković", "Dokovic"),
    ("Gießen", "Giessen"),
    ("Æsop", "Aesop"),
    ("Œdipus", "Oedipus"),
    ("Þingvellir", "Thingvellir"),
    ("Diyarbak\u0131r", "Diyarbakir"),
]
BOTH_WAYS = [*PAIRS, *(pair[::-1] for pair in PAIRS)]
OTHERS = ["Oslo", "Lima", "Cairo", "Paris", "Madrid", "Dublin", "Vienna", "Athens", "Lisbon", "Edward VI", "Henry V"]


def category(name):
    others = ", ".join(f'"{other}"' for other in OTHERS)
    return f'[[category]]\nid = "ours"\ntitle = "Our favourites"\nin = ["{name}"]\nout = [{others}]\n'


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Henry VIII was out, and Elizabeth I is in.", "Henry the eighth was out, and Elizabeth the first is in."),
        ("Charles X, King Mongkut IV", "Charles the tenth, King Mongkut the fourth"),
        ("Robert Griffin III", "Robert Griffin the third"),
        ("Rocky II, World War II, Super Bowl XL", "Rocky two, World War two, Super Bowl forty"),
        ("St. Kitts, Baker St., Bury St Edmunds", "Saint Kitts, Baker Street, Bury Saint Edmunds"),
        ("The Wall St. Journal is on 42nd St.", "The Wall Street Journal is on forty-second Street."),
        ("Dr. No lives on Mulholland Dr.", "Doctor No lives on Mulholland Drive."),
        ("Ft. Knox is 42 ft high", "Fort Knox is 42 feet high"),
        ("$1, £2.50, 20€ or $0.99", "one dollar, two pounds fifty, twenty euros or ninety-nine cents"),
        ("$1.5m in $100 bills", "one point five million dollars in one hundred dollar bills"),
    ],
)
def test_how_the_host_says_it(written, said):
    assert spoken(written) == said


@pytest.mark.parametrize(
    "text",
    [
        *("Malcolm X", "Vitamin D", "I", "MIX", "DC", "Washington DC", "Generation X", "Size XL", "The King and I"),
        *("Tell Mary I love her", "Henry I'm home", "Mary X-rayed it", "Formula One", "President Xi", "20 ms"),
    ],
)
def test_what_only_looks_like_a_numeral_stays_as_it_is(text):
    assert (spoken(text), other_forms(text)) == (text, ())


@pytest.mark.parametrize(("written", "said"), BOTH_WAYS)
def test_either_form_calls_a_card_which_keeps_its_name(written, said):
    table = Playing("in-or-out", "Ann,Ben", pack=category(written))
    reply = table.say(f"{said}, in")
    assert [shown.card.name for shown in table.state.revealed] == [written]
    assert written.rstrip(".").lower() in reply.lower()


@pytest.mark.parametrize(("written", "said"), BOTH_WAYS)
def test_either_form_scores_in_a_run(written, said):
    expected = Expected(run=True, answers=AnswerList([name] for name in (written, *OTHERS)))
    spans = split_run(f"Oslo {said} Lima", expected)
    assert [(span.match, span.sure) for span in spans] == [("Oslo", True), (written, True), ("Lima", True)]


def test_two_forms_of_one_answer_score_once():
    pack = '[[challenge]]\nid = "kings"\nprompt = "Name kings"\nanswers = ["Henry VIII", "Henry VII", "Louis XIV"]'
    table = Playing("spit-it-out", teams="Ann,Ben/Cy,Di", pack=pack)
    table.say("go", "Henry the Eighth", "Henry the seventh", "Louis the 14th")
    assert [(one.word, one.verdict.name) for one in table.state.timed.attempts] == [
        (name, "CORRECT") for name in ("Henry VIII", "Henry VII", "Louis XIV")
    ]
    assert "Henry VIII" in table.say("Henry VIII")
    assert table.state.turns_played == 1


@pytest.mark.parametrize("said", ["Edward the Fourth, in", "Edward IV is in", "I think Edward the 4th is out"])
def test_another_number_calls_no_card(said):
    table = Playing("in-or-out", "Ann,Ben", pack=category("Rome"))
    table.say(said)
    assert not table.state.revealed
    table.say("no", "Edward, in")
    assert [shown.card.name for shown in table.state.revealed] == ["Edward VI"]


@pytest.mark.parametrize(("said", "called"), [("Charles the Second, in", 1), ("the second, in", 0)])
def test_a_spoken_part_of_a_name_needs_more_than_its_number(said, called):
    table = Playing("in-or-out", "Ann,Ben", pack=category("King Charles II"))
    table.say(said)
    assert [shown.card.name for shown in table.state.revealed] == ["King Charles II"] * called


@pytest.mark.parametrize(
    ("said", "called"),
    [("Henry V is out", "Henry V"), ("Henry V I think is out", "Henry V"), ("Henry VI's in", "Henry VI")],
)
def test_the_next_word_is_no_part_of_a_numeral(said, called):
    table = Playing("in-or-out", "Ann,Ben", pack=category("Henry VI"))
    table.say(said)
    assert [shown.card.name for shown in table.state.revealed] == [called]


@pytest.mark.parametrize("said", ["Henry the Sixth", "Henry the 6th", "Malcolm ten", "fifty dollars"])
def test_another_number_is_another_answer(said):
    expected = Expected(run=True, answers=AnswerList([["Henry VIII"], ["Malcolm X"], ["$500"]]))
    assert Kind.ANSWER not in [span.kind for span in split_run(said, expected)]


def test_a_form_never_takes_another_answers_name_or_guesses_between_two():
    answers = AnswerList([["Rocky 2"], ["Rocky II"], ["ten dollars"], ["ten pounds"]])
    assert [answers.exact(said) for said in ("Rocky two", "Rocky II", "10")] == ["Rocky 2", "Rocky II", None]


def test_the_recogniser_is_offered_both_forms_and_finds_either_in_a_sentence():
    cards = Playing("in-or-out", "Ann,Ben", pack=category("Henry VIII")).state.cards
    card = next(card for card in cards if card.name == "Henry VIII")
    assert {"Henry VIII", "Henry the eighth"} <= set(CardNames(cards).names_for(card))
    assert AnswerList([["World War Two"], ["Tromsø"]]).groups == (
        ("World War Two", "World War II"),
        ("Tromsø", "Tromso"),
    )
    found = written_names(words_of("I think Henry the 8th is out"), ["Henry VII", "Henry VIII"])
    assert [one.name for one in found] == ["Henry VIII"]


def test_no_two_cards_are_offered_in_the_same_letters():
    cards = Playing("in-or-out", "Ann,Ben", pack=category("Henry VI")).state.cards
    five, six = (
        {re.sub(r"\W", "", phrase).lower() for phrase in CardNames(cards).choices(card, "in-or-out.call-in")}
        for card in sorted((card for card in cards if "Henry" in card.name), key=lambda card: card.name)
    )
    assert "henrythesixthsin" in six
    assert not five & six
