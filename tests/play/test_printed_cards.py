"""Spit It Out's rules 22 to 25: printed cards, open challenges, protests and chains."""

import pytest

from host.judging.attempts import Verdict
from host.judging.challenges import referee_for
from host.judging.heard import Expected, Heard, Kind, Word
from host.judging.runs import typed_run
from tests.support.table import Playing, built_in

TEAMS = "Ann,Ben/Cy,Di"


def reading(*lines):
    game = Playing("spit-it-out", teams=TEAMS, spit_it_out={"own_cards": True, "own_board": True})
    game.say(*lines)
    return game


def running(name, *lines):
    game = Playing("spit-it-out", teams=TEAMS, start_with=name, spit_it_out={"own_board": True})
    game.say("go", *lines)
    return game


@pytest.mark.parametrize(
    ("card", "reply"),
    [
        ("animals that begin with the letter em", "Animals beginning with M. I'll check each one."),
        ("Things in a handbag", "Things in a handbag. I can't check these, so listen out."),
        ("Animals with stripes", "Animals with stripes. I can only check for animals, so listen out."),
        ("Touch your toes", "Touch your toes. An opponent says yes for each one."),
    ],
)
def test_rule_22_the_host_says_how_it_will_judge_and_go_starts_at_once(card, reply):
    game = reading(card)
    assert game.reply.startswith(reply)
    game.say("go")
    assert game["running"]


@pytest.mark.parametrize(
    ("card", "said", "count"),
    [
        ("Animals beginning with M", ["tiger", "moose"], 1),
        ("Count in sixes", ["twenty five"], 0),
        ("A country, next a city in it, next another country etc.", ["Peru", "Paris", "Lima", "Chad"], 3),
        ("Clap your hands twice", ["yes"] * 4, 4),
        ("I went to market and bought... Repeat the list and add one", ["a pig", "a pig and a hat"], 3),
    ],
)
def test_rule_22_a_card_is_judged_by_what_it_says(card, said, count):
    assert reading(card, "go", *said)["count"] == count


@pytest.mark.parametrize("card", ["Name countries", "Cheeses"])
@pytest.mark.parametrize("denial", ["that's not the card", "no, you've got the wrong letter"])
def test_rule_22_a_card_can_be_taken_back(card, denial):
    game = reading(card, denial)
    assert (game["phase"], game["challenge"]) == ("reading", None)


def test_rule_22_whatever_the_card_is_said_to_say_is_taken():
    assert reading("red lorry yellow lorry")["phase"] == "reading"
    assert reading("the card says red lorry yellow lorry")["phase"] == "ready"


@pytest.mark.parametrize(("answer", "phase"), [("yes", "ready"), ("no", "reading")])
def test_rule_22_what_may_be_a_card_is_asked_about(answer, phase):
    game = reading("the steps go up in threes")
    assert game.reply.startswith("Is this the card")
    game.say(answer)
    assert game["phase"] == phase


def test_rule_22_talk_is_not_a_card_and_does_not_replace_one():
    game = reading("hang on, where did I put my glasses", "pass the crisps")
    assert (game.reply, game["phase"]) == ("", "reading")
    assert not game.say("Cheeses", "nice crisps", "dogs").partition("ready.")[2]
    assert game.scene["heading"] == "Cheeses"


@pytest.mark.parametrize(
    ("first", "rest", "reply"),
    [
        ("Animals", "beginning with M", "Animals beginning with M."),
        ("Words that rhyme", "with cat", "Words rhyming with cat."),
        ("A country", "next its capital", "A country, then its capital."),
    ],
)
def test_rule_22_a_card_may_be_read_with_a_pause(first, rest, reply):
    assert reading(first).say(rest).startswith(reply)


def test_a_lesson_belongs_to_the_card_s_subject_and_keeps_to_its_conditions():
    game = reading("Cheeses", "go", "yarg")
    game.wait(30)
    game.say("yes")
    cards = ("Cheeses of four letters", "Cheeses beginning with C", "Types of boat")
    assert [reading(card, "go", "yarg")["count"] for card in cards] == [1, 0, 0]


def test_a_printed_card_is_judged_the_same_after_a_restart():
    game = reading("Words ending in I N G", "go", "singing")
    game.table.leave()
    later = Playing(resume=True)
    later.say("go", "song", "ringing")
    assert later["count"] == 2


