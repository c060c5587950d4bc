"""The folder around a build. Remembered paths inside it follow it when it is moved or copied."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from wordkiln._base.settings import RULES

_READ = ("file", "source")
_PATHS = (*_READ, "path")


@dataclass(frozen=True)
class Project:
    """Where a project was, in full, and its build folder, counted from there."""

    folder: str
    build: str

    @classmethod
    def around(cls, out: Path, last: Self | None) -> Self:
        """The project as before; else the working folder if it holds `out`; else `out`'s parent."""
        if last and last._is_still_at(out):
            return last
        out = _in_full(out)
        if last and (Path(last.build).parts == out.parts[-len(Path(last.build).parts) :]):
            folder = out.parents[len(Path(last.build).parts) - 1]
        else:
            folder = Path.cwd() if out.is_relative_to(Path.cwd()) else out.parent
        return cls(str(folder), out.relative_to(folder).as_posix())

    def follow(self, settings: Mapping[str, Any], out: Path) -> dict[str, Any]:
        """Remembered settings as they read now that the build is in `out`."""
        if self._is_still_at(out):
            return dict(settings)

        def moved(path: Path, kind: str) -> str:
            if not path.is_relative_to(self.folder):
                return str(path)
            new = _in_full(out / os.path.relpath(path, Path(self.folder, self.build)))
            # A build that moved alone may still read its lists, but never writes to the old place.
            return str(path if kind in _READ and path.exists() and not new.exists() else new)

        return _with_paths(settings, moved)

    def _is_still_at(self, out: Path) -> bool:
        return Path(self.folder, self.build).resolve() == out.resolve()


def placeless(made_from: Mapping[str, Any]) -> dict[str, Any]:
    """What a stage came from, with files by name and checksum: where they lie changes nothing."""
    return {
        **made_from,
        "settings": _with_paths(made_from["settings"], lambda path, _: path.name),
        "inputs": [(Path(label).name, value) for label, value in made_from["inputs"].items()],
    }


def _with_paths(settings: Mapping[str, Any], change: Callable[[Path, str], str]) -> dict[str, Any]:
    """Settings as JSON holds them, with each path changed. Names and addresses are no paths."""

    def changed(value: Any, kind: str) -> Any:
        if isinstance(value, list):
            return [changed(item, kind) for item in value]
        is_path = kind in _PATHS and isinstance(value, str) and Path(value).is_absolute()
        return change(Path(value), kind) if is_path else value

    return {
        name: changed(value, RULES[name].kind) if name in RULES else value
        for name, value in settings.items()
    }


def _in_full(path: Path) -> Path:
    """Links are not followed, as a build folder may be one to another disk."""
    return Path(os.path.normpath(path.absolute()))
