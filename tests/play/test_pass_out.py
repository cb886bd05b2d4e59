"""Pass-Out, rule by rule, as numbered in docs/pass-out.md."""

import re
import tomllib
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.boards import pass_out_minutes
from host.errors import UserError
from host.games.pass_out import pieces as p
from host.games.pass_out import rules
from host.games.pass_out.board import pass_out_board
from host.games.pass_out.pieces import Marker, Square
from host.items import Card
from host.judging.heard import Heard
from host.judging.twisters import BREATH_SECONDS, read_twister
from host.paths import CONTENT
from tests.support.table import Playing, built_in

BOARD = pass_out_board()
BAR = BOARD.index(Square.BAR)
TWISTER = "Brisk brown beavers bring broken bricks"
SLIP = "Brisk brown beavers bring broken blocks"
PACK = f'[[twister]]\nid = "beavers"\ntext = "{TWISTER}"\n[[card]]\nid = "wave"\ntext = "Wave."'
BAR_CARD = Card(id="free", text="", effect="get-out-of-bar")


def table(players="Ann,Ben", **more):
    return Playing("pass-out", players, pack=PACK, **more)


def past_start(game, lands=0):
    """Take the first marker round, skipping the others' turns."""
    total = len(BOARD) + lands
    game.say("I rolled twelve", *["skip"] * (len(game["scores"]) - 1), f"I rolled {total - 12}")
    return game


def landing_on(square, *, deck=(), sides=3, markers=None, index=None):
    """The state after red rolls onto such a square, without passing Start."""
    index = index or max(at for at, one in enumerate(BOARD) if one is square)
    state = rules.start(p.Setup(tuple((name,) for name in "ABCD"[:sides]), p.Rules(10, 0), BOARD, tuple(deck)))
    markers = list(markers or state.markers)
    markers[0] = replace(markers[0], square=index - 2)
    return rules.step(replace(state, markers=tuple(markers)), p.Roll(2))[0]


def drinks(state):
    return [marker.drinks for marker in state.markers]


def in_the_bar():
    game = table()
    to_bar = BOARD.index(Square.GO_TO_BAR)
    game.say("I rolled twelve", "skip", f"I rolled {to_bar - 12}", "skip")
    assert game["in_bar"]["Ann"]
    return game


def test_rule_1_two_to_four_markers_begin_on_start_and_red_rolls_first():
    game = table("Ann,Ben,Cy")
    assert (game["positions"], game["turn"]) == ({"Ann": 0, "Ben": 0, "Cy": 0}, "Ann")
    assert game.scene["colours"] == {"Ann": "red", "Ben": "blue", "Cy": "green"}
    game.say("I rolled two", "I rolled two", "I rolled two")
    assert [state["turn"] for state in game.states[1:]] == ["Ben", "Cy", "Ann"]
    for too in ({"players": "Ann"}, {"players": "", "teams": "A/B/C/D/E"}):
        with pytest.raises(UserError):
            table(**too)


def test_rule_2_players_beyond_four_are_partners_who_take_turns():
    assert table("A,B,C,D,E,F").scene["sides"] == {"A": ["A", "E"], "B": ["B", "F"], "C": ["C"], "D": ["D"]}
    game = table("", teams="Ann,Ben/Cy")
    game.say("I rolled twelve", "skip")
    assert game["turn"] == "Ben"
    game.say(f"I rolled {len(BOARD) - 12}")
    assert game["turn"] == "Ann"
    game.say(TWISTER, "skip")
    assert (past_start(game)["turn"], game["scores"]) == ("Ben", {"Ann": 1, "Cy": 0})


def test_rule_3_the_host_rolls_or_the_player_calls_the_dice():
    game = table()
    game.say("roll")
    assert 2 <= game["positions"]["Ann"] <= 12
    for said, square in (("I rolled eight", 8), ("I rolled a three and a six", 9), ("I rolled double two", 4)):
        game = table()
        game.say(said)
        assert game["positions"]["Ann"] == square
    assert "two to twelve" in game.say("I rolled thirteen")


def test_rule_3_a_bare_number_is_a_roll_only_at_first_or_once_the_table_throws_its_own():
    own, hosts = table(), table()
    own.say("eight", "four")
    assert own["positions"] == {"Ann": 8, "Ben": 4}
    hosts.say("roll")
    assert not hosts.say("eight")


