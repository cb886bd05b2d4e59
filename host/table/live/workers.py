"""The threads that recognise and render."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
# glibc keeps what each thread has freed, so the recogniser's peak and the voice's would add up.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


class _Worker(ThreadPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = super().submit(fn, *args, **kwargs)
        if _trim:
            super().submit(_trim, 0)
        return future


@contextmanager
def worker() -> Iterator[Executor]:
    """One thread, which gives its spare memory back after each job."""
    executor = _Worker(1)
    try:
        yield executor
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
