"""Echo cancelling on its own, without a recogniser to hide its mistakes."""

from dataclasses import replace

import numpy as np
import pytest

from host.audio.card import Block
from host.audio.checkup import ECHO_LINE, Checkup, decibels
from host.audio.cues import cue_sound
from host.audio.echo import EchoGuard
from host.audio.mixer import Lane
from host.audio.own_voice import delayed, without_echo
from host.audio.samples import RATE, Sound
from host.audio.utterances import Utterance
from host.cues import Cue
from tests.support.rooms import DriftingRoom, NoisyRoom, RestlessRoom, SlippingRoom
from tests.support.speech import LINDA, padded, say

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def line():
    return Sound(say(ECHO_LINE, LINDA) * 2, RATE)


def listen(room, guard, seconds):
    """What the microphone gave, what was played, and what the guard made of them."""
    blocks = [room.read() for _ in range(round(seconds * RATE / 512))]
    cleaned = np.concatenate([guard.clean(block) for block in blocks])
    heard, played = (np.concatenate([getattr(block, part) for block in blocks]) for part in ("heard", "played"))
    return heard, played[:, 0], cleaned


@pytest.mark.parametrize("talk_over", [True, False])
def test_a_player_is_untouched_while_the_host_is_silent_or_plays_cues(talk_over):
    room = NoisyRoom(0.1)
    room.say(say("France, Spain, New Zealand"))
    for _ in range(5):
        room.mixer.add(cue_sound(Cue.CORRECT), Lane.VERDICTS, 1, pause=0.2)
    heard, _, cleaned = listen(room, EchoGuard(talk_over), 2)
    assert np.array_equal(cleaned[128:], heard[: len(cleaned) - 128])


@pytest.mark.parametrize("delay", [0.05, 0.18, 0.3])
def test_the_echo_is_found_and_cancelled(line, delay):
    room, guard = NoisyRoom(delay), EchoGuard(True)
    room.mixer.add(line, Lane.TALK, 0.7, speech=True)
    heard, _, cleaned = listen(room, guard, 5)
    assert guard.delay == pytest.approx(delay, abs=0.021)
    assert decibels(heard[2 * RATE :]) - decibels(cleaned[2 * RATE :]) > 20


@pytest.mark.parametrize("kind", [NoisyRoom, DriftingRoom])
def test_a_player_under_the_host_is_recovered_whole(line, kind):
    room, player = kind(0.2), np.pad(say("Berlin is out"), (4 * RATE, 0))
    room.mixer.add(line, Lane.TALK, 0.7, speech=True)
    room.say(player)
    heard, played, _ = listen(room, EchoGuard(True), 6)
    during = slice(4 * RATE, len(player))
    left = without_echo(heard, delayed(played, 0.2))
    assert decibels(heard[during] - player[during]) > decibels(player[during])
    assert decibels(left[during] - player[during]) < decibels(player[during]) - 12


@pytest.mark.parametrize("kind", [NoisyRoom, DriftingRoom, RestlessRoom, SlippingRoom])
def test_no_stretch_of_the_host_alone_passes_for_a_player(line, kind):
    room, guard = kind(0.15), EchoGuard(True)
    room.mixer.add(line, Lane.TALK, 0.7, speech=True)
    listen(room, guard, line.seconds + 1)
    for start in np.arange(0.3, line.seconds - 0.5, 0.9):
        suspect = Utterance(np.zeros(RATE, np.float32), start, start, start + 0.3)
        assert guard.overlap(suspect, 0).separate().utterance is None, start


@pytest.mark.parametrize("steady", [True, False])
def test_nothing_under_the_host_is_trusted_just_after_a_device_has_skipped(line, steady):
    room, guard = NoisyRoom(0.1), EchoGuard(True)
    room.mixer.add(line, Lane.TALK, 0.7, speech=True)
    listen(room, guard, 3)
    guard.clean(replace(room.read(), steady=steady))
    room.say(player := say("Berlin is out"))
    listen(room, guard, 2)
    found = guard.overlap(Utterance(player, 3, 3, 3.5), 0).separate().utterance
    assert (found is not None) == steady


def findings(room, line, player):
    checkup = Checkup(room)
    noise, echo = checkup.noise(), checkup.echo(line, 0.7)
    room.say(padded(player))
    return {finding.topic: finding.fix for finding in (noise, echo, checkup.level()) if finding.fix}


class Fan(NoisyRoom):
    def read(self):
        block = super().read()
        return Block(block.heard + self._random.normal(0, 0.025, len(block.heard)).astype(np.float32), block.played)


@pytest.mark.parametrize(
    ("room", "loudness", "fixes"),
    [
        (lambda: NoisyRoom(0.1), 1, {}),
        (lambda: Fan(0.1), 1, {"Noise": "fan", "Level": "closer"}),
        (lambda: NoisyRoom(0.1, gain=0), 0, {"Echo": "turn the speaker up", "Level": "If you spoke"}),
        (lambda: NoisyRoom(0.1, gain=12), 15, {"Echo": "Turn the speaker down.", "Level": "Lower"}),
        (lambda: NoisyRoom(0.52), 0.1, {"Echo": "wired speaker", "Level": "Raise"}),
    ],
    ids=["good", "noisy", "silent", "too loud", "late and faint"],
)
def test_the_checkup_names_what_is_wrong_with_a_room(line, room, loudness, fixes):
    found = findings(room(), line, say("Who is winning the game?") * loudness)
    assert found.keys() == fixes.keys()
    assert all(words in found[topic] for topic, words in fixes.items())
