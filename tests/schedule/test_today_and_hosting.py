"""`today`, and the way from a build to a page, through the real command and Node."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from release.support import serving

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def test_today_shows_a_day_without_its_answers(game, cli):
    ladder = game.run(days=3).slots()["2027-01-02", "ladder"]
    shown = cli("today", "--date", "2027-01-02").stdout
    assert shown.startswith("No. 2, Saturday 2027-01-02\n")
    assert f"{ladder['start']} to {ladder['end']} (par {ladder['par']})" in shown
    assert ", ".join(ladder["solution"]) not in shown
    assert (
        ", ".join(ladder["solution"])
        in cli("today", "--next", 3, "--answers", "--today", "2027-01-01").stdout
    )


def test_today_prints_the_days_files_from_a_ledger_kept_elsewhere(game, cli, tmp_path):
    game.run(days=3, hours=12, ledger=tmp_path / "mine.jsonl")
    days = [json.loads(contents) for _, contents in sorted(game.files("days/*").items())]
    assert json.loads(cli("today", "--date", "2027-01-01T13", "--json").stdout) == days[1]
    ahead = cli("today", "--date", "2026-06-01", "--next", 14, "--json")
    assert json.loads(ahead.stdout) == days
    assert "ends with 2027-01-03T12" in ahead.stderr


def test_today_says_what_to_do_when_there_is_no_such_day(game, cli):
    assert "Run `wordkiln schedule`" in cli("today", status=2).stderr
    game.run(days=3)
    assert "2027-01-01 to 2027-01-03" in cli("today", "--date", "2027-01-04", status=2).stderr
    assert "not a real date" in cli("today", "--date", "2027-02-30", status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs the POSIX variable TZ")
def test_the_files_are_the_same_in_any_time_zone(new_game, cli):
    east, west = new_game("east"), new_game("west")
    flags = ("--today", "2028-02-27", "--days", 40, "--hours", 12)
    cli(
        "schedule",
        "--out",
        east.out,
        *flags,
        env={"TZ": "Pacific/Kiritimati", "PYTHONHASHSEED": "1"},
    )
    in_new_york = "import os, time; os.environ['TZ'] = 'America/New_York'; time.tzset()"
    cli("schedule", "--out", west.out, *flags, before=in_new_york)
    assert east.files("**/*.*") == west.files("**/*.*")
    assert {"2028-02-29T12", "2028-03-12T12"} < east.days().keys()


def test_publishing_gives_away_neither_the_future_nor_live_answers(game, cli, tmp_path):
    game.run(days=9).run("2027-01-03")
    cli("today", "--today", "2027-01-03", "--publish", "public")
    public = tmp_path / "public"
    written = {
        path.relative_to(public).as_posix(): path.read_bytes() for path in public.glob("*/*")
    }
    assert written == game.files("days/2027-01-0[1-4].json") | game.files(
        "solutions/2027-01-0[12].json"
    )


@pytest.fixture
def client(tmp_path):
    """Evaluates an expression with the page's JavaScript, against a loopback server."""
    node = shutil.which("node") or pytest.skip("Node is not installed")
    code = "\n".join(re.findall(r"```js\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL))

    def evaluate(expression, zone="UTC"):
        base = f"const base = '{address}';"
        script = tmp_path / "client.mjs"
        script.write_text(
            f"{code}{base}console.log(JSON.stringify(await ({expression})));", "utf-8"
        )
        done = subprocess.run([node, script], env={**os.environ, "TZ": zone}, capture_output=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    with serving(tmp_path / "public") as address:
        yield evaluate


def test_the_client_finds_the_period_across_changes_of_hours_and_clocks(game, cli, client):
    game.run("2027-03-01", start="2027-03-13", days=9)
    game.run("2027-03-01", hours=7, redo_from="2027-03-16").run("2027-03-17")
    cli("today", "--today", "2027-03-17", "--publish", "public")
    # 2027-03-16 begins 1 hour past a multiple of 7, and New York's clocks change on the 14th.
    periods = {
        "2027-03-13T23:59:59.999Z": "2027-03-13",
        "2027-03-14T00:00:00Z": "2027-03-14",
        "2027-03-15T03:30:00Z": "2027-03-15",
        "2027-03-16T05:59:00Z": "2027-03-16T00",
        "2027-03-16T06:00:00Z": "2027-03-16T06",
    }
    ask = f"Promise.all({list(periods)}.map(async (t) => (await loadDay(base, new Date(t))).date))"
    for zone in ("America/New_York", "Pacific/Kiritimati"):
        assert client(ask, zone) == list(periods.values())
    local = "loadDay(base, localTime(new Date('2027-03-15T03:30:00Z')))"
    assert client(local, "America/New_York")["date"] == "2027-03-14"
    assert "404" in client("loadDay(base, new Date('2027-03-20')).catch((error) => error.message)")


def test_the_client_loads_the_accepted_words(game, cli, client):
    game.run(days=3)
    cli("today", "--today", "2027-01-01", "--publish", "public")
    ask = "loadWords(base).then((words) => ['cat', 'dgo', ''].map((word) => words.has(word)))"
    assert client(ask) == [True, False, False]


def test_the_pages_hints_go_round_a_sensitive_word(client, tmp_path):
    """CAT, COT, COG is shortest. Without COT it takes four moves."""
    lists = {
        "common": ["bat", "cat", "bag", "bog", "cog"],
        "uncommon": ["zoo"],
        "sensitive": ["cot"],
    }
    (tmp_path / "public").mkdir()
    (tmp_path / "public/words.json").write_text(json.dumps(lists))
    (tmp_path / "public/clues.json").write_text(json.dumps({"clues": {"bat": "Night flier"}}))
    pairs = [["cat", "cog"], ["cot", "cog"], ["cog", "cog"], ["zoo", "cog"]]
    assert client(f"loadHints(base).then((hint) => {pairs}.map((pair) => hint(...pair)))") == [
        {"next": "bat", "moves": 4, "clue": "Night flier"},
        {"next": "cog", "moves": 1, "clue": None},
        None,
        None,
    ]
