"""Python's own settings, where their defaults slow a build."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def tune_for_builds() -> None:
    """Only for a process that is ours: a caller's program keeps its own settings."""
    # OpenBLAS is never used, and its idle threads would spin on cores that --jobs has ruled out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At its default, the collector scans a build's objects over and over and frees few.
    gc.set_threshold(200_000)
    # At its default, a kernel's thread waits 5 ms for the interpreter after every call.
    sys.setswitchinterval(0.0002)


@contextmanager
def collector_paused() -> Iterator[None]:
    """While a stage makes objects by the million, the collector would free few of them.

    It runs once at the end, over those objects alone.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.collect(0)
            gc.enable()
