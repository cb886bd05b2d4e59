"""Saved games: one append-only file of JSON lines each, synced before the host speaks."""

import json
import os
import time
import uuid
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from host.engine.game import Game, IllegalMove
from host.engine.history import History, Step, Undo
from host.errors import UserError

FORMAT = 1


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json", exclude_defaults=True)


class Journals:
    """The folder of saves."""

    def __init__(self, folder: Path, games: Mapping[str, Game[Any]], warn: Callable[[str], None]) -> None:
        self._folder = folder
        self._games = games
        self._warn = warn
        self._paths: dict[History[Any], Path] = {}

    def create(self, game: Game[Any], setup: object) -> History[Any]:
        path = self._folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{game.name}-{uuid.uuid4().hex[:8]}.jsonl"
        _append(path, {"format": FORMAT, "game": game.name, "setup": _dump(setup)})
        history = History(game, setup, partial(_record, path))
        self._paths[history] = path
        return history

    def give_up(self, history: History[Any]) -> None:
        _append(self._paths[history], {"over": True})

    def latest_unfinished(self, game: str | None) -> History[Any] | None:
        for path in sorted(
            self._folder.glob("*.jsonl"), key=lambda path: (path.stat().st_mtime_ns, path), reverse=True
        ):
            try:
                if history := self._open(path, game):
                    self._paths[history] = path
                    return history
            except UserError as error:
                self._warn(f"Skipping the save {path}: {error}")
            except (OSError, ValueError, LookupError, TypeError, AttributeError, IllegalMove):
                self._warn(f"Skipping the save {path}: it is damaged or cannot be read.")
        return None

    def _open(self, path: Path, wanted: str | None) -> History[Any] | None:
        # What follows the last newline was cut short, and so was never announced.
        lines = path.read_bytes().split(b"\n")[:-1]
        if not lines or json.loads(lines[-1]).get("over"):
            return None
        header = json.loads(lines[0])
        if header["format"] > FORMAT:
            raise UserError("a newer version of Tablehost wrote it.")
        if wanted not in (None, header["game"]):
            return None
        game = self._games[header["game"]]
        steps = [_step(game, record) for record in map(json.loads, lines[1:]) if record != {"over": True}]
        return History(game, _adapter(game.setup).validate_python(header["setup"]), partial(_record, path), steps)


def _step(game: Game[Any], record: dict[str, Any]) -> Step | Undo:
    if record.get("undo"):
        return Undo()
    kinds = {kind.__name__: kind for kind in game.moves}
    moves = tuple(_adapter(kinds[kind]).validate_python(fields) for kind, fields in record["moves"])
    return Step(record["keep"], moves, record["minor"])


def _record(path: Path, step: Step | Undo, over: bool) -> None:
    if isinstance(step, Undo):
        _append(path, {"undo": True, "over": over})
    else:
        moves = [[type(move).__name__, _dump(move)] for move in step.moves]
        _append(path, {"keep": step.keep, "moves": moves, "minor": step.minor, "over": over})


def _append(path: Path, record: dict[str, Any]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":
                    file.seek(0)
                    file.truncate(file.read().rfind(b"\n") + 1)
            size, line = file.seek(0, os.SEEK_END), json.dumps(record).encode() + b"\n"
            try:
                while line:
                    line = line[file.write(line) :]
                os.fsync(file.fileno())
            except OSError:
                # The move will not be made, so it must not come back on resuming.
                file.truncate(size)
                raise
    except OSError as error:
        raise SaveFailed(path, error.strerror or str(error)) from None


class SaveFailed(UserError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"Cannot save the game in {path.parent}: {cause}.")
        self.cause = cause
