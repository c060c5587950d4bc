"""Each test corrupts one thing in a small build, makes the checksums fit, and sees it named."""

import hashlib
import json
import shutil
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wordkiln
from in_process import run_here
from wordkiln._languages.en import PROFILE
from wordkiln._schedule.ledger import read_ledger
from wordkiln._verify import checks

BLOCKED, SENSITIVE, TODAY = "stare", "teat", "2027-01-01"


@pytest.fixture(scope="module")
def pristine(tmp_path_factory, small_pools):
    """The bundled words on six letters. "easy" and "target" are blocked, and stand in our prose."""
    folder = tmp_path_factory.mktemp("pristine")
    english = wordkiln.build("dictionary", out=folder / "english").table("dictionary/words")
    words = english[english.word.str.fullmatch("[aelrst]{2,6}")]
    (folder / "list.txt").write_text("\n".join(words.word))
    (folder / "common.txt").write_text("\n".join(words.word[words.common]))
    (folder / "block.txt").write_text(f"{BLOCKED}\neasy\ntarget\nladder\n")
    settings = {"dictionary": [str(folder / "list.txt")], "block": [folder / "block.txt"]}
    settings["common"] = str(folder / "common.txt")
    wordkiln.build(out=folder / "outputs", count=6, days=6, top=20, today=TODAY, **settings)
    return folder / "outputs"


@pytest.fixture
def out(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "outputs")


def verdict(out, *arguments, status=1, today=TODAY):
    return run_here("verify", "--out", out, "--today", today, *arguments, status=status).stdout


def only_checking(stage):
    """A test that spoils one stage need not wait for the checks of the other ten."""
    every_stage = checks._checks
    return patch.object(checks, "_checks", lambda *given: {stage: every_stage(*given)[stage]})


def faults_after_refit(out):
    manifest = json.loads((out / "manifest.json").read_bytes())
    for stage, record in manifest["stages"].items():
        for name, entry in record["files"].items():
            entry["sha256"] = hashlib.sha256((out / stage / name).read_bytes()).hexdigest()
    (out / "manifest.json").write_text(json.dumps(manifest))
    faults = json.loads(verdict(out, "--json"))["faults"]
    assert not [fault for fault in faults if "checksum" in fault["what"]]
    return faults


def assert_named(out, where, what, stage=None):
    with only_checking(stage or where.split("/")[0]):
        faults = faults_after_refit(out)
    assert [each for each in faults if where in each["where"] and what in each["what"]], faults


def change_rows(path, change):
    """Apply `change` to the rows of a table, or to the puzzles of a pack."""
    if path.suffix == ".parquet":
        table = pq.read_table(path)
        change(rows := table.to_pylist())
        pq.write_table(pa.Table.from_pylist(rows, table.schema), path)
    else:
        document = json.loads(path.read_bytes())
        change(document.get("puzzles") if "game" in document else [document])
        path.write_text(json.dumps(document))


def put(field, value):
    def change(rows):
        rows[0][field] = value(rows[0][field]) if callable(value) else value

    return change


def second_becomes(word):
    return lambda words: [words[0], word, *words[2:]]


def padded_route(rows):
    """A legal route that fits its par, which only a search shows to be beatable."""
    field = "route" if "route" in rows[0] else "solution"
    rows[0][field] = rows[0][field][:2] + rows[0][field]
    rows[0]["par"] += 2


def short_chain(rows):
    """A legal chain that fits its score, but is not the best."""
    rows[0]["solution"].pop()
    rows[0]["max_score"] -= 1


def other_winner(rows):
    rows[0]["first_player_wins"] ^= True


def test_a_sound_build_passes_and_says_so(pristine):
    lines = run_here("verify", "--out", pristine, "--today", TODAY).stdout.splitlines()
    assert [line.split()[1] for line in lines[:-1]] == ["ok"] * 11
    assert lines[-1] == "No faults."


@pytest.mark.slow
def test_the_default_build_passes(default_build):
    assert run_here("verify", "--out", default_build, "--today", TODAY).stdout.endswith(
        "No faults.\n"
    )


