"""Spreading work over the cores and showing its progress, so that no algorithm need do either."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from wordkiln._base.arrays import Ints

T = TypeVar("T")
R = TypeVar("R")

Progress = Callable[[str, int, int], None]
"""A function that is called with a task's name, the units done and the units in all."""

_BAR = "{desc} {percentage:3.0f}%|{bar:30}| {elapsed}"


class Workers:
    """Runs calls on up to `jobs` threads. Results come in order, so `jobs` changes no output."""

    def __init__(self, jobs: int | None = None, progress: Progress | None = None) -> None:
        self.jobs = jobs_allowed(jobs)
        self._progress = progress
        self._task, self._done, self._total = "", 0, 0

    def begin(self, task: str, total: int) -> None:
        """Name the work that follows, and its size in the units that `advance` counts."""
        self._task, self._done, self._total = task, 0, total
        self.advance(0)

    def advance(self, units: int = 1) -> None:
        self._done += units
        if self._progress:
            self._progress(self._task, self._done, self._total)

    def map(
        self,
        function: Callable[[T], R],
        items: Iterable[T],
        units: Callable[[T], int] = lambda _: 1,
        ahead: int | None = None,
    ) -> Iterator[R]:
        """Apply `function` to each item, staying only a few items `ahead` of the reader.

        Give that number if later items depend on earlier results. By default it grows with `jobs`.
        """
        running: deque[tuple[int, Future[R]]] = deque()

        def oldest() -> R:
            size, future = running.popleft()
            result = future.result()
            self.advance(size)
            return result

        pool = ThreadPoolExecutor(self.jobs)
        try:
            for item in items:
                running.append((units(item), pool.submit(function, item)))
                if len(running) > (ahead or 4 * self.jobs):
                    yield oldest()
            while running:
                yield oldest()
        finally:
            pool.shutdown(cancel_futures=True)

    def in_batches(self, function: Callable[["Ints"], R], numbers: "Ints", size: int) -> list[R]:
        """Apply `function` to slices of `numbers`, counting one unit for each number."""
        if 0 < len(numbers) <= size:  # One batch is not worth a thread.
            result = function(numbers)
            self.advance(len(numbers))
            return [result]
        batches = (numbers[start : start + size] for start in range(0, len(numbers), size))
        return list(self.map(function, batches, len))


@contextmanager
def workers_with_bar(title: str, jobs: int | None) -> Iterator[Workers]:
    with progress_bar(title) as progress:
        yield Workers(jobs, progress)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress | None]:
    """A bar on standard error, or None if that is not a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from tqdm import tqdm

    with tqdm(desc=title, total=1, bar_format=_BAR, leave=False, miniters=1) as bar:

        def show(task: str, done: int, total: int) -> None:
            if done == 0:
                bar.set_description_str(f"{title}: {task}", refresh=False)
                bar.reset(max(total, 1))
            bar.update(min(done, total) - bar.n)

        yield show


def jobs_allowed(jobs: int | None) -> int:
    """How many cores may be busy: all, unless `jobs` asks for fewer."""
    return min(jobs or _cores(), _cores())


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
