"""When the live loop decides that a player has finished, and when its sounds are played."""

import csv

import numpy as np
import pytest
import soundfile

from host.audio.cues import cue_sound
from host.audio.samples import RATE
from host.cues import Cue
from host.errors import UserError
from host.session.request import Request
from tests.support.rooms import NoisyRoom
from tests.support.simulated import COUNTRIES, HostVoice, Sitting
from tests.support.speech import say

pytestmark = pytest.mark.slow


def ready(recogniser, *arguments, **options):
    """A sitting whose host has been told to stop its opening, which the tests need not wait for."""
    sitting = Sitting(recogniser, *arguments, **options)
    sitting.wait(3)
    sitting.loop.speaker.cut()
    sitting.let_host_finish()
    return sitting


@pytest.mark.parametrize("pause", [0.4, 1.2])
def test_a_card_waits_for_its_side(recogniser, pause):
    sitting = ready(recogniser)
    sitting.speak("Madrid.")
    sitting.wait(pause)
    sitting.exchange("Out.")
    assert (sitting.calls, len(sitting.heard_texts)) == ({"Madrid": "out"}, 1)


def test_a_card_alone_is_asked_about_once_the_wait_is_over(recogniser):
    sitting = ready(recogniser)
    sitting.speak("Madrid.")
    sitting.wait(1.2)
    assert sitting.heard_texts == []
    sitting.wait(0.6)
    assert "in or out" in sitting.lines[-1].lower()


def test_a_complete_call_is_answered_within_its_pause(recogniser):
    sitting = ready(recogniser)
    sitting.speak("Madrid, in.")
    ended = sitting.room.now
    sitting.let_host_finish()
    assert sitting.cue_times[0] - ended < 0.45
    assert min(time for time in sitting.speech_times if time > ended) - sitting.cue_times[0] < 0.07


@pytest.mark.parametrize("pause", [0.3, 0.7])
def test_a_correction_begun_before_the_verdict_counts(recogniser, pause):
    sitting = ready(recogniser, thinking=0.7)
    sitting.speak("Madrid, in.")
    sitting.wait(pause)
    sitting.exchange("No, out.")
    assert (sitting.calls, len(sitting.heard_texts)) == ({"Madrid": "out"}, 1)


@pytest.mark.parametrize(
    "chatter",
    ["Is there any more tea?", "So then we drove all the way up the coast to see my sister and her new baby."],
)
def test_a_call_stands_when_chatter_follows_it(recogniser, chatter):
    sitting = ready(recogniser, thinking=0.5)
    sitting.speak("Madrid, in.")
    ended = sitting.room.now
    sitting.wait(0.4)
    sitting.exchange(chatter)
    assert sitting.calls == {"Madrid": "in"}
    assert sitting.cue_times[0] - ended < 3.5
    assert sum("Madrid" in text for text in sitting.heard_texts) == 1


def test_nothing_said_is_lost_while_the_recogniser_is_busy(recogniser):
    sitting = ready(recogniser, COUNTRIES, thinking=2.0)
    sitting.loop.type("go")
    for country in ("France", "Portugal", "New Zealand", "Mexico"):
        sitting.wait(0.5)
        sitting.speak(country)
    sitting.let_host_finish()
    assert sitting.state["count"] == 4


def test_the_buzzer_is_on_time_and_the_last_word_still_counts(recogniser):
    sitting = ready(recogniser, COUNTRIES, thinking=2.0, spit_it_out={"seconds": 5})
    sitting.loop.type("go")
    began = sitting.room.now
    sitting.wait(4.9 - len(say("Portugal")) / RATE)
    sitting.speak("Portugal")
    sitting.wait(0.6)
    assert min(time for time in sitting.cue_times if time > began + 1) == pytest.approx(began + 5, abs=0.1)
    assert sitting.heard_texts == ["go"]
    sitting.let_host_finish()
    assert sitting.state["positions"]["Ann"] == 1


def test_starting_the_timer_stops_the_host(recogniser):
    sitting = Sitting(recogniser, COUNTRIES)
    sitting.wait(2)
    sitting.loop.type("go")
    began = sitting.room.now
    sitting.wait(2)
    assert began - 0.5 < sitting.speech_times[-1] < began + 0.05
    assert sitting.cue_times[-1] - sitting.cue_times[0] == pytest.approx(cue_sound(Cue.START).seconds, abs=0.07)


