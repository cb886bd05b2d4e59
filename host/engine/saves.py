"""The folder of saves: finding a game, and being the only host to write to it."""

import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from host.engine.game import Game
from host.engine.journal import Journal, SaveFailed, says_it_is_over, whole_lines
from host.engine.notes import Notes
from host.errors import UserError

# A longer break than this ends an evening.
_BREAK_SECONDS = 5 * 3600
_RECENT_SECONDS = 3 * 86_400


class SaveInUse(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"Another Tablehost is playing the game in {path}. Quit that one first.")


class Saves:
    """Any save can be read. Only the one that was last created or taken may be written to."""

    def __init__(self, home: Path, games: Mapping[str, Game[Any]], warn: Callable[[str], None]) -> None:
        self._home = home
        self._games = games
        self._warn = warn
        self._warned: set[str] = set()
        self._lock: BaseFileLock | None = None
        self._held: Path | None = None

    def create(self, game: Game[Any], setup: object, notes: Notes) -> Journal[Any]:
        path = self._home / "saves" / f"{time.strftime('%Y%m%d-%H%M%S')}-{game.name}-{uuid.uuid4().hex[:8]}.jsonl"
        lock = self._lock_on(path)
        journal = Journal.create(path, game, setup, notes)
        self._hold(path, lock)
        return journal

    def take(self, path: Path) -> Journal[Any]:
        """Read afresh, as another host may have played on since it was found."""
        lock = self._lock if path == self._held else self._lock_on(path)
        try:
            journal = Journal.read(path, self._games)
            if journal.damaged_line:
                self._cut_at_damage(path, journal.damaged_line)
            os.utime(path)
        except OSError as error:
            raise SaveFailed(path, error) from None
        self._hold(path, lock)
        return journal

    def release(self) -> None:
        self._hold(None, None)

    def all(self, within: float = float("inf")) -> Iterator[Journal[Any]]:
        """The most recently played first. `within` is in seconds."""
        return filter(None, map(self._read, self._paths(within)))

    def latest_unfinished(self, game: str | None) -> Journal[Any] | None:
        """One in which nothing has happened, as when the host is started again by mistake, hides no other."""
        empty = None
        for journal in filter(None, (self._read(path) for path in self._paths() if not says_it_is_over(path))):
            if game in (None, journal.history.game.name) and not journal.is_over:
                if not journal.is_empty or journal.notes.follows_on:
                    return journal
                empty = empty or journal
        return empty

    def last_played(self) -> Journal[Any] | None:
        """Of recent days, other than the one that is being played here or anywhere else."""
        others = (path for path in self._paths(_RECENT_SECONDS) if path != self._held and not self.is_in_use(path))
        return next((one for one in map(self._read, others) if one and not one.is_empty and not one.given_up), None)

    def tonight(self) -> list[Journal[Any]]:
        """In the order in which they were last played."""
        found, since = [], time.time()
        for journal in self.all(_RECENT_SECONDS):
            if journal.touched_at >= since - _BREAK_SECONDS:
                found.append(journal)
                since = min(since, max(journal.began_at, journal.touched_at - _BREAK_SECONDS))
        return found[::-1]

    def is_in_use(self, path: Path) -> bool:
        """By another host."""
        try:
            if path != self._held:
                self._lock_on(path).release()
        except (SaveInUse, SaveFailed) as problem:
            return isinstance(problem, SaveInUse)
        return False

    def _paths(self, within: float = float("inf")) -> list[Path]:
        changed = {}
        for path in (self._home / "saves").glob("*.jsonl"):
            try:
                changed[path] = path.stat().st_mtime_ns
            except OSError as error:
                self._warn_once(f"Skipping the save {path}: {error.strerror}.")
        recent = (path for path, at in changed.items() if at / 1e9 > time.time() - within and path.is_file())
        return sorted(recent, key=lambda path: (changed[path], path), reverse=True)

    def _read(self, path: Path) -> Journal[Any] | None:
        try:
            journal = Journal.read(path, self._games)
        except (UserError, OSError) as error:
            self._warn_once(f"Skipping the save {path}: {getattr(error, 'strerror', None) or error}")
            return None
        if journal.damaged_line:
            self._warn_once(f"Line {journal.damaged_line} of the save {path} is damaged, so it opens up to there.")
        return journal

    def _cut_at_damage(self, path: Path, line: int) -> None:
        original = path.with_name(f"{path.name}.damaged-{uuid.uuid4().hex[:4]}")
        shutil.copyfile(path, original)
        os.truncate(path, sum(len(whole) + 1 for whole in whole_lines(path)[: line - 1]))
        self._warn(f"The damaged save is kept as {original.name}.")

    def _lock_on(self, path: Path) -> BaseFileLock:
        """The system frees it when the host dies."""
        lock = FileLock(self._home / "locks" / path.stem, timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise SaveInUse(path) from None
        except OSError as error:
            raise SaveFailed(path, error) from None
        return lock

    def _hold(self, path: Path | None, lock: BaseFileLock | None) -> None:
        if self._lock and self._lock is not lock:
            with suppress(OSError):
                self._lock.release()
        self._held, self._lock = path, lock

    def _warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._warn(message)
