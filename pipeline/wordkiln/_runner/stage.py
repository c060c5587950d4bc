"""What a stage declares to the runner."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from wordkiln._base.settings import Settings


@dataclass(frozen=True)
class Stage:
    """A step that writes the folder of its name. Its code is `run(job)` in the module `code`.

    `inputs` gives whatever else decides the result, such as checksums or the date; settings of the
    kind "file" count without it. `user_file` names a file that the stage extends but the user owns.
    `consults` names files of earlier stages that it reads if they are there, but does not need.
    """

    name: str
    code: str
    help: str
    needs: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    inputs: Callable[[Settings], dict[str, str]] = lambda _: {}
    user_file: Callable[[Settings], Path] | None = None
    consults: tuple[tuple[str, str], ...] = ()

    @property
    def waits_for(self) -> set[str]:
        return {*self.needs, *(earlier for earlier, _ in self.consults)}