def test_rule_23_talk_and_laughter_never_score_or_foul():
    talk = ["pass the crisps", "ha ha ha", "Hehehe!", "Hehehe!", "Aaaah", "well done", "hang on", "of the"]
    game = running("things-that-are-red", "tomato", *talk)
    assert (game["running"], [attempt.word for attempt in game.state.timed.attempts]) == (True, ["tomato"])


def test_rule_23_a_word_that_does_not_fit_waits_for_the_table():
    game = running("things-that-are-red", "tomato", "quickly", "embarrassed")
    assert game["count"] == 1
    assert "tomato" in game.wait(30) and "embarrassed" in game.reply
    game.say("yes")
    assert game["scores"]["Ann"] == 2


def test_rule_23_a_bare_number_and_the_middle_of_a_sentence_do_not_score(no_models):
    game = running("films")
    for at, text in enumerate(["Two!", "the rest of the meeting."]):
        game.hear(text, start=5 * at, end=5 * at + 1, words=typed_run(text, 5 * at + 1, Expected(run=True)))
    assert [attempt.verdict for attempt in game.state.timed.attempts] == [Verdict.UNSURE] * 2


def test_rule_23_a_word_on_the_heels_of_talk_must_fit_well(no_models):
    def verdict_after(pause):
        game = running("films")
        game.hear("I think we should", start=1, end=2, words=(Word(1, 2, "i think we should", Kind.TALK),))
        at = 2 + pause
        game.hear("Gravity.", start=at, end=at + 0.5, words=(Word(at, at + 0.5, "gravity", Kind.OTHER),))
        return game.state.timed.attempts[-1].verdict

    assert (verdict_after(0.2), verdict_after(3)) == (Verdict.UNSURE, Verdict.CORRECT)


@pytest.mark.parametrize(("challenge", "said", "cosine", "sure"), [
    ("things-that-are-red", "anger", 0.1, False), ("things-that-are-red", "anger", 0.4, True),
    ("films", "heat", 0.1, False), ("films", "heat", 0.3, True),
])  # fmt: skip
def test_rule_23_the_encoder_settles_what_wordnet_leaves_open(challenge, said, cosine, sure):
    class Encoder:
        def likeness(self, one, other):
            return cosine

    heard = Heard(said, 0, 0, words=typed_run(said, 0, Expected(run=True)), typed=True)
    assert [word.sure for word in referee_for(built_in().dealt(challenge)).screened(heard, Encoder()).words] == [sure]


@pytest.mark.parametrize(
    ("challenge", "said", "count"),
    [
        ("films", ["Harry Potter and the Chamber of Secrets", "Beauty and the Beast"], 2),
        ("films", ["beauty and the beast", "Catch Me If You Can"], 2),
        ("things-in-space", ["the sun and the moon"], 2),
    ],
)
def test_a_title_stays_one_answer(challenge, said, count):
    assert running(challenge, *said)["count"] == count


def test_a_sentence_waits_for_the_table_where_the_card_asks_for_sentences():
    game = reading("Excuses for being late", "go", "traffic", "the dog ate it")
    assert (game["count"], "the dog ate it" in game.wait(30)) == (1, True)


def test_a_deed_is_an_answer_where_the_card_asks_for_deeds():
    assert reading("Things you do in the morning", "go", "brush your teeth", "make the bed", "hang on")["count"] == 2


@pytest.mark.parametrize("challenge", ["things-that-are-red", "fruits"])
@pytest.mark.parametrize("protest", ["objection", "that doesn't count", "cheat", "hang on, you can't have that"])
def test_rule_24_a_protest_needs_no_set_word(challenge, protest):
    game = running(challenge, "cherry", protest)
    assert (game["phase"], game["count"]) == ("protest", 1)


@pytest.mark.parametrize("challenge", ["things-that-are-red", "fruits"])
@pytest.mark.parametrize("shout", ["Stop!", "whoa, stop, stop"])
def test_rule_24_a_bare_stop_is_a_protest(challenge, shout):
    game = running(challenge, "cherry", shout)
    assert (game["phase"], game["count"]) == ("protest", 1)


@pytest.mark.parametrize(
    ("card", "said", "phase", "count"),
    [
        ("Words beginning with S", ["stop"], "running", 1),
        ("Words beginning with S", ["stop", "sun", "stop"], "protest", 2),
        ("Words beginning with B", ["stop"], "protest", 0),
        ("Things in a street", ["bus stop"], "running", 1),
    ],
)
def test_rule_24_stop_is_an_answer_where_it_fits(card, said, phase, count):
    game = reading(card, "go", *said)
    assert (game["phase"], game["count"]) == (phase, count)


