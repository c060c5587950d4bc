"""Ordinary slips, through the real command. None may change a published day or a running game."""

import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest

import wordkiln
from release.conftest import _run_command as run
from release.support import STORED, files_in, ledger_days, read_json

POOLS = ("ladders", "starts", "duels")
LEDGER = Path("ledger.jsonl")
FIRST = "schedule --dictionary words.txt --common all --start 2027-01-01 --days 8"


@pytest.fixture(scope="module")
def template(tmp_path_factory, small_pools):
    """A project with the stages that the schedule needs, which its copies find cached."""
    folder = tmp_path_factory.mktemp("template")
    shutil.copy(STORED / "words.txt", folder)
    (folder / "never.txt").write_text("turnip\n")
    with chdir(folder):
        wordkiln.build(*POOLS, dictionary="words.txt", common="all", block="never.txt")
    return folder


@pytest.fixture
def project(template, tmp_path, monkeypatch, set_clock):
    """The working folder of a game in its third day, at a time when the fourth has begun."""
    folder = Path(shutil.copytree(template, tmp_path / "game"))
    monkeypatch.chdir(folder)
    monkeypatch.delenv("WORDKILN_SALT", raising=False)
    set_clock("2027-01-03T13:00")
    Path("pins.csv").write_text("2027-01-09,ladder,cold warm\n")
    run(f"{FIRST} --pins pins.csv --ledger {LEDGER}")
    return folder


def begun():
    return json.loads(LEDGER.read_bytes().splitlines()[-1])["begun"]


def start_of(day, game="ladder"):
    return ledger_days(LEDGER)[day - 1]["puzzles"][game]["start"]


def pin(day):
    Path("pins.csv").write_text(f"2027-01-{day:02},ladder,cat dog\n")


def lose_the_ledger(flags=""):
    Path("never.txt").write_text(start_of(2))
    LEDGER.unlink()
    shutil.rmtree("outputs")
    run(f"{FIRST} --block never.txt --ledger {LEDGER} {flags}")


def names_in(folder):
    return sorted(path.stem[-2:] for path in Path(folder).iterdir())


@pytest.mark.parametrize("command", ["today --publish", "site --output"])
@pytest.mark.parametrize("start", ["2027-01-01", "2027-01-06"])
def test_a_new_ledger_replaces_what_was_shown_only_when_told_to(project, command, start):
    run(f"{command} public")
    Path("public/CNAME").write_text("mine")
    before, kept = files_in("public"), LEDGER.read_bytes()
    lose_the_ledger(f"--start {start}")

    message = run(f"{command} public", status=2)
    assert "Restore the ledger" in message
    assert "--afresh" in message
    assert files_in("public") == before
    Path("kept.jsonl").write_bytes(kept)
    run(f"{command} public --ledger kept.jsonl")

    run(f"{command} public --afresh")
    run(f"{command} public")
    run(f"{command} empty")
    assert files_in("public") == files_in("empty") | {"CNAME": b"mine"}


def test_a_published_file_may_gain_a_game_or_a_field_but_not_other_answers(project):
    run("today --publish public")
    before, path = files_in("public"), Path("public/solutions/2027-01-01.json")
    day = read_json(path)
    del day["puzzles"]["wordiff"], day["puzzles"]["ladder"]["difficulty"]
    path.write_text(json.dumps(day))
    run("today --publish public")
    assert files_in("public") == before

    day["puzzles"]["ladder"]["par"] += 1
    path.write_text(json.dumps(day))
    assert "the first 2027-01-01" in run("today --publish public", status=2)


def test_a_site_takes_a_changed_future_and_a_withdrawn_past(project, caplog):
    run("site --output public")
    Path("never.txt").write_text(start_of(2))
    pin(6)
    run("schedule")
    run("site --output public")
    assert "marks as withdrawn" in caplog.text
    run("site --output public --until 2027-01-02")


def test_a_site_until_some_days_from_now_goes_by_the_clock(project, set_clock):
    assert "5 days, 2027-01-01 to 2027-01-05" in run("site --output public --until +2")
    assert "or +7" in run("site --output public --until 2", status=2)
    set_clock("2026-12-01T00:00")
    assert "1 day, 2027-01-01 to" in run("site --output early --until +2")


def test_a_site_stops_at_a_change_that_was_uploaded_too_late(project, set_clock):
    run("site --output public")
    pin(6)
    run("schedule")
    set_clock("2027-01-06T00:00")
    assert "the first 2027-01-06" in run("site --output public", status=2)


def test_a_site_that_the_release_wrote_is_guarded_too(project, set_clock):
    shutil.unpack_archive(STORED / "daily.tar.xz", filter="data")
    set_clock("2100-03-04T12:00")
    before = files_in("daily")
    run("schedule --start 2100-03-01 --ledger new.jsonl --pins ''")
    assert "the first 2100-03-01" in run("site --output daily", status=2)
    assert files_in("daily") == before
    run(f"site --output daily --ledger {STORED / 'ledger.jsonl'}")


