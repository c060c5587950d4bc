"""Hands out a run's stages, to one thread or several, as soon as their needs allow."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from threading import Condition

from wordkiln._runner.stage import Stage


class Agenda:
    """`is_due` is asked of a stage when all that it waits for is done."""

    def __init__(self, stages: Sequence[Stage], is_due: Callable[[Stage], bool]) -> None:
        self._left, self._is_due = list(stages), cache(is_due)
        self._taken: set[Stage] = set()
        self._changed = Condition()

    def has_work_to_share(self) -> bool:
        """Whether two of the stages that are left could run side by side."""
        with self._changed:
            self._ready()
            return any(one.name not in other.waits_for for one, other in pairwise(self._left))

    def take(self) -> Stage | None:
        """The first stage that can run, once there is one. None when all are done."""
        with self._changed:
            self._changed.wait_for(lambda: self._ready() or not self._left)
            stage = next(iter(self._ready()), None)
            self._taken.update([stage] if stage else [])
            return stage

    def work(self, run: Callable[[Stage], None], first: Stage | None = None) -> None:
        """Run stages until all are done. One that raises is left for another thread to take."""
        stage = first or self.take()
        while stage:
            try:
                run(stage)
                with self._changed:
                    self._left = [each for each in self._left if each != stage]
            finally:
                with self._changed:
                    self._taken.remove(stage)
                    self._changed.notify_all()
            stage = self.take()

    def close(self) -> None:
        """Hand out no more."""
        with self._changed:
            self._left = []
            self._changed.notify_all()

    def _ready(self) -> list[Stage]:
        """The stages that are due and can run. Those that are up to date are struck off."""
        ready = []
        for stage in list(self._left):
            if stage in self._taken or any(each.name in stage.waits_for for each in self._left):
                continue
            if self._is_due(stage):
                ready.append(stage)
            else:
                self._left.remove(stage)
        return ready
