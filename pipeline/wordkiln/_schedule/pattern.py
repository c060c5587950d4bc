"""`--pattern`: the difficulty of each day of the week."""

from wordkiln._base.errors import InputError
from wordkiln._base.settings import DIFFICULTIES

_WEEK = 7


def read_pattern(text: str) -> tuple[str, ...]:
    """Seven difficulties from Monday on. A single one stands for the whole week."""
    names = tuple(text.lower().replace(",", " ").split())
    if len(names) not in (1, _WEEK) or not set(names) <= set(DIFFICULTIES):
        raise InputError(
            f"--pattern must be seven of {', '.join(DIFFICULTIES)} with commas between, from "
            f"Monday to Sunday, or one for every day; not {text!r}."
        )
    return names * (_WEEK // len(names))
