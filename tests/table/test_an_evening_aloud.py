"""From hello to a winner through PulseAudio, by players who have not read the manual. `pytest -s` prints it."""

import pytest

from host.judging.heard import Heard
from host.language.intents import Layer
from tests.support.pulse import LiveHost
from tests.support.simulated import INS, capitals_pack
from tests.support.speech import CORI, JOHN, say
from tests.support.table import Playing

OPENING = (
    "Hello there, I wonder whether you can hear us.",
    "We fancy the quiz with the twelve cards.",
    "Tonight it will just be Alice playing with Robert.",
    "Yes, you have got both of us.",
    "No need, we have played it lots of times.",
)
CALLS = {
    "in": (
        "I went there last summer, and {} is definitely in.",
        "Stick {} down as in for me.",
        "The government sits there, so {} has to be in.",
    ),
    "out": (
        "That's only a big city, so {} is out.",
        "My gut says {} is going to be out.",
        "I'm not falling for that one, {} is out.",
    ),
}


def test_none_of_its_sentences_is_a_template(tmp_path):
    game = Playing(pack=capitals_pack(tmp_path))
    calls = [call.format(card) for call, card in zip((*CALLS["in"], *CALLS["out"]), INS, strict=True)]
    for line in (*OPENING, *calls):
        conversation = game.table.conversation
        intent, _ = next(conversation.menu.readings(conversation.said(Heard(line, 0, 0))))
        assert intent.layer is not Layer.TEMPLATE, line
        game.say(line)
    assert (list(game["scores"]), len(game["cards"])) == (["Alice", "Robert"], 6)


@pytest.mark.slow
def test_setting_up_from_nothing_and_playing_to_a_winner(room, tmp_path):
    (tmp_path / "short.toml").write_text("[in_or_out]\ngold_to_win = 1\n")
    with LiveHost(room, "--pack", capitals_pack(tmp_path), "--config", tmp_path / "short.toml", "--seed", 1) as host:
        host.listen()
        for number, line in enumerate(OPENING):
            state = host.tell(say(line, (CORI, JOHN)[number % 2]))
            assert host.reply, f"silence after {line!r}"
        assert (state["game"], list(state["scores"])) == ("in-or-out", ["Alice", "Robert"])
        first_time = 0
        for number in range(12):
            before, card, voice = state, state["cards"][0], CORI if state["turn"] == "Alice" else JOHN
            # Alice knows her capitals, and Robert gets them all wrong.
            right = state["turn"] == "Alice"
            side = "in" if (card in INS) == right else "out"
            state = host.tell(say(CALLS[side][number // 2 % 3].format(card), voice))
            first_time += state["cards"] != before["cards"]
            if state["cards"] == before["cards"]:
                # As anyone would, the player answers the host's question or says it more plainly.
                state = host.tell(
                    say("Yes, that's right." if state["expects"][0] == "yes" else f"{card} is {side}.", voice)
                )
            assert state["cards"] == before["cards"][1:]
            if state["cards"]:
                assert state["chips"][before["turn"]] == before["chips"][before["turn"]] + (1 if right else -1)
        assert (state["winners"], first_time >= 9) == (["Alice"], True)
        assert host.interrupt() == 0
