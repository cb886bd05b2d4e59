"""Imports run one way, as docs/architecture.md draws them."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1] / "host"
BASE = {"cues", "errors", "items", "paths", "runtime", "settings", "textfiles", "toml_shape"}
BELOW_GAMES = {"engine", "language", "judging", "packs", "session", *BASE}
BELOW_TABLE = {"games", "hearing", "voice", "audio", "models", *BELOW_GAMES}
MAY_IMPORT = {
    "engine": {"errors"},
    "language": BASE,
    "judging": {"language", *BASE},
    "packs": {"judging", "language", *BASE},
    "session": BELOW_GAMES,
    "games": BELOW_GAMES,
    "audio": {"judging", *BASE},
    "models": {"hearing", *BASE},
    "voice": {"audio", "language", *BASE},
    "hearing": {"audio", "judging", "language", "models", "voice", *BASE},
    "table": BELOW_TABLE,
    "screen": {"table", *BELOW_GAMES},
    "cli": {"screen", "table", *BELOW_TABLE},
} | dict.fromkeys(BASE, BASE)
PURE = ["engine/game", "engine/history", "judging/attempts", "games/pass_out/pieces", "games/spit_it_out/timed_turn"]
PURE += [f"games/scores/{name}" for name in ("state", "ledger", "awards", "marks", "throws", "possible")]


def imports_in(part):
    for path in [*PACKAGE.glob(f"{part}/**/*.py"), *PACKAGE.glob(f"{part}.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_part_has_its_place():
    assert {path.stem for path in PACKAGE.iterdir() if not path.name.startswith("_")} == set(MAY_IMPORT)


@pytest.mark.parametrize("part", sorted(MAY_IMPORT))
def test_a_part_imports_only_those_below_it(part):
    used = {name.split(".")[1] for name in imports_in(part) if name.startswith("host.")}
    assert used - {part} <= MAY_IMPORT[part]


def test_the_rules_reach_for_no_clock_chance_files_or_english():
    pure = [*PURE, *(f"games/{path.parent.name}/rules" for path in PACKAGE.glob("games/*/rules.py"))]
    allowed = ["collections", "contextlib", "dataclasses", "enum", "itertools", "typing", "host.items"]
    allowed += [f"host.{part.replace('/', '.')}" for part in pure]
    assert len(pure) == len(PURE) + 4
    assert [name for part in pure for name in imports_in(part) if not name.startswith(tuple(allowed))] == []


def test_no_game_knows_another():
    for folder in (path.parent for path in PACKAGE.glob("games/*/rules.py")):
        games = {name.split(".")[2] for name in imports_in(f"games/{folder.name}") if name.startswith("host.games.")}
        assert games == {folder.name}


def test_a_typed_game_loads_no_models_or_sound_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "host", "play", "scores", "--players", "Ann", "--text"]
    log = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "host.table.typed" in loaded
    assert not loaded & {"numpy", "sounddevice", "onnxruntime", "starlette"}
