"""`manifest.json`: what a build folder holds, and what it was made from."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from wordkiln._base.errors import BuildError
from wordkiln._base.files import checksum, json_bytes
from wordkiln._base.version import __version__
from wordkiln._runner.project import Project

FORMAT_VERSION = 1
MANIFEST = "manifest.json"


class DamagedManifestError(BuildError):
    """The manifest is there, but does not read as one."""


@dataclass(frozen=True)
class StageRecord:
    """One finished stage. It is up to date while everything in `made_from` is the same."""

    made_from: dict[str, Any]
    files: dict[str, dict[str, Any]]
    notes: list[str]
    details: list[str]
    user_file: str | None = None

    def __post_init__(self) -> None:
        parts = [self.made_from[name] for name in ("settings", "inputs", "needs")]
        if not all(isinstance(part, dict) for part in (*parts, *self.files.values())):
            raise TypeError("a stage's record has the wrong shape")

    @property
    def digest(self) -> str:
        """A checksum that later stages record. When it changes, they are out of date."""
        parts = [self.made_from["settings"], self.made_from["needs"], self.files]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

    def damaged_files(self, folder: Path) -> list[str]:
        return [name for name in self.files if not self.is_intact(folder, name)]

    def is_intact(self, folder: Path, name: str) -> bool:
        return checksum(folder / name) == str(self.files[name].get("sha256"))


@dataclass
class Manifest:
    settings: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    stages: dict[str, StageRecord] = field(default_factory=dict)
    project: Project | None = None

    @classmethod
    def read(cls, out: Path) -> Self:
        """The manifest of a folder; an empty one if it holds no build.

        If the project has moved, the paths in `settings` have moved with it.
        """
        path = out / MANIFEST
        try:
            data = json.loads(path.read_bytes())
            if data["format_version"] > FORMAT_VERSION:
                raise BuildError(
                    f"{path} has format version {data['format_version']}, and this wordkiln reads "
                    f"up to {FORMAT_VERSION}. Upgrade wordkiln, or choose another --out."
                )
            stages = {name: StageRecord(**each) for name, each in data["stages"].items()}
            project = Project(**data["project"]) if data.get("project") else None
            settings = project.follow(data["settings"], out) if project else data["settings"]
            return cls(dict(settings), dict(data["sources"]), stages, project)
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except OSError as error:
            raise BuildError(f"Cannot read {path}: {error.strerror}. Check --out.") from error
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise DamagedManifestError(
                f"{path} is damaged, or is not wordkiln's. Build again with --reset and your "
                "settings, or choose another --out."
            ) from error

    def to_bytes(self) -> bytes:
        versions = {"format_version": FORMAT_VERSION, "package_version": __version__}
        stages = {name: vars(record) for name, record in self.stages.items()}
        project = self.project and vars(self.project)
        return json_bytes({**versions, **vars(self), "stages": stages, "project": project})

    def is_current(self, stage: str) -> bool:
        """Whether a stage was built, and from the earlier stages as they now are."""
        return stage in self.stages and all(
            self.is_current(need) and self.stages[need].digest == digest
            for need, digest in self.stages[stage].made_from["needs"].items()
        )
