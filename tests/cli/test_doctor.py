import re
import subprocess
from unittest.mock import ANY

import pytest

from host.audio.checkup import PLAYER_LINE
from tests.support.pulse import PATIENCE, TABLEHOST
from tests.support.speech import say

pytestmark = pytest.mark.slow


def doctor(environment, *arguments):
    command = [*TABLEHOST, "doctor", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def marks(report):
    return {line[5:17].strip(): line[:5].strip() for line in report.splitlines()[:-1] if line[:5].strip()}


def test_a_working_room_passes_every_check(room):
    player, report = say(PLAYER_LINE), ""
    with subprocess.Popen(
        [*TABLEHOST, "doctor", "--strict"], env=room.environment, stdout=subprocess.PIPE, text=True
    ) as process:
        for line in process.stdout:
            report += line
            if "from your seat" in line:
                room.say(player)
    # How quick this computer is, and whether it has a desktop to keep awake, are not the test's to choose.
    found = marks(report)
    quick, _ = found.pop("Speed") == "ok", found.pop("Sleep")
    topics = "Folder Settings Packs Models Voice Microphone Speaker Noise Echo Level Hearing"
    assert found == dict.fromkeys(topics.split(), "ok"), report
    assert float(re.search(r"hearing a word takes ([\d.]+) s", report)[1]) > 0
    assert ("All is well" in report, process.returncode) == ((True, 0) if quick else (False, 1))


def test_with_nothing_in_place_it_says_how_to_fix_each_thing(no_sound, home, tmp_path):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "mine.toml").write_text("[[category]\n")
    (tmp_path / "evening.toml").write_text("[voice]\nvolum = 1\n")
    report = doctor({**no_sound, "TABLEHOST_MODELS": str(tmp_path / "none")}, "--config", tmp_path / "evening.toml")
    broken = ("Settings", "Packs", "Models", "Voice", "Microphone", "Speaker")
    assert marks(report) == {"Folder": "ok", "Room": "-", "Speed": "-", "Sleep": ANY, **dict.fromkeys(broken, "FIX")}
    for words in (str(home), "did you mean voice.volume", "mine.toml", "tablehost setup", "play --text", "6 things"):
        assert words in report


def test_a_device_that_is_not_there_is_named_beside_those_that_are(room, tmp_path):
    (tmp_path / "usb.toml").write_text('[audio]\nmicrophone = "Yeti"\n')
    report = doctor({**room.environment, "TABLEHOST_MODELS": str(tmp_path)}, "--config", tmp_path / "usb.toml")
    assert (marks(report)["Microphone"], marks(report)["Speaker"]) == ("FIX", "ok")
    assert "set audio.microphone to one of: 'Monitor of Null Output', 'default'" in report


def test_without_portaudio_it_says_what_to_install(no_sound, tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')\n")
    report = doctor({**no_sound, "PYTHONPATH": str(tmp_path), "TABLEHOST_MODELS": str(tmp_path)})
    assert "apt install libportaudio2" in report
