"""Asking and telling, on a terminal or through pipes."""

import io
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def session() -> Iterator[None]:
    """Set the terminal up for a game, and leave quietly on the end of input or Ctrl-C."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if is_interactive():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives `input` line editing.
    try:
        yield
    except (EOFError, KeyboardInterrupt):
        print("\nYou left the game.")


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(prompt: str) -> str:
    """One trimmed line. Piped answers are echoed, so that the output reads as a game."""
    if sys.stdin is None:
        raise EOFError
    answer = input(prompt).strip()
    if not is_interactive():
        print(answer if answer.isprintable() else repr(answer))
    return answer


def say(*lines: str) -> None:
    """Print lines; on a terminal, broken between words to fit it."""
    for line in lines:
        if sys.stdout.isatty():
            line = textwrap.fill(line, shutil.get_terminal_size().columns, break_on_hyphens=False)
        print(line)
