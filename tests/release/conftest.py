"""A copy of the stored project to work in, and the command to work on it with.

These tests hold later code to what each release promised. So they use only the public API, the
command and the documented files; they allow additions; and they expect nothing of a new draw.
"""

import shlex

import pytest

from in_process import run_here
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
    done = run_here(*shlex.split(line), input=input, status=status)
    return done.stderr if status == 2 else done.stdout


@pytest.fixture
def command(project):
    """Run the command in the project. Gives what it printed; with status 2, its error."""
    return _run_command
