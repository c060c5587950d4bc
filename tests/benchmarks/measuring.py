"""Running a program for its time and its peak memory."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

RELEASE = "351a525"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def sample_memory(pid, ended, samples):
    """On Linux, the resident bytes of a process and its children together."""
    while not ended.wait(0.1):
        with suppress(OSError):
            family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
            pages = sum(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in family)
            samples.append(pages * os.sysconf("SC_PAGE_SIZE"))


def release_in(folder):
    """An environment in which the released code runs, unpacked from git."""
    root = Path(__file__).parents[2]
    archive = subprocess.check_output(["git", "archive", RELEASE, "pipeline"], cwd=root)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return {**os.environ, "PYTHONPATH": str(Path(folder, "pipeline"))}


def run_python(*arguments, cwd=None, env=None):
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
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Run(seconds, max(usage.ru_maxrss * unit, *samples) / 1e6, output.read())


def run_wordkiln(*arguments, **options):
    return run_python("-m", "wordkiln", *arguments, **options)
