"""In or Out, rule by rule, as numbered in docs/in-or-out.md."""

import pytest

from host.judging.heard import Heard
from tests.support.table import Playing, built_in

PACK = """
[[category]]
id = "places"
title = "Test places"
in = ["Mars", "Berlin", "Dublin", "Isaac Newton", "Red Sea", { name = "Venus", fact = "It spins backwards." }]
out = ["Pluto", "Trout", "Inside Out", "Dead Sea", "Austria", { name = "United States", also = ["America"] }]
"""


def places(players="Ann,Ben,Cy", **more):
    return Playing("in-or-out", players, pack=PACK, **more)


def call(game, right=True):
    card = game.state.cards[0]
    return game.say(f"{card.name}, {'in' if card.is_in == right else 'out'}")


def play_round(game, *right):
    """Those named call right, and the others wrong."""
    return [call(game, game["turn"] in right) for _ in game["cards"]][-1]


def test_rule_1_a_round_is_twelve_cards_and_no_category_returns_until_all_are_played():
    seen, ins = [], set()
    for evening in range(4):
        game = Playing("in-or-out", "Ann,Ben", seed=evening % 2)
        for _ in range(len(built_in().categories) // 4 - 1):
            assert len(set(game["cards"])) == 12
            seen.append(game["category"])
            ins.add(sum(card.is_in for card in game.state.cards))
            game.say("skip")
        seen.append(game["category"])
    assert len(seen) == len(set(seen))
    assert seen != list(built_in().categories)[: len(seen)]
    assert len(ins) >= 4


def test_rule_1_a_used_up_pack_starts_again():
    game = places()
    play_round(game)
    assert (game["category"], len(game["cards"])) == ("places", 12)


def test_rule_2_the_first_name_starts_with_flags_otherwise_chance_or_the_table():
    assert {Playing("in-or-out", "Ann,Ben,Cy", seed=seed)["turn"] for seed in range(5)} == {"Ann"}
    starters = set()
    for seed in range(12):
        game = Playing("in-or-out", seed=seed)
        game.say("Ann, Ben and Cy", "yes", "no")
        starters.add(game["turn"])
    assert starters == {"Ann", "Ben", "Cy"}
    game.say("Cy starts")
    assert game["turn"] == "Cy"


def test_rule_3_calls_go_clockwise_and_each_is_revealed_at_once():
    game = places()
    reply = game.say("Venus, in")
    assert "Venus" in reply and "It spins backwards." in reply
    assert "Venus" not in game["cards"]
    assert game["turn"] == "Ben"
    game.say("Mars, out", "Pluto, out")
    assert game["turn"] == "Ann"


def test_rule_4_a_red_and_a_green_cancel():
    game = places("Ann,Ben")
    game.say("Mars in", "Pluto in")
    assert game["chips"] == {"Ann": 1, "Ben": -1}
    game.say("Venus out", "Berlin in")
    assert game["chips"] == {"Ann": 0, "Ben": 0}


@pytest.mark.parametrize(("right", "gold"), [(["Ben"], [0, 1, 0]), (["Ann", "Cy"], [1, 0, 1]), ([], [0, 0, 0])])
def test_rule_5_the_biggest_piles_of_green_become_gold_and_reds_are_discarded(right, gold):
    game = places()
    play_round(game, *right)
    assert list(game["scores"].values()) == gold
    assert set(game["chips"].values()) == {0}


@pytest.mark.parametrize(("clear", "kept"), [(False, 4), (True, 0)])
def test_rule_6_the_others_keep_their_greens(clear, kept):
    game = places("Ann,Ben", in_or_out={"clear_chips": clear})
    for at in range(12):
        call(game, right=at != 1)
    assert (game["scores"], game["chips"]) == ({"Ann": 1, "Ben": 0}, {"Ann": 0, "Ben": kept})


@pytest.mark.parametrize(
    ("players", "rotate", "opener"), [("A,B,C", False, "A"), ("A,B,C,D,E", False, "C"), ("A,B,C", True, "B")]
)
def test_rule_7_who_opens_the_next_round(players, rotate, opener):
    game = places(players, in_or_out={"rotate_start": rotate})
    play_round(game)
    assert game["turn"] == opener


@pytest.mark.parametrize(("opening", "rounds"), [("score", 3), ("a long game", 5)])
def test_rule_8_three_gold_win_or_five_in_a_long_game(opening, rounds):
    game = places()
    game.say(opening)
    for _ in range(rounds - 1):
        reply = play_round(game, "Ben")
    assert not game["winners"]
    assert "one gold from winning" in reply or "one more" in reply
    play_round(game, "Ben")
    assert (game["winners"], game["turn"]) == (["Ben"], None)


def test_rule_9_only_those_tied_play_sudden_death():
    game = places("Ann,Ben,Cy,Di", in_or_out={"gold_to_win": 1})
    assert "sudden death" in play_round(game, "Ben", "Cy", "Di")
    assert (game["turn"], game["winners"]) == ("Ben", [])
    play_round(game, "Ben", "Cy", "Di")
    assert (game["turn"], len(game["cards"]), game["winners"]) == ("Ben", 12, [])
    call(game, right=False)
    call(game)
    call(game)
    assert game["turn"] == "Cy"
    call(game, right=False)
    assert game["winners"] == ["Di"]


def test_rule_10_an_overruled_card_is_remembered_until_forgotten():
    game = places()
    game.say("Pluto, in")
    assert "mishear" in game.say("that's wrong")
    game.say("the card is wrong")
    assert game["chips"]["Ann"] == -1
    game.say("yes")
    assert (game["chips"]["Ann"], game["turn"]) == (1, "Ben")
    later = places()
    later.say("Pluto, in", "forget that")
    assert later["chips"]["Ann"] == 1
    last = places()
    last.say("Pluto, in")
    assert last["chips"]["Ann"] == -1


def test_rule_10_undo_unlearns_an_overruled_card():
    places().say("Pluto, in", "the card is wrong", "yes", "undo")
    assert not next(card for card in places().state.cards if card.name == "Pluto").is_in


def test_rule_11_chips_never_run_out():
    game = places("Ann,Ben", in_or_out={"gold_to_win": 50})
    for _ in range(10):
        play_round(game, "Ann", "Ben")
    assert game["scores"] == {"Ann": 10, "Ben": 10}


def test_rule_12_what_is_left_is_read_on_request_after_a_pause_and_when_few_remain():
    game = places()
    call(game)
    assert all(name in game.say("what's left") for name in game["cards"])
    call(game)
    assert not game.wait(5)
    reply = game.wait(15)
    assert all(name in reply for name in game["cards"])
    assert not game.wait(10)
    for _ in range(7):
        reply = call(game)
    assert all(name in reply for name in game["cards"])


def test_rule_12_a_card_alone_waits_for_its_side_and_is_then_asked_about():
    game = places()
    assert game.table.weigh(Heard("Mars", 0, 1)).wait_seconds == 1.5
    assert game.table.weigh(Heard("Mars, in", 0, 1)).wait_seconds == 0
    assert game.say("Mars") == "Mars: in or out?"
    game.say("out")
    assert game["chips"]["Ann"] == -1
    assert not game.say("in")


def test_rule_12_the_host_offers_a_card_on_request_or_by_a_setting():
    game = places()
    offered = game["cards"][0]
    assert offered in game.say("give me one")
    game.say("in")
    assert offered not in game["cards"]
    always = places(in_or_out={"offer_cards": True})
    always.say("in", "out", "it's in")
    assert len(always["cards"]) == 9


@pytest.mark.parametrize("how", [{"players": "", "teams": "Ann,Ben/Cy,Di"}, {"in_or_out": {"confirm_calls": True}}])
def test_rule_12_pairs_confirm_a_call(how):
    game = places(**how)
    assert "spins" not in game.say("Venus, out")
    game.say("no", "Venus, in")
    assert len(game["cards"]) == 12
    game.say("yes")
    assert game["chips"]["Ann"] == 1


@pytest.mark.parametrize(
    ("said", "card", "says_in"),
    [
        ("Mars, in", "Mars", True),
        ("mars is in", "Mars", True),
        ("I'll say Pluto's out", "Pluto", False),
        ("out for Pluto", "Pluto", False),
        ("um, Mars… in", "Mars", True),
        ("Mars, in, no, out", "Mars", False),
        ("Mars in, no wait, Venus out", "Venus", False),
        ("Okay, I think the Red Sea must be in.", "Red Sea", True),
        ("Pluto is not in", "Pluto", False),
        ("Newton, out", "Isaac Newton", False),
        ("Newton's in", "Isaac Newton", True),
        ("America in", "United States", True),
        ("Berlin Inn", "Berlin", True),
        ("Inside Out, in", "Inside Out", True),
        ("host, Trout out", "Trout", False),
    ],
)
def test_calls_in_the_forms_that_people_use(said, card, says_in):
    game = places()
    game.say(said)
    assert [(shown.call.card, shown.call.says_in) for shown in game.state.revealed] == [(card, says_in)]


@pytest.mark.parametrize("name", ["Berlin", "Dublin", "Trout", "Inside Out"])
def test_a_name_that_ends_like_a_call_is_not_one(name):
    game = places()
    assert game.say(name) == f"{name}: in or out?"
    assert len(game["cards"]) == 12


@pytest.mark.parametrize(
    "talk",
    [
        "I was in Berlin last year",
        "is Mars in?",
        "Mars is in the news",
        "pass the crisps",
        "in Dublin",
        "get out",
        "yes",
    ],
)
def test_rule_12_table_talk_changes_nothing_and_gets_no_reply(talk):
    game = places()
    assert not game.say(talk)
    assert game.states[-1] == game.states[-2]


def test_a_card_that_is_gone_gets_told_so():
    game = places()
    assert "already" in game.say("Mars in", "Mars out")
    assert (game["turn"], len(game["cards"])) == ("Ben", 11)


def test_a_call_on_no_known_card_is_not_met_with_silence():
    game = places()
    assert "card" in game.say("Jupiter, in")
    assert len(game["cards"]) == 12


def test_a_part_that_two_cards_share_is_asked_about_until_one_is_gone():
    game = places()
    assert "Which one" in game.say("Sea, in")
    game.say("Red Sea", "Sea, out")
    assert game["chips"] == {"Ann": 1, "Ben": 1, "Cy": 0}


def test_an_unsure_call_is_checked_and_a_doubtful_side_is_never_guessed():
    game = places()
    assert game.say("Austrya in") == "Austria, in?"
    assert game.hear("Mars, in", sure=False, rivals=("Mars, out",)) == "Mars: in or out?"
    assert game.hear("Venus, in", sure=False) == "Venus, in?"
    assert len(game["cards"]) == 12
    game.say("yes")
    assert game["chips"]["Ann"] == 1


def test_i_said_out_rescores_a_call_even_turns_later():
    game = places()
    game.say("Pluto in", "I said out")
    assert (game["chips"]["Ann"], game["turn"]) == (1, "Ben")
    game.say("Mars out", "Venus in", "Berlin in", "I said Mars in")
    assert (game["chips"], game["turn"]) == ({"Ann": 2, "Ben": 1, "Cy": 1}, "Ben")
    game.say("undo")
    assert game["chips"]["Ben"] == -1


def test_a_misheard_card_goes_back_on_the_table():
    game = places()
    game.say("Berlin in", "that's wrong", "you misheard")
    assert (len(game["cards"]), game["turn"]) == (12, "Ann")
    game.say("Berlin in", "I said Dublin in", "yes")
    assert "Berlin" in game["cards"] and "Dublin" not in game["cards"]


def test_rescoring_the_last_call_moves_the_gold_and_keeps_the_next_round():
    game = Playing("in-or-out", "Ann,Ben")
    for _ in range(11):
        call(game)
    side = "in" if game.state.cards[0].is_in else "out"
    call(game, right=False)
    cards = game["cards"]
    game.say(f"I said {side}")
    assert (game["scores"], game["cards"]) == ({"Ann": 1, "Ben": 1}, cards)


def test_undo_goes_back_across_rounds_and_after_a_win():
    game = Playing("in-or-out", "Ann,Ben")
    for _ in range(3):
        play_round(game, "Ann")
    earlier = game.states[:-1]
    assert game["winners"] == ["Ann"]
    for state in reversed(earlier):
        game.say("undo")
        assert game.states[-1] == state
    assert "nothing to undo" in game.say("undo")


def test_skip_replaces_the_category_only_before_its_first_call():
    game = Playing("in-or-out", "Ann,Ben", start_with="planets")
    game.say("skip")
    dealt = game["category"]
    assert dealt != "planets"
    call(game)
    assert game.say("skip")
    assert game["category"] == dealt


def test_people_join_with_no_chips_and_leave_with_their_turns():
    game = places()
    game.say("Mars in", "Di is joining", "Ben is leaving")
    assert (game["chips"], game["turn"]) == ({"Ann": 1, "Cy": 0, "Di": 0}, "Cy")
    assert "saved" in game.say("Ann is leaving", "Cy has to go")
    assert (game["phase"], game["winners"]) == ("over", [])
    game.say("Ed joins")
    assert (game["turn"], len(game["cards"])) == ("Di", 11)


def test_nothing_shown_gives_an_unplayed_answer_away():
    flipped = PACK.replace("\nin =", "\nwas =").replace("\nout =", "\nin =").replace("\nwas =", "\nout =")
    for game in (places(), Playing("in-or-out", "Ann,Ben", pack=flipped)):
        first = game["cards"][0]
        assert game["expects"][:2] == [f"{first}, in", f"{first}, out"]
        assert [set(card) for card in game.scene["cards"]] == [{"name"}] * 12
        assert "backwards" not in str(game.scene) + game.reply


def test_a_doubtful_call_that_is_said_again_is_taken_if_its_side_was_written():
    game = Playing("in-or-out", "Ann,Ben")
    card = game["cards"][0]
    for transcript in ("The inner is out.", "The inner is at."):
        game.hear(f"{card} is out", sure=False, transcript=transcript)
        assert card in game["cards"]
    game.hear(f"{card} is out", sure=False, transcript="The inner is out.")
    assert card not in game["cards"]
