"""A script that uses every command and flag of the first release."""

import hashlib
import json
import re
import shlex
from pathlib import Path

import networkx as nx
import pytest
from pypdf import PdfReader

import wordkiln
from release.support import (
    DAYS,
    FIRST,
    TODAY,
    files_in,
    ledger_days,
    read_json,
    serving,
    written_by,
)

pytestmark = [written_by(FIRST), pytest.mark.usefixtures("small_pools")]

# As the release's --help lists them.
WHERE = "--out --config"
LIST = f"""--dictionary --sha256 --data-dir --format --encoding --column --language --min-length
--max-length --drop-capitalised --no-drop-capitalised --fold-accents --no-fold-accents --common
--common-top --block --allow --no-blocklist --blocklist --moves {WHERE}"""
STAGE = f"{LIST} --jobs --force --dry-run --reset"
ANAGRAMS = f"{STAGE} --arrows --no-arrows"
SCORES = f"{ANAGRAMS} --top"
PACKS = "--count --seed --game --difficulty --par --length --size --theme"
SCHEDULE = "--start --days --hours --method --pattern --ledger --pins --today --redo-from"
STAGES = {
    "dictionary": STAGE,
    "graph": STAGE,
    "anagrams": ANAGRAMS,
    "survival": SCORES,
    "wordiff": STAGE,
    "ladders": STAGE,
    "starts": SCORES,
    "packs": f"{SCORES} {PACKS} --output",
    "schedule": f"{SCORES} {SCHEDULE}",
    "stats": SCORES,
    "build": f"{SCORES} {PACKS} {SCHEDULE}",
}
FLAGS = STAGES | {
    "download": "--list --data-dir --sha256",
    "verify": f"--pack --json --ledger --today {WHERE}",
    "clean": WHERE,
    "route": f"--all --limit --pairs --json {LIST}",
    "score": f"--json {LIST}",
    "today": f"--date --next --answers --json --publish --ledger --today {WHERE}",
    "book": f"""--output --pack --game --difficulty --count --title --paper --clues --no-clues
        {WHERE}""",
    "site": f"--output --until --title --ledger {WHERE}",
    "export": f"--output -o --graph --around --radius --component --format {WHERE}",
    "play ladder": f"--id --pack --date --ledger --today {LIST}",
    "play survival": f"--size --id --pack --date --seed --ledger --today {LIST}",
    "play wordiff": f"""--players --start-word --id --pack --date --seed --time-limit --bot
        --bot-first {LIST}""",
}

HERE = "--out outputs --config empty.toml"
LEDGER = f"--ledger ledger.jsonl --today {TODAY}"
OPPOSITES = "--no-drop-capitalised --no-fold-accents --blocklist"
VALUES = {
    "--jobs": 1,
    "--force": "",
    "--reset": "",
    "--arrows": "",
    "--top": 5,
    "--count": 2,
    "--seed": 3,
    "--game": "ladder",
    "--difficulty": "easy",
    "--par": "3-4",
    "--length": 4,
    "--size": "short",
    "--theme": "common.txt",
    "--start": DAYS[0],
    "--days": 8,
    "--hours": 24,
    "--method": "keyed-hash",
    "--pattern": "easy",
    "--ledger": "new.jsonl",
    "--pins": "pins.csv",
    "--today": "2100-02-20",
    "--redo-from": TODAY,
    "--output": "apart",
}


@pytest.fixture
def script(command):
    """Gives a runner for one command. By the test's end, it must have had each of its flags."""
    Path("empty.toml").touch()
    unused = {}

    def runner(name):
        unused[name] = set(FLAGS[name].split())

        def run(line, **options):
            unused[name] -= set(shlex.split(line))
            return command(f"{name} {line}", **options)

        return run

    yield runner
    assert not any(unused.values()), unused


