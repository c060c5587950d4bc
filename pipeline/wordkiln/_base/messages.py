"""Warnings for the user. The command line prints them; a program gets them through `logging`."""

import logging
import re

PLACEHOLDER = re.compile(r"\{(\w+)\}")
"""Where a value goes in a text for players, as in `Try {word}.`"""

ONCE = {"once": True}
"""Pass `extra=ONCE` to show a message once, however many kernels or processes log it."""

_said: set[str] = set()


def _is_unsaid(record: logging.LogRecord) -> bool:
    if not hasattr(record, "once"):
        return True
    is_new = record.msg not in _said
    _said.add(record.msg)
    return is_new


log = logging.getLogger("wordkiln")
log.addFilter(_is_unsaid)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: `1 word`, `2,000 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
