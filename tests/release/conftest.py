"""A copy of the stored project to work in, and the command to work on it with.

These tests hold later code to what each release promised. So they use only the public API, the
command and the documented files; they allow additions; and they expect nothing of a new draw.
"""

import gc
import io
import logging
import os
import runpy
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from release.support import RELEASES, SALT, unpack


@pytest.fixture(params=RELEASES, ids=lambda release: release.commit)
def release(request):
    return request.param


@pytest.fixture
def project(release, tmp_path, monkeypatch):
    """The stored project, unpacked into the working folder, with its salt set."""
    unpack(release, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDKILN_SALT", SALT)
    return tmp_path


def _run_command(line, input="", status=0):
    """Run `python -m wordkiln LINE` in this process, which spares a start-up for each of many."""
    log, out, errors = logging.getLogger("wordkiln"), io.StringIO(), io.StringIO()
    level, threshold, interval = log.level, gc.get_threshold(), sys.getswitchinterval()
    ended = 0
    try:
        with (
            patch.multiple(sys, argv=["wordkiln", *shlex.split(line)], stdin=io.StringIO(input)),
            patch.object(log, "handlers", list(log.handlers)),
            patch.object(sys, "excepthook", sys.excepthook),
            patch.dict(os.environ, no_proxy="127.0.0.1"),
            redirect_stdout(out),
            redirect_stderr(errors),
        ):
            runpy.run_module("wordkiln", run_name="__main__")
    except SystemExit as stop:
        ended = stop.code or 0
    finally:
        # The command tunes the interpreter, which the other tests share.
        log.setLevel(level)
        gc.set_threshold(*threshold)
        gc.unfreeze()
        sys.setswitchinterval(interval)
    assert ended == status, f"wordkiln {line}\n{out.getvalue()}{errors.getvalue()}"
    return errors.getvalue() if status == 2 else out.getvalue()


@pytest.fixture
def command(project):
    """Run the command in the project. Gives what it printed; with status 2, its error."""
    return _run_command
