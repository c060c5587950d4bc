"""Reading a build folder. Every file is checked against the manifest before it is used."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from wordkiln._base.errors import BuildError
from wordkiln._base.settings import Settings
from wordkiln._runner.config import Request
from wordkiln._runner.manifest import Manifest, StageRecord


class NotBuiltError(BuildError):
    """A stage has never run in this folder, or was not asked for one of its files."""


@dataclass(frozen=True)
class BuildFolder:
    """The stages in `out`. While a build runs, those it has made are still in `staged`."""

    out: Path
    manifest: Manifest
    staged: dict[str, Path] = field(default_factory=dict)

    @classmethod
    def open(cls, out: Path) -> Self:
        manifest = Manifest.read(out)
        if not manifest.stages:
            raise BuildError(
                f"There is no build in {out}. Run `wordkiln build`, or name one with --out."
            )
        return cls(out, manifest)

    @property
    def settings(self) -> Settings:
        """The settings that the build remembers. No flag or config file counts here."""
        return Request({"out": self.out}).resolve(self.manifest.settings).settings

    def record(self, stage: str) -> StageRecord:
        if stage not in self.manifest.stages:
            raise NotBuiltError(
                f"The {stage} stage in {self.out} is not built. {self._remedy(stage)}"
            )
        if not self.manifest.is_current(stage):
            raise BuildError(
                f"The {stage} stage in {self.out} is out of date. {self._remedy(stage)}"
            )
        return self.manifest.stages[stage]

    def setting(self, stage: str, name: str) -> Any:
        """A setting that a stage was built with, as JSON holds it."""
        return self.record(stage).made_from["settings"][name]

    def file(self, stage: str, name: str) -> Path:
        """The path of an intact file of a current stage."""
        record = self.record(stage)
        folder = self.staged.get(stage, self.out / stage)
        if name not in record.files:
            raise NotBuiltError(f"This build has no {folder / name}. {self._remedy(stage)}")
        if stage not in self.staged and not record.is_intact(folder, name):
            raise BuildError(f"{folder / name} is missing or was changed. {self._remedy(stage)}")
        return folder / name

    def last_written(self, stage: str, name: str) -> Path | None:
        """A file as its stage last wrote it, even if that is out of date. None if there is none."""
        record, folder = self.manifest.stages.get(stage), self.staged.get(stage, self.out / stage)
        intact = record and name in record.files and record.is_intact(folder, name)
        return folder / name if intact else None

    def _remedy(self, stage: str) -> str:
        return f"Run `wordkiln {stage} --out {self.out}`."