@pytest.mark.parametrize(
    ("square", "taken"),
    [
        (Square.TAKE_A_DRINK, [1, 0, 0]),
        (Square.ALL_DRINK, [1, 1, 1]),
        (Square.BLUE, [0, 1, 0]),
        (Square.YELLOW, [0, 0, 0]),
        (Square.BAR, [0, 0, 0]),
    ],
)
def test_rule_3_squares_are_obeyed(square, taken):
    state = landing_on(square)
    assert (drinks(state), state.markers[0].in_bar, state.turn) == (taken, False, 1)


def test_an_ordinary_turn_is_one_short_sentence_and_the_next_name():
    game = table()
    reply = game.say(f"I rolled {BOARD.index(Square.TAKE_A_DRINK)}")
    assert len(reply.split()) <= 9 and "sip" in reply and "Ben" in reply


def test_rule_4_a_twister_comes_before_the_square_and_landing_on_start_counts():
    assert past_start(table())["twister"] == TWISTER
    game = past_start(table(), lands=BOARD.index(Square.TAKE_A_DRINK))
    before = game["drinks"]["Ann"]
    assert TWISTER in game.reply
    game.say(TWISTER)
    assert (game["scores"]["Ann"], game["drinks"]["Ann"], game["turn"]) == (1, before + 1, "Ben")


def test_rule_4_each_failure_costs_a_sip_and_after_five_the_card_is_kept():
    game = past_start(table())
    before = game["drinks"]["Ann"]
    assert '"bricks"' in game.say(SLIP)
    game.say(SLIP, SLIP, "count a slip")
    assert (game["twister"], game["scores"]["Ann"]) == (TWISTER, 0)
    game.say(SLIP)
    assert (game["twister"], game["scores"]["Ann"], game["drinks"]["Ann"]) == (None, 1, before + 5)


def test_rule_4_replays_laughter_and_heckling_are_free_and_the_card_may_be_declined():
    game = past_start(table())
    before = game.states[-1]
    assert game.say("repeat") == TWISTER
    assert not game.say("hahaha", "you'll never manage beavers")
    assert game.states[-1] == before
    game.say("no thanks")
    assert (game["scores"]["Ann"], game["turn"]) == (0, "Ben")


def test_a_live_reading_may_pause_for_as_long_as_a_recorded_one():
    game = past_start(table())
    half = Heard(SLIP, 0, 1, reading=read_twister(TWISTER, SLIP))
    assert game.table.weigh(half).wait_seconds == BREATH_SECONDS


def test_the_table_can_overrule_a_twister_either_way():
    game = past_start(table())
    before = game["drinks"]["Ann"]
    game.say(SLIP, "that's wrong", "yes")
    assert (game["scores"]["Ann"], game["drinks"]["Ann"]) == (1, before)
    game.say("that was a slip")
    assert (game["scores"]["Ann"], game["drinks"]["Ann"], game["twister"]) == (0, before + 1, TWISTER)


def test_rule_5_ten_elephants_win_and_a_used_up_deck_is_reshuffled():
    game = table()
    for elephants in range(10):
        assert (game["scores"]["Ann"], game["winners"]) == (elephants, [])
        past_start(game).say(TWISTER, "skip")
    assert game["winners"] == ["Ann"]


def test_rule_5_a_timed_game_finishes_the_turn_and_ties_share_the_win():
    game = table()
    game.say("let's play for ten minutes")
    past_start(game)
    assert "Time's up" in game.wait(601)
    assert not game["winners"]
    game.say(TWISTER)
    assert game["winners"] == ["Ann"]
    tied = table(pass_out={"minutes": 1})
    tied.say("pause")
    tied.wait(500)
    tied.say("resume", "I rolled four")
    assert not tied["winners"]
    tied.wait(61)
    tied.say("I rolled four")
    assert tied["winners"] == ["Ann", "Ben"]


