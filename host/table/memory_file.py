"""The file that holds what has been played and learned."""

import contextlib
import json
import time
from collections.abc import Callable
from pathlib import Path

from pydantic import TypeAdapter

from host.errors import UserError
from host.session.memory import Memory, Remembered
from host.textfiles import read_text, write_whole

FORMAT = 1
_MAX_BYTES = 50_000_000


def open_memory(home: Path, warn: Callable[[str], None]) -> Memory:
    """A game goes on without its memory sooner than stop for it, and a file that cannot be read is never lost."""
    path, adapter = home / "memory.json", TypeAdapter(Remembered)
    problems: set[str] = set()

    def keep(remembered: Remembered) -> None:
        try:
            write_whole(path, json.dumps({"format": FORMAT, **adapter.dump_python(remembered, mode="json")}, indent=1))
        except UserError as error:
            if str(error) not in problems:
                problems.add(str(error))
                warn(f"{error} What is played and learned will not be remembered.")

    if not path.exists():
        return Memory(Remembered(), keep)
    try:
        stored = json.loads(read_text(path, _MAX_BYTES))
        if stored["format"] <= FORMAT:
            return Memory(adapter.validate_python(stored), keep)
        warn(f"A newer version of Tablehost wrote {path}, so it is left as it is and not used.")
    except (UserError, ValueError, LookupError, TypeError):
        aside = path.with_name(f"{path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}{path.suffix}")
        with contextlib.suppress(OSError):
            path.rename(aside)
            warn(f"{path} is damaged. It is kept as {aside.name}, and a new one is begun.")
            return Memory(Remembered(), keep)
        warn(f"{path} cannot be read, so it is left as it is and not used.")
    return Memory(Remembered(), lambda remembered: None)
