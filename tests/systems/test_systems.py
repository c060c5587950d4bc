"""Other systems, by simulation."""

import itertools
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import wordkiln

ROOT = Path(__file__).parents[2]
# ł is not in cp1252, and ñ is not in cp1250.
WORDS = ["".join(word) for size in (3, 4) for word in itertools.product("año", repeat=size)]
LIST = "\n".join([*WORDS, "łño", "łaño"])
TODAY = ("--today", "2020-01-03")
COMMANDS = [
    ("build", "--dictionary", "list.txt", "--start", "2020-01-01", "--days", "5", *TODAY),
    ("schedule", "--days", "6", *TODAY),
    ("packs", "--count", "3", "--output", "side"),
    ("today", "--publish", "public", *TODAY),
    ("site", "--output", "site"),
    ("export", "--output", "edges.csv"),
    ("book", "--output", "book.pdf"),
    ("route", "łño", "aaa", "--min-length", "3"),
    ("verify",),
]


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    # The manifest holds the folder's own path.
    kept = (path for path in paths if path.name not in ("manifest.json", "lock"))
    return {path.relative_to(folder): path.read_bytes() for path in kept}


@pytest.mark.skipif(sys.platform != "linux", reason="the simulation needs Linux")
@pytest.mark.slow
def test_under_the_rules_of_windows_every_command_writes_the_same_files(tmp_path, cli):
    here, there = tmp_path / "linux", tmp_path / "windows"
    for folder in (here, there):
        folder.mkdir()
        (folder / "list.txt").write_text(LIST, "utf-8")

    def like_windows(*arguments):
        rules = Path(__file__).with_name("like_windows.py").read_text("utf-8")
        cli(*arguments, cwd=there, before=f"{rules}\nbe_windows()")

    for arguments in COMMANDS:
        cli(*arguments, cwd=here)
        like_windows(*arguments)
    ours, theirs = files_in(here), files_in(there)
    assert ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name] != theirs[name]] == []
    like_windows("clean")
    assert not (there / "outputs/graph").exists()


def test_a_checkout_with_crlf_line_ends_gives_the_same_dictionary(tmp_path, cli):
    package = tmp_path / "crlf/wordkiln"
    shutil.copytree(
        Path(wordkiln.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__")
    )
    for path in (package / "_languages").glob("*/*"):
        if path.is_file():
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    cli("dictionary", "--out", "ours")
    cli("dictionary", "--out", "theirs", env={"PYTHONPATH": os.fspath(package.parent)})
    assert files_in(tmp_path / "ours/dictionary") == files_in(tmp_path / "theirs/dictionary")


@pytest.mark.parametrize("encoding", ["cp1250", "ascii", "utf-8"])
def test_json_is_sound_in_any_encoding_of_the_output(encoding, tmp_path, cli):
    (tmp_path / "list.txt").write_text("año\naro\n", "utf-8")
    output = f"import sys; sys.stdout.reconfigure(encoding={encoding!r})"
    flags = ("--dictionary", "list.txt", "--json")
    printed = cli("route", "año", "aro", *flags, before=output).stdout
    assert json.loads(printed)["route"] == ["año", "aro"]
    assert ("año" in printed) == (encoding == "utf-8")


@pytest.mark.parametrize("python", ["3.11", "3.13", "3.15"])
@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64")],
)
def test_each_package_has_one_pin_on_each_system(python, system, machine):
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    place = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    applying = [pin.name for pin in pins if not pin.marker or pin.marker.evaluate(place)]
    assert sorted(applying) == sorted({pin.name for pin in pins})