def test_rule_6_the_square_goes_straight_to_the_bar_and_the_card_goes_round():
    state = landing_on(Square.GO_TO_BAR)
    assert (state.markers[0].square, state.markers[0].in_bar, state.turn) == (BAR, True, 1)
    card = [Card(id="bar", text="", effect="go-to-bar")]
    late, early = (
        landing_on(Square.PASS_OUT, deck=card),
        landing_on(Square.PASS_OUT, deck=card, index=BOARD.index(Square.PASS_OUT)),
    )
    assert (late.markers[0].square, late.markers[0].in_bar, late.turn, bool(late.after_twister)) == (BAR, True, 0, True)
    assert (early.markers[0].in_bar, early.after_twister) == (True, None)


@pytest.mark.parametrize("total", [7, 11])
def test_rule_7_seven_or_eleven_leaves_the_bar_and_is_the_move(total):
    game = in_the_bar()
    game.say(f"I rolled {total}")
    assert (game["in_bar"]["Ann"], game["positions"]["Ann"]) == (False, BAR + total)


def test_rule_7_the_third_failed_roll_leaves_anyway_for_that_many_sips():
    game = in_the_bar()
    before = game["drinks"]["Ann"]
    game.say("I rolled four", "skip", "I rolled four", "skip")
    assert (game["in_bar"]["Ann"], game["positions"]["Ann"]) == (True, BAR)
    game.say("I rolled five")
    assert (game["in_bar"]["Ann"], game["positions"]["Ann"], game["drinks"]["Ann"]) == (False, BAR + 5, before + 5)


@pytest.mark.parametrize("way_out", [["I finished my drink"], ["twister", TWISTER]])
def test_rule_7_after_a_finished_drink_or_a_twister_the_player_rolls_as_usual(way_out):
    game = in_the_bar()
    assert "finish" not in game.reply + game.say("help", "rules") + str(game["expects"])
    game.say(*way_out)
    assert (game["in_bar"]["Ann"], game["turn"], game["scores"]["Ann"]) == (False, "Ann", 0)


def test_rule_7_a_failed_twister_is_a_failed_roll():
    game = in_the_bar()
    before = game["drinks"]["Ann"]
    game.say("twister", SLIP)
    assert (game["in_bar"]["Ann"], game["turn"], game["drinks"]["Ann"]) == (True, "Ben", before)
    game.say("skip", "twister", SLIP, "skip", "twister", SLIP, "I rolled five")
    assert (game["in_bar"]["Ann"], game["drinks"]["Ann"]) == (False, before + 5)


def test_rules_7_and_9_get_out_of_bar_free_is_held_until_used():
    other = Card(id="other", text="")
    state = landing_on(Square.PASS_OUT, deck=[BAR_CARD, other])
    assert (state.markers[0].held, state.deck) == ((BAR_CARD,), (other,))
    state = replace(state, turn=0, markers=(replace(state.markers[0], in_bar=True), *state.markers[1:]))
    state, _ = rules.step(state, p.LeaveBar(with_card=True))
    assert (state.markers[0].in_bar, state.markers[0].held, state.deck, state.turn) == (False, (), (other, BAR_CARD), 0)
    assert "don't hold" in in_the_bar().say("use my card")


@pytest.mark.parametrize("square", [Square.ALL_DRINK, Square.BLUE])
def test_rule_8_a_player_in_the_bar_still_sips(square):
    assert drinks(landing_on(square, markers=[Marker(), Marker(square=BAR, in_bar=True), Marker()]))[1] == 1


def test_rule_9_the_deck_has_thirty_cards_and_the_table_s_own():
    effects = Counter(card.effect for card in built_in().cards.values())
    assert effects.total() == 30
    assert {"get-out-of-bar", "skip-drink", "go-to-bar", "light-up", "all-light-up"} <= set(effects)
    assert len(Playing("pass-out", "Ann,Ben", pass_out={"own_cards": ["Sing.", "Hum {x}."]}).state.deck) == 32


@pytest.mark.parametrize(
    ("who", "taken"),
    [
        ("self", [2, 0, 0]),
        ("left", [0, 2, 0]),
        ("right", [0, 0, 2]),
        ("others", [0, 2, 2]),
        ("all", [2, 2, 2]),
        ("leader", [0, 2, 0]),
        ("last", [2, 0, 2]),
    ],
)
def test_rule_9_a_card_is_obeyed_and_goes_to_the_bottom(who, taken):
    card = Card(id="sip", text="", effect="drink", who=who, amount=2)
    state = landing_on(Square.PASS_OUT, deck=[card, BAR_CARD], markers=[Marker(), Marker(elephants=1), Marker()])
    assert (drinks(state), state.deck) == (taken, (BAR_CARD, card))


