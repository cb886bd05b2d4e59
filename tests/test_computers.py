"""Computers unlike this one, through stand-ins: older processors, missing runtimes, slow ones and sleepy ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
import wakepy

from host import runtime
from host.cli.awake import staying_awake
from host.hearing.speed import SLOW_SECONDS, recommendation
from host.models.whisper_graphs import Graph
from host.settings import default_settings
from tests.support.pulse import TABLEHOST

ROOT = Path(__file__).resolve().parents[1]
PI_4, PI_5 = {"ASIMD": True, "ASIMDDP": False, "AVX2": False}, {"ASIMD": True, "ASIMDDP": True, "AVX2": False}
NO_RUNTIME = "raise ImportError('DLL load failed while importing onnxruntime_pybind11_state: not found')"
ILLEGAL = "import os, signal; os._exit(-0x3FFFFFE3) if os.name == 'nt' else signal.raise_signal(signal.SIGILL)"
OLD_NUMPY = "raise RuntimeError('NumPy was built with baseline optimizations: (X86_V2) but your machine lacks them')"


def tablehost_with(folder, library, source, *arguments):
    (folder / f"{library}.py").write_text(source)
    how = {"env": {**os.environ, "PYTHONPATH": str(folder)}, "input": "", "capture_output": True, "text": True}
    return subprocess.run([*TABLEHOST, *arguments], **how)


@pytest.mark.parametrize(
    ("library", "source", "arguments", "cure"),
    [
        ("onnxruntime", NO_RUNTIME, ["setup"], "Visual C++ Redistributable"),
        ("onnxruntime", NO_RUNTIME, ["judge", "turn.wav", "--challenge", "countries"], "Visual C++ Redistributable"),
        ("rapidfuzz", NO_RUNTIME, ["packs", "list"], "Visual C++ Redistributable"),
        ("numpy", ILLEGAL, ["play", "scores", "--players", "Ann"], "numpy needs a newer processor"),
        ("numpy", OLD_NUMPY, ["demo"], "numpy needs a newer processor"),
    ],
    ids=["setup", "judge", "packs", "play", "demo"],
)
def test_a_library_that_cannot_run_here_gets_a_cure(tmp_path, library, source, arguments, cure):
    done = tablehost_with(tmp_path, library, source, *arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert cure in done.stderr


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--strict"], 1)])
def test_doctor_reports_it_and_fails_only_when_strict(tmp_path, flags, status):
    done = tablehost_with(tmp_path, "numpy", ILLEGAL, "doctor", *flags)
    assert (done.returncode, "newer processor" in done.stdout) == (status, True)


@pytest.fixture
def product(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(48, 256)).astype(np.float32)
    matrix[:, :128] *= 3
    graph = Graph(lambda _: matrix, heads=1)
    graph.output("out", graph.product(graph.input("rows"), matrix))
    graph.save(tmp_path / "product.onnx")
    return tmp_path / "product.onnx", matrix


def test_without_dot_product_instructions_products_are_right_and_rows_stay_independent(product, monkeypatch):
    monkeypatch.setattr(runtime, "__cpu_features__", PI_4)
    path, matrix = product
    session = runtime.open_session(path, threads=1)
    rows = (np.random.default_rng(1).normal(size=(3, 256)) * [[1], [1000], [0]]).astype(np.float32)
    together, alone = (session.run(None, {"rows": given})[0] for given in (rows, rows[:1]))
    exact = rows @ matrix.T
    assert np.linalg.norm(together[0] - exact[0]) < 0.02 * np.linalg.norm(exact[0])
    assert np.array_equal(together[0], alone[0])
    assert not together[2].any()


def test_only_a_processor_that_lacks_them_has_the_slow_operator_replaced(product, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "_session", lambda path, _: {node.op_type for node in onnx.load(path).graph.node})
    for features, kept in ((PI_4, False), (PI_5, True), ({"AVX2": True}, True), ({"AVX": True}, False)):
        monkeypatch.setattr(runtime, "__cpu_features__", features)
        assert ("MatMulNBits" in runtime.open_session(product[0], threads=1)) == kept


@pytest.mark.slow
def test_whisper_hears_with_those_products(monkeypatch):
    from host.hearing.engines import open_recogniser
    from host.judging.heard import Expected
    from tests.models_fixtures import fetched
    from tests.support.speech import padded, say

    monkeypatch.setattr(runtime, "__cpu_features__", PI_4)
    recogniser = open_recogniser(fetched(default_settings(hearing={"second_look": False})))
    calls = Expected(choices=(("Madrid is in",), ("Madrid is out",), ("Lisbon is out",)))
    assert recogniser.hear(padded(say("Madrid is out.")), 0, calls).text == "Madrid is out"
    twister = "Seven silly seals serve soup."
    assert recogniser.hear(padded(say(twister)), 0, Expected(twister=twister)).reading.passed


@pytest.mark.parametrize(
    ("hearing", "cores", "advice"),
    [
        ({}, 4, "threads = 4"),
        ({}, 1, "threads = 1"),
        ({}, 2, 'whisper_model = "tiny" and second_look = false'),
        ({"threads": 8, "whisper_model": "small"}, 8, 'whisper_model = "base"'),
        ({"whisper_model": "tiny"}, 2, 'engine = "vosk"'),
        ({"engine": "vosk"}, 2, "faster computer"),
    ],
)
def test_a_slow_computer_is_told_the_next_step_and_a_quick_one_nothing(hearing, cores, advice):
    settings = default_settings(hearing=hearing).hearing
    assert advice in recommendation(2 * SLOW_SECONDS, settings, cores)
    assert recommendation(SLOW_SECONDS / 2, settings, cores) == ""


@pytest.mark.parametrize(("display", "mode"), [(False, "keep.running"), (True, "keep.presenting")])
def test_the_computer_is_kept_awake_and_then_let_go(monkeypatch, display, mode):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with staying_awake(display) as agreed:
        assert (agreed, wakepy.current_mode().name) == (True, mode)
    assert wakepy.modecount() == 0


def test_a_game_with_a_screen_asks_to_stay_awake(tmp_path):
    source = (
        "import contextlib, sys, types\n"
        "def presenting(**_):\n"
        "    print('awake', file=sys.stderr)\n"
        "    return contextlib.nullcontext(types.SimpleNamespace(active=True))\n"
        "keep = types.SimpleNamespace(presenting=presenting)\n"
    )
    done = tablehost_with(tmp_path, "wakepy", source, "play", "--text", "--screen", "--port", "0")
    assert (done.returncode, "awake" in done.stderr.split()) == (0, True)


@pytest.mark.skipif(os.name == "nt", reason="its stand-in for the environment's Python is a script")
def test_the_windows_command_installs_once_sets_up_and_passes_on_arguments_and_status(tmp_path):
    for folder in ("scripts", ".venv/bin"):
        (tmp_path / folder).mkdir(parents=True)
    script = shutil.copy(ROOT / "scripts" / "play_windows.py", tmp_path / "scripts")
    (tmp_path / "pyproject.toml").write_text("[project]")
    python = tmp_path / ".venv" / "bin" / "python"
    python.write_text('#!/bin/sh\nprintf "%s|" "$@"; echo; [ "$3" != play ] || exit 2\n')
    python.chmod(0o755)

    def play(*arguments):
        done = subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (2, "|".join(["-m", "host", "play", *arguments, "\n"]))
        return done.stderr

    first = play("scores", "--config", "our night.toml")
    assert "pip|install" in first and "setup|--config|our night.toml|" in first
    assert play("--text", "--players", "Ann,Ben") == ""
