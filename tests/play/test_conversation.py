"""Setting up in one's own words, and what the host does with a sentence that it is not sure of."""

import random

import pytest

from host.judging.heard import Heard
from tests.play.test_in_or_out import PACK, places
from tests.support.table import Playing

FOUR = "Ann,Ben,Cy,Di"


def seated(game):
    game.say("yes", "no")
    return list(game["scores"])


def test_a_whole_evening_from_hello_to_a_winner_in_no_set_phrases():
    game = Playing(in_or_out={"gold_to_win": 1})
    assert "What shall we play" in game.say("hello, can you hear us?")
    game.say("we fancy the quiz one", "there's Priya, Tom and Zoë tonight", "yep, that's everyone")
    game.say("nah, we know how to play")
    ways = ["I reckon {} is {}", "{} has got to be {}, surely", "hmm, tricky, but I'll put {} {}"]
    for turn in range(12):
        card = game.state.cards[0]
        right = game["turn"] == "Tom"
        game.say(ways[turn % 3].format(card.name, "in" if card.is_in == right else "out"))
    assert game["winners"] == ["Tom"]
    game.say("that'll do us for tonight", "yeah, go on")
    assert game.table.over


def test_a_game_is_described_without_being_chosen():
    game = Playing()
    assert "dice game" in game.say("um, what's Pass-Out?")
    assert game["game"] is None


@pytest.mark.parametrize(
    ("said", "calls", "asks"),
    [
        ("Pluto's not a planet", [False], False),
        ("Venus is a planet", [], True),
        ("Venus is a planet, so in", [True], False),
    ],
)
def test_a_part_of_the_title_rules_a_card_out_but_not_in(said, calls, asks):
    pack = PACK.replace("Test places", "Planets of the solar system")
    game = Playing("in-or-out", FOUR, pack=pack)
    assert (game.say(said) == "Venus, in?") == asks
    assert [shown.call.says_in for shown in game.state.revealed] == calls


def test_the_general_part_of_a_title_is_no_call():
    game = Playing("in-or-out", FOUR, pack=PACK.replace("Test places", "Capital cities"))
    assert (game.say("Berlin is a city"), len(game["cards"])) == ("Berlin, in?", 12)


def test_a_throw_is_put_right_in_any_wording():
    game = Playing("pass-out", FOUR)
    game.say("I got a three and a four", "no sorry it was a double three")
    assert (game["positions"]["Ann"], game["turn"]) == (6, "Ben")


def test_names_are_taken_one_at_a_time_or_a_few_at_a_time():
    game = Playing("in-or-out")
    assert "Who else" in game.say("Ann")
    game.say("Ben", "Cy", "and then Di and Ed")
    assert seated(game) == ["Ann", "Ben", "Cy", "Di", "Ed"]


@pytest.mark.parametrize(
    ("said", "name", "players"),
    [
        ("Mum, Dad and me", "I'm Sam", ["Mum", "Dad", "Sam"]),
        ("it's just me and my sister Kate", "Jo", ["Jo", "Kate"]),
        ("me, Priya, and Tom", "Priya", ["Priya", "Tom"]),
    ],
)
def test_me_is_asked_for_a_name(said, name, players):
    game = Playing("in-or-out")
    assert "your name" in game.say(said)
    game.say(name)
    assert seated(game) == players


def test_talk_never_becomes_a_player():
    game = Playing("in-or-out")
    game.say("Priya, Tom")
    assert not game.say("who's got the corkscrew", "Jack is parking the car")
    assert seated(game) == ["Priya", "Tom"]


def test_the_table_may_change_its_mind_at_any_step():
    game = Playing()
    game.say("add Eve", "Pass-Out", "Ann and Ben", "actually, let's play In or Out instead")
    assert game["game"] == "in-or-out"
    assert "What shall we play" in game.say("another game")
    game.say("keep score", "no", "Cy and Di")
    assert (seated(game), game["game"]) == (["Cy", "Di"], "scores")


