"""Fixtures that every part of the suite shares."""

import gc
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import forking
from shared_stages import smaller_pools

# No test can cut the power, so none gains by waiting for the disk.
os.fsync = lambda _: None
# NumPy would start a thread for each core, which nothing uses.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames or "firefox" in item.name:
            item.add_marker("slow")


def pytest_collection_finish():
    """Otherwise the collector scans the libraries and the tests' parameters over and over."""
    gc.freeze()
    gc.set_threshold(100_000)


def run_cli(*arguments, input="", cwd=None, env=None, status=0, before=""):
    """Run the real command, and check its exit status unless `status` is None.

    With an `env`, even an empty one, it starts a new interpreter. Else it may run code `before`.
    """
    arguments = list(map(str, arguments))
    if env is None and sys.platform == "linux":
        done = forking.run(arguments, input, cwd, before)
    else:
        program = ["-c", f"{before}\nfrom wordkiln.__main__ import main; main()"]
        done = subprocess.run(
            [sys.executable, *(program if before else ["-m", "wordkiln"]), *arguments],
            input=input,
            cwd=cwd,
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            capture_output=True,
            encoding="utf-8",
        )
    assert "Traceback" not in done.stderr, done.stderr
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def small_pools():
    with smaller_pools():
        yield


@pytest.fixture
def cli(tmp_path):
    """`run_cli`, working in the test's own folder."""
    return lambda *arguments, **options: run_cli(*arguments, **{"cwd": tmp_path, **options})


@pytest.fixture(scope="session")
def wordlists():
    """The folder of reference lists."""
    folder = os.environ.get("WORDKILN_WORDLISTS")
    if not folder:
        pytest.skip("set WORDKILN_WORDLISTS to the folder of reference lists")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def expected(wordlists):
    """The reference figures for those lists."""
    return json.loads((wordlists / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def default_build(tmp_path_factory):
    """The folder of a whole default build, made on 2027-01-01. Copy it before changing it."""
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "default-build"
    folder.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "outputs/manifest.json").exists():
            run_cli("build", "--today", "2027-01-01", cwd=folder)
    return folder / "outputs"
