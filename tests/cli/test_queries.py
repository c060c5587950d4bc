import json

import pytest

from conftest import run_cli
from in_process import run_here, runner_in

WORDS = "cat\ncot\ncog\ndog\ndot\nreact\ncare\ncar\nzebra\n"


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Runs a command beside a build whose list came from standard input."""
    folder = tmp_path_factory.mktemp("queries")
    run_cli("graph", "--dictionary", "-", "--common", "all", input=WORDS, cwd=folder)
    assert "--common all" in run_here("survival", cwd=folder).stdout
    return runner_in(folder)


def test_route_takes_any_case_and_gives_the_alphabetically_first_of_equals(ask):
    assert ask("route", "Cat", "DOG").stdout == "CAT > COT > COG > DOG  (par 3)\n"
    answer = json.loads(ask("route", "cat", "dog", "--json").stdout)
    assert (answer["par"], answer["route"]) == (3, ["cat", "cot", "cog", "dog"])


def test_all_says_when_it_was_capped(ask):
    assert "CAT > COT > DOT > DOG" in ask("route", "cat", "dog", "--all").stdout
    capped = ask("route", "cat", "dog", "--all", "--limit", 1).stdout
    assert "DOT" not in capped
    assert "2 shortest routes; these are the first 1" in capped


def test_no_route_is_a_true_no_with_the_sizes_of_both_components(ask):
    answer = json.loads(ask("route", "cat", "zebra", "--json", status=1).stdout)
    assert (answer["par"], answer["route"]) == (None, None)
    assert "component of 7 words, and 'zebra' in another of 1" in answer["reason"]


def test_an_unknown_word_gets_near_ones(ask):
    assert "Did you mean zebra?" in ask("route", "cat", "zerba", status=2).stderr


def test_pairs_answers_every_line_and_names_the_one_it_cannot(ask, tmp_path):
    (tmp_path / "pairs.csv").write_text("from,to\ncat,dog\ncat,cow\ncare,cat\n")
    done = ask("route", "--pairs", tmp_path / "pairs.csv", "--json", status=2)
    assert [answer["par"] for answer in json.loads(done.stdout)] == [3, None, 2]
    assert "line 3: 'cow'" in done.stderr


def test_score_takes_words_and_other_letters(ask):
    assert ask("score", "React").stdout == "REACT scores 2\nREACT, CARE, CAR\n"
    assert json.loads(ask("score", "tcaer", "--json").stdout)["max_score"] == 3
    assert "letters only" in ask("score", "r2d2", status=2).stderr


def test_a_flag_that_changes_the_game_is_honoured(ask):
    ask("route", "care", "cat", "--moves", "replace", status=1)


def test_a_query_on_a_named_list_writes_nothing(cli, tmp_path):
    assert "par 3" in cli("route", "cat", "dog", "--dictionary", "-", input=WORDS).stdout
    assert list(tmp_path.iterdir()) == []


def test_a_query_without_a_build_says_how_to_make_one(cli):
    assert "wordkiln build" in cli("score", "react", status=2).stderr


@pytest.mark.parametrize("query", [("route", "cat", "dog"), ("score", "react")])
def test_a_query_loads_no_slow_library(cli, default_build, query):
    imports = cli(*query, "--out", default_build, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert loaded & {"networkx", "numba", "pandas", "matplotlib", "babel"} == {"networkx"}


def test_a_build_with_nothing_to_do_loads_no_heavy_library(cli, tmp_path):
    (tmp_path / "list.txt").write_text("cat\ncot\n")
    cli("graph", "--dictionary", "list.txt")
    imports = cli("graph", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "typer" in imports
    assert {"numpy", "pyarrow", "networkx", "babel"}.isdisjoint(imports)


def test_json_prints_what_a_json_file_would_hold(ask, tmp_path):
    for query, column, wanted in [
        (("words", "--length", 5), "max_score", [2]),  # REACT, CARE, CAR
        (("measure", "cat", "dxg"), "coltheart_n", [2, 1]),  # CAR and COT; DOG
    ]:
        rows = json.loads(ask(*query, "--json").stdout)
        assert [row[column] for row in rows] == wanted
        ask(*query, "-o", tmp_path / "rows.json")
        assert json.loads((tmp_path / "rows.json").read_bytes()) == rows
        assert "Give only one" in ask(*query, "--json", "-o", tmp_path / "a.csv", status=2).stderr
