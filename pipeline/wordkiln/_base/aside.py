"""Running pure Python on a second core, which a thread cannot do.

`multiprocessing` would either fork a process that has threads and holds the build's lock, or run
the caller's script again. A plain child process does neither, and ends by itself if we are killed.
"""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import TypeVar, cast

T = TypeVar("T")
R = TypeVar("R")

_CHILD = """
import gc, os, pickle, sys
gc.disable()
sys.path[:], call = pickle.load(sys.stdin.buffer)
function, argument = pickle.loads(call)
pickle.dump(function(argument), sys.stdout.buffer)
sys.stdout.flush()
os._exit(0)
"""


@contextmanager
def aside(function: Callable[[T], R], argument: T, worthwhile: bool) -> Iterator[Callable[[], R]]:
    """Start `function(argument)` in another process, and yield a call that waits for its result.

    If that is not `worthwhile`, or the process fails, the call does the work here.
    """
    child: Popen[bytes] | None = None

    def result() -> R:
        if child and child.stdout:
            answer = child.stdout.read()
            if child.wait() == 0:
                return cast(R, pickle.loads(answer))
        return function(argument)

    with ExitStack() as stack:
        if worthwhile and sys.executable:
            with suppress(OSError):
                command = [sys.executable, "-P", "-c", _CHILD]
                child = stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL))
                stack.callback(child.kill)
                assert child.stdin
                with child.stdin:
                    pickle.dump((sys.path, pickle.dumps((function, argument))), child.stdin)
        yield result
