"""Players and the host speaking at once. The host reaches the microphone about 5 dB louder than they do."""

import numpy as np
import pytest

from host.audio.checkup import decibels
from tests.support.rooms import DriftingRoom, NoisyRoom, RestlessRoom, StallingRoom, room_response
from tests.support.simulated import COUNTRIES, INS, OUTS, HostVoice, Sitting
from tests.support.speech import CORI, JOHN, say

pytestmark = pytest.mark.slow
CARDS = [card for pair in zip(INS, OUTS, strict=True) for card in pair]


def test_the_host_is_the_louder():
    echo = np.convolve(np.tanh(0.7 * HostVoice.render(", ".join(CARDS)).samples), room_response(gain=1.5))
    assert decibels(echo) > decibels(say("Berlin, in")) + 3


@pytest.mark.parametrize(("kind", "delay"), [(NoisyRoom, 0.05), (DriftingRoom, 0.17), (NoisyRoom, 0.3)])
def test_eight_of_ten_interruptions_are_taken_and_none_is_the_hosts_own(recogniser, kind, delay):
    sitting = Sitting(recogniser, room=kind(delay))
    sitting.wait(4)
    called, cut_short = {}, 0
    for number, card in enumerate(CARDS[:10]):
        called[card] = ("in", "out")[number // 2 % 2]
        sitting.loop.type("rules")
        sitting.wait(1 + 0.2 * number)
        sitting.speak(f"{card}, {called[card]}.", (JOHN, CORI)[number % 2])
        sitting.wait(1.2)
        # The verdict's cue sounds only once the rules have stopped.
        cut_short += card in sitting.calls and sitting.cue_times[-1] > sitting.room.now - 1.2
    sitting.let_host_finish()
    assert sitting.calls.items() <= called.items()
    assert cut_short >= 8
    assert sitting.warnings == []


def test_chatter_and_clatter_do_not_cut_the_host_short(recogniser):
    def speech_ends(interrupted):
        sitting = Sitting(recogniser)
        if interrupted:
            sitting.wait(3)
            sitting.speak("Could somebody pass me the crisps?")
            sitting.wait(1)
            sitting.room.say(room_response(gain=3, seed=5))
        sitting.let_host_finish()
        assert sitting.calls == {}
        return sitting.speech_times[-1]

    assert speech_ends(interrupted=True) == speech_ends(interrupted=False)


@pytest.mark.parametrize("kind", [NoisyRoom, RestlessRoom])
def test_say_go_does_not_start_the_timer(recogniser, kind):
    sitting = Sitting(recogniser, COUNTRIES, kind(0.2))
    sitting.let_host_finish()
    sitting.wait(2)
    assert any("go" in line.split() for line in sitting.lines)
    assert (sitting.heard_texts, sitting.state["running"]) == ([], False)


@pytest.mark.parametrize(("late", "reported"), [(0.8, True), (1.5, True), (0.8, False)])
def test_after_a_stall_the_host_does_not_answer_its_own_question(recogniser, late, reported):
    sitting = Sitting(recogniser, room=StallingRoom(0.08))
    sitting.let_host_finish()
    sitting.loop.type("give me one")
    sitting.wait(0.5)
    sitting.room.stall(late, reported)
    sitting.wait(5)
    assert sitting.lines[-1].lower().endswith("in or out?")
    assert (sitting.heard_texts, sitting.calls) == (["give me one"], {})
    sitting.exchange("Out.")
    assert list(sitting.calls.values()) == ["out"]


@pytest.mark.parametrize("talk_over", [True, False])
@pytest.mark.parametrize("delay", [0.05, 0.3])
def test_an_answer_begun_as_the_host_ends_is_whole(recogniser, talk_over, delay):
    sitting = Sitting(recogniser, room=NoisyRoom(delay), audio={"talk_over": talk_over})
    sitting.wait(1)
    for card in ("Berlin", "Sydney"):
        while sitting.loop.speaker.busy:
            sitting.loop.step()
        sitting.wait(sitting.speech_times[-1] + delay - sitting.room.now)
        sitting.speak(f"{card}, out.")
        sitting.wait(1)
    assert sitting.calls == {"Berlin": "out", "Sydney": "out"}


def test_with_talk_over_off_it_listens_only_when_silent(recogniser):
    sitting = Sitting(recogniser, audio={"talk_over": False})
    sitting.wait(4)
    assert not sitting.is_listening
    sitting.exchange("Berlin, in.")
    assert (sitting.heard_texts, sitting.is_listening) == ([], True)


def test_where_cancelling_fails_the_host_notices_and_play_goes_on(recogniser):
    sitting = Sitting(recogniser, room=RestlessRoom(0.15))
    sitting.let_host_finish()
    called = dict.fromkeys(CARDS[:4], "in")
    for card in called:
        sitting.exchange(f"{card} is in.")
        sitting.loop.type("what's left")
        sitting.let_host_finish()
    assert sitting.calls.items() <= called.items()
    assert len(sitting.calls) >= 3
    assert len([text for text in sitting.heard_texts if text != "what's left"]) == len(called)
    assert ["only when it is silent" in warning for warning in sitting.warnings] == [True]
    sitting.loop.type("rules")
    sitting.wait(1)
    assert not sitting.is_listening
