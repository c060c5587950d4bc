"""Warnings for the user. The command line prints them; a program gets them through `logging`."""

import logging

ONCE = {"once": True}
"""As a message's `extra`: say it once, however many kernels or processes come to it."""

_said: set[str] = set()


def _is_news(record: logging.LogRecord) -> bool:
    if not hasattr(record, "once"):
        return True
    is_new = record.msg not in _said
    _said.add(record.msg)
    return is_new


log = logging.getLogger("wordkiln")
log.addFilter(_is_news)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: `1 word`, `2,000 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
