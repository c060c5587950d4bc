"""What a change of list did."""

import json
import tarfile
from pathlib import Path

import pytest

import wordkiln

STORED = Path(__file__).parents[1] / "release/stored"


def build(folder, words, *stages):
    folder.with_suffix(".txt").write_text("\n".join(words.split()))
    return wordkiln.build(*stages, dictionary=folder.with_suffix(".txt"), out=folder)


def test_changes_worked_out_by_hand(cli, tmp_path):
    # Wordiff is on the path CAT COT COG, and then on CAT COT COG DOG, which has a perfect matching.
    build(tmp_path / "a", "cat cot cog act", "stats")
    build(tmp_path / "b", "cat cot cog dog", "stats")
    found = json.loads(cli("compare", "a", "b", "--json").stdout)
    assert (found["gained"], found["lost"]) == (["dog"], ["act"])
    assert found["statistics"]["edges"] == {"a": 2, "b": 3}
    assert found["max_scores"] == found["common_scores"] == [{"word": "cat", "a": 1, "b": 0}]
    assert found["wordiff_winners"] == [{"word": w, "a": False, "b": True} for w in ("cat", "cog")]
    assert found["puzzles"] is None
    assert "wordkiln packs" in found["skipped"]["puzzles"]
    text = cli("compare", "a", "b", "--limit", "1").stdout
    assert "1 word gained: dog" in text
    assert "winner changed for 2 words\n  cat: second to first\n  and 1 more" in text


@pytest.fixture
def released(tmp_path):
    with tarfile.open(STORED / "outputs.tar.xz") as packed:
        packed.extraction_filter = getattr(tarfile, "data_filter", None)
        packed.extractall(tmp_path)
    return wordkiln.open_build(tmp_path / "outputs")


def test_a_released_build_is_measured_and_is_the_same_as_itself(cli, released):
    assert released.measure().word.tolist() == list(released)
    found = json.loads(cli("compare", "outputs", "outputs", "--json").stdout)
    assert found["skipped"] == {}
    assert found["gained"] == found["max_scores"] == found["wordiff_winners"] == []
    assert all(pack["checked"] and not pack["wrong"] for pack in found["puzzles"].values())


def test_puzzles_that_print_a_lost_word_are_wrong(cli, released, tmp_path):
    packs = {
        game: json.loads((released.path / f"packs/{game}.json").read_text())["puzzles"][0]
        for game in ("ladder", "survival", "wordiff")
    }
    lost = {puzzle["start"] for puzzle in packs.values()}
    build(tmp_path / "b", " ".join(word for word in released if word not in lost), "stats")
    found = json.loads(cli("compare", "outputs", "b", "--json").stdout)
    assert found["lost"] == sorted(lost)
    for game, puzzle in packs.items():
        faults = {each["id"]: each["fault"] for each in found["puzzles"][game]["wrong"]}
        assert "no longer in the dictionary" in faults[puzzle["id"]]


def test_a_folder_without_a_build_is_named(cli):
    assert "no build in nowhere" in cli("compare", "nowhere", "b", status=2).stderr
