"""`report.html`, as text and in a browser."""

import re
from html import unescape
from itertools import product

import pytest

import wordkiln
from release.support import running_chromium
from wordkiln._analysis.results import Chart
from wordkiln._stages import anagrams
from wordkiln._statistics import distances, structure
from wordkiln._statistics.charts import draw_chart
from wordkiln._statistics.shapes import Box

WORDS = ["cat", "cot", "cog", "dog", "coat", "act", "at", "taco", "zebra"]
PLAIN = {"common": "all", "no_blocklist": True}


def build_from(folder, words, name="list.txt", **settings):
    (folder / name).write_text("\n".join(words), "utf-8")
    return wordkiln.build("stats", dictionary=folder / name, out=folder / "out", **settings)


def html_of(out):
    return (out / "stats/report.html").read_text("utf-8")


def text_of(out):
    """What a reader sees, with plain spaces."""
    html = re.sub(r"<style>.*?</style>|</?(b|bdi)\b[^>]*>", "", html_of(out), flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def test_the_findings_come_first_in_plain_sentences(tmp_path):
    text = text_of(build_from(tmp_path, WORDS, **PLAIN).path)
    findings = text[: text.index("The edit graph")]
    assert "The list has 9 words" in findings
    assert "78% of the words (7), while 2 words have no neighbour" in findings
    assert "The longest ladder takes 5 moves, from ACT to DOG." in findings
    assert "Anagram Survival is 4, from COAT." in findings
    assert "ACT AT CAT COT COG DOG" in text
    assert "All figures are exact." in text


@pytest.mark.parametrize("words", [["zebra"], ["ox"], ["zebra", "quiz", "photosynthesising"]])
def test_a_list_with_no_edge_gets_figures_and_a_report(tmp_path, words):
    built = build_from(tmp_path, words)
    stats = built.stats()
    assert (stats["edges"], stats["diameter"], stats["radius"]) == (0, 0, 0)
    assert stats["isolated"] == stats["components"] == len(words)
    assert stats["longest_ladders"] == stats["hubs"] == []
    assert "No two words are one move apart" in text_of(built.path)
    assert list(built.table("stats/longest_ladders")) == ["start", "end", "par", "route"]


def test_the_name_of_the_list_is_escaped_and_its_folder_is_not_shown(tmp_path):
    html = html_of(build_from(tmp_path, WORDS, "<img src=x>&.txt").path)
    assert "&lt;img src=x&gt;&amp;.txt" in html
    assert "<img" not in html
    assert tmp_path.name not in html


def test_other_alphabets_are_drawn_as_text(tmp_path):
    html = html_of(build_from(tmp_path, ["日本", "日光", "日本語"], language="ja").path)
    assert ">日本語</text>" in html


def test_what_is_sampled_or_left_out_is_said(tmp_path, monkeypatch):
    monkeypatch.setattr(distances, "WORK_BUDGET", 0)
    monkeypatch.setattr(structure, "MOST_EDGES", 10)
    monkeypatch.setattr(anagrams, "ARROWS_BY_DEFAULT_UP_TO", 10)
    built = build_from(tmp_path, map("".join, product("bcdfg", repeat=3)), **PLAIN)
    stats, text = built.stats(), text_of(built.path)
    assert stats["diameter"] is stats["arrows"] is stats["bridges"] is None
    assert "The longest ladder takes between 3 and " in text
    assert all(note in text for note in [*stats["sampled"].values(), *stats["left_out"].values()])


def test_a_sensitive_word_counts_but_is_never_named(tmp_path):
    built = build_from(tmp_path, ["cram", "cramp", "crap", "trap", "tram", "carp", "crop", "prop"])
    assert built.table("dictionary/words").query("sensitive").word.tolist() == ["crap"]
    assert built.stats()["hubs"][0] == {"word": "crap", "degree": 4}
    text = text_of(built.path)
    assert "CRAP" not in text
    assert "• • •" in text


def test_another_process_draws_the_same_picture_and_needs_no_matplotlib(tmp_path, cli):
    """`test_faults.py` does the same for the report, as for all of a build's files."""
    build_from(tmp_path, WORDS, **PLAIN).export(tmp_path / "one.svg", around="cat", radius=2)
    elsewhere = {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LC_ALL": "C"}
    command = "export --out out --around cat --radius 2 -o two.svg"
    cli(*command.split(), env=elsewhere, before="import sys; sys.modules['matplotlib'] = None")
    assert (tmp_path / "one.svg").read_bytes() == (tmp_path / "two.svg").read_bytes()


def test_a_chart_draws_its_values_to_scale():
    def marks(style, **columns):
        legend = dict.fromkeys(list(columns)[1:], "")
        drawn = draw_chart(Chart(style, "", "", legend), columns).shapes
        return [shape for shape in drawn if isinstance(shape, Box)]

    one, three, upper, *_ = marks("bars", x=[1, 2], a=[10, 30], b=[20, 0])
    assert (three.height, upper.height) == pytest.approx((3 * one.height, 2 * one.height))
    assert upper.y + upper.height / 2 == pytest.approx(one.y - one.height / 2)
    half, whole, *_ = marks("shares", x=[1, 2], a=[10, 3], b=[10, 0])
    assert whole.height == pytest.approx(2 * half.height)
    first, second, third = marks("log_dots", x=[0, 1, 10, 100], y=[5, 400, 20, 1])
    assert (second.x, second.y) == pytest.approx(((first.x + third.x) / 2, (first.y + third.y) / 2))


def test_the_default_report_names_no_sensitive_word(default_build):
    words = wordkiln.open_build(default_build).table("dictionary/words")
    shown = set(re.findall(r"[A-Z]{2,}", text_of(default_build)))
    assert len(shown) > 100
    assert not shown & set(words.query("sensitive").word.str.upper())


def test_the_default_report_stands_alone_and_fits_the_screen(default_build):
    address, requests = (default_build / "stats/report.html").as_uri(), []
    with running_chromium() as browser:
        page = browser.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        for width in (360, 1200):
            page.set_viewport_size({"width": width, "height": 800})
            overflows = page.locator("html, .scroll").evaluate_all(
                "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
            )
            assert overflows == 0, width
        assert page.locator("figure:has(figcaption) [role=img] svg").count() == 12
    assert requests == [address]