WORDS = (FIRST.folder / "words.txt").read_text().split()
TABLE = "\n".join(["note,entry", *(f"x,{word}" for word in [*WORDS, "Paris", "café"])])
"""The stored words, with two more that need cleaning."""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "list.csv").write_bytes(TABLE.encode("cp1252"))
    with serving(folder) as host:
        yield f"{host}/list.csv"


@pytest.fixture
def source(project, address):
    """The table's address and checksum."""
    Path("ranked.txt").write_text("".join(f"{word} {900 // len(word)}\n" for word in WORDS))
    Path("fine.txt").write_text("cat\n")
    checksum = hashlib.sha256(TABLE.encode("cp1252")).hexdigest()
    return f"{address} --sha256 {checksum} --data-dir lists"


@pytest.fixture
def own_list(source):
    """Every flag that describes a list. They leave words of 3 to 6 letters, and replacements."""
    return f"""--dictionary {source} --format csv --encoding cp1252 --column entry --language en
        --min-length 3 --max-length 6 --drop-capitalised --fold-accents --common ranked.txt
        --common-top 150 --block never.txt --allow fine.txt --no-blocklist --moves replace
        --out made --config empty.toml"""


def test_version_and_help(command):
    assert wordkiln.__version__ in command("--version")
    shown = command("--help") + command("play --help")
    assert all(name.split()[-1] in shown for name in FLAGS)


@pytest.mark.parametrize("name", STAGES)
def test_building(script, own_list, name):
    run, flags = script(name), STAGES[name].split()
    more = " ".join(f"{flag} {value}" for flag, value in VALUES.items() if flag in flags)
    run(f"{own_list} {more}")

    listed = {word for word in Path("words.txt").read_text().split() if 3 <= len(word) <= 6}
    assert set(wordkiln.open_build("made")) == listed - {"turnip"} | {"cafe"}
    if "--count" in flags:
        pack = read_json("apart/ladder.json" if name == "packs" else "made/packs/ladder.json")
        shapes = [(len(each["start"]), each["difficulty"]) for each in pack["puzzles"]]
        assert (pack["moves"], shapes) == ("replace", [(4, "easy")] * 2)
    else:
        assert name in read_json("made/manifest.json")["stages"]
    if "--days" in flags:
        assert [day["date"] for day in ledger_days("new.jsonl")] == DAYS[:8]

    before = files_in("made")
    no_arrows = "--no-arrows" if "--no-arrows" in flags else ""
    count = "--count 2" if "--count" in flags else ""
    today = "--today 2100-02-20" if "--today" in flags else ""
    run(f"--out made --config empty.toml --dry-run {OPPOSITES} {no_arrows} {count} {today}")
    assert files_in("made") == before


def test_download(script, source):
    run = script("download")
    assert {"popular", "enable", "unixdict", "dwyl"} <= set(run("--list --data-dir lists").split())
    assert Path(run(source).strip()).read_bytes() == TABLE.encode("cp1252")


def test_verify_and_clean(script):
    verify = script("verify")
    assert json.loads(verify(f"--json {LEDGER} {HERE}"))["faults"] == []
    pack = read_json("week-1/ladder.json")
    pack["puzzles"][0]["par"] += 1
    Path("wrong.json").write_text(json.dumps(pack))
    report = json.loads(verify("--pack wrong.json --json", status=1))
    assert not report["ok"]
    assert report["faults"][0].keys() >= {"where", "what"}
    script("clean")(HERE)
    assert not Path("outputs/graph").exists()


def test_route(script, own_list):
    run = script("route")
    answer = json.loads(run("cat dog --all --limit 1 --json"))
    # CAT, COT, then COG or DOT, then DOG.
    assert (answer["par"], len(answer["route"]), answer["shortest_routes"]) == (3, 4, 2)
    assert answer["routes"] == [["cat", "cot", "cog", "dog"]]
    Path("pairs.txt").write_text("cold warm\ncat coat\n")
    answers = json.loads(run(f"--pairs pairs.txt --json {own_list}", status=1))
    found = [(each["start"], each["end"], each["par"]) for each in answers]
    assert found == [("cold", "warm", 4), ("cat", "coat", None)]
    assert "CAT > COAT" in run(f"cat coat {OPPOSITES}")
    assert "dpg" in run("cat dpg", status=2)


