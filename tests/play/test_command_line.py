"""The interface of docs/interface.md, through the real command."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.play.test_in_or_out import PACK

pytestmark = pytest.mark.slow
COMMAND = [sys.executable, "-m", "host"]
TYPED = ["play", "in-or-out", "--players", "Ann,Ben", "--text"]


def tablehost(*arguments, lines=""):
    return subprocess.run([*COMMAND, *map(str, arguments)], input=lines, capture_output=True, text=True, timeout=120)


def events(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_one_state_for_start_up_and_for_every_line(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path / "none"))
    (tmp_path / "pack.toml").write_text(PACK)
    result = tablehost(
        *TYPED, "--json", "--pack", tmp_path / "pack.toml", lines="Mars in\nchatter\n\n/wait 2\n/wait x\n"
    )
    kinds = "".join(event["event"][:2] for event in events(result))
    assert (result.returncode, kinds.count("st"), kinds.count("he")) == (0, 6, 3)
    assert "/wait takes a number" in result.stderr
    last = events(result)[-1]
    assert set(last) == {"event", "game", "turn", "scores", "winners", "phase", "expects", "category", "cards", "chips"}
    assert events(tablehost("play", "--resume", "--text", "--json"))[-1] == last


def test_the_same_seed_plays_the_same_game(tmp_path, monkeypatch):
    played = []
    for home in ("one", "other"):
        monkeypatch.setenv("TABLEHOST_HOME", str(tmp_path / home))
        played.append(
            tablehost("play", "pass-out", "--players", "A,B", "--text", "--seed", 4, lines="roll\n" * 8).stdout
        )
    assert played[0] == played[1] != ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "in-or-out", "--players", "Ann,ann"], "twice"),
        (["play", "in-or-out", "--players", "Ann,,Ben"], "empty name"),
        (["play", "chess"], "no game 'chess'"),
        (["play", "--resume"], "no unfinished game"),
        ([*TYPED, "--start-with", "nothing"], "no category 'nothing'"),
        ([*TYPED, "--pack", "missing.toml"], "missing.toml"),
        (["judge", "turn.wav"], "exactly one"),
        (["judge", "missing.wav", "--challenge", "countries"], "missing.wav"),
    ],
)
def test_a_mistake_is_one_message_and_status_2(arguments, cause, home):
    result = tablehost(*arguments)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr
    assert not (home / "saves").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[voice]\nsped = 1", "did you mean voice.speed"),
        ("[voice]\nspeed = 9", "voice.speed = 9"),
        ("[voice", "not valid TOML"),
        ("format = 2", "format 2"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, cause):
    (tmp_path / "own.toml").write_text(text)
    result = tablehost(*TYPED, "--config", tmp_path / "own.toml")
    assert result.returncode == 2
    assert "own.toml" in result.stderr and cause in result.stderr


def test_settings_are_read_from_the_home_folder_however_they_were_saved(home):
    home.mkdir()
    (home / "config.toml").write_text("[in_or_out]\r\ngold_to_win = 5\r\n[content]\r\ndifficulty = 'EASY'", "utf-16")
    assert "First to 5 gold" in tablehost(*TYPED).stdout


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(("ending", "status"), [("SIGINT", 0), ("SIGTERM", 0), ("SIGKILL", -9)])
def test_ctrl_c_leaves_quietly_and_even_a_kill_loses_nothing(ending, status):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*COMMAND, "play", "scores", "--players", "Ann", "--text", "--json"], text=True, **pipes
    ) as host:
        host.stdin.write("Ann gets 7\n")
        host.stdin.flush()
        next(line for line in host.stdout if '"Ann": 7' in line)
        host.send_signal(getattr(signal, ending))
        assert (host.wait(60), host.stderr.read()) == (status, "")
    assert events(tablehost("play", "--resume", "--text", "--json"))[-1]["scores"] == {"Ann": 7}


def test_the_terminal_shows_the_table_and_users_text_stays_text():
    shown = tablehost(
        "play", "in-or-out", "--players", "[bold]Ann,Ben", "--text", "--start-with", "planets", lines="\x1b[2J\n"
    ).stdout
    assert "[bold]Ann: 0 gold" in shown and "Planets" in shown
    assert "\x1b" not in shown


def test_help_has_examples_and_version_works():
    assert "tablehost play in-or-out --players" in tablehost("--help").stdout
    assert tablehost("--version").stdout.startswith("tablehost 0.")


def test_a_home_that_cannot_be_used_is_named(home):
    home.write_text("a file, where the folder should be")
    result = tablehost(*TYPED)
    assert (result.returncode, str(home) in result.stderr, "Traceback" in result.stderr) == (2, True, False)


def test_settings_of_thousands_of_dotted_keys_are_refused(tmp_path):
    (tmp_path / "dotted.toml").write_text(".".join("a" * 20_000) + " = 1\n")
    result = tablehost(*TYPED, "--config", tmp_path / "dotted.toml")
    assert (result.returncode, "dotted.toml" in result.stderr, "Traceback" in result.stderr) == (2, True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_is_a_message():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*COMMAND, *TYPED, "--json"], input="", stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (2, "Cannot write the output: No space left on device.\n")
