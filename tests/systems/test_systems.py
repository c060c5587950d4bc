"""What differs on other systems, and can be tested on this one."""

import json
import os
import shutil
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import wordkiln

ROOT = Path(__file__).parents[2]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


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
