"""Stages side by side: the queue, the other process, and the build that comes of them."""

import json
import operator
import shutil
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from filelock import FileLock, Timeout

import wordkiln
from wordkiln._base import workers
from wordkiln._base.processes import ChildProcess
from wordkiln._runner.stage import Stage, StageQueue
from wordkiln._stages import STAGES, executing, with_needs

WORDS = "cold cord card ward warm word worm cat cot dot dog act react trace care car"


def stage(name, *needs):
    return Stage(name, "", "", needs)


def test_stages_that_need_nothing_of_each_other_run_at_once():
    stages = [stage("list"), stage("one", "list"), stage("two", "list"), stage("end", "one", "two")]
    queue, both, order = StageQueue(stages, lambda _: True), threading.Barrier(2, timeout=60), []

    def make(each):
        if each.name in ("one", "two"):
            both.wait()
        order.append(each.name)

    other = threading.Thread(target=queue.work, args=[make])
    other.start()
    queue.work(make)
    other.join()
    assert (order[0], sorted(order[1:3]), order[3:]) == ("list", ["one", "two"], ["end"])


@pytest.mark.parametrize(
    ("wanted", "due", "is_shared"),
    [
        (tuple(STAGES), set(STAGES), True),
        (("wordiff",), set(STAGES), False),
        (tuple(STAGES), {"schedule", "packs"}, False),
        (tuple(STAGES), {"schedule", "packs", "stats"}, True),
    ],
)
def test_a_chain_of_stages_is_not_worth_sharing(wanted, due, is_shared):
    queue = StageQueue(with_needs(wanted), lambda each: each.name in due)
    assert queue.has_work_to_share() == is_shared


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Builds a short list as if it were long, on three cores."""
    monkeypatch.setattr(workers, "_cores", lambda: 3)
    monkeypatch.setattr(executing, "BYTES_WORTH_A_PROCESS", 0)
    (tmp_path / "words.txt").write_text(WORDS.replace(" ", "\n"))
    settings = {"dictionary": tmp_path / "words.txt", "today": "2026-01-01", "days": 3}
    settings["count"] = 3

    def build(name, **more):
        wordkiln.build(out=tmp_path / name, **settings, **more)
        stages = json.loads((tmp_path / name / "manifest.json").read_bytes())["stages"]
        return [(name, each["files"], each["notes"]) for name, each in stages.items()]

    return build


@pytest.fixture
def child_calls(monkeypatch):
    """This process rests after the first stage, until the others have ended. Gives their calls."""
    calls, call, take, ended = [], ChildProcess.call, StageQueue.take, threading.Event()
    work = StageQueue.work

    def noted(child, function, progress=None):
        calls.append(function)
        return call(child, function, progress)

    def patient(queue):
        if threading.current_thread() is threading.main_thread() and calls:
            ended.wait(300)
        return take(queue)

    def ending(*arguments):
        try:
            work(*arguments)
        finally:
            if threading.current_thread() is not threading.main_thread():
                ended.set()

    monkeypatch.setattr(ChildProcess, "call", noted)
    monkeypatch.setattr(StageQueue, "take", patient)
    monkeypatch.setattr(StageQueue, "work", ending)
    return calls


def test_other_processes_make_the_same_files_and_warnings(build, child_calls, caplog):
    alone, warnings = build("alone", jobs=1), sorted(caplog.messages)
    assert warnings
    assert not child_calls
    caplog.clear()
    assert build("shared") == alone
    assert sorted(caplog.messages) == warnings
    assert len(child_calls) >= len(STAGES)


def test_a_fault_in_another_process_is_raised_here_and_nothing_is_published(
    build, child_calls, tmp_path, monkeypatch
):
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    (tmp_path / "pins.csv").write_text("date,game,start,end\n2026-01-03,ladder,cold,zebra\n")
    with pytest.raises(wordkiln.InputError, match="'zebra' is not in the dictionary"):
        build("out", pins=tmp_path / "pins.csv")
    assert "schedule" in [each.args[1].stage for each in child_calls if hasattr(each, "args")]
    assert [path.name for path in (tmp_path / "out").iterdir()] == [".wordkiln"]


@pytest.mark.parametrize("python", ["/no/such/python", shutil.which("false"), None])
def test_the_work_is_done_here_when_no_other_process_can_do_it(build, python, monkeypatch):
    monkeypatch.setattr(sys, "executable", python)
    assert [name for name, *_ in build("out")] == list(STAGES)


def test_progress_is_passed_on():
    heard = []
    with closing(ChildProcess()) as child:
        child.call(operator.methodcaller("__call__", "scoring", 1, 2), lambda *it: heard.append(it))
    assert heard == [("scoring", 1, 2)]


SLEEPER = """
import functools
from wordkiln._base.processes import ChildProcess

hold = "import filelock, time; (lock := filelock.FileLock('lock')).acquire()"
work = f"lambda tell: exec({hold!r}, globals()) or tell('held', 0, 0) or time.sleep(600)"

class Sleep:
    def __reduce__(self):
        return eval, (work, {})

ChildProcess().call(Sleep(), functools.partial(print, flush=True))
"""


def test_the_other_process_ends_when_this_one_is_killed(tmp_path):
    """It holds a lock for as long as it lives."""
    command, lock = [sys.executable, "-c", SLEEPER], FileLock(tmp_path / "lock")
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        try:
            assert parent.stdout.readline().startswith(b"held")
            with pytest.raises(Timeout):
                lock.acquire(blocking=False)
        finally:
            parent.kill()
    lock.acquire(timeout=60)
    lock.release()


@pytest.mark.slow
def test_the_default_build_is_the_same_on_one_core(cli, default_build, tmp_path):
    # The list is large enough for a second process, and for searches that are planned ahead.
    cli("build", "--today", "2027-01-01", "--jobs", 1)
    one, many = (
        json.loads((out / "manifest.json").read_bytes())["stages"]
        for out in (tmp_path / "outputs", default_build)
    )
    assert list(one) == list(many) == list(STAGES)
    assert [stage for stage in one if one[stage]["files"] != many[stage]["files"]] == []
