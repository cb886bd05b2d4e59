"""One saved game: an append-only file of JSON lines, synced before the host speaks."""

import json
import os
import time
import zlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Generic

from pydantic import TypeAdapter

from host.engine.game import Game, IllegalMove, S
from host.engine.history import History, Step, Undo
from host.engine.notes import Notes
from host.errors import UserError

# Format 1 is format 2 without notes and times.
FORMAT = 2
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, IllegalMove)


class SaveFailed(UserError):
    def __init__(self, path: Path, error: OSError) -> None:
        self.cause = error.strerror or str(error)
        super().__init__(f"Cannot save the game in {path.parent}: {self.cause}.")


class Journal(Generic[S]):
    """Times are seconds since the epoch."""

    def __init__(self, path: Path, game: Game[S], setup: object, notes: Notes, began_at: float) -> None:
        self.path = path
        self.history = History(game, setup, self._record)
        self.notes = notes
        self.began_at = self.touched_at = began_at
        # Zero if there is no move, or the last step was an undo.
        self.moved_at = 0.0
        self.given_up = False
        # The number of the first line that could not be read. Nothing from there on counts.
        self.damaged_line: int | None = None
        self._has_moves = False

    @classmethod
    def create(cls, path: Path, game: Game[S], setup: object, notes: Notes) -> "Journal[S]":
        journal = cls(path, game, setup, notes, time.time())
        journal._write({"format": FORMAT, "game": game.name, "setup": _dump(setup), "notes": _dump(notes)})
        return journal

    @classmethod
    def read(cls, path: Path, games: Mapping[str, Game[Any]]) -> "Journal[Any]":
        lines, changed_at = whole_lines(path), path.stat().st_mtime
        try:
            header = json.loads(lines[0])
            if header["format"] > FORMAT:
                raise UserError("a newer version of Tablehost wrote it.")
            game = games[header["game"]]
            notes = _load(Notes, header.get("notes", {"seed": zlib.crc32(path.name.encode() + lines[0])}))
            journal = cls(path, game, _load(game.setup, header["setup"]), notes, float(header.get("at", changed_at)))
        except _UNREADABLE:
            raise UserError("line 1 is damaged.") from None
        for number, line in enumerate(lines[1:], 2):
            try:
                journal._replay(json.loads(line), changed_at)
            except _UNREADABLE:
                journal.damaged_line = number
                break
        return journal

    @property
    def is_over(self) -> bool:
        return self.given_up or bool(self.history.head.state.winners)

    @property
    def is_empty(self) -> bool:
        return not self._has_moves and self.notes.timer is None

    def note(self, **changes: Any) -> None:
        notes = replace(self.notes, **changes)
        changed = {name for name in changes if changes[name] != getattr(self.notes, name)}
        if changed:
            fields = _adapter(Notes).dump_python(notes, mode="json", include=changed)
            # Clocks are noted all the time, and a sync could hold up the sound.
            self._write({"notes": fields, "over": self.is_over}, sync=False)
            self.notes = notes

    def give_up(self) -> None:
        self._write({"over": True})
        self.given_up = True

    def _record(self, step: Step | Undo, over: bool) -> None:
        if isinstance(step, Undo):
            self._write({"undo": True, "over": over})
        else:
            moves = [[type(move).__name__, _dump(move)] for move in step.moves]
            self._write({"keep": step.keep, "moves": moves, "minor": step.minor, "over": over})
        self._count(step)

    def _replay(self, record: dict[str, Any], changed_at: float) -> None:
        at = float(record.pop("at", changed_at))
        step = None
        if "notes" in record:
            self.notes = _load(Notes, _dump(self.notes) | record["notes"])
        elif record == {"over": True}:
            self.given_up = True
        else:
            self.history.replay(step := _step(self.history.game, record))
        self.touched_at = at
        if step:
            self._count(step)

    def _count(self, step: Step | Undo) -> None:
        if isinstance(step, Undo):
            self.moved_at = 0.0
        elif not step.minor:
            self.moved_at, self._has_moves = self.touched_at, True

    def _write(self, record: dict[str, Any], sync: bool = True) -> None:
        now = time.time()
        _append(self.path, json.dumps(record | {"at": round(now, 1)}).encode() + b"\n", sync)
        self.touched_at = now


def whole_lines(path: Path) -> list[bytes]:
    """What follows the last newline was cut short, and so was never announced."""
    return path.read_bytes().split(b"\n")[:-1]


def says_it_is_over(path: Path) -> bool:
    """Without replaying it."""
    try:
        return json.loads(whole_lines(path)[-1])["over"] is True
    except (OSError, *_UNREADABLE):
        return False


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json", exclude_defaults=True)


def _load(kind: type, fields: object) -> Any:
    return _adapter(kind).validate_python(fields)


def _step(game: Game[Any], record: dict[str, Any]) -> Step | Undo:
    if record.get("undo"):
        return Undo()
    kinds = {kind.__name__: kind for kind in game.moves}
    return Step(record["keep"], tuple(_load(kinds[kind], fields) for kind, fields in record["moves"]), record["minor"])


def _append(path: Path, line: bytes, sync: bool) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":
                    file.seek(0)
                    file.truncate(file.read().rfind(b"\n") + 1)
            size = file.seek(0, os.SEEK_END)
            try:
                while line:
                    line = line[file.write(line) :]
                if sync:
                    os.fsync(file.fileno())
            except OSError:
                # The move will not be made, so it must not come back on resuming.
                file.truncate(size)
                raise
    except OSError as error:
        raise SaveFailed(path, error) from None
