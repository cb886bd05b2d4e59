"""Devices that come and go: on a stand-in for a laptop's PortAudio, and in a real PulseAudio server."""

import importlib.util
import json
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest

from host.audio import devices, keeper, streams
from host.audio.choosing import Device, choose, preferred
from host.audio.devices import Devices, try_microphone
from host.audio.listing import Lister
from host.audio.mixer import ALL, Lane, Mixer
from host.audio.portaudio import portaudio
from host.audio.problems import NoMicrophone
from host.audio.samples import RATE, Sound
from host.errors import UserError
from host.settings import default_settings
from tests.support.pulse import TABLEHOST, LiveHost, wait_until

STAND_IN = Path(__file__).parents[1] / "support" / "laptop"


def device(name, side, rate=48_000, **more):
    channels = {"max_input_channels": 0, "max_output_channels": 0, f"max_{side}_channels": 2}
    return {"name": name, "default_samplerate": rate, **channels, **more}


MICROPHONE, YETI = device("Built-in Microphone", "input"), device("Yeti", "input")
SPEAKERS, BOOM = device("Built-in Speakers", "output"), device("Ann\u2019s Boom", "output", 44_100)


class Laptop:
    def __init__(self, path, stack):
        self._path, self._stack, self.notices = path, stack, []

    def plug(self, *present):
        """The first of each kind is the system's default."""
        self._path.with_suffix(".new").write_text(json.dumps(present))
        wait_until(self._replace, "the list of devices to be free")

    def _replace(self):
        try:
            return self._path.with_suffix(".new").replace(self._path)
        except PermissionError:  # Windows will not replace a file that is being read.
            return None

    def start(self, *present, **audio):
        self.plug(*present)
        self.sound._initialize()
        self.card = self._stack.enter_context(
            closing(Devices(default_settings(audio=audio).audio, self.notices.append))
        )

    def read_until(self, condition):
        wait_until(lambda: self.card.read() and condition(), lambda: self.notices)

    def comes_to_use(self, *wanted):
        names = sorted(each["name"] for each in wanted)
        self.read_until(lambda: sorted(stream.name for stream in self.sound.streams) == names)


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setenv("LAPTOP_DEVICES", str(tmp_path / "devices.json"))
    monkeypatch.setenv("PYTHONPATH", str(STAND_IN))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    for name in ("_LOOK_WHILE_DEAF_SECONDS", "_LOOK_AT_LEISURE_SECONDS", "_RETRY_SPEAKER_SECONDS"):
        monkeypatch.setattr(keeper, name, 0)
    monkeypatch.setattr(devices, "_STEP_SECONDS", 0.02)
    with ExitStack() as stack:
        laptop = Laptop(tmp_path / "devices.json", stack)
        laptop.plug()
        spec = importlib.util.spec_from_file_location("sounddevice", STAND_IN / "sounddevice.py")
        laptop.sound = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(laptop.sound)
        monkeypatch.setitem(sys.modules, "sounddevice", laptop.sound)
        # Under `pytest -s` these are the real streams, which loading PortAudio replaces.
        monkeypatch.setattr(sys, "__stdout__", None)
        monkeypatch.setattr(sys, "__stderr__", None)
        portaudio.cache_clear()
        stack.callback(portaudio.cache_clear)
        yield laptop
        laptop.sound.may_close.set()


def test_a_speaker_that_was_absent_at_the_start_is_taken_up(laptop):
    laptop.start(MICROPHONE)
    assert "cannot be heard" in laptop.notices[0]
    laptop.plug(MICROPHONE, BOOM)
    laptop.read_until(lambda: laptop.card.has_speaker)
    laptop.card.mixer.add(Sound(np.full(RATE, 0.5, np.float32), RATE), Lane.TALK, 1)
    wait_until(lambda: laptop.card.read().played.any(), "the speaker to play")


def test_the_host_follows_the_systems_default(laptop):
    laptop.start(MICROPHONE, SPEAKERS)
    laptop.plug(MICROPHONE, BOOM, SPEAKERS)
    laptop.read_until(lambda: f"The speaker is now {BOOM['name']!r}." in laptop.notices)
    laptop.comes_to_use(MICROPHONE, BOOM)


def test_named_devices_are_used_whenever_they_are_there(laptop):
    laptop.start(MICROPHONE, SPEAKERS, microphone="yeti", speaker="Ann's Boom")
    assert "No microphone has 'yeti'" in laptop.notices[0] and "uses 'Built-in Microphone'" in laptop.notices[0]
    laptop.plug(MICROPHONE, SPEAKERS, YETI, BOOM)
    laptop.comes_to_use(YETI, BOOM)
    laptop.plug(MICROPHONE, SPEAKERS, BOOM)
    laptop.comes_to_use(MICROPHONE, BOOM)


def test_a_microphone_comes_late_goes_and_returns_while_the_clock_runs_on(laptop, monkeypatch):
    monkeypatch.setattr(streams, "_LOST_SECONDS", 0.3)
    laptop.start(SPEAKERS)
    for present in ([YETI], [], [YETI]):
        laptop.plug(SPEAKERS, *present)
        laptop.read_until(lambda present=present: laptop.card.has_microphone == bool(present))
        wait_until(
            lambda present=present: (heard := laptop.card.read().heard).size and heard.any() == bool(present), "sound"
        )


def test_a_close_that_hangs_holds_up_neither_the_loop_nor_the_exit(laptop, monkeypatch):
    monkeypatch.setattr(devices, "_CLOSING_SECONDS", 0.01)
    laptop.start(MICROPHONE, SPEAKERS)
    laptop.sound.may_close.clear()
    laptop.plug(MICROPHONE, BOOM, SPEAKERS)
    laptop.read_until(laptop.sound.closing.is_set)
    wait_until(lambda: laptop.card.read().heard.any(), "the microphone")
    laptop.card.close()
    assert len(laptop.sound.streams) == 2