def test_volume_and_speed_follow_the_table(recogniser):
    sitting = ready(recogniser)

    def reading_after(command):
        sitting.loop.type(command)
        sitting.let_host_finish()
        sitting.peak, began = 0.0, sitting.room.now
        sitting.loop.type("what's the category")
        sitting.let_host_finish()
        return sitting.peak, sitting.room.now - began

    (peak, _), (softer, seconds), (_, longer) = map(reading_after, ("score", "quieter", "slower"))
    assert softer < 0.9 * peak
    assert longer > seconds


def test_what_the_recogniser_cannot_hear_is_reported_once(recogniser):
    class Limited:
        hear = recogniser.hear

        def prepare(self, expected):
            return ("Geneva",)

    sitting = ready(Limited())
    sitting.exchange("Madrid, in.")
    assert sitting.warnings == ["This recogniser cannot hear: Geneva."]


def test_a_microphone_that_gives_only_silence_is_pointed_out(recogniser):
    class Muted(NoisyRoom):
        def read(self):
            block = super().read()
            block.heard[:] = 0
            return block

    sitting = Sitting(recogniser, room=Muted(0.05))
    sitting.wait(16)
    assert ["muted" in warning for warning in sitting.warnings] == [True]


def test_no_audio_is_kept_unless_recording_is_on(recogniser, home):
    ready(recogniser).exchange("Madrid, in.")
    assert {path.name for path in home.iterdir()} <= {"saves", "locks", "memory.json"}


def test_a_recording_is_in_the_benchmarks_layout(recogniser, home):
    sitting = ready(recogniser, COUNTRIES, hearing={"record": True})
    sitting.exchange("Let's go.")
    sitting.exchange("Portugal.")
    sitting.exchange("Television.")
    folder = home / "recordings"
    rows = list(csv.DictReader((folder / "trials.csv").read_text().splitlines()))
    decisions = [("let's go", "move"), ("Portugal", "answer"), ("", "other")]
    assert [(row["expected"], row["decided"]) for row in rows] == decisions
    assert "Portugal" in (folder / "lists" / f"{rows[1]['list']}.txt").read_text().splitlines()
    clip, rate = soundfile.read(folder / rows[1]["file"], dtype=np.float32)
    assert (rate, recogniser.hear(clip, 0, sitting.table.expected()).words[0].match) == (RATE, "Portugal")


def test_the_rest_of_an_answer_does_not_answer_the_next_question(recogniser):
    sitting = ready(recogniser, Request("in-or-out"), thinking=0.5)
    sitting.loop.type("Ann and Ben")
    sitting.let_host_finish()
    sitting.speak("That's right.")
    sitting.wait(0.4)
    sitting.exchange("No problem.")
    assert len(sitting.heard_texts) == 2
    assert "rules" in sitting.lines[-1]


def test_a_word_straight_after_go_counts(recogniser):
    sitting = ready(recogniser, COUNTRIES, thinking=0.4)
    sitting.speak("Let's go.")
    sitting.wait(0.4)
    sitting.exchange("Portugal.")
    assert (sitting.state["running"], sitting.state["count"]) == (True, 1)


def test_a_voice_that_breaks_leaves_the_game_going(recogniser, monkeypatch):
    def broken(*_):
        raise UserError("The voice does not work.")

    monkeypatch.setattr(HostVoice, "render", broken)
    sitting = ready(recogniser)
    sitting.exchange("Madrid, in.")
    assert sitting.calls == {"Madrid": "in"}
    assert sitting.warnings == ["The voice does not work. A line that it cannot say is only printed."]


def test_an_error_in_the_recogniser_costs_one_utterance(recogniser, monkeypatch):
    sitting = ready(recogniser)
    with monkeypatch.context() as broken:
        broken.setattr(type(recogniser), "hear", lambda *_: 1 / 0)
        sitting.exchange("Madrid, in.")
    assert (sitting.calls, sitting.lines[-1]) == ({}, "Sorry, I lost that one. Please say it again.")
    sitting.exchange("Madrid, in.")
    assert sitting.calls == {"Madrid": "in"}


def test_an_error_in_the_voice_costs_one_sentence(recogniser, monkeypatch):
    render = HostVoice.render
    monkeypatch.setattr(
        HostVoice, "render", staticmethod(lambda text, speed: 1 / 0 if "Madrid" in text else render(text))
    )
    sitting = ready(recogniser)
    spoken = len(sitting.speech_times)
    sitting.exchange("Madrid, in.")
    assert len(sitting.speech_times) > spoken and len(sitting.warnings) == 1


def test_a_very_slow_computer_still_answers(recogniser):
    sitting = ready(recogniser, thinking=25)
    sitting.exchange("Madrid is in.")
    assert sitting.calls == {"Madrid": "in"}