@pytest.mark.parametrize(
    ("name", "change", "what"),
    [
        ("graph/edges.parquet", list.pop, "is missing"),
        ("graph/edges.parquet", put("target", "street"), "is not a move"),
        ("graph/components.parquet", put("component", 0), "not a component"),
        ("anagrams/classes.parquet", put("letters", "zz"), "does not have the letters"),
        ("survival/scores.parquet", put("max_score", 9), "max_score is 9, but should be"),
        ("survival/scores.parquet", put("common_score", 9), "common_score is 9, but should be"),
        ("wordiff/outcomes.parquet", other_winner, "first_player_wins is"),
        ("wordiff/outcomes.parquet", put("winning_move", BLOCKED), "blocked word"),
        ("ladders/routes.parquet", padded_route, "par is"),
        ("ladders/routes.parquet", put("route", second_becomes("street")), "is not a move"),
        ("ladders/routes.parquet", put("route", second_becomes(BLOCKED)), "blocked word"),
        ("ladders/routes.parquet", put("shortest_routes", 999), "shortest_routes is 999"),
        ("starts/survival.parquet", put("max_score", 99), "max_score is 99"),
        ("packs/ladder.json", padded_route, "par is"),
        ("packs/ladder.json", put("detour", 9), "detour is 9"),
        ("packs/ladder.json", put("solution", second_becomes(SENSITIVE)), "sensitive word"),
        ("packs/ladder.json", put("solution", second_becomes("alae")), "not a common word"),
        ("packs/ladder.json", put("id", "x"), "id is x"),
        ("packs/ladder.json", lambda rows: rows.append(rows[0]), "repeats the words of puzzle 1"),
        ("packs/ladder.parquet", put("par", 99), "differs from packs/ladder.json in par"),
        ("packs/survival.json", short_chain, "max_score is"),
        ("packs/survival.json", put("solution", second_becomes("at")), "cannot be spelt from 'at'"),
        ("packs/survival.json", put("solution", lambda w: [*w[:-1], w[-2]]), "more than once"),
        ("packs/survival.json", put("clues", second_becomes(["A_"])), "clue A_ of turn 2"),
        ("packs/survival.parquet", put("solution", second_becomes(BLOCKED)), "blocked word"),
        ("packs/wordiff.json", other_winner, "first_player_wins is"),
        ("packs/wordiff.json", put("start", BLOCKED), "blocked word"),
        ("stats/stats.json", put("edges", 1), "edges is 1"),
        ("stats/stats.json", put("hubs", [{"word": BLOCKED}]), "blocked word"),
        ("stats/hubs.parquet", put("word", BLOCKED), "blocked word"),
        ("schedule/schedule.parquet", put("start", "zzz"), "differs from the ledger"),
        ("schedule/days/2027-01-05.json", put("number", 9), "differs from the ledger"),
    ],
)
def test_a_wrong_value_is_named(out, name, change, what):
    change_rows(out / name, change)
    assert_named(out, name, what)


@pytest.mark.parametrize(
    ("name", "line", "what"),
    [
        ("dictionary/words.txt", BLOCKED, "blocked word"),
        ("survival/starting_words.txt", "STARE 9", "blocked word"),
        ("survival/starting_words.txt", "EAT 99", "max_score is 99"),
        ("survival/solutions.txt", "TEARS TEARS,STARE", "blocked word"),
        ("survival/solutions.txt", "EAT EAT,AT", "scores 1, but the best is"),
        ("survival/solutions.txt", "TEETERS TEETERS,TEAT", "'teat' is a sensitive word"),
        ("wordiff/starting_words.txt", "STARE", "blocked word"),
        ("wordiff/starting_words.txt", "STREET", "not a common start"),
        ("packs/ladder.txt", "7. STARE to SEAT", "blocked word"),
        ("packs/wordiff.txt", "7. SEAT", "differs from packs/wordiff.json"),
        ("schedule/schedule.csv", "2027-02-01,survival,x,stare,", "stare"),
        ("stats/report.html", "<bdi>STARE</bdi>", "blocked word"),
        ("stats/report.html", f"<p>a {min(PROFILE.listed('blocked'))}.</p>", "blocked word"),
    ],
    ids=range(13),
)
def test_a_wrong_line_is_named(out, name, line, what):
    with (out / name).open("a") as file:
        print(line, file=file)
    assert_named(out, name, what)


def test_neighbours_are_worked_out_from_the_words(tmp_path):
    (tmp_path / "list.txt").write_text("cat\ndog\n")
    out = wordkiln.build("graph", dictionary=[str(tmp_path / "list.txt")], out=tmp_path / "o").path
    assert "wordiff     skipped: not built" in verdict(out, status=0)
    change_rows(out / "dictionary/words.parquet", lambda rows: rows[1].update(word="cot"))
    assert_named(out, "graph/edges.parquet", "from 'cat' to 'cot' is missing")


@pytest.mark.parametrize(
    ("change", "what"),
    [
        (lambda mate, word: mate.put([word, mate[word]], -1), "Tutte-Berge"),
        (lambda mate, word: mate.put(word, -1), "not in return"),
        (lambda mate, word: mate.put([word, mate[word]], [word, -1]), "which is no move"),
    ],
)
def test_a_wrong_matching_is_named(out, change, what):
    mate = np.load(out / "wordiff/arrays/mate.npy")
    change(mate, np.flatnonzero(mate >= 0)[0])
    np.save(out / "wordiff/arrays/mate.npy", mate)
    assert_named(out, "wordiff/arrays", what)