@pytest.mark.parametrize(
    ("said", "decibels", "verdicts"),
    [("tomato", 30, [Verdict.CORRECT]), ("tomato", 8, [Verdict.UNSURE]), ("quickly", 8, []), ("stop", 8, [])],
)
def test_rule_23_distant_speech_never_scores_or_stops_the_clock(said, decibels, verdicts, no_models):
    game = running("things-that-are-red")
    game.hear(said, start=1, end=2, words=typed_run(said, 2, Expected(run=True)), above_room=decibels)
    assert (game["running"], [attempt.verdict for attempt in game.state.timed.attempts]) == (True, verdicts)


@pytest.mark.parametrize(
    "card", ["Take off one shoe and put it back on", "Take off a sock", "Pass a coin from hand to hand"]
)
def test_rule_22_an_action_card_is_not_taken_for_a_command(card):
    assert reading("Cheeses", "that's not the card", card).state.challenge.kind == "actions"


def test_rule_24_denying_what_the_card_asks_is_a_protest():
    assert running("things-that-are-red", "banana", "that's not red")["phase"] == "protest"


@pytest.mark.parametrize("aside", ["hang on", "whoa, wait a minute", "excuse me"])
def test_rule_24_what_is_said_on_the_way_to_a_protest_is_no_attempt(aside):
    game = running("dog-breeds", "poodle", "cockapoo", aside, "protest", "upheld")
    assert game["scores"]["Ann"] == 1
    assert "count?" not in game.reply


@pytest.mark.parametrize(
    ("challenge", "said", "count"),
    [
        ("alphabet", "wasp yak ant", 3),
        ("alphabet", "pig rat", 2),
        ("alphabet", "pig queen rat", 3),
        ("alphabet", "cat egg", 1),
        ("alphabet-animals", "wolf yak zebra ant", 4),
    ],
)
def test_rule_25_an_alphabet_may_pass_over_q_x_and_z(challenge, said, count):
    assert running(challenge, *said.split())["count"] == count


def test_rule_25_a_letter_with_no_answers_left_is_no_dead_end():
    card = "Planets, each beginning with the last letter of the one before"
    assert reading(card, "go", "Mercury", "Venus", "Mars")["count"] == 2


def test_rule_25_an_opening_word_with_few_rhymes_is_replaced_at_no_cost():
    game = running("rhymes")
    game.wait(4)
    assert "seven" in game.say("seven")
    game.say("go", "eight", "gate")
    assert (game["count"], game["seconds_left"]) == (2, 30)


@pytest.mark.parametrize(("before", "count"), [([], 2), (["lion"], 3)])
def test_each_animal_in_the_traditional_wording_scores(before, count):
    assert running("memory-zoo", *before, "I went to the zoo and I saw a lion and a tiger")["count"] == count


def test_a_short_sequence_ends_the_turn_when_it_is_done():
    days = "Sunday Saturday Friday Thursday Wednesday Tuesday Monday"
    game = running("days-backwards", days)
    assert (game["scores"]["Ann"], game["team"], game["running"]) == (7, "Cy", False)
    assert not any(built_in().dealt(name).loop for name in ("months", "months-backwards", "planets-in-order"))


@pytest.mark.parametrize(
    ("challenge", "said", "count"),
    [
        ("country-capital", "Saint Kitts, Basseterre, São Tomé, São Tomé, Monaco, Monaco", 6),
        ("country-capital", "Singapore, Singapore, San Marino, San Marino, Djibouti, Djibouti", 6),
        ("country-city", "Spain, Los Angeles", 1),
        ("country-city", "Mexico, San Francisco", 1),
        ("dog-breeds", "harrier, pinscher", 2),
        ("capitals", "Basseterre, Kotte", 2),
        ("first-names", "Bob, banana, Jane", 1),
    ],
)
def test_the_lists_know_small_countries_and_no_obscure_namesakes(challenge, said, count):
    assert running(challenge, *said.split(", "))["count"] == count


@pytest.mark.parametrize("card", ["Name Disney animated films", "Name famous people"])
def test_a_card_about_a_topic_is_no_request_for_that_topic(card):
    assert reading(card).reply.startswith(card)
