"""Warnings for the user. The command line prints them; a program gets them through `logging`."""

import logging

log = logging.getLogger("wordkiln")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: `1 word`, `2,000 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
