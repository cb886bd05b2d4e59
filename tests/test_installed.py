"""Installed outside the checkout, Tablehost has all that it needs."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[1]


def run(*command, **how):
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=600, **how)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """How to run the installed copy. Its dependencies are those of this environment."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
        (source,) = folder.glob("*.whl")
    else:
        source = f"git+{ROOT.as_uri()}"
    site = folder / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site, source)
    command = shutil.which("tablehost", path=site / "bin")
    return command, site, folder


def outside(installed):
    _, site, folder = installed
    return {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(site)}}


def test_it_uses_its_own_content_defaults_and_list_of_models(installed):
    shipped = Path(
        run(sys.executable, "-c", "import host.paths; print(host.paths.SHIPPED)", **outside(installed)).strip()
    )
    assert shipped.is_relative_to(installed[1])
    assert (shipped / "config.toml").is_file() and (shipped / "content" / "lists" / "NOTICE").is_file()
    how = outside(installed)
    how["env"]["TABLEHOST_MODELS"] = str(installed[2] / "no-models")
    ask = "from host.settings import *; from host.models.catalogue import *; print(missing_models(load_settings()))"
    assert "whisper-base" in run(sys.executable, "-c", ask, **how)


@pytest.mark.parametrize("game", ["in-or-out", "spit-it-out", "pass-out", "scores"])
def test_it_plays_every_game_and_serves_the_page(installed, game):
    command = [installed[0], "play", game, "--players", "Ann,Ben,Cy,Di", "--text", "--json", "--screen", "--port", "0"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes, **outside(installed)) as host:
        states = (event for event in map(json.loads, host.stdout) if event["event"] == "state")
        first = next(states)
        address = next(found[0] for line in host.stderr if (found := re.search(r"http://\S+?:\d+/?", line)))
        assert b"<html" in urllib.request.urlopen(address, timeout=30).read()
        host.stdin.write(first["expects"][0] + "\n")
        host.stdin.close()
        assert (first["game"], next(states) != first, host.wait(60)) == (game, True, 0)
