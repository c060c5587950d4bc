"""Runs the real command in the tests' own process.

It spares a start-up for each run, and a language's data is then loaded once for all tests. Use
`run_cli` where the process itself matters: its imports, limits, signals or real streams.
"""

import gc
import io
import logging
import os
import runpy
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cache, partial
from unittest.mock import patch

import typer

from wordkiln._cli import make_app

# Typer takes longer to set up a command's flags than most commands take to run.
_make_app, _get_command = cache(make_app), cache(typer.main.get_command)


def runner_in(folder):
    return partial(run_here, cwd=folder)


def run_here(*arguments, input="", cwd=".", status=0):
    """As `run_cli`: it checks the exit status, and gives what was printed."""
    log, out, errors = logging.getLogger("wordkiln"), io.StringIO(), io.StringIO()
    level = log.level
    argv, ended = ["wordkiln", *map(str, arguments)], 0
    try:
        with (
            chdir(cwd),
            patch.multiple(sys, argv=argv, stdin=io.StringIO(input)),
            patch.object(log, "handlers", list(log.handlers)),
            patch.object(sys, "excepthook", sys.excepthook),
            patch.dict(os.environ, no_proxy="127.0.0.1"),
            # These would change the interpreter, which the other tests share.
            patch("wordkiln._cli.tune_for_builds"),
            patch.object(gc, "freeze"),
            patch("wordkiln._cli.make_app", _make_app),
            patch("typer.main.get_command", _get_command),
            redirect_stdout(out),
            redirect_stderr(errors),
        ):
            runpy.run_module("wordkiln", run_name="__main__")
    except SystemExit as stop:
        ended = stop.code or 0
    finally:
        log.setLevel(level)
    assert ended == status, f"{' '.join(argv)}\n{out.getvalue()}{errors.getvalue()}"
    return subprocess.CompletedProcess(argv, ended, out.getvalue(), errors.getvalue())
