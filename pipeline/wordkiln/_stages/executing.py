"""Where stages run: in this process, and for a long list in others beside it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from wordkiln._base.aside import Aside, process_aside
from wordkiln._base.interpreter import collector_paused
from wordkiln._base.settings import Settings
from wordkiln._base.workers import Progress, Workers, jobs_allowed
from wordkiln._dictionary.sources import input_files
from wordkiln._runner.agenda import Agenda
from wordkiln._runner.runner import Execute, Task
from wordkiln._runner.stage import Stage
from wordkiln._stages import STAGES

if TYPE_CHECKING:
    from wordkiln._runner.output import Output

MOST_PROCESSES = 3
"""The stages' needs seldom leave work for more, and each has its own copy of the list."""
BYTES_WORTH_A_PROCESS = 200_000
"""A shorter list is built in the time that another process takes to load its libraries."""


def work(settings: Settings, agenda: Agenda, make: Callable[[Execute, Stage], None]) -> None:
    """Get through the agenda. What fails in another process is done again in this one, so errors
    are always raised here."""
    if not (first := agenda.take()):
        return
    jobs = jobs_allowed(settings.jobs)
    is_shared = agenda.has_work_to_share() and _is_long(settings)
    processes = min(jobs, MOST_PROCESSES) if is_shared else 1
    # With every core allowed, the system shares them out. Otherwise each process keeps to its part.
    each = replace(settings, jobs=jobs if jobs == jobs_allowed(None) else jobs // processes)

    def work_aside(aside: Aside) -> None:
        aside.call(_load_libraries)
        agenda.work(partial(make, partial(execute, each, aside=aside)))

    with ThreadPoolExecutor() as waiters, ExitStack() as stack:
        for _ in range(processes - 1):
            with suppress(OSError):
                waiters.submit(work_aside, stack.enter_context(process_aside()))
        stack.callback(agenda.close)
        agenda.work(partial(make, partial(execute, each)), first)


def execute(settings: Settings, task: Task, aside: Aside | None = None) -> "Output":
    from wordkiln._base.progress import progress_bar

    run = partial(_run_stage, settings, task)
    with progress_bar(task.stage) as progress:
        return aside.call(run, progress) if aside else run(progress)


def _is_long(settings: Settings) -> bool:
    sizes = (path.stat().st_size for path in input_files(settings).values())
    return sum(sizes) >= BYTES_WORTH_A_PROCESS


def _load_libraries(_: Progress) -> None:
    """While the list is being read there is nothing else to do."""
    for module in ("pandas", "wordkiln._analysis.job", "wordkiln._graphs.fits"):
        import_module(module)


def _run_stage(settings: Settings, task: Task, progress: Progress | None) -> "Output":
    """Run one stage, on a view of the build that it shares with no other."""
    import pyarrow as pa

    from wordkiln._analysis.analysis import StoredBuild
    from wordkiln._analysis.job import Job
    from wordkiln._runner.output import Output

    output, run = Output(task.staging), import_module(STAGES[task.stage].code).run
    with collector_paused():
        build = StoredBuild(task.so_far, Workers(settings.jobs, progress))
        run(Job(task.stage, settings, build, task.inputs, output))
        del build  # Its arrays must go with the stage, as the next one reads its own.
    pa.default_memory_pool().release_unused()
    return output
