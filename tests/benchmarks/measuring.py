"""Running a program for its time and its peak memory."""

import os
import re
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
    """On Linux, the bytes of a process and its children, with shared pages counted once."""
    while not ended.wait(0.5):
        with suppress(OSError):
            family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
            maps = "".join(Path(f"/proc/{each}/smaps_rollup").read_text() for each in family)
            samples.append(1024 * sum(map(int, re.findall(r"^Pss: +(\d+)", maps, re.MULTILINE))))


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
