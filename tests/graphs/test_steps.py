"""The table of every word's step towards one word."""

import csv
import json
import random
from itertools import product

import networkx as nx
import pyarrow.parquet as pq
import pytest

import wordkiln
from in_process import run_here


@pytest.mark.parametrize(("seed", "moves"), [(0, "edit"), (1, "replace"), (2, "edit+anagram")])
def test_each_step_is_the_second_word_of_the_best_route(seed, moves):
    chance = random.Random(seed)
    every = ["".join(each) for size in (3, 4) for each in product("bcdef", repeat=size)]
    counts = {word: chance.choice([1, 10, 100]) for word in chance.sample(every, 150)}
    words = wordkiln.from_words(counts, moves=moves)
    end = max(words.edit_graph().degree, key=lambda pair: pair[1])[0]
    table = words.routes_to(end)
    distances = nx.single_source_shortest_path_length(words.edit_graph(), end)
    assert sorted(zip(table.word, table.distance, strict=True)) == sorted(distances.items())
    assert max(distances.values()) > 3
    assert list(table["next"][1:]) == [words.route(word, end).words[1] for word in table.word[1:]]


def test_the_command_writes_three_formats(tmp_path):
    (tmp_path / "words.txt").write_text("cat\ncot\ndot\ndog\nemu\n")

    def route(*flags, status=0):
        return run_here("route", "--dictionary", "words.txt", *flags, cwd=tmp_path, status=status)

    rows = [("dog", 0, None), ("dot", 1, "dog"), ("cot", 2, "dot"), ("cat", 3, "cot")]
    records = [dict(zip(("word", "distance", "next"), row, strict=True)) for row in rows]
    for name in ("to.csv", "to.json", "to.parquet"):
        route("--to", "DOG", "-o", name)
    assert json.loads((tmp_path / "to.json").read_bytes()) == records
    assert pq.read_table(tmp_path / "to.parquet").to_pylist() == records
    lines = list(csv.reader((tmp_path / "to.csv").read_text().splitlines()))
    assert lines[:3] == [["word", "distance", "next"], ["dog", "0", ""], ["dot", "1", "dog"]]
    alone = [{"word": "emu", "distance": 0, "next": None}]
    assert json.loads(route("--to", "emu", "--json").stdout) == alone
    assert "'dgo' is not" in route("--to", "dgo", "--json", status=2).stderr
    assert "--output FILE" in route("cat", "--to", "dog", "--json", status=2).stderr
