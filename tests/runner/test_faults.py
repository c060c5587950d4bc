"""Kills, full disks and races, through the real command."""

import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import run_cli
from wordkiln._languages.en import WORDS_PATH
from wordkiln._stages import STAGES

TODAY = ("--today", "2027-01-01")
LONGER = (*TODAY, "--days", "20", "--count", "9", "--top", "50", "--force")
OTHER_DAYS = ("--pattern", "hard,hard,hard,easy,easy,easy,easy", "--redo-from", "2027-01-04")
LEDGER = "schedule/ledger.jsonl"

KILL, CTRL_C = "os.kill(os.getpid(), 9)", "signal.raise_signal(signal.SIGINT)"
STATUS = {KILL: 9 if sys.platform == "win32" else -9, CTRL_C: 130}
STOPS = pytest.mark.parametrize("stop", STATUS, ids=["kill", "ctrl-c"])

# The command runs `action` at, or a moment after, its nth use of a path that matches.
INTERRUPTION = """
import os, re, signal, sys, threading

action, event, pattern, countdown, delay = {}

def watch(name, details):
    global countdown
    if name == event and re.search(pattern, str(details[0]).replace(os.sep, "/")):
        countdown -= 1
        if countdown == 0:
            timer = threading.Timer(delay, exec, (action, globals()))
            timer.start() if delay else timer.run()

sys.addaudithook(watch)
"""


def interruption(action, event, pattern, nth=1, delay=0):
    return INTERRUPTION.format((action, event, pattern, nth, delay))


def visible(out):
    files = (path.relative_to(out) for path in out.rglob("*") if path.is_file())
    shown = (path for path in files if not any(part.startswith(".") for part in path.parts))
    return {path.as_posix(): (out / path).read_bytes() for path in shown}


def stage_files(out):
    return {name: data for name, data in visible(out).items() if name != "manifest.json"}


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """A small build, and what a second, undisturbed run with other settings makes of it."""
    folder = tmp_path_factory.mktemp("faults")
    rows = map(str.split, WORDS_PATH.read_text("utf-8").splitlines())
    words = [word for word, size in rows if int(size) <= 20 and re.fullmatch("[aeprst]{2,5}", word)]
    (folder / "list.txt").write_text("\n".join(words))
    first = ("--dictionary", "list.txt", *TODAY, "--days", "5", "--count", "6")
    run_cli("build", *first, "--out", "before", cwd=folder)
    shutil.copytree(folder / "before", folder / "after")
    run_cli("build", *LONGER, "--out", "after", cwd=folder)
    return folder / "before", folder / "after"


@pytest.fixture
def out(builds, tmp_path):
    return Path(shutil.copytree(builds[0], tmp_path / "outputs"))


def rebuild(out, before, status):
    return run_cli("build", *LONGER, "--out", out, cwd=out.parent, before=before, status=status)


def start(out, before=""):
    program = f"{before}\nfrom wordkiln.__main__ import main; main()"
    command = [sys.executable, "-c", program, "build", *LONGER, "--out", out]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, cwd=out.parent, **pipes)


def assert_whole(out, builds):
    """Every file is wholly the old one or wholly the new, and no day shows without its ledger."""
    before, after, found = stage_files(builds[0]), stage_files(builds[1]), stage_files(out)
    assert before[LEDGER] != after[LEDGER]
    assert before.keys() & after.keys() <= found.keys()
    assert [n for n, data in found.items() if data not in (before.get(n), after.get(n))] == []
    assert found[LEDGER] == after[LEDGER] or found == before
    json.loads((out / "manifest.json").read_bytes())


def assert_recovers(out, builds):
    assert_whole(out, builds)
    run_cli("build", *LONGER[:-1], "--out", out, cwd=out.parent)
    assert stage_files(out) == stage_files(builds[1])


@STOPS
@pytest.mark.slow
def test_a_signal_in_any_stage_costs_nothing(stop, out, builds):
    dice = random.Random(stop)
    for stage in STAGES:
        delay = dice.random() ** 3 * 0.02
        rebuild(
            out, interruption(stop, "os.mkdir", f"/staging/.*/{stage}", delay=delay), STATUS[stop]
        )
        assert_whole(out, builds)
    assert_recovers(out, builds)


@pytest.mark.parametrize(
    ("text", "moves"), [("ledger", 1), ("staging", 1), ("staging", 30), ("manifest.json", 1)]
)
def test_a_kill_while_files_are_moved_into_place_loses_no_ledger_line(text, moves, out, builds):
    rebuild(out, interruption(KILL, "os.rename", text, moves), STATUS[KILL])
    assert_recovers(out, builds)


@pytest.fixture(scope="module")
def redrawn(builds):
    """The files after an undisturbed run that changes many future days."""
    out = Path(shutil.copytree(builds[1], builds[1].with_name("redrawn")))
    run_cli("schedule", *TODAY, *OTHER_DAYS, "--out", out, cwd=out.parent)
    return stage_files(out)


@STOPS
def test_a_run_stopped_just_after_the_ledger_is_saved_still_tells_what_changed(
    stop, builds, redrawn, tmp_path, cli
):
    out = Path(shutil.copytree(builds[1], tmp_path / "outputs"))
    before = interruption(stop, "os.rename", "staging")
    cli("schedule", *TODAY, *OTHER_DAYS, before=before, status=STATUS[stop])
    assert (out / LEDGER).read_bytes() == redrawn[LEDGER]
    if stop == KILL:
        stopped = visible(out)
        assert "schedule/changes.csv" not in stopped
        cli("graph", "--dry-run")
        assert visible(out) == stopped
        # Without --redo-from the stage runs again, and finds nothing to change.
        assert "--pattern hard," in cli("schedule", *TODAY).stdout
    assert "schedule/changes.csv" in redrawn
    assert stage_files(out) == redrawn


