"""What a stage declares to the runner, and the queue that hands stages out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from itertools import pairwise
from pathlib import Path
from threading import Condition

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
    reports: its files that tell what one run did, and so cannot be made again: `changes.csv`.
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
    reports: tuple[str, ...] = ()

    @property
    def waits_for(self) -> set[str]:
        return {*self.needs, *(earlier for earlier, _ in self.consults)}


class StageQueue:
    """Hands each stage to one of several threads, as soon as the stages before it are done.

    A stage is skipped unless `is_due`, which is asked when the stages before it are done.
    """

    def __init__(self, stages: Sequence[Stage], is_due: Callable[[Stage], bool]) -> None:
        self._left = {stage.name: stage for stage in stages}
        self._is_due = cache(is_due)
        self._sorter = TopologicalSorter(
            {stage.name: stage.waits_for & self._left.keys() for stage in stages}
        )
        self._sorter.prepare()
        self._ready: set[str] = set()
        self._changed = Condition()

    def has_work_to_share(self) -> bool:
        """Whether two of the stages that are left could run side by side."""
        with self._changed:
            self._next()
            pairs = pairwise(self._left.values())
            return any(one.name not in other.waits_for for one, other in pairs)

    def take(self) -> Stage | None:
        """Wait until a stage can run, and take it. None when all are done."""
        with self._changed:
            self._changed.wait_for(lambda: self._next() or not self._left)
            if stage := self._next():
                self._ready.remove(stage.name)
            return stage

    def work(self, run: Callable[[Stage], None], first: Stage | None = None) -> None:
        """Run stages until all are done. A stage that raises goes back, for another thread."""
        stage = first or self.take()
        while stage:
            then = self._ready.add
            try:
                run(stage)
                then = self._finish
            finally:
                with self._changed:
                    then(stage.name)
                    self._changed.notify_all()
            stage = self.take()

    def close(self) -> None:
        """Hand out no more."""
        with self._changed:
            self._left.clear()
            self._changed.notify_all()

    def _next(self) -> Stage | None:
        """The first stage that can run now. Those that turn out to be up to date are finished."""
        self._ready.update(self._sorter.get_ready())
        ready = [stage for name, stage in self._left.items() if name in self._ready]
        up_to_date = [stage for stage in ready if not self._is_due(stage)]
        for stage in up_to_date:
            self._finish(stage.name)
        return self._next() if up_to_date else next(iter(ready), None)

    def _finish(self, name: str) -> None:
        self._left.pop(name, None)
        self._sorter.done(name)
