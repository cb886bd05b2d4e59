"""What the page shows, passed from the game's thread to the server's."""

import asyncio
import contextlib
import json
import threading
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator
from typing import Any

TRANSCRIPT_LINES = 40
# Sending is the only way to find out that a page has gone.
_RESEND_SECONDS = 15


class Feed:
    """A Watcher. Each page is sent the whole of the latest picture, so nothing queues up for a slow one."""

    def __init__(self, invitation: str | None = None) -> None:
        self._lock = threading.Lock()
        self._picture: dict[str, Any] = {
            "state": None,
            "scene": None,
            "listening": False,
            "speaking": None,
            "closed": False,
            "invitation": invitation,
        }
        self._shown_at = time.monotonic()
        self._transcript: deque[dict[str, Any]] = deque(maxlen=TRANSCRIPT_LINES)
        self._host_is_speaking = False
        self._wakers: set[Callable[[], object]] = set()

    def heard(self, text: str) -> None:
        with self._changing():
            self._host_is_speaking = False
            self._add_line("table", text)

    def said(self, text: str) -> None:
        with self._changing():
            if self._host_is_speaking:
                self._transcript[-1]["text"] += f" {text}"
            else:
                self._add_line("host", text)
            self._host_is_speaking = True

    def showed(self, state: dict[str, Any], scene: dict[str, Any]) -> None:
        with self._changing():
            self._host_is_speaking = False
            self._picture.update(state=state, scene=scene)
            self._shown_at = time.monotonic()

    def listening(self, on: bool) -> None:
        with self._changing():
            self._picture["listening"] = on

    def speaking(self, sentence: str | None) -> None:
        with self._changing():
            self._picture["speaking"] = sentence

    def close(self) -> None:
        with self._changing():
            self._picture.update(closed=True, listening=False, speaking=None)

    @property
    def pages(self) -> int:
        return len(self._wakers)

    async def follow(self) -> AsyncGenerator[str, None]:
        """The picture as JSON, now and after each change, until the feed closes."""
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            if not changed.is_set():
                loop.call_soon_threadsafe(changed.set)

        with self._lock:
            self._wakers.add(wake)
        try:
            while True:
                with self._lock:
                    changed.clear()
                    closed = self._picture["closed"]
                    # The age lets a page that opens in mid-turn start its countdown in the right place.
                    age = time.monotonic() - self._shown_at
                    picture = json.dumps({**self._picture, "transcript": list(self._transcript), "age": age})
                yield picture
                if closed:
                    return
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_RESEND_SECONDS):
                        await changed.wait()
        finally:
            with self._lock:
                self._wakers.discard(wake)

    def _add_line(self, who: str, text: str) -> None:
        number = self._transcript[-1]["number"] + 1 if self._transcript else 1
        self._transcript.append({"number": number, "who": who, "text": text})

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            for wake in self._wakers:
                wake()
