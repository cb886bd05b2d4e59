"""The real command on real devices, with synthetic players and the host's own voice coming back."""

import json
import subprocess
import time

import numpy as np
import pytest

from tests.support import packs
from tests.support.pulse import PATIENCE, TABLEHOST, LiveHost, wait_until
from tests.support.simulated import INS, capitals_pack
from tests.support.speech import CORI, JOHN, say, silence

pytestmark = pytest.mark.slow
CALLS = ("{}, {}.", "{} is {}.", "I'll say {} is {}.")


def config(folder, text):
    (folder / "evening.toml").write_text(text)
    return "--config", folder / "evening.toml"


def test_a_round_of_in_or_out(room, tmp_path):
    with LiveHost(room, "in-or-out", "--players", "Ann,Ben,Cy", "--pack", capitals_pack(tmp_path), "--seed", 1) as host:
        state, first_time = host.listen(), 0
        for number in range(11):
            before, card, side = state, state["cards"][0], ("in", "in", "out", "out")[number % 4]
            heard = len(host.texts("heard"))
            state = host.tell(say(CALLS[number % 3].format(card, side), (JOHN, CORI)[number % 2]))
            assert len(host.texts("heard")) <= heard + 1, "a call was heard in pieces, or the host heard itself"
            first_time += state["cards"] != before["cards"]
            if state["cards"] == before["cards"]:
                host.type(f"{card}, {side}")
                heard = len(host.texts("heard"))
                state = host.listen()
                assert len(host.texts("heard")) == heard, "the host heard itself"
            chip = 1 if (card in INS) == (side == "in") else -1
            assert state["cards"] == before["cards"][1:]
            assert state["chips"] == {**before["chips"], before["turn"]: before["chips"][before["turn"]] + chip}
        assert first_time >= 10
        assert host.interrupt() == 0
        assert "Traceback" not in host.transcript()


def test_a_timed_turn_with_its_cues(room, tmp_path):
    countries = ["France", "Portugal", "New Zealand", "Germany", "Mexico", "Argentina", "Canada", "Australia"]
    words = [say(country, (JOHN, CORI)[number % 2]) for number, country in enumerate(countries)]
    turn, go = np.concatenate([part for word in words for part in (silence(0.5), word)]), say("Let's go.")
    game = ("spit-it-out", "--teams", "Ann,Ben/Cy,Di", "--start-with", "countries")
    with LiveHost(room, *game, *config(tmp_path, "[spit_it_out]\nseconds = 14\n")) as host:
        host.listen()
        assert host.tell(go)["running"]
        room.say(turn)
        mark, counts = len(room.levels) + 20, []
        while (state := host.response()[0])["running"]:
            counts.append(state["count"])
        assert counts[-1] >= len(countries) - 1
        assert len(room.sounds_since(mark)), "no cue was played"


def test_a_spoken_twister(room, tmp_path):
    twister = "Seven slippery snails slide slowly southward"
    pack = packs.write(tmp_path / "twister.toml", packs.table("twister", id="snails", text=twister))
    stumble = say("Seven slippery whales slide slowly southward.")
    with_a_breath = np.concatenate([say("Seven slippery snails"), silence(0.7), say("slide slowly southward.")])
    with LiveHost(room, "pass-out", "--players", "Ann,Ben", "--pack", pack, "--seed", 1) as host:
        state, _ = host.response()
        while not state["twister"]:
            host.type(state["expects"][0])
            state, _ = host.response()
        host.let_finish()
        player = state["turn"]
        state = host.tell(stumble)
        assert "snails" in host.reply[0]
        assert (state["twister"], state["scores"][player]) == (twister, 0)
        host.say(with_a_breath)
        state, _ = host.response()
        assert (state["twister"], state["scores"][player]) == (None, 1)


def test_spoken_scorekeeping(room):
    with LiveHost(room, "scores", "--players", "Alice,Robert") as host:
        host.listen()
        host.tell(say("Five points to Alice."))
        host.tell(say("Robert gets twenty-three.", CORI))
        host.tell(say("Alice had two slices."))
        assert host.tell(say("Robert loses two."))["scores"] == {"Alice": 5, "Robert": 21}
        assert len(host.texts("heard")) == 4


def test_a_spoken_correction_leaves_the_rest_of_the_round(room):
    with LiveHost(room, "scores", "--players", "Alice,Robert,Susan") as host:
        host.listen()
        assert host.tell(say("Alice twelve, Robert seven, Susan twenty."))["scores"]["Robert"] == 7
        assert host.tell(say("No, Robert nine.", CORI))["scores"] == {"Alice": 12, "Robert": 9, "Susan": 20}


def test_a_spoken_protest_at_the_buzzer_is_about_the_last_word(room, tmp_path):
    answers = np.concatenate([say("Portugal."), silence(0.6), say("Argentina.", CORI)])
    go, protest, upheld = say("Let's go."), say("I protest!", CORI), say("The protest is upheld.")
    game = ("spit-it-out", "--teams", "Ann,Ben/Cy,Di", "--start-with", "countries")
    with LiveHost(room, *game, *config(tmp_path, "[spit_it_out]\nseconds = 9\n")) as host:
        host.listen()
        host.say(go)
        assert host.response()[0]["running"]
        buzzer = time.monotonic() + 9
        room.say(answers)
        # It begins before the buzzer, and ends under it.
        time.sleep(max(0, buzzer - 0.6 - time.monotonic()))
        room.say(protest)
        while (state := host.response()[0])["phase"] != "protest":
            assert not state["running"] or state["team"] == "Ann"
        assert (state["team"], state["count"]) == ("Ann", 2)
        host.let_finish()
        assert host.tell(upheld)["team"] == "Cy"
        assert any("Argentina doesn't count" in line for line in host.reply)


def test_setting_up_by_voice_and_saying_goodbye(room):
    with LiveHost(room) as host:
        host.listen()
        host.tell(say("Let's play In or Out."))
        state = host.tell(say("Alice, Robert and Susan.", CORI))
        assert "Is that right?" in " ".join(host.reply)
        host.tell(say("Yes, that's right."))
        state = host.tell(say("No thanks."))
        assert (state["game"], list(state["scores"])) == ("in-or-out", ["Alice", "Robert", "Susan"])
        host.tell(say("Host, quit."))
        host.say(say("Yes please."))
        mark = len(room.levels)
        assert host.wait() == 0
        assert len(room.sounds_since(mark)) > 50, "the goodbye was not heard"


def test_a_microphone_that_goes_away_and_returns(room, tmp_path):
    with LiveHost(room, "in-or-out", "--players", "Ann,Ben", "--pack", capitals_pack(tmp_path)) as host:
        host.response()
        wait_until(lambda: len(room.sounds_since(0)), "the host to speak")
        room.stop()
        state, lines = host.response()
        assert "microphone" in lines[0]
        assert state["phase"] == "paused"
        room.start()
        assert host.listen()["phase"] == "calling"
        host.say(say("Madrid is in."))
        assert "Madrid" not in host.response()[0]["cards"]


def test_with_no_microphone_it_says_why_and_takes_typing(no_sound, tmp_path):
    command = [*TABLEHOST, "play", "scores", "--players", "Ann,Ben", "--json"]
    environment = {**no_sound, "TABLEHOST_MODELS": str(tmp_path / "none")}
    done = subprocess.run(command, input="Ann 5\n", env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, len(done.stderr.splitlines())) == (0, 1)
    assert "no microphone" in done.stderr.lower()
    assert json.loads(done.stdout.splitlines()[-1])["scores"] == {"Ann": 5, "Ben": 0}