def test_a_device_that_will_not_open_is_passed_over_and_not_tried_again_and_again(laptop):
    laptop.plug(MICROPHONE, SPEAKERS, {**YETI, "busy": True})
    laptop.sound._initialize()
    kept = keeper.Keeper(default_settings(audio={"microphone": "Yeti"}).audio, Mixer())
    with closing(kept):
        assert "'Yeti' will not open (Device unavailable)" in kept.notices.get_nowait()
        kept._look()
        assert (kept.microphone.device.name, laptop.sound.closing.is_set()) == (MICROPHONE["name"], False)


def test_with_no_microphone_that_opens_the_cause_is_given(laptop):
    laptop.plug({**YETI, "busy": True})
    laptop.sound._initialize()
    with pytest.raises(NoMicrophone, match="'Yeti' will not open"):
        try_microphone("")


@pytest.mark.parametrize("whole", ["Microphone (Yeti Stereo Microphone)", "Microphone Array (Intel Smart2 Sound)"])
def test_a_name_that_windows_cuts_short_can_be_given_whole(laptop, whole):
    laptop.plug(MICROPHONE, device(whole[:31].rstrip(), "input"), device(whole, "input"))
    laptop.sound._initialize()
    for name in (whole, whole[:31], whole[-12:]):
        assert choose(Lister().known()["input"], name, "input").index == 1


def test_what_portaudio_prints_stays_out_of_the_json(laptop, no_models):
    command = [*TABLEHOST, "play", "scores", "--players", "Ann,Ben", "--json"]
    done = subprocess.run(command, input="Ann 5\n", capture_output=True, text=True, check=True)
    assert [json.loads(line) for line in done.stdout.splitlines()][-1]["scores"] == {"Ann": 5, "Ben": 0}
    assert "no microphone" in done.stderr


LISTED = [Device("USB Mic Pro"), Device("USB Mic"), Device("Built-in", default=True), Device("Loop", automatic=False)]


@pytest.mark.parametrize(("name", "place"), [("", 2), ("pro", 0), ("usb mic", 1), ("loop", 3)])
def test_a_device_is_picked_by_part_of_its_name(name, place):
    assert choose(LISTED, name, "input") == LISTED[place]


def test_a_name_that_matches_nothing_lists_what_there_is():
    with pytest.raises(UserError, match=r"audio\.microphone to one of: 'USB Mic Pro', 'USB Mic', 'Built-in'"):
        choose(LISTED, "Yeti", "input")
    with pytest.raises(NoMicrophone):
        choose([], "Yeti", "input")
    assert preferred(LISTED[3:]) is None


def test_what_is_waiting_keeps_its_length_on_a_speaker_with_another_rate():
    mixer = Mixer()
    mixer.add(Sound(np.full(RATE, 0.5, np.float32), RATE), Lane.TALK, 1)
    mixer.change_rate(44_100)
    assert np.count_nonzero(mixer.pull(88_200)[:, ALL] > 0.25) == pytest.approx(44_100, abs=2)


def plug_in(room, name, description):
    """A microphone that hears the room. Returns what unplugs it."""
    properties = f"source_properties='device.description=\"{description}\"'"
    module = room.pactl("load-module", "module-remap-source", "master=room.monitor", f"source_name={name}", properties)
    return lambda: room.pactl("unload-module", module)


def recorded_by(room, host):
    names = {source["index"]: source["name"] for source in json.loads(room.pactl("-f", "json", "list", "sources"))}
    outputs = json.loads(room.pactl("-f", "json", "list", "source-outputs"))
    own = [each for each in outputs if each["properties"].get("application.process.id") == str(host.process.pid)]
    return [names.get(each["source"]) for each in own]


@pytest.mark.slow
def test_under_a_sound_server_a_microphone_goes_by_its_name_and_a_monitor_is_no_microphone(room, tmp_path):
    del room.environment["PULSE_SOURCE"]
    unplug_webcam, unplug_yeti = plug_in(room, "webcam", "HD Webcam"), plug_in(room, "usb", "Yeti Stereo Microphone")
    room.pactl("set-default-source", "webcam")
    (tmp_path / "yeti.toml").write_text('[audio]\nmicrophone = "yeti stereo"\n')
    with LiveHost(room, "scores", "--players", "Ann,Ben", "--config", tmp_path / "yeti.toml") as host:
        host.response()
        wait_until(lambda: recorded_by(room, host) == ["usb"], "the named microphone")
        unplug_webcam()
        unplug_yeti()
        assert host.response()[0]["phase"] == "paused"
        plug_in(room, "usb", "Yeti Stereo Microphone")
        assert host.response()[0]["phase"] == "scoring"
        wait_until(lambda: recorded_by(room, host) == ["usb"], "the named microphone")


@pytest.mark.slow
def test_a_game_begun_by_keyboard_takes_up_a_microphone_that_comes_later(room):
    del room.environment["PULSE_SOURCE"]
    room.pactl("load-module", "module-null-sink", "sink_name=auto_null")
    room.pactl("set-default-source", "auto_null.monitor")
    with LiveHost(room, "scores", "--players", "Ann,Ben") as host:
        host.response()
        host.type("Ann 5")
        assert host.response()[0]["scores"] == {"Ann": 5, "Ben": 0}
        assert recorded_by(room, host) == []
        plug_in(room, "usb", "Yeti")
        assert host.response()[0]["phase"] == "scoring"
        wait_until(lambda: recorded_by(room, host) == ["usb"], "the new microphone")
