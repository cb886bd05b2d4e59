"""Speech that the recogniser could not make out, and rooms that are too loud."""

import pytest

from tests.support.table import Playing

NEAR, FAR, DROWNED = 28, 8, 18
GARBLED = "The book is very interesting."


@pytest.fixture
def game():
    return Playing("in-or-out", "Ann,Ben")


def asks_again(reply):
    return reply.endswith("?") and len(reply.split()) < 6


def test_an_unclear_call_gets_a_short_question(game):
    before = game.state
    assert asks_again(game.hear(GARBLED, unclear=True, above_room=NEAR))
    assert game.state == before


@pytest.mark.parametrize("how", [{"unclear": False, "above_room": NEAR}, {"unclear": True, "above_room": FAR}])
def test_clear_talk_and_distant_chatter_get_nothing(game, how):
    assert game.hear(GARBLED, **how) == ""


def test_in_the_middle_of_talk_it_is_more_talk(game):
    game.hear("We went there last summer with my sister.", above_room=NEAR)
    game.wait(1)
    assert game.hear(GARBLED, unclear=True, above_room=NEAR) == ""
    game.wait(5)
    assert asks_again(game.hear(GARBLED, unclear=True, above_room=NEAR))


def test_it_does_not_nag(game):
    replies = [game.hear(GARBLED, unclear=True, above_room=NEAR) for _ in range(4)]
    assert [bool(reply) for reply in replies] == [True, True, False, False]


def test_a_scorekeeper_does_not_ask():
    assert Playing("scores", "Ann,Ben").hear(GARBLED, unclear=True, above_room=NEAR) == ""


@pytest.mark.parametrize(("above_room", "notices"), [(DROWNED, 1), (NEAR, 0)])
def test_a_room_that_drowns_calls_is_mentioned_once(game, above_room, notices):
    for card in game["cards"][:8]:
        game.hear(f"{card}, in", sure=False, above_room=above_room)
        game.hear("yes", above_room=above_room)
    assert len(game["cards"]) == 4
    assert sum("loud in here" in line and "music" in line for line in game.lines) == notices