def test_a_certificate_that_proves_nothing_is_named(out):
    path = out / "wordiff/arrays/barrier.npy"
    np.save(path, np.ones_like(np.load(path)))
    assert_named(out, "barrier.npy", "Tutte-Berge", "wordiff")


@pytest.mark.parametrize(("move", "status"), [("bat", 0), ("cot", 0), ("cab", 1), ("dog", 1)])
def test_any_winning_move_is_accepted_and_no_other(tmp_path, move, status):
    # CAT, BAT, BOT and COT form a ring, so either way round wins. CAB is answered by CRAB.
    (tmp_path / "list.txt").write_text("cat\nbat\nbot\ncot\ncab\ncrab\ndog\n")
    out = wordkiln.build(
        "wordiff", dictionary=[str(tmp_path / "list.txt")], out=tmp_path / "o"
    ).path
    puzzle = {"id": "1", "start": "cat", "difficulty": "easy", "first_player_wins": True}
    pack = {"format_version": 1, "game": "wordiff", "puzzles": [{**puzzle, "winning_move": move}]}
    (tmp_path / "pack.json").write_text(json.dumps(pack))
    assert (
        f"winning move {move!r}" in verdict(out, "--pack", tmp_path / "pack.json", status=status)
    ) == status


def test_a_changed_a_missing_and_an_unreadable_file_are_all_named(out):
    (out / "ladders/rejected.json").write_text("{}")
    (out / "packs/ladder.txt").unlink()
    (out / "survival/scores.parquet").write_text("not Parquet")
    text = run_here("verify", "--out", out, "--today", TODAY, status=1).stdout
    assert "ladders/rejected.json: its checksum is not the one in manifest.json" in text
    assert "packs/ladder.txt: it is missing" in text
    assert "survival/scores.parquet: it could not be checked" in text
    assert "stats       ok" in text


def test_without_a_dictionary_the_other_stages_are_skipped(out):
    (out / "dictionary/words.parquet").unlink()
    assert "packs       skipped: the dictionary cannot be read" in verdict(out)


def test_a_wrong_day_is_a_fault_only_until_it_begins(out):
    path = out / "schedule/ledger.jsonl"
    ledger = read_ledger(path)
    day = ledger.days[4]
    day.puzzles["survival"]["solution"][1] = BLOCKED
    path.write_bytes(ledger.to_bytes())
    (out / "schedule/solutions/2027-01-05.json").write_text(json.dumps(day.solutions()))
    assert_named(out, "2027-01-05, survival", f"{BLOCKED!r} is blocked", "schedule")
    with only_checking("schedule"):
        assert "is blocked" in verdict(out, today="2027-01-03")
    # By the end of the 4th in UTC, the 5th has begun in the Pacific.
    assert "schedule    ok" in verdict(out, today="2027-01-04", status=0)


def test_a_damaged_ledger_is_named(out):
    path = out / "schedule/ledger.jsonl"
    path.write_bytes(path.read_bytes()[:-40])
    with only_checking("schedule"):
        assert "is damaged at line 7" in verdict(out)


def test_an_outside_pack_is_checked_against_the_dictionary(pristine, tmp_path):
    def check(status, par, route, **more):
        words = route.split()
        puzzle = {"id": "a", "start": words[0], "end": words[-1], "difficulty": "easy"}
        puzzles = [{**puzzle, "par": par, "solution": words}]
        pack = {"format_version": 1, "game": "ladder", "puzzles": puzzles, **more}
        (tmp_path / "pack.json").write_text(json.dumps(pack))
        return run_here(
            "verify", "--out", pristine, "--pack", tmp_path / "pack.json", status=status
        )

    assert "No faults" in check(0, 2, "SAT SET LET").stdout
    assert "(sat to let): par is 4, but should be 2" in check(1, 4, "sat eat seat set let").stdout
    assert "is for --moves replace" in check(2, 2, "sat set let", moves="replace").stderr


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("cat", {}),
        ("σας σαν πας παν ως σως πως πάν ασ", {"language": "el"}),
        ("kız kiz kaz kır kir ırk iz", {"language": "tr", "moves": "replace"}),
        ("कमल कलम कल मल काल माल कमाल", {"language": "hi"}),
    ],
)
def test_builds_of_odd_lists_pass(tmp_path, words, settings):
    (tmp_path / "list.txt").write_text(words.replace(" ", "\n"), "utf-8")
    lists = [str(tmp_path / "list.txt")]
    build = wordkiln.build(dictionary=lists, out=tmp_path / "o", days=3, today=TODAY, **settings)
    verdict(build.path, status=0)
