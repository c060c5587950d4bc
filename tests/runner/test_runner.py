import json
import os
import shutil
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import wordkiln
from wordkiln import BuildError, InputError
from wordkiln._base.files import checksum
from wordkiln._graphs import edits
from wordkiln._runner import runner
from wordkiln._runner.manifest import Manifest
from wordkiln._stages.building import run_build

WORDS = "cat cot cog dog null nan none react care car"
STAGES = ("graph", "survival")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("project")):
        Path("list.txt").write_text(WORDS.replace(" ", "\n"))
        run_build(STAGES, {"dictionary": "list.txt", "common": "all"})
        return Path.cwd()


@pytest.fixture(autouse=True)
def folder(project, tmp_path, monkeypatch):
    """A copy of a small project. Its first run finds that it has moved, and has nothing to do."""
    monkeypatch.chdir(shutil.copytree(project, tmp_path, dirs_exist_ok=True))
    assert stages_run() == set()
    return tmp_path


def stages_run(stages=STAGES, **settings):
    seconds = run_build(stages, settings).seconds
    return {name for name, taken in seconds.items() if taken is not None}


def snapshot(out):
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


def test_a_second_run_has_nothing_to_do_even_if_the_list_was_touched():
    os.utime("list.txt", (0, 0))
    assert stages_run() == set()


def test_a_setting_reruns_only_the_stage_that_uses_it():
    assert stages_run(moves="replace") == {"graph"}
    assert stages_run(top=3) == {"survival"}


