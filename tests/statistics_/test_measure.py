"""Each word's neighbourhood, against a plain twin, rapidfuzz and figures worked out by hand."""

import csv
import json
import random
from functools import cache
from statistics import fmean

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import wordfreq
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

import twins
import wordkiln
from wordkiln._base.table_files import save_table
from wordkiln._languages.language import Language
from wordkiln._statistics.stimuli import own_columns, read_stimuli

COUNTS = "word,count\ncat,90\ncot,10\ncut,200\nhat,\ncoat,7\nat,500\n"


@cache
def levenshtein(one, other):
    if other < one:
        return levenshtein(other, one)
    row = list(range(len(other) + 1))
    for done, letter in enumerate(one, 1):
        above, row = row, [done]
        for at, theirs in enumerate(other):
            row.append(min(above[at] + (letter != theirs), above[at + 1] + 1, row[at] + 1))
    return row[-1]


def plain_row(word, words, distance=levenshtein):
    others = [(distance(word, other), len(other) - len(word)) for other in words if other != word]
    neighbours = [others.count((1, change)) for change in (0, 1, -1)]
    old20 = fmean(moves for moves, _ in sorted(others)[:20])
    return ["".join(word), word in words, len(word), *neighbours, old20]


@pytest.mark.parametrize("alphabet", twins.ALPHABETS, ids=lambda each: f"{each[0]}{len(each)}")
def test_words_and_non_words_agree_with_the_plain_twin(alphabet):
    words = twins.random_words(1, alphabet, 70)
    others = twins.random_words(2, [*alphabet[:8], "z", "7"], 20)
    listed = twins.word_list(words, moves="replace")
    assert listed.measure().iloc[:, :7].to_numpy().tolist() == [
        plain_row(word, words) for word in words
    ]
    measured = listed.measure(map("".join, others)).iloc[:, :7].to_numpy().tolist()
    assert measured == [plain_row(word, words) for word in others]


@pytest.mark.parametrize("alphabet", ["ab", twins.HUNDRED_LETTERS], ids=len)
def test_words_of_up_to_64_letters_agree_with_rapidfuzz(alphabet):
    dice = random.Random(0)
    words = {tuple(dice.choices(alphabet, k=size)) for size in [1, 2, 31, 32, 33, *[63, 64] * 9]}
    words = sorted(words | {word[1:] for word in words if word[1:]}, key="".join)
    measured = twins.word_list(words).measure().iloc[:, :7].to_numpy().tolist()
    assert measured == [plain_row(word, words, Levenshtein.distance) for word in words]


def test_old20_on_a_real_list_agrees_with_rapidfuzz(wordlists):
    listed = twins.word_list((wordlists / "enable1.txt").read_text().split())
    words = list(listed)
    sample = words[::900]
    distances = np.sort(
        cdist(sample, words, scorer=Levenshtein.distance, dtype="u1"), kind="stable"
    )
    measured = listed.measure(sample)
    assert measured.old20.tolist() == distances[:, 1:21].mean(axis=1).tolist()
    neighbours = measured.coltheart_n + measured.insertions + measured.deletions
    assert neighbours.tolist() == (distances == 1).sum(axis=1).tolist()


def test_a_short_list_gives_the_mean_over_what_there_is(caplog):
    assert wordkiln.from_words(["cat", "cot", "dog"]).measure("cat").old20.tolist() == [2.0]
    assert "fewer than 20" in caplog.text
    alone = wordkiln.from_words(["cat"])
    assert alone.measure(["cat", "at"]).old20.fillna(-1).tolist() == [-1, 1]
    assert alone.measure([]).columns.tolist() == alone.measure().columns.tolist()


@pytest.mark.parametrize("text", ["", " ", "a" * 65, "\udc80", None])
def test_what_cannot_be_measured_is_refused(text):
    with pytest.raises(wordkiln.InputError, match="cannot be measured"):
        wordkiln.from_words(["cat"]).measure(["cat", text])


@pytest.mark.parametrize("flag", ["dictionary", "common"])
def test_counts_are_kept_in_the_build_and_measured(flag, tmp_path):
    (tmp_path / "counts.csv").write_text(COUNTS)
    (tmp_path / "plain.txt").write_text("cat\ncot\ncut\nhat\ncoat\nat")
    lists = {"dictionary": tmp_path / "plain.txt", flag: tmp_path / "counts.csv"}
    built = wordkiln.build("dictionary", out=tmp_path / "out", **lists)
    assert built.table("dictionary/words").frequency.fillna(-1).tolist() == [
        500,
        90,
        7,
        10,
        200,
        -1,
    ]
    figures = built.measure(["CAT", "hat", "cit", "coat"]).iloc[:, 7:10].fillna(-1)
    assert figures.to_dict("list") == {
        "frequency": [90, -1, -1, 7],
        "neighbour_frequency": [105, 90, 100, -1],
        "more_frequent_neighbours": [1, 1, 3, 0],
    }


def test_the_command_prints_a_table(cli, tmp_path):
    (tmp_path / "counts.csv").write_text(COUNTS)
    header, row = cli("measure", "Cat", "--dictionary", "counts.csv").stdout.splitlines()
    assert header.split()[:4] == ["word", "accepted", "length", "coltheart_n"]
    assert " ".join(row.split()) == "cat yes 3 3 1 1 1.00 90.00 105.00 1 0.30"  # 3 of 10 pairs


