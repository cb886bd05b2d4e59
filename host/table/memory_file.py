"""The file that holds what has been played and learned."""

import contextlib
import json
import time
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from host.errors import UserError
from host.session.memory import Edit, Memory, Remembered
from host.textfiles import read_text, write_whole

# Format 1 is format 2 without regulars, games and records.
FORMAT = 2
_MAX_BYTES = 50_000_000
_WAIT_SECONDS = 2


def open_memory(home: Path, warn: Callable[[str], None]) -> Memory:
    file = _MemoryFile(home, warn)
    return Memory(file.remembered, file.store)


class _MemoryFile:
    """A game goes on without its memory sooner than stop for it, and a file that cannot be read is never lost."""

    def __init__(self, home: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = home / "memory.json", warn
        self._lock = FileLock(home / "locks" / "memory", timeout=_WAIT_SECONDS)
        self._adapter = TypeAdapter(Remembered)
        self._usable = True
        self._unsaved: list[Edit] = []
        self.remembered = self._read()

    def store(self, edit: Edit) -> Remembered:
        edit(self.remembered)
        self._unsaved.append(edit)
        try:
            with self._lock:
                self._merge()
        except (UserError, OSError) as error:
            if len(self._unsaved) == 1:
                cause = error if isinstance(error, UserError) else f"Cannot write {self._path}: {error}."
                self._warn(f"{cause} What is played and learned will not be remembered.")
        return self.remembered

    def _merge(self) -> None:
        """Another host may have written it since it was read."""
        latest = self._read() if self._usable else self.remembered
        if self._usable:
            for edit in self._unsaved:
                edit(latest)
            fields = self._adapter.dump_python(latest, mode="json")
            write_whole(self._path, json.dumps({"format": FORMAT, **fields}, indent=1))
            self.remembered = latest
        self._unsaved.clear()

    def _read(self) -> Remembered:
        path = self._path
        if not path.exists():
            return Remembered()
        try:
            stored = json.loads(read_text(path, _MAX_BYTES))
            if stored["format"] <= FORMAT:
                return self._adapter.validate_python(stored)
            self._warn(f"A newer version of Tablehost wrote {path}, so it is left as it is and not used.")
        except (UserError, ValueError, LookupError, TypeError, RecursionError):
            aside = path.with_name(f"{path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}{path.suffix}")
            with contextlib.suppress(OSError):
                path.rename(aside)
                self._warn(f"{path} is damaged. It is kept as {aside.name}, and a new one is begun.")
                return Remembered()
            self._warn(f"{path} cannot be read, so it is left as it is and not used.")
        self._usable = False
        return Remembered()
