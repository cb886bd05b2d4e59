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
_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_trim = getattr(_libc, "malloc_trim", None)
# Blocks from this size are mapped by themselves. On the heap, the holes between them double the voice's peak.
_M_MMAP_THRESHOLD, _LARGE_BYTES = -3, 4 << 20
# Setting that stops glibc from adapting this one, and it would then hand memory back in the middle of a job.
_M_TRIM_THRESHOLD, _SPARE_BYTES = -1, 64 << 20


class _Worker(ThreadPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = super().submit(fn, *args, **kwargs)
        if _trim:
            super().submit(_trim, 0)
        return future


@contextmanager
def worker() -> Iterator[Executor]:
    """One thread, which gives its spare memory back after each job."""
    if _libc and _trim:
        _libc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        _libc.mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)
    executor = _Worker(1)
    try:
        yield executor
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
