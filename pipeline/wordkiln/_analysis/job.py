"""What a stage is handed."""

from dataclasses import dataclass

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.settings import Settings
from wordkiln._runner.output import Output


@dataclass(frozen=True)
class Job:
    """A stage's name, the run's settings, the stages so far, its inputs, and where it writes."""

    stage: str
    settings: Settings
    build: StoredBuild
    inputs: dict[str, str]
    output: Output