def test_a_later_today_publishes_only_what_is_frozen(project, caplog):
    run("today --publish public --today 2027-01-07")
    assert names_in("public/days") == ["01", "02", "03", "04"]
    assert names_in("public/solutions") == ["01", "02"]
    assert "puzzles of 4 days, 2027-01-05 to 2027-01-08" in caplog.text
    assert "solutions of 4 days, 2027-01-03 to 2027-01-06" in caplog.text

    run("schedule --today 2027-01-05")
    run("today --publish public --today 2028-01-07")
    assert names_in("public/days") == ["01", "02", "03", "04", "05", "06"]
    assert names_in("public/solutions") == ["01", "02", "03", "04"]


def test_clean_keeps_every_remembered_setting(project):
    run("schedule --language fr --moves replace --min-length 3")
    settings, words = read_json("outputs/manifest.json")["settings"], files_in("outputs/dictionary")
    ledger = LEDGER.read_bytes()
    run("clean")
    run("clean")
    run("schedule")
    assert read_json("outputs/manifest.json")["settings"] == settings
    assert (files_in("outputs/dictionary"), LEDGER.read_bytes()) == (words, ledger)


@pytest.mark.parametrize(
    ("transfer", "first"), [(shutil.move, "schedule"), (shutil.copytree, "clean")]
)
def test_a_moved_or_copied_project_goes_on_with_its_own_files(project, transfer, first):
    days, original = ledger_days(LEDGER), files_in(project)
    os.chdir(transfer(project, project.parent / "deeper" / "new"))
    summary = run(first)
    if first == "schedule":
        stages = read_json("outputs/manifest.json")["stages"]
        assert summary.count(" cached ") == len(stages)

    pin(11)
    Path("never.txt").write_text("turnip\ntea\n")
    run("schedule --days 9")
    assert ledger_days(LEDGER)[:4] == days[:4]
    assert start_of(11) == "cat"
    assert "tea" not in Path("outputs/dictionary/words.txt").read_text().split()
    assert files_in(project) == (original if transfer is shutil.copytree else {})


def test_paths_outside_a_project_stay_and_a_deep_build_finds_those_inside(project):
    outside = shutil.copy("words.txt", project.parent)
    run(f"{FIRST} --dictionary {outside} --out builds/en --ledger {LEDGER}")
    os.chdir(shutil.move(project, project.parent / "deeper" / "new"))
    Path("../words.txt").write_text("decoy\n")
    run("schedule --out builds/en")
    settings = read_json("builds/en/manifest.json")["settings"]
    assert settings["dictionary"] == [str(Path("words.txt").absolute()), outside]
    assert settings["ledger"] == str(LEDGER.absolute())


def test_a_build_that_moved_alone_asks_for_its_ledger(project):
    shutil.copytree("outputs", "../other/outputs")
    os.chdir("../other")
    run("packs --count 1")
    assert str(project / LEDGER) in run("schedule", status=2)
    assert not LEDGER.exists()
    run(f"schedule --ledger {project / LEDGER}")


def test_a_remembered_ledger_whose_folder_has_gone_stops_the_run(project):
    run("schedule --ledger ../drive/ledger.jsonl")
    shutil.rmtree("../drive")
    assert "its folder has gone" in run("schedule", status=2)
    assert not Path("../drive").exists()


@pytest.mark.parametrize("transfer", [shutil.move, shutil.copytree])
def test_a_manifest_that_does_not_know_its_project_never_uses_the_old_place(project, transfer):
    manifest = read_json("outputs/manifest.json")
    del manifest["project"]
    Path("outputs/manifest.json").write_text(json.dumps(manifest))
    os.chdir(transfer(project, project.parent / "new"))
    before = files_in(project)
    assert "--ledger" in run("schedule --days 20", status=2)
    run(f"{FIRST} --days 20 --block never.txt --pins pins.csv --ledger {LEDGER}")
    assert len(ledger_days(LEDGER)) == 22
    assert files_in(project) == before


@pytest.mark.parametrize("flags", ["--min-length 4", "--config side.toml"])
def test_a_side_pack_leaves_the_build_untouched(project, flags):
    Path("side.toml").write_text("min-length = 4\n")
    before = files_in("outputs")
    run(f"packs {flags} --moves replace --game ladder --count 3 --output side")
    pack = read_json("side/ladder.json")
    assert pack["moves"] == "replace"
    assert min(len(word) for each in pack["puzzles"] for word in each["solution"]) >= 4
    assert files_in("outputs") == before


def test_a_side_pack_before_any_build_is_not_remembered(project):
    run("packs --dictionary words.txt --min-length 4 --count 1 --output side --out new")
    run("dictionary --dictionary words.txt --out new")
    assert "cat" in Path("new/dictionary/words.txt").read_text().split()