def test_a_file_is_measured_in_order_and_stays_text_in_a_spreadsheet(cli, tmp_path):
    (tmp_path / "list.txt").write_text("cat\ncot")
    texts = ["cot", "=1+1", "été", "@a", "a;=b", "-ing", "cot"]
    (tmp_path / "in.tsv").write_text(
        "prime\ttarget\n" + "".join(f"x\t{t}\n" for t in texts), "utf-8"
    )
    flags = ("--dictionary", "list.txt", "--from", "in.tsv", "--from-column", "target")
    cli("measure", *flags, "--output", "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfword,")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        cells = [row["word"] for row in csv.DictReader(file)]
    assert cells == ["cot", "'=1+1", "été", "'@a", "a;'=b", "'-ing", "cot"]
    assert ".csv, .parquet, .json" in cli("measure", *flags, "-o", "out.xls", status=2).stderr


@pytest.mark.parametrize("alphabet", [twins.LATIN, twins.MARKED], ids=["latin", "marked"])
def test_neighbours_and_clustering_agree_with_networkx(alphabet):
    words = twins.random_words(1, alphabet, 70)
    others = twins.random_words(1, [*alphabet[:4], "y"], 25) + twins.random_words(1, "abcdz", 25)
    graph, asked = twins.edit_graph(words), [*words, *others, *others[:3]]
    listed = twins.word_list(words, moves="replace")
    measured = listed.measure(map("".join, asked), neighbours=True)
    assert measured.clustering[~measured.accepted].any()
    for word, row in zip(asked, measured.itertuples(), strict=True):
        near = ["".join(other) for other in words if twins.one_move_apart(word, other, "edit")]
        around = nx.Graph(graph.subgraph(near))
        nx.add_star(around, [row.word, *near])
        assert list(row.neighbours) == near
        assert row.clustering == pytest.approx(nx.clustering(around, row.word))


def test_a_list_without_counts_gets_wordfreqs_figures():
    def zipf(word):
        return wordfreq.zipf_frequency(word, "en")

    measured = wordkiln.from_words(["cat", "cot", "at", "zebra"]).measure(["cat", "hat", "zebra"])
    assert measured.zipf.tolist() == [zipf("cat"), zipf("hat"), zipf("zebra")]
    means = [(zipf("cot") + zipf("at")) / 2, (zipf("cat") + zipf("at")) / 2, -1]
    assert measured.neighbour_zipf.fillna(-1).tolist() == pytest.approx(means)
    said = {"knight": ("N", "AY", "T"), "night": ("N", "AY", "T"), "nine": ("N", "AY", "N")}
    assert wordkiln.from_words(said).measure("nine").neighbour_zipf[0] == zipf("night")
    assert "zipf" not in wordkiln.from_words({"cat": 3, "cot": 1}).measure()
    assert "zipf" not in wordkiln.from_words(["cat", "cot"], language="la").measure()


def test_the_words_that_blocking_removed_are_counted_aloud(tmp_path, caplog):
    (tmp_path / "list.txt").write_text("cat\ncot\ncog")
    (never := tmp_path / "never.txt").write_text("cot\ncog\nunlisted")
    wordkiln.from_words(["cat", "cot"], block=never).measure()
    assert "Blocking removed 1 word " in caplog.text
    wordkiln.build(
        "dictionary", dictionary=tmp_path / "list.txt", block=never, out=tmp_path
    ).measure()
    assert "Blocking removed 2 words" in caplog.text


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
def test_a_tables_own_columns_stay_with_their_rows(cli, tmp_path, ending):
    (tmp_path / "list.txt").write_text("cat\ncot")
    own = {
        "Item": ["007", "008", "009"],
        "+Code": [-0.5, 1.5, 0.5],
        "length": ['a,\n"b"', "c", "d"],
    }
    frame = pd.DataFrame({**own, "Target": ["Cut", None, "cat"]})
    getattr(frame, f"to_{ending}".replace("xlsx", "excel"))(tmp_path / f"in.{ending}", index=False)
    flags = ("--dictionary", "list.txt", "--from", f"in.{ending}", "--from-column", "Target")
    cli("measure", *flags, "--keep-columns", "-o", "out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
        header, *rows = (row[:5] for row in csv.reader(file))
    assert header == ["Item", "'+Code", "length_input", "Target", "word"]
    assert rows == [["007", "-0.5", 'a,\n"b"', "Cut", "cut"], ["009", "0.5", "d", "cat", "cat"]]


def test_a_comment_is_not_taken_for_the_headings_to_keep(tmp_path, caplog):
    (path := tmp_path / "in.csv").write_text("#,Target\n#1,cat\n2,cot\n3,dog\n")
    columns = own_columns(path, read_stimuli(path, "Target", Language()), Language())
    assert [(name, cells.to_pylist()) for name, cells in columns] == [
        ("#", [2, 3]),
        ("Target", ["cot", "dog"]),
    ]
    assert "1 row left out as blank or as a comment, the first on line 2" in caplog.text


def test_parquet_and_json_hold_the_table_as_it_is(tmp_path):
    rows = [{"word": "=a", "old20": None}, {"word": "null", "old20": 1.5}]
    for name in ("t.json", "t.PARQUET"):
        save_table(pa.Table.from_pylist(rows), tmp_path / name)
    assert json.loads((tmp_path / "t.json").read_text()) == rows
    assert pd.read_parquet(tmp_path / "t.PARQUET").word.tolist() == ["=a", "null"]


def test_a_stimulus_row_that_is_not_measured_is_named_and_item_numbers_are_not(tmp_path, caplog):
    (tmp_path / "items.csv").write_text("Item,Word\n3,cat\n#N/A,#N/A\n9,dog\n5,cot\n")
    assert read_stimuli(tmp_path / "items.csv", None, Language()).texts == ["cat", "dog", "cot"]
    [warning] = caplog.messages
    assert "1 row left out as blank or as a comment, the first on line 3" in warning
