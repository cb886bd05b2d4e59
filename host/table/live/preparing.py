"""Having the recogniser get ready for what the table expects, before anyone speaks."""

from collections.abc import Callable
from concurrent.futures import Executor, Future

from host.hearing.recogniser import Recogniser
from host.judging.heard import Expected

_NAMES_IN_WARNING = 8


class Preparer:
    def __init__(self, recogniser: Recogniser, worker: Executor, warn: Callable[[str], None]) -> None:
        self._recogniser, self._worker, self._warn = recogniser, worker, warn
        self._prepared: Expected | None = None
        self._working: Future[tuple[str, ...]] | None = None
        self._reported: set[str] = set()

    def prepare(self, expected: Expected) -> None:
        if self._working and self._working.done():
            # If it failed, hearing will prepare again, and say so if that fails too.
            self._report(() if self._working.exception() else self._working.result())
            self._working = None
        if not self._working and expected != self._prepared:
            self._prepared, self._working = expected, self._worker.submit(self._recogniser.prepare, expected)

    def _report(self, unhearable: tuple[str, ...]) -> None:
        if new := [name for name in unhearable if name not in self._reported]:
            self._reported.update(new)
            more = f" and {len(new) - _NAMES_IN_WARNING} more" if len(new) > _NAMES_IN_WARNING else ""
            self._warn(f"This recogniser cannot hear: {', '.join(new[:_NAMES_IN_WARNING])}{more}.")
