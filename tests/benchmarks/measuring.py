"""Running a program for its time and its peak memory."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    failed: bool = False


def spread(ratios, decimals):
    middle, least, most = (f"{pick(ratios):.{decimals}f}" for pick in (median, min, max))
    return f"{middle} ({least} to {most})" if len(ratios) > 1 else middle


def family_of(pid):
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from family_of(child)


def sample_memory(pid, ended, samples):
    """On Linux, the bytes of a process and all below it, with shared pages counted once."""
    while not ended.wait(0.5):
        with suppress(OSError):
            family = list(family_of(pid))
            maps = "".join(Path(f"/proc/{each}/smaps_rollup").read_text() for each in family)
            samples.append(1024 * sum(map(int, re.findall(r"^Pss: +(\d+)", maps, re.MULTILINE))))


def run_python(*arguments, cwd=None, env=None, may_fail=False):
    command = [sys.executable, *map(str, arguments)]
    with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, cwd=cwd, env=env)
        ended, samples = threading.Event(), [0]
        threading.Thread(target=sample_memory, args=(process.pid, ended, samples)).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode and not may_fail:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        megabytes = max(usage.ru_maxrss * unit, *samples) / 1e6
        return Run(seconds, megabytes, output.read(), bool(process.returncode))


def run_wordkiln(*arguments, **options):
    return run_python("-m", "wordkiln", *arguments, **options)
