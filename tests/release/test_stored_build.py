"""Each release's build, `wordkiln.toml` and packs open whole, and work goes on from them."""

import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pandas as pd
import pytest

import wordkiln
from release.support import (
    DAYS,
    FIRST,
    HOME,
    TODAY,
    cut_to,
    files_in,
    ledger_days,
    pdf_letters,
    read_json,
)

pytestmark = pytest.mark.usefixtures("small_pools")


def accepted():
    return sorted(set(Path("words.txt").read_text().split()) - {"turnip"})


def as_if_never_moved(project):
    """Point the remembered settings at this copy. The stages' own records stay as they were."""
    manifest = read_json("outputs/manifest.json")
    settings = json.loads(json.dumps(manifest["settings"]).replace(HOME, project.as_posix()))
    Path("outputs/manifest.json").write_text(json.dumps({**manifest, "settings": settings}))


def test_every_table_and_figure_is_read_as_it_was_stored(release, project):
    before, build = files_in("outputs"), wordkiln.open_build()
    assert list(build) == accepted()
    names = [name.removesuffix(".parquet") for name in before if name.endswith(".parquet")]
    assert len({name.split("/")[0] for name in names}) == release.stages
    assert set(names) <= set(build.table_names())
    for name in names:
        stored = pd.read_parquet(f"outputs/{name}.parquet")
        pd.testing.assert_frame_equal(build.table(name)[stored.columns], stored)
    stats = read_json("outputs/stats/stats.json")
    assert cut_to(build.stats(), stats) == stats
    assert before.items() <= files_in("outputs").items()


def test_queries_agree_with_the_stored_tables(project):
    build = wordkiln.open_build()
    for graph, name in [(build.edit_graph(), "graph"), (build.anagram_graph(), "anagrams")]:
        edges = pd.read_parquet(f"outputs/{name}/edges.parquet")
        assert graph.number_of_edges() == len(edges)
        assert all(map(graph.has_edge, edges.source, edges.target))
    for row in pd.read_parquet("outputs/survival/scores.parquet").itertuples():
        score = build.score(row.word)
        assert (score.max_score, score.common_score) == (row.max_score, row.common_score)
    for row in pd.read_parquet("outputs/ladders/routes.parquet")[::50].itertuples():
        route = build.route(row.start, row.end)
        assert (route.par, route.shortest_routes) == (row.par, row.shortest_routes)


def test_packs_days_and_starting_words_are_served_without_a_new_build(release, project):
    if release is FIRST:  # It remembered only full paths, so its ledger is not found after a move.
        as_if_never_moved(project)
    before, build = files_in("outputs"), wordkiln.open_build()
    for game in release.games:
        stored = read_json(f"outputs/packs/{game}.json")["puzzles"]
        assert cut_to(build.pack(game), stored) == stored
        assert len(build.words(game, count=3)) == 3
    stored = [read_json(f"outputs/schedule/solutions/{date}.json") for date in DAYS]
    assert cut_to(build.days(), stored) == stored
    assert before.items() <= files_in("outputs").items()


def test_the_installed_command_verifies_every_stored_stage(project, cli):
    report = json.loads(cli("verify", "--json", "--today", TODAY).stdout)
    assert report["ok"]
    assert not report["skipped"].keys() & read_json("outputs/manifest.json")["stages"].keys()


@pytest.mark.parametrize("settings_from", ["wordkiln.toml", "the manifest"])
def test_a_new_build_keeps_the_stored_settings(project, command, settings_from):
    manifest = read_json("outputs/manifest.json")
    text = json.dumps(manifest["settings"]).replace(HOME, project.as_posix())
    settings, ledger = json.loads(text), ledger_days("ledger.jsonl")
    if settings_from == "the manifest":
        as_if_never_moved(project)
        Path("wordkiln.toml").unlink()
    Path("outputs/notes.txt").write_text("mine")
    written = set(files_in("outputs"))

    command(f"build --count 6 --today {TODAY}")

    assert cut_to(read_json("outputs/manifest.json")["settings"], settings) == settings
    words = wordkiln.open_build().table("dictionary/words")
    assert list(words.word) == accepted()
    assert list(words.word[words.common]) == Path("common.txt").read_text().split()
    assert cut_to(ledger_days("ledger.jsonl")[0], ledger[0]) == ledger[0]
    documented = {name for name in written if "/arrays/" not in name and name[0] != "."}
    assert documented <= set(files_in("outputs"))
    command(f"verify --today {TODAY}")


def test_one_stage_runs_on_the_stored_build(command):
    command("packs --game ladder --count 3")
    assert len(read_json("outputs/packs/ladder.json")["puzzles"]) == 3
    assert wordkiln.open_build().route("cold", "warm").par == 4


def test_clean_knows_the_stored_files_from_the_users(command):
    ledger = Path("ledger.jsonl").read_bytes()
    Path("outputs/graph/notes.txt").write_text("mine")
    command("clean")
    left = {name for name in files_in("outputs") if name[0] != "."}
    assert left == {"manifest.json", "graph/notes.txt"}
    assert Path("ledger.jsonl").read_bytes() == ledger


@pytest.mark.parametrize(("folder", "flag"), [("outputs/packs", ""), ("week-1", "--pack week-1")])
def test_a_book_prints_every_stored_puzzle(release, command, folder, flag):
    command(f"book {flag} --maximum " + " ".join(f"--game {game}" for game in release.games))
    letters = pdf_letters("book.pdf")
    for game in release.games:
        for puzzle in read_json(f"{folder}/{game}.json")["puzzles"]:
            for word in puzzle.get("solution") or [puzzle["start"]]:
                assert word in letters


def test_each_stored_pack_is_verified_and_played(release, command):
    for game in release.games:
        command(f"verify --pack week-1/{game}.json")
        for folder, flag in [("outputs/packs", ""), ("week-1", f"--pack week-1/{game}.json")]:
            puzzle = read_json(f"{folder}/{game}.json")["puzzles"][-1]
            players = "--players Ann,Bob" if game == "wordiff" else ""
            shown = command(f"play {game} --id {puzzle['id']} {flag} {players}", input="/quit\n")
            for word in puzzle.get("solution") or [puzzle["start"]]:
                assert word.upper() in shown


def test_packs_are_drawn_again_into_their_folder(release, command):
    Path("week-1/notes.txt").write_text("mine")
    command("packs --count 3 --seed 2 --output week-1")
    for game in release.games:
        assert len(read_json(f"week-1/{game}.json")["puzzles"]) == 3
        assert len(pd.read_parquet(f"week-1/{game}.parquet")) == 3
    assert Path("week-1/notes.txt").read_text() == "mine"


def test_a_stored_pack_that_was_edited_is_not_overwritten(command):
    Path("week-1/ladder.txt").write_text("mine")
    before = files_in("week-1")
    assert "ladder.txt" in command("packs --count 3 --output week-1", status=2)
    assert files_in("week-1") == before


def test_the_stored_documents_meet_the_shipped_schemas(release, project):
    documents = {
        "pack": [read_json(f"week-1/{game}.json") for game in release.games],
        "day": [read_json(f"published/days/{TODAY}.json")],
        "solutions": [read_json(f"outputs/schedule/solutions/{TODAY}.json")],
        "ledger-line": map(json.loads, Path("ledger.jsonl").read_bytes().splitlines()),
    }
    for name, stored in documents.items():
        schema = json.loads((files("wordkiln") / "schemas" / f"{name}.schema.json").read_bytes())
        validator = jsonschema.validators.validator_for(schema)(schema)
        for document in stored:
            validator.validate(document)