def test_a_changed_list_reruns_everything_even_at_the_same_size_and_time(folder):
    before = (folder / "list.txt").stat()
    (folder / "list.txt").write_text(WORDS.replace(" ", "\n").replace("dog", "dot"))
    os.utime("list.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert stages_run() == {"dictionary", "graph", "anagrams", "survival"}


def test_a_changed_package_and_force_rerun_a_stage(monkeypatch):
    assert stages_run(("dictionary",), force=True) == {"dictionary"}
    monkeypatch.setattr(runner, "_package_checksum", lambda: "another release")
    assert stages_run(("dictionary",)) == {"dictionary"}


@pytest.mark.parametrize("damage", [os.unlink, lambda path: os.truncate(path, 20)])
def test_a_damaged_file_is_refused_by_queries_and_mended_by_the_next_run(folder, damage):
    before = snapshot(folder / "outputs")
    damage(folder / "outputs/graph/edges.parquet")
    with pytest.raises(
        BuildError, match=r"edges.parquet is missing or was changed.*wordkiln graph"
    ):
        wordkiln.open_build().table("graph/edges")
    assert stages_run() == {"graph"}
    assert snapshot(folder / "outputs") == before


def test_a_stage_left_behind_by_a_new_list_is_not_queried():
    stages_run(("dictionary",), min_length=4)
    with pytest.raises(BuildError, match=r"graph stage .* is out of date"):
        wordkiln.open_build().route("null", "none")


def test_a_failure_in_a_later_stage_leaves_the_last_build_as_it_was(folder, monkeypatch):
    before = snapshot(folder / "outputs")
    monkeypatch.setattr(edits, "MOST_EDGES", 1)
    with pytest.raises(InputError, match="edges"):
        stages_run(max_length=3)
    assert snapshot(folder / "outputs") == before


def test_a_dry_run_changes_nothing(folder):
    before = snapshot(folder / "outputs")
    assert stages_run(moves="replace", dry_run=True) == {"graph"}
    assert snapshot(folder / "outputs") == before


def test_a_file_no_longer_written_goes_and_the_users_files_stay(folder, monkeypatch, cli):
    mine = folder / "outputs/anagrams/notes.txt"
    mine.write_text("mine")
    monkeypatch.setattr("wordkiln._stages.anagrams.ARROWS_BY_DEFAULT_UP_TO", 5)
    outcome = run_build(STAGES, {"force": True})
    assert "--arrows" in outcome.folder.manifest.stages["anagrams"].notes[1]
    assert not (folder / "outputs/anagrams/edges.parquet").exists()
    assert wordkiln.open_build().score("react").max_score == 2
    stages_run(arrows=True)
    assert (folder / "outputs/anagrams/edges.parquet").exists()

    cli("clean")
    left = {path for path in snapshot(folder / "outputs") if ".wordkiln" not in path.parts}
    assert left == {mine, folder / "outputs/manifest.json"}


@pytest.mark.parametrize("name", ["dictionary/words.txt", "dictionary", "manifest.json"])
def test_a_file_of_the_users_is_never_overwritten(folder, name):
    mine = folder / "site" / name
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    with pytest.raises(BuildError, match="did not write it"):
        stages_run(out="site", dictionary="list.txt", reset=True)
    assert mine.read_text() == "mine"


def test_a_damaged_manifest_stops_a_run_until_the_settings_are_given_again(folder):
    os.truncate(folder / "outputs/manifest.json", 100)
    with pytest.raises(BuildError, match="--reset"):
        stages_run()
    assert "dictionary" in stages_run(reset=True, dictionary="list.txt")


def test_the_manifest_records_settings_sources_checksums_and_rows(folder):
    manifest = json.loads((folder / "outputs/manifest.json").read_text())
    assert (manifest["format_version"], manifest["package_version"]) == (1, wordkiln.__version__)
    assert manifest["settings"]["common"] == "all"
    assert checksum(folder / "list.txt") in manifest["sources"].values()
    assert manifest["stages"]["dictionary"]["files"]["words.txt"] == {
        "sha256": checksum(folder / "outputs/dictionary/words.txt"),
        "rows": len(WORDS.split()),
    }


@pytest.mark.parametrize("name", ["dictionary/words", "graph/components", "survival/scores"])
def test_null_nan_and_none_are_words_like_any_other(name):
    assert list(pd.read_parquet(f"outputs/{name}.parquet")["word"]) == sorted(WORDS.split())


def test_starting_words_go_by_score_and_then_by_the_alphabet(folder):
    stages_run(top=3)
    survival = folder / "outputs/survival"
    assert (survival / "starting_words.txt").read_text() == "REACT 2\nCARE 1\nCAR 0\n"
    assert (
        survival / "solutions.txt"
    ).read_text() == "REACT REACT,CARE,CAR\nCARE CARE,CAR\nCAR CAR\n"


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no colon in a name")
def test_a_folder_may_have_a_colon_in_its_name():
    assert wordkiln.build("graph", dictionary="list.txt", out="week:1").route("cat", "dog").par == 3


def test_a_stage_needs_only_what_its_settings_ask_for(monkeypatch):
    def needs_for(settings):
        return ["anagrams", *(["graph"] if settings.top == 1 else [])]

    stages = wordkiln._stages.STAGES
    narrowed = replace(stages["survival"], needs=("graph", "anagrams"), needs_for=needs_for)
    monkeypatch.setitem(stages, "survival", narrowed)
    assert stages_run(("survival",), top=2, moves="replace") == {"survival"}
    assert stages_run(("graph",)) == {"graph"}
    assert Manifest.read(Path("outputs")).is_current("survival")

    assert stages_run(("survival",), top=1, moves="edit") == {"graph", "survival"}
    assert stages_run(("graph",), moves="replace") == {"graph"}
    assert not Manifest.read(Path("outputs")).is_current("survival")


@pytest.mark.skipif(os.name == "nt", reason="the system gives pipes no names")
def test_sensitive_words_from_a_pipe_are_marked_and_remembered(cli):
    cli("dictionary", "--sensitive", "/dev/stdin", input="cog\n")
    cli("dictionary", "--force")
    words = pd.read_parquet("outputs/dictionary/words.parquet")
    assert list(words["word"][words["sensitive"]]) == ["cog"]


def test_a_file_that_comes_out_the_same_is_not_written_again(folder):
    os.utime(words := folder / "outputs/dictionary/words.txt", (1e9, 1e9))
    stages_run(force=True)
    assert words.stat().st_mtime == 1e9