def test_a_mistyped_year_is_warned_of_and_thawed(project, caplog):
    run("schedule --today 2027-01-03")
    assert "ahead of the clock" not in caplog.text
    run("schedule --today 2028-01-03")
    assert "freezes 365 days early, 2027-01-05 to 2028-01-04" in caplog.text
    days = ledger_days(LEDGER)
    pin(5)
    assert "has begun" in run("schedule", status=2)

    run("schedule --thaw --dry-run")
    assert begun() == 369
    run("schedule --thaw --today 2027-01-06 --pins ''")
    assert "frees 362 days, 2027-01-08 to 2028-01-04" in caplog.text
    assert (begun(), ledger_days(LEDGER)) == (7, days)
    run("schedule --thaw --today 2026-06-01 --pins pins.csv")
    assert (begun(), start_of(5)) == (4, "cat")
    assert ledger_days(LEDGER)[:4] == days[:4]


def test_a_run_on_a_wrong_clock_is_thawed_once_the_clock_is_right(project, set_clock, caplog):
    set_clock("2027-02-03T13:00")
    run("schedule")
    set_clock("2027-01-05T09:00")
    run("schedule")
    assert "--thaw` frees them" in caplog.text
    run("schedule --thaw")
    assert begun() == 5


def test_each_change_keeps_a_backup_as_private_as_the_ledger(project):
    LEDGER.chmod(0o600)
    run("schedule --days 9")
    assert not list(project.glob("*.bak"))
    versions = []
    for day in (6, 7):
        versions.append(LEDGER.read_bytes())
        pin(day)
        run("schedule --dry-run")
        run("schedule")
    backups = sorted(project.glob("ledger.jsonl.*.bak"))
    assert [path.read_bytes() for path in backups] == versions
    assert {stat.S_IMODE(path.stat().st_mode) for path in (LEDGER, *backups)} == {0o600}


def test_a_redraw_that_drops_the_salt_is_warned_of(project, monkeypatch, caplog):
    monkeypatch.setenv("WORDKILN_SALT", "pepper")
    run("schedule --redo-from 2027-01-06")
    assert "is not set" not in caplog.text
    monkeypatch.delenv("WORDKILN_SALT")
    run("schedule --redo-from 2027-01-06")
    assert "WORDKILN_SALT is not set" in caplog.text


@pytest.mark.parametrize("headings", ["end,start", "To,From", "End word,Start word"])
def test_pins_and_pairs_follow_their_headings(project, headings):
    Path("pins.csv").write_text(f"Plans\nnote,{headings},game,date\n,dog,cat,ladder,2027-01-06\n")
    run("schedule")
    assert start_of(6) == "cat"
    [answer] = json.loads(run("route --pairs pins.csv --json"))
    assert (answer["start"], answer["end"], answer["par"]) == ("cat", "dog", 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("start,end,start\ncat,dog,cot\n", "two columns are headed 'start'"),
        ("start,end,note\ncat,,dog\n", "line 2: It holds"),
        ("cat,dog,easy\n", "head their columns start and end"),
    ],
)
def test_pairs_that_are_unclear_are_refused(project, text, cause):
    Path("pairs.csv").write_text(text)
    assert cause in run("route --pairs pairs.csv", status=2)


def test_the_schedules_folder_alone_is_enough_for_the_next_run(project):
    run(f"{FIRST} --out first")
    shutil.copytree("first/schedule", "next/schedule")
    Path("next/schedule/notes.txt").write_text("mine")
    pin(6)
    for out in ("first", "next"):
        run(f"{FIRST} --days 9 --pins pins.csv --out {out}")
    assert files_in("next/schedule") == files_in("first/schedule") | {"notes.txt": b"mine"}

    Path("mine/schedule").mkdir(parents=True)
    Path("mine/schedule/schedule.csv").write_text("who,when\n")
    assert "did not write it" in run(f"{FIRST} --ledger {LEDGER} --out mine", status=2)


def test_the_schedules_folder_may_be_on_another_filesystem(project):
    memory = Path("/dev/shm")
    if not os.access(memory, os.W_OK) or memory.stat().st_dev == project.stat().st_dev:
        pytest.skip("there is no second filesystem to write to")
    with tempfile.TemporaryDirectory(dir=memory) as elsewhere:
        Path("outputs/schedule").symlink_to(shutil.move("outputs/schedule", elsewhere))
        run("schedule --days 9")
        assert len(names_in(Path(elsewhere, "schedule/days"))) == 11
        run("verify --today 2027-01-03")


INTERRUPTED = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores it.
sys.addaudithook(
    lambda event, details: event == "import" and details[0] == "typer"
    and signal.raise_signal(signal.SIGINT)
)
runpy.run_module("wordkiln", run_name="__main__")
"""


def test_ctrl_c_while_the_command_loads_prints_nothing():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED, "--version"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