def test_score(script, own_list):
    run = script("score")
    answer = json.loads(run(f"cat --json {own_list}"))
    assert (answer["max_score"], answer["solution"]) == (1, ["cat", "act"])
    assert (answer["common_score"], answer["common_solution"]) == (1, ["cat", "act"])
    assert "CAT, ACT, AT" in run(f"cat {OPPOSITES}")


def test_today(script):
    run = script("today")
    days = json.loads(run(f"--date {DAYS[2]} --next 2 --answers --json {LEDGER} {HERE}"))
    assert [day["date"] for day in days] == DAYS[2:4]
    assert days[0]["puzzles"]["ladder"]["solution"][::3] == ["cat", "dog"]
    run(f"--publish again {LEDGER}")
    assert files_in("again").keys() >= files_in("published").keys()


def test_book(script):
    run = script("book")
    choice = "--pack week-1 --game survival --difficulty easy --count 1"
    run(f"--output a.pdf {choice} --title Riddles --paper letter --no-clues")
    run(f"--output b.pdf --paper a4 --clues {HERE}")
    small, whole = (PdfReader(name).pages for name in ("a.pdf", "b.pdf"))
    assert "Riddles" in small[0].extract_text()
    assert [round(pages[0].mediabox.width) for pages in (small, whole)] == [612, 595]
    assert len(small) < len(whole)


def test_site(script):
    script("site")(f"--output new --until {TODAY} --title Riddles --ledger ledger.jsonl {HERE}")
    assert b"Riddles" in Path("new/index.html").read_bytes()
    everything = b"".join(files_in("new").values())
    assert TODAY.encode() in everything
    assert DAYS[4].encode() not in everything


def test_export(script):
    run = script("export")
    run(f"--output a --format graphml --graph edit --around dog --radius 1 {HERE}")
    assert set(nx.read_graphml("a")) == {"dog", "cog", "do", "dot", "log"}
    run("-o b.gexf --graph anagram --component cat")
    assert nx.read_gexf("b.gexf").has_edge("act", "at")
    for name, mark in [("c.csv", b"cog"), ("d.svg", b"<svg"), ("e.png", b"PNG")]:
        run(f"-o {name} --around dog")
        assert mark in Path(name).read_bytes()


@pytest.mark.parametrize("game", ["ladder", "survival", "wordiff"])
def test_play(script, own_list, game):
    run = script(f"play {game}")
    always = "--players Ann,Bob" if game == "wordiff" else LEDGER
    packed = read_json(f"week-1/{game}.json")["puzzles"][0]
    shown = run(f"--id {packed['id'][:9]} --pack week-1/{game}.json {always} {OPPOSITES}")
    assert packed["start"].upper() in shown
    daily = ledger_days("ledger.jsonl")[1]["puzzles"][game]
    assert daily["start"].upper() in run(f"--date {DAYS[1]} {always}")

    if game == "ladder":
        shown = run(f"cat dog {own_list}", input="/hint\nbat\n/undo\ncot\ncog\ndog\n")
        assert "CAT > COT > COG > DOG" in shown
    elif game == "survival":
        assert "ACT" in run(f"cat {own_list}", input="/quit\n")
        draws = {run("--size short --seed 1", input="/quit\n") for _ in range(2)}
        assert len(draws) == 1
    else:
        # The computer moves first, and only these two words are one replacement from ARM.
        line = f"--players Ann --start-word arm --seed 1 --time-limit 0 --bot-first {own_list}"
        for level in ("easy", "perfect"):
            assert re.search(r"\bAR[ET]\b", run(f"{line} --bot {level}"))
