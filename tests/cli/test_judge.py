"""`tablehost judge`, through the real command and the real models."""

import json

import numpy as np
import pytest
import soundfile
import soxr

from host.audio.samples import RATE
from tests.play.test_command_line import tablehost
from tests.support.phones import record
from tests.support.speech import say

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("recogniser")]


def spoken(*texts, gap=0.6):
    pause = np.zeros(round(gap * RATE), np.float32)
    return np.concatenate([pause, *(part for text in texts for part in (say(text), pause))])


def test_each_file_is_one_turn_under_the_rules_of_live_play(tmp_path):
    (tmp_path / "answers.txt").write_text("Portugal\r\nNew Zealand\r\n\r\nArgentina\r\nGermany\r\n", "utf-16")
    turn = spoken("Portugal.", "Washing machine.", "New Zealand.", "Portugal.", "Argentina.")
    stereo = np.column_stack([soxr.resample(turn, RATE, 44_100)] * 2)
    late = np.concatenate([spoken("Germany."), np.zeros(30 * RATE, np.float32), spoken("Argentina.")])
    files = {"turn.mp3": (stereo, 44_100), "late.flac": (late, RATE), "silence.ogg": (np.zeros(RATE), RATE)}
    for name, (samples, rate) in files.items():
        soundfile.write(tmp_path / name, samples, rate)
    result = tablehost("judge", *(tmp_path / name for name in files), "--answers", tmp_path / "answers.txt", "--json")
    judged = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, [one["score"] for one in judged]) == (0, [2, 1, 0])
    words = judged[0]["words"]
    assert [(word["answer"], word["verdict"]) for word in words] == [
        ("Portugal", "correct"),
        (None, "unknown"),
        ("New Zealand", "correct"),
        ("Portugal", "repeat"),
    ]
    assert 0.3 < words[0]["start"] < words[0]["end"] < words[1]["start"]


def test_spoken_forms_score_as_the_list_writes_them(tmp_path):
    names = ["Henry VIII", "Henry VII", "World War Two", "$500", "Baker St.", "Sammy Davis Jr."]
    (tmp_path / "answers.txt").write_text("\n".join(names))
    said = ["Henry the Eighth", "Henry the Seventh", "World War Two", "Five hundred dollars", "Baker Street"]
    soundfile.write(tmp_path / "turn.wav", spoken(*(f"{one}." for one in (*said, "Sammy Davis Junior"))), RATE)
    result = tablehost("judge", tmp_path / "turn.wav", "--answers", tmp_path / "answers.txt", "--json")
    judged = json.loads(result.stdout)
    assert (judged["score"], [word["answer"] for word in judged["words"]]) == (len(names), names)


def test_a_video_a_faint_recording_and_a_miswired_one_score_against_a_numbered_list(tmp_path):
    (tmp_path / "answers.txt").write_text("1. Portugal\n2. Myanmar (Burma)\n3. Argentina\n")
    turn = spoken("Portugal.", "Argentina.")
    record(tmp_path / "video.mp4", turn)
    soundfile.write(tmp_path / "faint.wav", turn / 30, RATE)
    soundfile.write(tmp_path / "miswired.wav", np.column_stack([turn, -turn]), RATE)
    files = (tmp_path / name for name in ("video.mp4", "faint.wav", "miswired.wav"))
    result = tablehost("judge", *files, "--answers", tmp_path / "answers.txt", "--json")
    assert [json.loads(line)["score"] for line in result.stdout.splitlines()] == [2, 2, 2]
    about_the_list, about_the_sound = result.stderr.splitlines()
    assert "line 2" in about_the_list and "faint.wav is too quiet" in about_the_sound


def test_a_bad_file_is_named_and_the_others_are_still_judged(tmp_path):
    (tmp_path / "empty.wav").touch()
    soundfile.write(tmp_path / "turn.wav", spoken("Argentina."), RATE)
    result = tablehost("judge", tmp_path / "empty.wav", tmp_path / "turn.wav", "--challenge", "countries")
    assert result.returncode == 2
    assert "empty.wav" in result.stderr and "Traceback" not in result.stderr
    assert "1 point" in result.stdout and "Argentina" in result.stdout


def test_a_twister_passes_or_names_its_slip(tmp_path):
    readings = {
        "breath.wav": spoken("Seven silly sailors", "sell yellow jelly.", gap=0.9),
        "slip.wav": spoken("Seven silly sailors sell purple jelly."),
        "silence.wav": spoken(),
    }
    for name, samples in readings.items():
        soundfile.write(tmp_path / name, samples, RATE)
    files = (tmp_path / name for name in readings)
    result = tablehost("judge", *files, "--twister", "Seven silly sailors sell yellow jelly", "--json")
    breath, slip, silence = map(json.loads, result.stdout.splitlines())
    assert (breath["passed"], slip["passed"], slip["slips"], silence["passed"]) == (True, False, ["yellow"], False)


def test_a_card_is_judged_by_its_words(tmp_path):
    soundfile.write(tmp_path / "turn.wav", spoken("Portugal.", "Argentina.", "Pakistan."), RATE)
    result = tablehost("judge", tmp_path / "turn.wav", "--card", "Countries that begin with P", "--json")
    assert [word["answer"] for word in json.loads(result.stdout)["words"]] == ["Portugal", None, "Pakistan"]
    assert "Countries beginning with P" in result.stderr
    empty = tablehost("judge", tmp_path / "turn.wav", "--card", "...")
    assert (empty.returncode, "--card" in empty.stderr) == (2, True)
