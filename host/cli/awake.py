"""Keeping the computer awake, since nobody touches it during a game."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def staying_awake(display: bool) -> Iterator[bool]:
    """Gives whether the system agreed. One with no desktop has nobody to ask, and seldom sleeps."""
    from wakepy import keep

    with (keep.presenting if display else keep.running)(on_fail="pass") as mode:
        yield bool(mode.active)
