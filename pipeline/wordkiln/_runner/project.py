"""The folder around a build. Remembered paths inside it follow it when it is moved or copied."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from wordkiln._base.settings import RULES, Rule


@dataclass(frozen=True)
class Project:
    """A project's absolute `folder`, and the path of its `build` folder relative to that."""

    folder: str
    build: str

    @classmethod
    def around(cls, out: Path, last: Self | None) -> Self:
        """The project that the build in `out` belongs to.

        If `out` still ends in the `last` project's build path, the project is the folder above
        that. Otherwise it is the working folder if that holds `out`, or else the parent of `out`.
        """
        if last and last._is_still_at(out):
            return last
        out = _in_full(out)
        if last and (Path(last.build).parts == out.parts[-len(Path(last.build).parts) :]):
            folder = out.parents[len(Path(last.build).parts) - 1]
        else:
            folder = Path.cwd() if out.is_relative_to(Path.cwd()) else out.parent
        return cls(str(folder), out.relative_to(folder).as_posix())

    def follow(self, settings: Mapping[str, Any], out: Path) -> dict[str, Any]:
        """Update the paths in remembered settings, for a build that has moved to `out`."""
        if self._is_still_at(out):
            return dict(settings)

        def moved(path: Path, rule: Rule) -> str:
            if not path.is_relative_to(self.folder):
                return str(path)
            new = _in_full(out / os.path.relpath(path, Path(self.folder, self.build)))
            # A list that was left behind is still read there. A ledger is never written there.
            return str(path if rule.is_input and path.exists() and not new.exists() else new)

        return _with_paths(settings, moved)

    def _is_still_at(self, out: Path) -> bool:
        return Path(self.folder, self.build).resolve() == out.resolve()


def without_folders(made_from: Mapping[str, Any]) -> dict[str, Any]:
    """A stage's `made_from` with each path cut to its file name, so that a move reruns nothing."""
    return {
        **made_from,
        "settings": _with_paths(made_from["settings"], lambda path, _: path.name),
        "inputs": [(Path(label).name, value) for label, value in made_from["inputs"].items()],
    }


def _with_paths(settings: Mapping[str, Any], change: Callable[[Path, Rule], str]) -> dict[str, Any]:
    """Apply `change` to each path in settings read from JSON, but not to list names or URLs."""

    def changed(value: Any, rule: Rule) -> Any:
        if isinstance(value, list):
            return [changed(item, rule) for item in value]
        may_be_path = (rule.is_input or rule.kind == "path") and isinstance(value, str)
        return change(Path(value), rule) if may_be_path and Path(value).is_absolute() else value

    return {
        name: changed(value, RULES[name]) if name in RULES else value
        for name, value in settings.items()
    }


def _in_full(path: Path) -> Path:
    """Links are not followed, as a build folder may be one to another disk."""
    return Path(os.path.normpath(path.absolute()))
