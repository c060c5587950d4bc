"""The `packs` command, its files, and reading a pack back."""

import json
import shutil

import pyarrow.parquet as pq
import pytest

import wordkiln
from release.support import STORED
from shared_stages import smaller_pools
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES
from wordkiln._puzzles.pack_files import read_pack

LADDER = {
    "id": "a",
    "start": "cat",
    "end": "cot",
    "difficulty": "easy",
    "par": 1,
    "solution": ["cat", "cot"],
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("game", GAMES)
def test_the_three_forms_of_a_pack_agree(english, game):
    folder = english.folder.out / "packs"
    puzzles = read_pack(folder / f"{game}.json")["puzzles"]
    assert len(puzzles) > 100
    assert pq.read_table(folder / f"{game}.parquet").to_pylist() == puzzles
    questions, answers = (folder / f"{game}.txt").read_text("utf-8").split("\nAnswers\n")
    for number, puzzle in enumerate(puzzles, 1):
        assert f"{number}. {puzzle['start'].upper()}" in questions
        assert f"{number}. {puzzle['start'].upper()}" in answers


def test_the_summary_shows_the_counts_that_the_file_keeps(english):
    for stage in ("ladders", "starts", "packs"):
        kept = json.loads(english.folder.file(stage, "rejected.json").read_text())["rejected"]
        summary = "\n".join(english.folder.record(stage).details)
        reasons = [each for counts in kept.values() for each in counts.items()]
        assert reasons
        assert all(f"{reason} {count:,}" in summary for reason, count in reasons)


def test_another_seed_draws_another_pack_from_the_same_pools(build_of, tmp_path):
    with smaller_pools(shared=False):
        words = (STORED / "words.txt").read_text().split()
        first = build_of(words, stages=("packs",), count=6).folder.out
        out = shutil.copytree(first, tmp_path / "out")
        wordkiln.build("packs", out=out, seed=5, count=6, force=True)
    for stage in ("ladders", "starts", "duels"):
        assert contents(out / stage) == contents(first / stage)
    for game in GAMES:
        old, new = (read_pack(each / f"packs/{game}.json") for each in (first, out))
        assert old != new


def test_output_keeps_a_pack_apart_whatever_the_hash_seed(english, cli, tmp_path):
    out = shutil.copytree(english.folder.out, tmp_path / "outputs")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/notes.txt").write_text("mine")
    cli("packs", "--output", "mine", "--count", "5", "--game", "ladder")
    assert len(read_pack(tmp_path / "mine/ladder.json")["puzzles"]) == 5
    assert not (tmp_path / "mine/survival.json").exists()
    cli("packs", "--output", "mine", "--jobs", "1", env={"PYTHONHASHSEED": "123"})
    assert contents(out / "packs") == contents(english.folder.out / "packs")
    assert contents(out / "packs").items() < contents(tmp_path / "mine").items()
    assert (tmp_path / "mine/notes.txt").read_text() == "mine"
    assert "folder of the build" in cli("packs", "--output", "outputs/packs", status=2).stderr


def test_an_edited_file_or_a_newer_record_is_never_replaced(english, cli, tmp_path):
    shutil.copytree(english.folder.out, tmp_path / "outputs")
    command = ("packs", "--output", "mine", "--count", "3", "--game", "wordiff")
    cli(*command)
    (tmp_path / "mine/wordiff.txt").write_text("edited")
    before = contents(tmp_path / "mine")
    assert "wordiff.txt is in the way" in cli(*command, "--seed", "1", status=2).stderr
    assert contents(tmp_path / "mine") == before
    (tmp_path / "mine/wordiff.txt").unlink()
    (tmp_path / "mine/.wordkiln-packs.json").write_text('{"format_version": 2}')
    assert "newer wordkiln" in cli(*command, status=2).stderr
    assert (tmp_path / "mine/.wordkiln-packs.json").read_text() == '{"format_version": 2}'


@pytest.mark.parametrize("words", [["cat"], ["cat", "zebra", "moon"]])
def test_a_list_with_no_puzzle_gets_empty_packs_and_the_reason(build_of, words):
    build = build_of(words, stages=("packs",))
    for game in GAMES:
        assert read_pack(build.folder.file("packs", f"{game}.json"))["puzzles"] == []
        assert "start" in build.table("packs", f"{game}.parquet").column_names
    assert "\n".join(build.folder.record("packs").notes).count("ran dry by rejecting") == len(GAMES)


def test_an_outside_pack_needs_only_the_public_fields(tmp_path):
    path = tmp_path / "pack.json"
    path.write_text(json.dumps({"format_version": 1, "game": "ladder", "puzzles": [LADDER]}))
    pack = read_pack(path)
    assert (pack["language"], pack["moves"], pack["puzzles"]) == ("en", "edit", [LADDER])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "format_version 2"),
        ({"game": "chess"}, "`game` must be"),
        ({"moves": ["edit"]}, "`moves` must be"),
        ({"language": 7}, "`language` must be"),
        ({"puzzles": {}}, "no list of `puzzles`"),
        ({"puzzles": [LADDER, 3]}, "puzzle 2: it must be an object"),
        ({"puzzles": [{**LADDER, "end": None}]}, "puzzle 1: 'end' is a required"),
        ({"puzzles": [{**LADDER, "par": True}]}, "`par` must be a whole number"),
        ({"puzzles": [{**LADDER, "solution": []}]}, "`solution` must be a list of words"),
        ({"puzzles": [{**LADDER, "start": "\ud800"}]}, "is not UTF-8"),
        ({"puzzles": [{**LADDER, "start": ""}]}, "`start` must be text"),
        ({"puzzles": [{**LADDER, "par": 1.0}]}, "`par` must be a whole number"),
        ({"puzzles": [{**LADDER, "difficulty": "evil"}]}, "`difficulty` must be easy"),
    ],
)
def test_a_misshapen_pack_is_refused_with_the_place(tmp_path, change, message):
    path = tmp_path / "pack.json"
    path.write_text(json.dumps({"format_version": 1, "game": "ladder", "puzzles": [], **change}))
    with pytest.raises(InputError, match=message):
        read_pack(path)


def test_a_file_that_is_no_pack_is_refused(tmp_path):
    (tmp_path / "pack.parquet").write_bytes(b"PAR1\xff")
    for name in ("pack.parquet", "absent.json"):
        with pytest.raises(InputError, match=name):
            read_pack(tmp_path / name)
