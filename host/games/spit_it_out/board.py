"""The track and the spinner in content/boards."""

import tomllib

from host.games.spit_it_out.rules import Board, Face
from host.paths import CONTENT


def spit_it_out_board() -> Board:
    board = tomllib.loads((CONTENT / "boards" / "spit-it-out.toml").read_text("utf-8"))
    spaces = tuple(space.strip(".") for space in board["track"].split())
    return Board(spaces, tuple(Face(int(face), signed=face[0] in "+-") for face in board["spinner"]))
