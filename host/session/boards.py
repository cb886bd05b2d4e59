"""The boards in content/boards."""

import tomllib
from typing import Any

from host.games.pass_out.pieces import Square
from host.games.spit_it_out.rules import Board, Face
from host.paths import CONTENT


def _read(game: str) -> dict[str, Any]:
    return tomllib.loads((CONTENT / "boards" / f"{game}.toml").read_text(encoding="utf-8"))


def spit_it_out_board() -> Board:
    board = _read("spit-it-out")
    spaces = tuple(space.strip(".") for space in board["track"].split())
    return Board(spaces, tuple(Face(int(face), signed=face[0] in "+-") for face in board["spinner"]))


def pass_out_board() -> tuple[Square, ...]:
    return tuple(map(Square, _read("pass-out")["squares"]))
