"""A program that uses every public name, method and keyword of the first release."""

import hashlib
import logging
from dataclasses import asdict
from datetime import date
from pathlib import Path

import networkx as nx
import pytest

import wordkiln
from release.support import DAYS, FIRST, TODAY, cut_to, ledger_days, read_json, serving, written_by
from wordkiln import (
    Build,
    BuildError,
    InputError,
    NoRouteError,
    Route,
    Score,
    UnknownWordError,
    WordkilnError,
    WordList,
    __version__,
    build,
    from_words,
    open_build,
)

pytestmark = [written_by(FIRST), pytest.mark.usefixtures("small_pools")]

NAMES = """Build BuildError InputError NoRouteError Route Score UnknownWordError WordList
WordkilnError __version__ build from_words open_build"""
STAGES = "dictionary graph anagrams survival wordiff ladders starts packs schedule stats"
TABLES = {
    "dictionary/words": "word length common rarity sensitive",
    "graph/edges": "source target move",
    "graph/components": "word component degree",
    "anagrams/classes": "letters words",
    "anagrams/edges": "source target",
    "survival/scores": "word max_score common_score",
    "wordiff/outcomes": "word first_player_wins winning_move",
}
WORDS = ["Cat", "cot", "cog", "dog", "coat", "taco", "act", "at"]


@pytest.fixture(params=["in memory", "built"])
def words(request, project):
    if request.param == "in memory":
        return from_words(words=WORDS)
    Path("few.txt").write_text("\n".join(WORDS))
    Path("wordkiln.toml").unlink()
    return build("graph", "survival", "wordiff", dictionary="few.txt", out="few")


def test_every_name_is_still_exported(release):
    assert set(NAMES.split()) <= set(wordkiln.__all__)
    assert __version__[0].isdigit()
    assert issubclass(Build, WordList)


def test_words_routes_and_scores(words):
    assert isinstance(words, WordList)
    assert (len(words), "CAT" in words, "cow" in words) == (8, True, False)
    assert list(words) == sorted(word.lower() for word in WORDS)

    route, rungs = words.route(start="cat", end="dog"), ("cat", "cot", "cog", "dog")
    assert route == words.route("cat", "dog") == Route(par=3, words=rungs, shortest_routes=1)
    assert route == Route(3, rungs, 1)
    assert (route.par, route.words, route.shortest_routes) == (3, rungs, 1)
    assert words.all_routes("cat", "dog") == [rungs]
    assert words.all_routes(start="cat", end="dog", limit=1) == [rungs]

    score = words.score(letters="coat")
    chain = score.solution
    assert (chain[:2], set(chain[2:4]), chain[4:]) == (("coat", "taco"), {"act", "cat"}, ("at",))
    fields = {"max_score": 4, "solution": chain, "common_score": 4, "common_solution": chain}
    assert cut_to(asdict(score), fields) == fields
    assert score == Score(**fields) == Score(4, chain, 4, chain)


def test_graphs_and_their_parts(words):
    edits, anagrams = words.edit_graph(), words.anagram_graph()
    assert isinstance(edits, nx.Graph)
    assert isinstance(anagrams, nx.DiGraph)
    marks = {"length": 4, "common": True, "sensitive": False}
    assert edits.nodes["coat"].items() >= {**marks, "component": 0}.items()
    moves = edits.edges["cat", "cot"]["move"], edits.edges["cat", "at"]["move"]
    assert moves == ("replace", "insert-delete")
    assert set(words.edit_graph("dog")) == {"dog", "cog"}
    assert set(words.edit_graph(around="dog", radius=2)) == {"dog", "cog", "cot"}
    assert set(words.edit_graph(component=0)) == set(words) - {"taco"}
    assert set(words.edit_graph(component="taco")) == {"taco"}

    assert anagrams.nodes["acot"].items() >= {**marks, "max_score": 4}.items()
    assert list(anagrams.nodes["acot"]["words"]) == ["coat", "taco"]
    assert set(words.anagram_graph("at")) == {"at", "act"}
    assert set(words.anagram_graph(around="at", radius=2)) == {"at", "act", "acot"}
    assert set(words.anagram_graph(component=0)) == {"at", "act", "acot", "cot"}
    assert set(words.anagram_graph(component="dog")) == {"dgo"}


