"""Kills, full disks and races, through the real command."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from conftest import run_cli
from wordkiln._languages.en import WORDS_PATH
from wordkiln._stages import STAGES

TODAY = ("--today", "2027-01-01")
LONGER = (*TODAY, "--days", "20", "--count", "9", "--top", "50", "--force")
LEDGER = "schedule/ledger.jsonl"

# The real command, but it signals itself just before its nth use of a path that holds some text.
INTERRUPTED = """
import os, sys
from wordkiln._cli import main

sign, event, text, countdown = int(sys.argv[1]), sys.argv[2], sys.argv[3], int(sys.argv[4])
del sys.argv[1:5]

def watch(name, details):
    global countdown
    if name == event and text in str(details[0]):
        countdown -= 1
        if countdown == 0:
            os.kill(os.getpid(), sign)

sys.addaudithook(watch)
main()
"""


def visible(out):
    files = (path.relative_to(out) for path in out.rglob("*") if path.is_file())
    shown = (path for path in files if not any(part.startswith(".") for part in path.parts))
    return {str(path): (out / path).read_bytes() for path in shown}


def stage_files(out):
    return {name: data for name, data in visible(out).items() if name != "manifest.json"}


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """A small build, and what a second, undisturbed run with other settings makes of it."""
    folder = tmp_path_factory.mktemp("faults")
    rows = map(str.split, WORDS_PATH.read_text("utf-8").splitlines())
    words = [word for word, size in rows if int(size) <= 20 and len(word) <= 6]
    (folder / "list.txt").write_text("\n".join(words))
    first = ("--dictionary", "list.txt", *TODAY, "--days", "5", "--count", "6")
    run_cli("build", *first, "--out", "before", cwd=folder)
    shutil.copytree(folder / "before", folder / "after")
    run_cli("build", *LONGER, "--out", "after", cwd=folder)
    return folder / "before", folder / "after"


@pytest.fixture
def out(builds, tmp_path):
    return Path(shutil.copytree(builds[0], tmp_path / "outputs"))


def start(out, *before, **options):
    command = [sys.executable, *(before or ("-m", "wordkiln")), "build", *LONGER, "--out", out]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(list(map(str, command)), text=True, cwd=out.parent, **pipes, **options)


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


def stop_during(stage, sign, out, dice):
    """Signal a build at a seeded moment soon after this stage has begun to write."""
    folder = f"/staging/{stage}"
    process = start(out, "-c", INTERRUPTED, int(signal.SIGSTOP), "os.mkdir", folder, 1)
    _, status = os.waitpid(process.pid, os.WUNTRACED)
    assert os.WIFSTOPPED(status)
    process.send_signal(signal.SIGCONT)
    time.sleep(dice.random() ** 3 * 0.05)
    process.send_signal(sign)
    return process.communicate()[1], process.returncode


@pytest.mark.parametrize(("sign", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_signal_in_any_stage_costs_nothing(sign, status, out, builds):
    dice = random.Random(sign)
    for stage in STAGES:
        errors, ended_with = stop_during(stage, sign, out, dice)
        assert (stage, ended_with) == (stage, status)
        assert "Traceback" not in errors
        assert_whole(out, builds)
    assert_recovers(out, builds)


@pytest.mark.parametrize(
    ("text", "moves"), [("ledger", 1), ("staging", 1), ("staging", 30), ("manifest.json", 1)]
)
def test_a_kill_while_files_are_moved_into_place_loses_no_ledger_line(text, moves, out, builds):
    process = start(out, "-c", INTERRUPTED, int(signal.SIGKILL), "os.rename", text, moves)
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    assert_recovers(out, builds)


@pytest.mark.parametrize("most_bytes", [100, 100_000])
def test_a_write_that_fails_as_on_a_full_disk_leaves_the_last_build(most_bytes, out, builds):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    process = start(out, "-B", "-m", "wordkiln", preexec_fn=limit)
    errors = process.communicate()[1]
    assert process.returncode == 2
    assert errors.splitlines()[-1].startswith("error: Cannot write")
    assert visible(out) == visible(builds[0])


def test_two_builds_at_once_take_turns(out, builds):
    first = start(out, "-c", INTERRUPTED, int(signal.SIGSTOP), "os.rename", "staging", 5)
    os.waitpid(first.pid, os.WUNTRACED)
    second = start(out)
    notice = second.stderr.readline()
    first.send_signal(signal.SIGCONT)
    first.communicate()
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
    cli("build", *LONGER, "--jobs", 1, env=elsewhere)
    assert stage_files(out) == stage_files(builds[1])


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
    assert "Cannot write file/outputs" in message
