"""The host's lines, from content/lines. A key is "file.name"."""

import math
import random
import re
import tomllib
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from host.cues import Cue
from host.paths import CONTENT


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((CONTENT / "lines" / f"{name}.toml").read_text(encoding="utf-8"))


def _lookup(key: str, table: str) -> list[str]:
    file, name = key.split(".")
    found = _file(file)[table][name]
    return [found] if isinstance(found, str) else list(found)


def wording(key: str, **values: object) -> str:
    """A piece of a line, which has one wording."""
    return _lookup(key, "lines")[0].format(**values)


def counted(number: float, unit: str) -> str:
    one, many = _lookup(f"table.{unit}", "units")
    if abs(number) == 0.5:
        return signed(number).replace("a half", f"half a {one}")
    return f"{signed(number)} {one if abs(number) == 1 else many}"


def signed(number: float) -> str:
    whole, half = divmod(abs(number), 1)
    size = str(int(whole)) if not half else f"{int(whole)} and a half" if whole else "a half"
    return f"minus {size}" if number < 0 else size


def times(count: int) -> str:
    return wording("table.once" if count == 1 else "table.twice" if count == 2 else "table.times", count=count)


def length_of_time(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    parts = zip((*divmod(minutes, 60), rest), ("hour", "minute", "second"), strict=True)
    return listed([counted(number, unit) for number, unit in parts if number])


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


class Speaker:
    """Gathers what the host is about to say."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._last_variant: dict[str, str] = {}
        self._sounds: list[str | Cue] = []
        # Written name to how the voice should say it.
        self.respellings: dict[str, str] = {}

    def line(self, key: str, /, *, about: str | None = None, many: bool = False, **values: object) -> str:
        """A variant other than the last. With `about`, always the same one, so that it can be rendered ahead."""
        variants = _lookup(f"{key}-many" if many else key, "lines")
        if about is not None:
            variant = variants[zlib.crc32(about.encode()) % len(variants)]
        else:
            variant = self._random.choice([v for v in variants if v != self._last_variant.get(key)] or variants)
            self._last_variant[key] = variant
        return re.sub(r"(?<=[.!?])\.(?= |$)", "", variant.format(**values))

    def say(self, key: str, /, **values: Any) -> None:
        self.read(self.line(key, **values))

    def say_first_time(self, key: str, /, **values: Any) -> None:
        if key not in self._last_variant:
            self.say(key, **values)

    def explanation(self, key: str, /, **values: Any) -> str:
        """In full the first time, from the line that ends in -first."""
        return self.line(key if f"{key}-first" in self._last_variant else f"{key}-first", **values)

    def read(self, text: str) -> None:
        if text:
            self._sounds.append(text[0].upper() + text[1:])

    def cue(self, cue: Cue) -> None:
        self._sounds.append(cue)

    @contextmanager
    def muted(self) -> Iterator[None]:
        said = len(self._sounds)
        yield
        del self._sounds[said:]

    @property
    def has_more(self) -> bool:
        return bool(self._sounds)

    def take(self) -> list[str | Cue]:
        sounds, self._sounds = self._sounds, []
        return sounds

    def respelled(self, text: str) -> str:
        for name, spoken in self.respellings.items():
            text = spoken.join(re.split(rf"(?<!\w){re.escape(name)}(?!\w)", text))
        return text
