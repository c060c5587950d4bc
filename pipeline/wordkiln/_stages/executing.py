"""Where stages run: in this process, and for a long list in child processes too."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from wordkiln._base.processes import ChildProcess, collector_paused
from wordkiln._base.settings import Settings
from wordkiln._base.workers import Progress, Workers, jobs_allowed, progress_bar
from wordkiln._dictionary.sources import input_files
from wordkiln._runner.runner import Execute, Task
from wordkiln._runner.stage import Stage, StageQueue
from wordkiln._stages import STAGES

if TYPE_CHECKING:
    from wordkiln._runner.output import Output

MOST_PROCESSES = 3
"""More stages than this can seldom run at once, and each process has its own copy of the list."""
BYTES_WORTH_A_PROCESS = 200_000
"""A shorter list is built in the time that another process takes to load its libraries."""


def work(settings: Settings, queue: StageQueue, make: Callable[[Execute, Stage], None]) -> None:
    """Run every stage in the queue.

    A stage that fails in a child process is run again in this one, so errors are raised here.
    """
    if not (first := queue.take()):
        return
    jobs = jobs_allowed(settings.jobs)
    is_shared = queue.has_work_to_share() and _is_long(settings)
    processes = min(jobs, MOST_PROCESSES) if is_shared else 1
    # If --jobs sets a limit, the processes divide it. If not, each may use every core.
    each = replace(settings, jobs=jobs if jobs == jobs_allowed(None) else jobs // processes)

    def work_in(child: ChildProcess) -> None:
        child.call(_load_libraries)
        queue.work(partial(make, partial(execute, each, child=child)))

    with ThreadPoolExecutor() as waiters, ExitStack() as stack:
        for _ in range(processes - 1):
            with suppress(OSError):
                waiters.submit(work_in, stack.enter_context(closing(ChildProcess())))
        stack.callback(queue.close)
        queue.work(partial(make, partial(execute, each)), first)


def execute(settings: Settings, task: Task, child: ChildProcess | None = None) -> "Output":
    run = partial(_run_stage, settings, task)
    with progress_bar(task.stage) as progress:
        return child.call(run, progress) if child else run(progress)


def _is_long(settings: Settings) -> bool:
    sizes = (path.stat().st_size for path in input_files(settings).values())
    return sum(sizes) >= BYTES_WORTH_A_PROCESS


def _load_libraries(_: Progress) -> None:
    """A child does this while the parent reads the word list, when it would be idle."""
    for module in ("wordkiln._analysis.analysis", "wordkiln._graphs.fits"):
        import_module(module)


def _run_stage(settings: Settings, task: Task, progress: Progress | None) -> "Output":
    """Run one stage, on a view of the build that it shares with no other."""
    import pyarrow as pa

    from wordkiln._analysis.analysis import Job, StoredBuild
    from wordkiln._runner.output import Output

    output, run = Output(task.staging), import_module(STAGES[task.stage].code).run
    with collector_paused():
        build = StoredBuild(task.so_far, Workers(settings.jobs, progress))
        run(Job(task.stage, settings, build, task.inputs, output))
        del build  # Its arrays must go with the stage, as the next one reads its own.
    pa.default_memory_pool().release_unused()
    return output
