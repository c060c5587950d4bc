"""Word graphs, exact best play, puzzle packs and daily schedules from any word list.

The names in `__all__` are the public API. Every module that starts with an underscore is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wordkiln._base.errors import (
    BuildError,
    InputError,
    NoRouteError,
    UnknownWordError,
    WordkilnError,
)
from wordkiln._base.version import __version__

__all__ = [
    "Build",
    "BuildError",
    "InputError",
    "NoRouteError",
    "Route",
    "Score",
    "UnknownWordError",
    "WordList",
    "WordkilnError",
    "__version__",
    "build",
    "from_words",
    "open_build",
]

if TYPE_CHECKING:
    from wordkiln._api.word_list import Build, Route, Score, WordList, build, from_words, open_build
else:

    def __getattr__(name: str) -> object:
        # The API loads on first use, so that the command line starts without NumPy and Arrow.
        if name in __all__:
            return getattr(import_module("wordkiln._api.word_list"), name)
        raise AttributeError(f"module 'wordkiln' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
