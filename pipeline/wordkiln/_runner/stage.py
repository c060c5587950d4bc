"""What a stage declares to the runner."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from wordkiln._base.settings import Settings


@dataclass(frozen=True)
class Stage:
    """A step that writes the folder of its name. Its code is `run(job)` in the module `code`.

    needs: every earlier stage that it may read.
    settings: the settings that decide its result. For one that names a file, the contents count.
    inputs: gives whatever else decides the result, such as checksums or the date.
    user_file: gives the path of a file that the stage extends but the user owns: the ledger.
    consults: files of earlier stages, as (stage, file), that it reads only if they are there.
    needs_for: gives those of `needs` that it reads under some settings. With `--game ladder`, the
        packs stage reads only the ladder pool, so the other pools need not be built.
    """

    name: str
    code: str
    help: str
    needs: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    inputs: Callable[[Settings], dict[str, str]] = lambda _: {}
    user_file: Callable[[Settings], Path] | None = None
    consults: tuple[tuple[str, str], ...] = ()
    needs_for: Callable[[Settings], Iterable[str]] | None = None

    def under(self, settings: Settings) -> "Stage":
        """This stage, with only the needs that it has under these settings."""
        if self.needs_for is None:
            return self
        needed = set(self.needs_for(settings))
        return replace(self, needs=tuple(name for name in self.needs if name in needed))

    @property
    def waits_for(self) -> set[str]:
        return {*self.needs, *(earlier for earlier, _ in self.consults)}