def test_a_player_is_known_by_a_part_of_a_long_name_and_may_come_or_go_during_a_pause():
    game = Playing("in-or-out", "Alexandria Montgomery,Ben,Cy")
    game.say("Alexandria is leaving", "pause", "Jo is joining")
    assert (list(game["scores"]), game["phase"]) == (["Ben", "Cy", "Jo"], "paused")


@pytest.mark.parametrize("name", ["Tu", "Too", "2"])
def test_a_name_that_sounds_like_a_small_word_does_not_take_its_place(name):
    game = Playing("scores", f"{name},Ben")
    game.say("five points to Ben", f"three points for {name}")
    assert game["scores"] == {name: 3, "Ben": 5}


def test_a_reply_that_cannot_be_made_out_gets_an_example_once():
    game = Playing("in-or-out")
    game.say("Ann and Ben", "yes")
    assert "no or yes" in game.say("purple monkey dishwasher")
    assert not game.say("green giraffe kettle")
    assert "rules" in game.say("repeat")


def test_talk_that_is_said_twice_over_an_open_question_was_a_reply():
    game = Playing("in-or-out")
    assert not game.say("we had the chicken on Sunday")
    assert "You could say" in game.say("we had the chicken on Sunday")


def test_a_puzzling_reply_does_not_cut_the_host_short():
    assert not Playing().weigh("purple monkey dishwasher").for_host


def test_a_line_from_a_terminal_or_the_page_always_gets_an_answer_and_a_piped_one_need_not():
    game = Playing("in-or-out", FOUR)
    assert not game.say("lovely weather")
    for line in ("lovely weather", "lovely weather", "???", "um"):
        assert "You could say" in game.type(line)
    timed = Playing("spit-it-out", FOUR)
    timed.say("go")
    assert (timed.type("what was that noise"), len(timed.cues)) == ("", 1)


def test_what_is_costly_is_checked_if_it_was_understood_only_by_meaning():
    game = Playing("scores", FOUR)
    game.say("Ann gets five")
    assert game.say("that was our last hand, so announce the winner") == "Did you mean: game over?"
    assert not game["winners"]
    game.say("yes")
    assert game["winners"] == ["Ann"]


@pytest.mark.parametrize(
    ("said", "says_in"), [("there is no way that Trout belongs there", False), ("Trout belongs with those", True)]
)
def test_a_side_in_other_words_is_taken(said, says_in):
    game = places()
    game.say(said)
    assert [shown.call.says_in for shown in game.state.revealed] == [says_in]


@pytest.mark.parametrize("said", ["I'll have a go at Mars", "Mars makes the cut", "let's get rid of Mars"])
def test_a_side_that_is_not_in_the_words_is_asked_for(said):
    game = places()
    game.say(f"host, {said}")
    assert (game.reply, len(game["cards"])) == ("Mars: in or out?", 12)


@pytest.mark.parametrize(
    ("said", "total"),
    [("double six", 12), ("five and a three", 8), ("snake eyes", 2), ("two fours", 8), ("4 and 1, so five", 5)],
)
def test_dice_as_people_call_them(said, total):
    game = Playing("pass-out", FOUR)
    game.say(said)
    assert game.scene["rolled"] == total


@pytest.mark.parametrize("name", ["in-or-out", "spit-it-out", "pass-out", "scores"])
def test_a_coin_and_a_timer_are_there_in_every_game(name):
    game = Playing(name, FOUR)
    assert {game.say("flip a coin") for _ in range(20)} == {"Heads.", "Tails."}
    assert game.say("set a timer for 1.5 minutes") == "1 minute and 30 seconds, from now."
    assert "Time's up" in game.wait(90)


def test_a_timer_with_no_length_is_asked_about_and_a_pause_holds_it():
    game = Playing("scores", FOUR)
    assert "no timer" in game.say("how long is left")
    assert game.say("set a timer") == "For how long?"
    game.say("two minutes", "host, pause")
    assert not game.wait(500)
    assert game.say("resume") == "2 minutes, from now."


@pytest.mark.parametrize("said", ["objection", "hang on, that doesn't count", "hey, Spain was whispered, we protest"])
def test_a_protest_in_other_words_stops_the_clock_on_the_last_word(said):
    game = Playing("spit-it-out", FOUR, start_with="countries")
    game.say("go", "France", "Spain")
    assert "Protest on Spain" in game.say(said)


