"""Running Python on another core, which a thread cannot do, and tuning a process for builds.

`multiprocessing` would either fork a process that has threads and holds the build's lock, or run
the caller's script again. A plain child process does neither, and ends by itself if its parent is
killed.
"""

import gc
import logging
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import IO, Any, TypeVar, cast

from wordkiln._base.messages import log
from wordkiln._base.workers import Progress

R = TypeVar("R")

_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class ChildProcess:
    """A second Python that calls functions for this one, one at a time.

    The parent sends a pickled function. The child answers with any number of
    `("progress", (task, done, total))`, and then `("done", (result, log records))`.
    If the function fails in any way, the child ends, and `call` raises.
    """

    def __init__(self) -> None:
        command = [sys.executable or "", "-P", "-c", _CHILD, *map(str, sys.path)]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)

    def call(self, function: Callable[[Progress], R], progress: Progress | None = None) -> R:
        """Call `function` in the child. What it logs is logged here, once it has succeeded."""
        # Pickled twice, so that the thread that reads it need not import what it refers to.
        _send(cast(IO[bytes], self._process.stdin), pickle.dumps(function))
        while True:
            kind, contents = pickle.load(cast(IO[bytes], self._process.stdout))
            if kind == "done":
                break
            if progress:
                progress(*contents)
        result, records = contents
        for record in records:
            if log.isEnabledFor(record.levelno):
                log.handle(record)
        return cast(R, result)

    def close(self) -> None:
        """End the child, even in the middle of a call."""
        with suppress(OSError), self._process:
            self._process.kill()


def serve() -> None:
    """The child's main loop."""
    calls: SimpleQueue[bytes] = SimpleQueue()
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    requests, answers = _take_over(0, "rb"), _take_over(1, "wb")

    def listen() -> None:
        try:
            while True:
                calls.put(pickle.load(requests))
        finally:
            os._exit(0)  # The pipe has closed, so the parent is dead. Stop writing to its build.

    Thread(target=listen, daemon=True).start()
    tune_for_builds()
    log.addHandler(QueueHandler(records))
    log.setLevel(logging.INFO)
    try:
        while True:
            result = pickle.loads(calls.get())(lambda *step: _send(answers, ("progress", step)))
            _send(answers, ("done", (result, [records.get() for _ in range(records.qsize())])))
    finally:
        os._exit(1)


def _take_over(stream: int, mode: str) -> IO[bytes]:
    """Move a standard stream to a descriptor that no library knows, and put nothing in its place.

    On Windows, a library that looks at standard input as it loads, as NumPy does (its issue 24290),
    waits for as long as another thread is reading from it.
    """
    private = os.fdopen(os.dup(stream), mode)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, stream)
    os.close(nothing)
    return private


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def tune_for_builds() -> None:
    """Change those of Python's defaults that slow a build. Never call it in a user's program."""
    # OpenBLAS is never used, and its idle threads would spin on cores that --jobs has ruled out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.meta_path.insert(0, _WithoutPandas())
    # At its default, the collector scans a build's objects over and over and frees few.
    gc.set_threshold(200_000)
    # At its default, a kernel's thread waits 5 ms for the interpreter after every call.
    sys.setswitchinterval(0.0002)


class _WithoutPandas:
    """Makes pandas seem not to be installed. Only the Python API uses it, and no command.

    Arrow would import it just to ask whether an argument is a Series: 0.3 s and 30 MB a process.
    """

    def find_spec(self, name: str, path: Any, target: Any = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("wordkiln's commands do without pandas", name=name)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Stop garbage collection while code makes objects by the million and drops few of them.

    The collector runs once at the end, over the new objects only.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.collect(0)
            gc.enable()
