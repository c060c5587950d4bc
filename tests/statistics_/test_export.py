"""Exported files, read back by other programs' readers."""

import csv
from itertools import combinations, product
from xml.etree import ElementTree

import networkx as nx
import pytest
from matplotlib import font_manager, rc_context
from matplotlib.image import imread
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

import wordkiln
from wordkiln._publish import export
from wordkiln._statistics import drawing, shapes

WORDS = ["cat", "cot", "cog", "dog", "coat", "act", "at", "taco", "zebra", "zebras", "quiz"]
PLAIN = {"common": "all", "no_blocklist": True}
READERS = {"graphml": nx.read_graphml, "gexf": nx.read_gexf}


@pytest.fixture(scope="module")
def words():
    return wordkiln.from_words(WORDS, **PLAIN)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "list.txt").write_text("\n".join(WORDS))
    source, out = tmp_path / "list.txt", tmp_path / "outputs"
    wordkiln.build("graph", "survival", dictionary=source, out=out, **PLAIN)
    return tmp_path


def texts_in(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


@pytest.mark.parametrize("ending", READERS)
def test_the_edit_graph_reads_back_with_its_attributes(words, tmp_path, ending):
    words.export(tmp_path / f"edit.{ending}")
    graph = READERS[ending](tmp_path / f"edit.{ending}")
    assert not graph.is_directed()
    assert sorted(graph) == sorted(WORDS)
    assert graph.number_of_edges() == 8
    assert graph.nodes["quiz"].items() >= {"length": 4, "common": True}.items()
    assert graph.edges["cat", "coat"]["move"] == "insert-delete"


@pytest.mark.parametrize("ending", READERS)
def test_the_anagram_graph_reads_back_directed(words, tmp_path, ending):
    words.export(tmp_path / f"anagram.{ending}", "anagram", component="cat")
    graph = READERS[ending](tmp_path / f"anagram.{ending}")
    assert set(graph.edges) == {("acot", "act"), ("acot", "cot"), ("act", "at")}
    assert graph.nodes["acot"]["words"] == "coat taco"


def test_gexf_does_not_carry_the_date(words, tmp_path):
    words.export(tmp_path / "edit.gexf")
    assert "date" not in (tmp_path / "edit.gexf").read_text()


def test_csv_quotes_words_and_tells_of_those_it_cannot_hold(tmp_path, caplog):
    wordkiln.from_words(["true", "tree", "quiz"], **PLAIN).export(tmp_path / "edges.csv")
    assert (tmp_path / "edges.csv").read_bytes() == b'source,target,move\n"tree","true","replace"\n'
    assert "1 node with no edge" in caplog.text


def test_csv_of_other_alphabets_is_marked_as_utf8(tmp_path):
    wordkiln.from_words(["кот", "кит"], language="ru").export(tmp_path / "edges.csv")
    header, row = csv.reader((tmp_path / "edges.csv").read_text("utf-8").splitlines())
    assert (header[0], row) == ("\ufeffsource", ["кит", "кот", "replace"])


def test_a_drawing_names_each_word_of_the_neighbourhood(words, tmp_path):
    words.export(tmp_path / "cog.svg", around="cog")
    assert {text for text in texts_in(tmp_path / "cog.svg") if text.isupper()} == {
        "COG",
        "COT",
        "DOG",
    }
    words.export(tmp_path / "cat.svg", "anagram", around="cat")
    assert {"CAT", "ACT", "COAT", "TACO", "AT"} <= set(texts_in(tmp_path / "cat.svg"))


@pytest.mark.parametrize("graph", ["edit", "anagram"])
def test_a_word_with_no_neighbour_can_be_drawn(words, tmp_path, graph):
    words.export(tmp_path / "quiz.png", graph, around="quiz")
    assert imread(tmp_path / "quiz.png").std() > 0


@pytest.mark.parametrize("graph", ["edit_graph", "anagram_graph"])
def test_no_label_of_a_crowded_drawing_covers_another_or_leaves_the_sheet(graph):
    listed = ["".join(each) for size in (2, 3, 4, 5) for each in product("wmioa", repeat=size)]
    words = wordkiln.from_words(listed, **PLAIN)
    part = getattr(words, graph)("wmi", radius=1 if graph == "edit_graph" else 2)
    picture = drawing.draw(part, "wmi", words._analysis.lexicon)
    boxes = [
        Path.unit_rectangle().transformed(
            Affine2D()
            .translate(-0.5, -0.5)
            .scale(box.width, box.height)
            .rotate_deg(box.turn)
            .translate(box.x - picture.left, box.y - picture.top)
        )
        for box in picture.shapes
        if isinstance(box, shapes.Box)
    ]
    assert len(boxes) == len(part) > 16
    assert not any(one.intersects_path(other) for one, other in combinations(boxes, 2))
    corners = [corner for box in boxes for corner in box.vertices]
    assert all(0 < x < picture.width and 0 < y < picture.height for x, y in corners)


def test_letters_that_no_font_has_are_warned_of_in_png_and_kept_in_svg(
    tmp_path, caplog, monkeypatch
):
    ours = [font for font in font_manager.fontManager.ttflist if font.name.startswith("DejaVu")]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", ours)
    words = wordkiln.from_words(["日本", "日光", "кот", "кит"], language="ja")
    words.export(tmp_path / "cyrillic.png", around="кот")
    words.export(tmp_path / "kanji.svg", around="日本")
    assert "font" not in caplog.text
    assert "日光" in texts_in(tmp_path / "kanji.svg")
    words.export(tmp_path / "kanji.png", around="日本")
    assert "No installed font has the letters 光 日 本" in caplog.text


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("words.txt", {}, "graphml, gexf, csv, svg, png"),
        ("words.csv", {"format": "dot"}, "'dot' is not a format"),
        ("words.csv", {"graph": "ladder"}, "edit, anagram"),
        ("words.svg", {}, "--around"),
        ("words.svg", {"around": "cat"}, "smaller radius"),
        ("words.gexf", {}, "as csv"),
        ("", {"format": "csv"}, "not a regular file"),
    ],
)
def test_a_refused_export_says_why_and_writes_nothing(
    words, tmp_path, monkeypatch, name, options, cause
):
    monkeypatch.setattr(export, "MOST_DRAWN", 3)
    monkeypatch.setattr(export, "MOST_IN_XML", 3)
    with pytest.raises(wordkiln.InputError, match=cause):
        words.export(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_the_command_exports_a_component_by_number(folder, cli):
    done = cli("export", "--component", "1", "--format", "csv", "-o", "pair.txt")
    assert "2 words and 1 edge" in done.stdout
    assert '"zebra","zebras"' in (folder / "pair.txt").read_text()
    assert "Did you mean" in cli("export", "--around", "cst", "-o", "x.svg", status=2).stderr


def test_a_png_is_the_same_bytes_under_any_matplotlib_settings(words, tmp_path):
    words.export(tmp_path / "one.png", around="cog")
    with rc_context({"figure.facecolor": "black", "savefig.bbox": "tight"}):
        words.export(tmp_path / "two.png", around="cog")
    assert (tmp_path / "one.png").read_bytes() == (tmp_path / "two.png").read_bytes()
