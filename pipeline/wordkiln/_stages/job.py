"""What a stage is handed."""

from dataclasses import dataclass

from wordkiln._base.settings import Settings
from wordkiln._runner.output import Output
from wordkiln._stored import StoredBuild


@dataclass(frozen=True)
class Job:
    """The run's settings, the stages so far, the stage's declared inputs, and where it writes."""

    settings: Settings
    build: StoredBuild
    inputs: dict[str, str]
    output: Output
