"""Running a program for its time and its peak memory."""

import os
import subprocess
import sys
import time
from tempfile import TemporaryFile
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run_python(*arguments, cwd=None, env=None):
    command = [sys.executable, *map(str, arguments)]
    with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, cwd=cwd, env=env)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Run(seconds, usage.ru_maxrss * unit / 1e6, output.read())


def run_wordkiln(*arguments, **options):
    return run_python("-m", "wordkiln", *arguments, **options)
