"""Commands print and write the same on Windows as here. `.ci/check-windows` sets Windows up."""

import itertools
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest

from conftest import run_cli
from wordkiln._dictionary.catalogue import CATALOGUE

PYTHON = os.environ.get("WORDKILN_WINDOWS_PYTHON")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not PYTHON, reason="`.ci/check-windows` runs these, under Wine"),
]
README = (Path(__file__).parents[2] / "README.md").read_text("utf-8")


@pytest.fixture
def folders(tmp_path):
    for name in ("linux", "windows"):
        (tmp_path / name).mkdir()
    return tmp_path / "linux", tmp_path / "windows"


def write(folders, name, text):
    for folder in folders:
        (folder / name).write_text(text, "utf-8")


def run_on_both(folders, arguments):
    """Run a command on each system at once, compare what they print, and give its exit status."""
    with ThreadPoolExecutor() as pool:
        linux = pool.submit(run_cli, *arguments, cwd=folders[0], status=None)
        command = [PYTHON, "-m", "wordkiln", *arguments]
        theirs = subprocess.run(command, cwd=folders[1], input=b"", capture_output=True)
    ours = linux.result()
    assert theirs.returncode == ours.returncode, theirs.stderr.decode("cp1252")
    # Windows' output, when it goes to a pipe, is in the system's code page.
    printed = ours.stdout.encode("cp1252", "backslashreplace")
    assert comparable(theirs.stdout, f"Z:{folders[1]}") == comparable(printed, str(folders[0]))
    return ours.returncode


def comparable(printed, folder):
    """Without timings or the working folder, and with the line ends and separators of Linux."""
    text = printed.decode("cp1252").replace("\r\n", "\n").replace("\\", "/")
    return re.sub(r" *\d+\.\d s", "", text.replace(folder, ""))


def assert_same_files(folders):
    def files_in(folder):
        paths = (path for path in folder.rglob("*") if path.is_file())
        # The manifest holds the folder's own path.
        kept = (path for path in paths if path.name not in ("manifest.json", "lock"))
        return {path.relative_to(folder): path.read_bytes() for path in kept}

    ours, theirs = map(files_in, folders)
    assert ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name] != theirs[name]] == []


def test_the_commands_of_the_readme(folders):
    """All but those that download a list."""
    write(folders, "wordkiln.toml", f"today = {datetime.now(UTC).date()}")  # Midnight may pass.
    write(folders, "mots.txt", "mère\npère\npire\nrire\nrime\nmime\ncœur\nsœur\n")
    blocks = "".join(README.split("```")[1::2])
    lines = re.findall(r"^(?:\$ )?wordkiln (.*)", blocks, re.MULTILINE)
    succeeded = set()
    for line in dict.fromkeys(["build", *lines]):
        arguments = shlex.split(line, comments=True)
        if CATALOGUE.keys().isdisjoint(arguments) and run_on_both(folders, arguments) == 0:
            succeeded.add(arguments[0])
    assert succeeded >= {"build", "route", "words", "packs", "book", "today", "site", "verify"}
    assert_same_files(folders)


def test_letters_that_the_code_page_lacks(folders):
    words = ("".join(word) for size in (3, 4) for word in itertools.product("año", repeat=size))
    write(folders, "list.txt", "\n".join([*words, "łño", "łaño"]))
    for line in (
        "build --dictionary list.txt --start 2020-01-01 --days 5 --today 2020-01-03",
        "schedule --days 6 --today 2020-01-03",
        "packs --count 3 --output side",
        "today --publish public --today 2020-01-03",
        "site --output site",
        "export --output edges.csv",
        "book --output book.pdf",
        "route łño aaa --min-length 3",
        "verify",
    ):
        assert run_on_both(folders, line.split()) == 0
    assert_same_files(folders)
    assert run_on_both(folders, ["clean"]) == 0
    assert not (folders[1] / "outputs/graph").exists()