def test_rule_9_cards_that_move_the_marker_or_the_turn():
    def drawing(effect, amount=1):
        return landing_on(Square.PASS_OUT, deck=[Card(id="x", text="", effect=effect, amount=amount)], sides=2)

    assert drawing("move", -2).markers[0].square == drawing("none").markers[0].square - 2
    assert drawing("roll-again").turn == 0
    assert rules.step(drawing("miss-turn"), p.Skip())[0].turn == 1


def test_rule_9_skip_a_drink_cancels_the_next_drink_unasked():
    skip = Card(id="skip", text="", effect="skip-drink")
    state = landing_on(Square.ALL_DRINK, markers=[Marker(), Marker(held=(skip,)), Marker()])
    assert (drinks(state), state.markers[1].held, state.deck) == ([1, 0, 1], (), (skip,))


def test_rule_10_lighting_up_at_any_other_time_costs_seven():
    game = table()
    game.say(f"I rolled {BOARD.index(Square.LIGHT_UP)}", "Ann lit up", "Ben lit up")
    assert game["drinks"] == {"Ann": 0, "Ben": 7}
    state = landing_on(Square.PASS_OUT, deck=[Card(id="all", text="", effect="all-light-up")])
    assert drinks(rules.step(state, p.LitUp(2))[0]) == [0, 0, 0]


def test_rules_11_and_12_the_warning_is_given_once_an_evening():
    game = table()
    assert all(words in game.reply for words in ("minors", "not meant for alcohol", "as small as you like"))
    assert "minors" not in game.say("rules", "start over", "yes")


def test_rule_12_no_other_line_or_card_names_alcohol_or_urges_anyone_on():
    lines = tomllib.loads((CONTENT / "lines" / "pass-out.toml").read_text(encoding="utf-8"))["lines"]
    del lines["warning"]
    texts = [*map(str, lines.values()), *(card.text for card in built_in().cards.values())]
    texts += [twister.text for twister in built_in().twisters.values()]
    banned = r"\b(alcohol|beers?|wine|booze|shots?|drunk|drinks?|smok\w+|cigar\w*|chug|cheers|bottoms up|down it)\b"
    assert [text for text in texts if re.search(banned, text, re.IGNORECASE)] == []


def test_rule_12_a_table_can_swap_in_its_own_forfeits():
    game = Playing("pass-out", "Ann,Ben,Cy,Di", pass_out={"sip": "press-up", "light_up": "take a bow"})
    while not game["winners"]:
        game.say(game["expects"][0])
    said = " ".join(game.lines)
    assert "press-up" in said and "take a bow" in said
    assert not re.search(r"\bsips?\b|your phone|[{}]", said)


def test_rule_13_the_board_has_its_corners_and_takes_about_thirty_minutes():
    side = len(BOARD) // 4
    assert (BOARD[0], BOARD[side], BOARD[3 * side], len(BOARD) % 4) == (Square.START, Square.BAR, Square.GO_TO_BAR, 0)
    assert 27 <= pass_out_minutes(BOARD, games=40) <= 33


def test_skipping_joining_and_leaving():
    game = table("Ann,Ben,Cy")
    game.say("skip", "Di is joining")
    assert (game["turn"], game["positions"]) == ("Ben", {"Ann": 0, "Ben": 0, "Cy": 0, "Di": 0})
    assert "taken" in game.say("I rolled four", "Ed is joining")
    game.say("Ben is leaving", "Ed is joining")
    assert (game["turn"], game.scene["colours"]["Ed"]) == ("Cy", "blue")


def test_questions_about_the_game():
    game = in_the_bar()
    assert game.say("where is Ann") == "Ann is in the Bar."
    assert game.say("how many sips has Ben had") == "Ben has taken zero sips."
    assert game.say("how many elephants does Ben have") == "Ben has 0 Pink Elephants."
    assert game.say("who has cards") == "No cards are held."