@pytest.mark.parametrize("said", ["I'll go with Peru", "what about Peru", "Peru I think", "okay, is it Peru?"])
def test_an_answer_against_the_clock_may_be_hedged(said):
    game = Playing("spit-it-out", FOUR, start_with="countries")
    game.say("go", said)
    assert game["count"] == 1


def test_one_player_s_points_in_a_round_are_put_right_alone():
    game = Playing("scores", FOUR)
    game.say("Ann 12, Ben 7, Cy minus 5, Di 20", "no, Ben 9")
    assert list(game["scores"].values()) == [12, 9, -5, 20]


@pytest.mark.parametrize("name", [None, "in-or-out", "spit-it-out", "pass-out", "scores"])
@pytest.mark.slow
def test_no_jumble_of_known_words_breaks_the_host(name):
    game, chance = Playing(name, FOUR if name else ""), random.Random(1)
    odd = ["Ann's", "me", "and", "not", "no,", "-7", "2.5", "?", "'s", "the", "Zed", "9" * 30, "double", "host", "half"]
    for _ in range(150):
        words = [word for choice in game.table.expected().choices for word in chance.choice(choice).split()]
        text = " ".join(chance.choice(chance.choice([words, odd])) for _ in range(chance.randint(1, 7)))
        shown = len(game.states)
        game.table.weigh(Heard(text, 0, 1))
        game.type(text)
        assert len(game.states) == shown + 1
        if game.table.over:
            break


@pytest.mark.parametrize("line", ["{card}? Good heavens, no. Out.", "{card} out cause it's silly"])
def test_a_no_before_out_does_not_turn_it_round(line):
    game = Playing("in-or-out", "Ann,Ben")
    game.say(line.format(card=game["cards"][0]))
    assert [shown.call.says_in for shown in game.state.revealed] == [False]


def test_a_call_after_an_anecdote_is_never_met_with_silence():
    game = Playing("in-or-out", "Ann,Ben")
    card = game["cards"][0]
    assert card in game.say(f"I've got that on a tea towel at home. {card}, in.")


def test_saying_a_score_back_does_not_give_it_twice():
    game = Playing("scores", "Maya,Grace")
    game.say("Grace gets 14", "Fourteen, Grace, that's marvellous!")
    assert game["scores"] == {"Maya": 0, "Grace": 14}


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("Twenty for Raj, no, I tell a lie, thirty.", {"Maya": 0, "Raj": 30}),
        ("One point each, but not for Raj.", {"Maya": 1, "Raj": 0}),
        ("write down nine for maya and four for raj", {"Maya": 9, "Raj": 4}),
        ("rajs total should be twenty five", {"Maya": 0, "Raj": 25}),
        ("Can you change Raj's score so it says twelve?", {"Maya": 0, "Raj": 12}),
    ],
)
def test_points_with_second_thoughts_and_exceptions(line, scores):
    game = Playing("scores", "Maya,Raj")
    game.say(line)
    assert game["scores"] == scores


@pytest.mark.parametrize(
    "line", ["Host, stop the clock, that's the doorbell.", "host stop the clock the soup has gone everywhere"]
)
def test_asking_the_host_to_stop_the_clock_is_a_pause_and_no_protest(line):
    game = Playing("spit-it-out", teams="Ann,Ben/Cy,Di", start_with="countries")
    game.say("go", "Norway", line)
    assert (game["phase"], game["running"]) == ("paused", False)


@pytest.mark.parametrize(
    ("name", "eager", "plain"),
    [
        ("spit-it-out", "I guess we're ready", "we're ready"),
        ("pass-out", "right, let's get this going", "chuck them dice"),
    ],
)
def test_a_start_that_is_only_thought_aloud_moves_nothing(name, eager, plain):
    game = Playing(name, "Ann,Ben,Cy,Di")
    before = game.state
    game.say(eager)
    assert game.state == before
    game.say(plain)
    assert game.state != before