def test_export_and_tables(words):
    part = words.export(path="a", graph="edit", around="dog", radius=2, format="graphml")
    assert set(part) == set(nx.read_graphml("a")) == {"dog", "cog", "cot"}
    words.export(Path("b.gexf"), "anagram", component=0)
    assert set(nx.read_gexf("b.gexf")) == {"at", "act", "acot", "cot"}
    for name, columns in TABLES.items():
        assert name in words.table_names()
        assert set(columns.split()) <= set(words.table(name=name).columns)


def test_errors(words):
    with pytest.raises(UnknownWordError) as caught:
        words.route("cat", "dpg")
    assert (caught.value.word, caught.value.suggestions) == ("dpg", ("dog",))
    assert UnknownWordError(word="dpg", suggestions=["dog"]).suggestions == ("dog",)
    with pytest.raises(NoRouteError):
        words.route("cat", "taco")
    with pytest.raises(InputError):
        words.table("none")
    with pytest.raises(BuildError):
        open_build(path="nowhere")
    assert issubclass(UnknownWordError, InputError)
    assert all(issubclass(each, WordkilnError) for each in (InputError, NoRouteError, BuildError))


def test_from_words_takes_every_setting(project):
    Path("best.txt").write_text("cot 9\ncat 5\ncog 2\n")
    words = from_words(
        ["at", "cat", "cot", "cog", "coat", "café", "Paris", "turnip", "carpets"],
        language="en",
        min_length=3,
        max_length=6,
        drop_capitalised=True,
        fold_accents=True,
        common="best.txt",
        common_top=2,
        block=["never.txt"],
        allow=["best.txt"],
        no_blocklist=True,
        data_dir="lists",
        moves="replace",
        jobs=1,
    )
    table = words.table("dictionary/words")
    assert list(words) == ["cafe", "cat", "coat", "cog", "cot"]
    assert list(table.word[table.common]) == ["cat", "cot"]
    assert not words.edit_graph().has_edge("cat", "coat")


def test_build_takes_every_stage_and_setting(project, monkeypatch, caplog):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    listed = Path("words.txt").read_text().split()
    table = "\n".join(["note,entry", *(f"été,{word}" for word in listed)]).encode("cp1252")
    Path("list.csv").write_bytes(table)
    Path("fine.txt").write_text("cat\n")
    Path("ranked.txt").write_text("".join(f"{word} {900 // len(word)}\n" for word in listed))
    Path("empty.toml").touch()
    with serving(project) as address, caplog.at_level(logging.WARNING, "wordkiln"):
        made = build(
            *STAGES.split(),
            dictionary=[f"{address}/list.csv"],
            sha256=hashlib.sha256(table).hexdigest(),
            data_dir="lists",
            format="csv",
            encoding="cp1252",
            column="entry",
            language="en",
            min_length=3,
            max_length=6,
            drop_capitalised=True,
            fold_accents=True,
            common="ranked.txt",
            common_top=150,
            block=[Path("never.txt")],
            allow="fine.txt",
            no_blocklist=True,
            moves="replace",
            arrows=True,
            top=5,
            count=500,
            seed=3,
            game=["ladder", "survival"],
            difficulty=["easy"],
            par=(3, 4),
            length="4",
            size=["short"],
            theme="common.txt",
            start=date.fromisoformat(DAYS[0]),
            days=8,
            hours=24,
            method="keyed-hash",
            pattern="easy",
            ledger="new.jsonl",
            pins="pins.csv",
            today="2100-02-20",
            redo_from=TODAY,
            out=Path("made"),
            jobs=1,
            force=True,
            dry_run=False,
            reset=True,
            config="empty.toml",
        )
    assert isinstance(made, Build)
    assert made.path.resolve() == open_build("made").path.resolve() == Path("made").resolve()
    assert list(made) == [word for word in listed if 3 <= len(word) <= 6 and word != "turnip"]
    assert made.stats()["words"] == len(made)
    ladders = read_json("made/packs/ladder.json")["puzzles"]
    assert {(len(each["start"]), each["difficulty"]) for each in ladders} == {(4, "easy")}
    assert {each["par"] for each in ladders} <= {3, 4}
    assert [day["date"] for day in ledger_days("new.jsonl")] == DAYS[:8]
    # The list has too few words for packs of 500.
    assert any(record.name.startswith("wordkiln") for record in caplog.records)
