"""The board in content/boards."""

import tomllib

from host.games.pass_out.pieces import Square
from host.paths import CONTENT


def pass_out_board() -> tuple[Square, ...]:
    return tuple(map(Square, tomllib.loads((CONTENT / "boards" / "pass-out.toml").read_text("utf-8"))["squares"]))
