import subprocess

import pytest
import soundfile

from host.settings import default_settings
from tests.models_fixtures import fetched
from tests.support.pulse import TABLEHOST, wait_until

pytestmark = pytest.mark.slow

GAMES = ("In or Out", "Spit It Out", "Pass-Out", "Keeping score")


def start(*arguments, environment=None):
    command = [*TABLEHOST, "demo", *map(str, arguments)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_each_game_is_played_into_a_file_and_nothing_is_saved(home, tmp_path):
    fetched(default_settings())
    with start("--out", tmp_path / "demo.ogg") as demo:
        transcript, complaints = demo.communicate()
    assert (demo.returncode, complaints) == (0, "")
    parts = transcript.split("==")
    assert tuple(title.strip() for title in parts[1::2]) == GAMES
    for stretch in parts[2::2]:
        assert "Host:" in stretch.partition("(heard:")[2], stretch
    samples, rate = soundfile.read(tmp_path / "demo.ogg")
    assert len(samples) > 90 * rate
    assert samples.std() > 0.02
    assert not home.exists()


def test_it_is_played_aloud(room):
    with start(environment=room.environment) as demo:
        assert GAMES[0] in demo.stdout.readline()
        wait_until(lambda: len(room.sounds_since(0)) > 100, "the demo's sound")
        demo.kill()


def test_with_no_speaker_it_is_still_printed(no_sound):
    fetched(default_settings())
    with start(environment=no_sound) as demo:
        assert "no speaker was found" in demo.stderr.readline()
        assert any("(heard:" in line for line in demo.stdout)
        demo.kill()


@pytest.mark.parametrize(("name", "cause"), [("demo.txt", "must end in"), ("nowhere/demo.wav", "no folder")])
def test_a_file_that_cannot_be_written_is_refused_at_once(tmp_path, name, cause):
    with start("--out", tmp_path / name) as demo:
        transcript, complaints = demo.communicate()
    assert (demo.returncode, transcript) == (2, "")
    assert cause in complaints