READ_ONLY = """
import errno, os, sys

def refuse(event, details):
    is_write = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if is_write or event in ("os.mkdir", "os.rename", "os.remove", "os.rmdir"):
        paths = (each for each in details[:2] if isinstance(each, str | os.PathLike))
        if any("outputs" in os.path.abspath(path).split(os.sep) for path in paths):
            raise OSError(errno.EROFS, "Read-only file system")

sys.addaudithook(refuse)
"""


def test_what_only_reads_a_build_works_where_it_is_read_only(out, builds, cli):
    """File permissions would not stop root, so the process refuses its own writes."""
    (out / "wordiff").rename(out.parent / "wordiff")  # So that one stage must be made again.
    cli("packs", "--count", 2, "--output", "mine", before=READ_ONLY)
    (out.parent / "wordiff").rename(out / "wordiff")
    assert json.loads((out.parent / "mine/ladder.json").read_bytes())["puzzles"]
    # This needs stages that are out of date, and a copy of its input.
    dry = ("schedule", *TODAY, "--dry-run", "--dictionary", "-")
    assert "would change" in cli(*dry, input="cat\ncot\n", before=READ_ONLY).stderr
    for command in (("today", *TODAY), ("words",), ("route", "tea", "sea"), ("verify", *TODAY)):
        cli(*command, before=READ_ONLY)
    assert "Cannot write outputs: Read-only" in cli("build", before=READ_ONLY, status=2).stderr
    assert visible(out) == visible(builds[0])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("most_bytes", [1_000, 20_000])
def test_a_write_that_fails_as_on_a_full_disk_leaves_the_last_build(most_bytes, out, builds):
    limit = f"""
import resource, sys
sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, ({most_bytes}, {most_bytes}))
"""
    assert rebuild(out, limit, 2).stderr.splitlines()[-1].startswith("error: Cannot write")
    assert visible(out) == visible(builds[0])


@pytest.mark.slow
def test_two_builds_at_once_take_turns(out, builds):
    first = start(out, interruption("input('paused\\n')", "os.rename", "staging", 5))
    assert first.stdout.readline() == "paused\n"
    second = start(out)
    notice = second.stderr.readline()
    first.communicate("\n")
    second.communicate()
    assert notice.startswith("Waiting for another run")
    assert (first.returncode, second.returncode) == (0, 0)
    assert stage_files(out) == stage_files(builds[1])


def test_files_cut_short_or_edited_are_made_again(builds, tmp_path):
    out = Path(shutil.copytree(builds[1], tmp_path / "outputs"))
    stages = json.loads((out / "manifest.json").read_text("utf-8"))["stages"]
    for number, (stage, record) in enumerate(stages.items()):
        path = out / stage / max(record["files"])
        data = path.read_bytes()
        path.write_bytes(data[: len(data) // 2] if number % 2 else data[:-1] + b"?")
    run_cli("build", *LONGER[:-1], cwd=tmp_path)
    assert stage_files(out) == stage_files(builds[1])


@pytest.mark.parametrize("command", [("build", "--reset"), ("route", "cat", "dog"), ("clean",)])
def test_a_build_of_a_newer_format_is_left_alone(command, out, cli):
    manifest = json.loads((out / "manifest.json").read_text("utf-8"))
    (out / "manifest.json").write_text(json.dumps({**manifest, "format_version": 2}))
    before = visible(out)
    assert "Upgrade wordkiln" in cli(*command, status=2).stderr
    assert visible(out) == before


def test_threads_hash_seed_locale_and_zone_change_no_byte(out, builds, cli):
    elsewhere = {"PYTHONHASHSEED": "77", "LC_ALL": "C", "PYTHONUTF8": "0", "TZ": "Pacific/Apia"}
    tell = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    loaded = cli("build", *LONGER, "--jobs", 1, env=elsewhere, before=tell).stdout.split()
    assert stage_files(out) == stage_files(builds[1])
    slow_to_load = {"numba", "pandas", "scipy.linalg", "matplotlib", "babel"}
    assert slow_to_load.intersection(loaded) == {"numba"}


def test_clean_leaves_the_ledger_and_the_way_to_it(out, builds, cli):
    cli("clean")
    assert stage_files(out) == {LEDGER: visible(builds[0])[LEDGER]}

    (out / LEDGER).rename(out.parent / "mine.jsonl")
    cli("dictionary", "--dictionary", builds[0].parent / "list.txt")
    cli("schedule", "--ledger", "mine.jsonl", *TODAY)
    cli("clean")
    cli("schedule", "--dictionary", "-", *TODAY, input="cat\ncot\n")
    first_day = "schedule/days/2027-01-01.json"
    assert visible(out)[first_day] == visible(builds[0])[first_day]


@pytest.mark.parametrize("contents", [None, b"", bytes(range(256)) * 8])
def test_a_missing_empty_or_binary_list_gets_one_message(contents, out, builds, cli):
    if contents is not None:
        (out.parent / "bad.txt").write_bytes(contents)
    (message,) = cli("build", "--dictionary", "bad.txt", status=2).stderr.splitlines()
    assert "bad.txt" in message
    assert visible(out) == visible(builds[0])


def test_an_unwritable_folder_gets_one_message(cli, tmp_path):
    (tmp_path / "file").touch()
    (message,) = cli("build", "--out", "file/outputs", status=2).stderr.splitlines()
    assert f"Cannot write {Path('file/outputs')}" in message
