"""Running Python on another core, which a thread cannot do.

`multiprocessing` would either fork a process that has threads and holds the build's lock, or run
the caller's script again. A plain child process does neither, and ends by itself if we are killed.
"""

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

from wordkiln._base.interpreter import tune_for_builds
from wordkiln._base.messages import log
from wordkiln._base.workers import Progress

R = TypeVar("R")

_CHILD = f"""
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
from {__name__} import serve
serve()
"""


class Aside:
    """The parent's end. If a call fails in any way, the child ends, and the call raises."""

    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self._requests, self._answers = requests, answers

    def call(self, function: Callable[[Progress], R], progress: Progress | None = None) -> R:
        """What the function logs is logged here, once it has succeeded."""
        _send(self._requests, pickle.dumps(function))
        while isinstance(answer := pickle.load(self._answers), tuple):
            if progress:
                progress(*answer)
        result, *records = answer
        for record in records:
            if log.isEnabledFor(record.levelno):
                log.handle(record)
        return cast(R, result)


@contextmanager
def process_aside() -> Iterator[Aside]:
    """A process that makes calls, one at a time. It is gone when the block ends."""
    command = [sys.executable or "", "-P", "-c", _CHILD]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as child:
        requests, answers = cast(IO[bytes], child.stdin), cast(IO[bytes], child.stdout)
        try:
            _send(requests, sys.path)
            yield Aside(requests, answers)
        finally:
            child.kill()
            with suppress(OSError):
                requests.close()


def serve() -> None:
    """The child's end."""
    calls: SimpleQueue[bytes] = SimpleQueue()
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr

    def listen() -> None:
        try:
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)  # The parent has gone, so nothing more may be written.

    Thread(target=listen, daemon=True).start()
    tune_for_builds()
    log.addHandler(QueueHandler(records))
    log.setLevel(logging.INFO)
    try:
        while True:
            result = pickle.loads(calls.get())(lambda *progress: _send(answers, progress))
            _send(answers, [result, *(records.get() for _ in range(records.qsize()))])
    finally:
        os._exit(1)


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
