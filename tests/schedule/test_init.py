"""`init`, and its workflow's shell steps against a local git remote."""

import json
import os
import re
import shutil
import subprocess
import textwrap
import time
import tomllib
from datetime import UTC, date, datetime
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

from in_process import run_here
from release.support import STORED, files_in, ledger_days

ADDRESS = "https://example.org/wordkiln.git"
WORKFLOW = Path(".github/workflows/daily.yml")
FILES = {"wordkiln.toml", ".gitignore", "README.md", WORKFLOW.as_posix()}
TITLE = '-Zoë\'s "$HOME": `day` #1'


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)


def init(*flags, status=0):
    return run_here("init", "game", "--source", ADDRESS, *flags, status=status)


def config():
    return tomllib.loads(Path("game/wordkiln.toml").read_text("utf-8"))


def constants(folder="game"):
    """The workflow's own `env`."""
    pairs = re.findall(r'^  ([A-Z_]+): (".*")$', (folder / WORKFLOW).read_text("utf-8"), re.M)
    return {name: json.loads(value) for name, value in pairs}


def git(*arguments):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    author = ("-c", "user.name=Owner", "-c", "user.email=owner@example.org")
    command = ["git", *author, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def test_it_writes_four_files_and_overwrites_nothing():
    Path("game").mkdir()
    Path("game/README.md").write_text("mine")
    assert "already has README.md" in init(status=2).stderr
    assert files_in("game") == {"README.md": b"mine"}
    Path("game/README.md").rename("game/notes.md")
    init("--start", "2027-02-01")
    assert files_in("game").keys() == FILES | {"notes.md"}
    assert config()["start"] == date(2027, 2, 1)


@pytest.mark.parametrize(
    ("flags", "is_folded"),
    [
        ("--dictionary french", True),
        ("--dictionary https://example.org/mots.txt --language fr-CA", True),
        ("--dictionary german", False),
        ("--dictionary spanish", False),
    ],
)
def test_accents_are_folded_for_french_alone(flags, is_folded):
    init(*flags.split())
    assert config().get("fold-accents", False) == is_folded
    assert config().get("language") == ("fr-CA" if "--language" in flags else None)


def test_lists_and_a_wheel_from_elsewhere_are_copied_in():
    brought = ["my words.dic", "my words.aff", "parts/a.txt", "wordkiln-1-py3-none-any.whl"]
    for name in (*brought, "game/here.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(name)
    lists = ("english", "my words.dic", "parts", "game/here.txt")
    init("--source", brought[-1], *(f"--dictionary={each}" for each in lists))
    assert config()["dictionary"] == ["english", "lists/my words.dic", "lists/parts", "here.txt"]
    assert files_in("game/lists") == {name: name.encode() for name in brought[:-1]}
    assert Path("game", constants()["SOURCE"]).read_text() == brought[-1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--start", "1/2/2027"], "a real date"),
        (["--dictionary", "frensh"], "Did you mean french"),
        (["--dictionary", "-"], "standard input"),
        (["--source", "missing.whl"], "no git address, checkout or wheel"),
        (["--title", " "], "one line of text"),
        (["--title", "two\nlines"], "one line of text"),
        (["--title", "${{ price }}"], "one line of text"),
    ],
)
def test_bad_input_writes_nothing(flags, cause):
    assert cause in init(*flags, status=2).stderr
    assert not Path("game").exists()


@pytest.fixture
def installed_from(monkeypatch, tmp_path):
    """Runs `init` as a copy for which pip has kept this record."""

    def run(record, status=0):
        shutil.rmtree("game", ignore_errors=True)
        Path("direct_url.json").write_text(json.dumps(record) if record else "")
        found = [PathDistribution(tmp_path)]
        monkeypatch.setattr("wordkiln._publish.starter.source.distributions", lambda name: found)
        return run_here("init", "game", status=status)

    return run


def test_the_source_defaults_to_where_pip_got_this_copy(installed_from):
    installed_from({"url": ADDRESS, "vcs_info": {"vcs": "git", "commit_id": "abc"}})
    assert constants()["SOURCE"] == f"git+{ADDRESS}@abc"
    wheel = Path("my wheels/wordkiln-1-py3-none-any.whl").absolute()
    wheel.parent.mkdir()
    wheel.touch()
    installed_from({"url": wheel.as_uri(), "archive_info": {}})
    assert Path("game", constants()["SOURCE"]).samefile(Path("game", wheel.name))
    assert "Give --source" in installed_from(None, status=2).stderr


def test_a_checkout_gives_its_commit_at_an_address_that_needs_no_login(installed_from):
    git("init", "checkout")
    git("-C", "checkout", "commit", "--allow-empty", "--message", "First")
    record = {"url": Path("checkout").absolute().as_uri(), "dir_info": {"editable": True}}
    assert "GitHub cannot install from it" in installed_from(record).stderr
    for remote in (
        "git@example.org:wordkiln.git",
        "ssh://git@example.org:22/wordkiln.git",
        "https://me:password@example.org/wordkiln.git",
    ):
        git("-C", "checkout", "config", "remote.origin.url", remote)
        assert not installed_from(record).stderr
        assert constants()["SOURCE"] == f"git+{ADDRESS}@{git('-C', 'checkout', 'rev-parse', '@')}"


def test_the_workflow_passes_actionlint():
    actionlint = shutil.which("actionlint") or pytest.skip("actionlint is not on PATH")
    init("--title", TITLE)
    done = subprocess.run([actionlint, "game" / WORKFLOW], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


# In place of `python -m venv`, this makes a pip and a wordkiln that only note their arguments.
PYTHON = r"""#!/bin/sh
mkdir -p .venv/bin
for program in pip wordkiln; do
  printf '#!/bin/sh\nprintf "%%s\\n" "$@" >../%s.called\n' $program >.venv/bin/$program
  chmod +x .venv/bin/$program
done
"""


@pytest.fixture
def night(monkeypatch, set_clock, small_pools):
    """Runs the workflow's shell steps in a new clone of `remote`, with the last run's caches.

    A step's call of wordkiln is its last command, and is made in this process, by the test's clock.
    """
    if os.name != "posix":
        pytest.skip("the workflow runs on Linux")
    Path("python").write_text(PYTHON)
    Path("python").chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path.cwd()}:{os.environ['PATH']}")
    monkeypatch.delenv("WORDKILN_SALT", raising=False)

    def run(day, salt="pepper", is_private="true"):
        set_clock(f"2027-01-{day:02}T03:17")
        seconds = datetime(2027, 1, day, 3, 17, tzinfo=UTC).timestamp()
        monkeypatch.setattr(time, "time", lambda: seconds)
        git("clone", "--depth", "1", Path("remote").absolute().as_uri(), "clone")
        text = ("clone" / WORKFLOW).read_text("utf-8")
        steps = text.split("\n      - ")[1:]
        for step in (each for each in steps if "actions/cache" in each):
            for name in re.search(r"path: (.*)key:", step, re.S)[1].split():
                if Path("runner", name).exists():
                    Path("runner", name).rename(Path("clone", name))
        shutil.rmtree("runner", ignore_errors=True)
        Path("clone").rename("runner")

        given = {"secrets.WORDKILN_SALT": salt, "github.event.repository.private": is_private}
        printed = ""
        for step in (each for each in steps if "run: |" in each):
            own = re.findall(r"^ +([A-Z_]+): \$\{\{ (\S+) \}\}$", step, re.M)
            script = textwrap.dedent(re.search(r"run: \|\n((?: {10}.*\n?)+)", step)[1])
            with monkeypatch.context() as patch:
                for name, value in (constants("runner") | {a: given[b] for a, b in own}).items():
                    patch.setenv(name, value)
                shell = ["bash", "-e", "-c", script]
                done = subprocess.run(shell, cwd="runner", capture_output=True, text=True)
                printed += done.stdout + done.stderr
                if done.returncode:
                    return f"{printed}FAILED"
                if (called := Path("wordkiln.called")).exists():
                    printed += run_here(*called.read_text().splitlines(), cwd="runner").stdout
                    called.unlink()
        return printed

    return run


def site_days():
    [path] = Path("runner/public/data").glob("*-puzzles.json")
    return json.loads(path.read_bytes())["days"]


def test_the_workflow_runs_a_game_for_several_nights_with_one_missed(night):
    init("--title", TITLE, "--dictionary", STORED / "words.txt")
    with Path("game/wordkiln.toml").open("a") as file:
        file.write('common = "all"\ndays = 6\n')
    git("init", "--bare", "--initial-branch", "main", "remote")
    git("init", "--initial-branch", "main", "game")
    git("-C", "game", "add", ".")
    git("-C", "game", "commit", "--message", "Start the game")
    git("-C", "game", "push", "--set-upstream", "../remote", "main")

    assert re.fullmatch("::error::Add the secret .*\nFAILED", night(1, salt=""))
    assert re.match("::warning::.*gives the answers away", night(1, is_private="false"))
    assert Path("pip.called").read_text().split()[-1] == f"git+{ADDRESS}"
    Path("pip.called").unlink()
    assert "$HOME" in Path("runner/public/index.html").read_text("utf-8")
    assert site_days()[0]["puzzles"].keys() == {"ladder", "survival", "duel"}

    for day in (2, 4, 4):  # The third is missed, and the fourth is run twice.
        shown = site_days()
        printed = night(day)
        assert not re.search("FAILED|::warning::", printed), printed
        assert re.search("^ladders +cached", printed, re.M)
        assert shown[-1]["number"] >= day
        assert site_days()[: len(shown)] == shown
        assert [each["number"] for each in site_days()] == list(range(1, day + 4))
        assert not git("-C", "runner", "status", "--porcelain")
    assert not Path("pip.called").exists()

    git("-C", "game", "pull")
    assert git("-C", "game", "log", "--format=%s").count("Top up") == 3
    days = ledger_days("game/ledger.jsonl")
    assert [day["date"] for day in days] == [f"2027-01-0{day}" for day in range(1, 10)]
    assert all(day["puzzles"]["survival"]["key_letter"] for day in days)
    assert '"salt_fingerprint":null' not in Path("game/ledger.jsonl").read_text("utf-8")
