"""Progress bars, on standard error and only on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from wordkiln._base.workers import Progress, Workers

_LAYOUT = "{desc} {percentage:3.0f}%|{bar:30}| {elapsed}"


@contextmanager
def workers_with_bar(title: str, jobs: int | None) -> Iterator[Workers]:
    with progress_bar(title) as progress:
        yield Workers(jobs, progress)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress | None]:
    with tqdm(
        desc=title, total=1, bar_format=_LAYOUT, leave=False, disable=None, miniters=1
    ) as bar:

        def show(task: str, done: int, total: int) -> None:
            if done == 0:
                bar.set_description_str(f"{title}: {task}", refresh=False)
                bar.reset(max(total, 1))
            bar.update(min(done, total) - bar.n)

        yield None if bar.disable else show
