"""The one place that sets Numba's options. Only kernel modules import it.

Keep a kernel and the kernels it calls in one file: the cache does not notice edits elsewhere.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache

from wordkiln._base.messages import ONCE, log

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile plain loops over arrays, to run without the interpreter lock.

    A kernel cannot allocate, slice-assign or return an array; its caller passes in every one. Numba
    then needs no reference counts, which would slow threads down, and compiles in half the time.
    """
    options = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    dispatcher = numba.njit(**options)(function)
    try:
        dispatcher._cache = _QuickCache(function)  # `cache=True` puts a FunctionCache here.
    except RuntimeError:
        advice = "No cache folder is writable, so every run compiles. Set NUMBA_CACHE_DIR to one."
        log.info(advice, extra=ONCE)
    return cast(F, dispatcher)


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache of compiled code, without the setting-up of the compiler.

    Before it loads anything, Numba imports all that it can compile, SciPy included, and compiles
    its allocator. That costs each process half a second, and our kernels use none of it.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    def on_start(self, happening: Any) -> None:
        if happening.data["dispatcher"].py_func.__module__.startswith("wordkiln."):
            log.info("Compiling the kernels for this machine. Later runs reuse them.", extra=ONCE)

    def on_end(self, happening: Any) -> None:
        """Numba requires this method, but there is nothing to report at the end."""


event.register("numba:compile", _CompileNotice())
