"""One puzzle as artwork."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from book.samples import CLUED, Pages, duel, ladder, survival, wordiff

PUZZLES = {
    "ladder": (CLUED | {"topic": "<b>A</b> &amp; B"}, "GOAD"),
    "survival": (survival("strengthening strength rent"), "2RENT"),
    "wordiff": (wordiff("zoo", "too"), "withTOO"),
    "duel": (duel("buy bug bud mud", "bay hay"), "playBUG"),
}


def text_of(svg):
    texts = ElementTree.parse(svg).iterfind("{*}text")
    return "".join(each.text for each in texts).replace(" ", "")


@pytest.mark.parametrize("game", PUZZLES)
@pytest.mark.parametrize("inches", [2, 4])
def test_a_png_has_300_dots_to_the_inch_and_is_cropped(cli, pack, tmp_path, game, inches):
    path = pack(game, PUZZLES[game][0])
    cli("card", "--pack", path, "--number", 1, "--width", inches, "-o", "card.PNG")
    with Image.open(tmp_path / "card.PNG") as image:
        assert (image.width, round(image.info["dpi"][0])) == (300 * inches, 300)
        ink = np.asarray(image) < 200
    for axis, slack in ((0, 6), (1, 30)):
        inked = np.flatnonzero(ink.any(axis))
        assert 0 < inked[0] < slack
        assert 1 < ink.shape[1 - axis] - inked[-1] < slack


@pytest.mark.parametrize("game", PUZZLES)
def test_only_an_answer_card_has_the_answer(cli, pack, tmp_path, game):
    puzzle, answer = PUZZLES[game]
    for flags in ((), ("--answer",)):
        cli("card", "--pack", pack(game, puzzle), "--number", 1, "-o", "card.pdf", *flags)
        (page,) = Pages((tmp_path / "card.pdf").read_bytes())
        assert puzzle["start"].upper() in page.replace(" ", "")
        assert (answer in page.replace(" ", "")) == bool(flags)


def test_svg_and_pdf_have_the_same_size_and_keep_text_as_text(cli, pack, tmp_path):
    path = pack("ladder", ladder("a b"), PUZZLES["ladder"][0])
    for name in ("card.svg", "card.pdf"):
        cli("card", "--pack", path, "--number", 2, "--width", 2.25, "-o", name)
    svg, (page,) = ElementTree.parse(tmp_path / "card.svg"), PdfReader(tmp_path / "card.pdf").pages
    sides = [72 * float(svg.getroot().get(side).removesuffix("in")) for side in ("width", "height")]
    assert sides == pytest.approx([162, page.mediabox.height], abs=0.1)
    assert page.mediabox.width == 162
    whole = "<b>A</b>&amp;BEasy·par3LEADCargoProvokeGOLD"
    assert text_of(tmp_path / "card.svg") == "".join(page.extract_text().split()) == whole


def test_days_are_the_ledgers_puzzles(cli, default_build, tmp_path):
    flags = "--out", default_build, "--date", "2027-01-30", "--days", 3, "--format", "pdf"
    cli("card", *flags, "--answer", "-o", "week")
    names = ["2027-01-30", "2027-01-31", "2027-02-01"]
    files = sorted((tmp_path / "week").iterdir())
    assert [file.name for file in files] == [f"{name}-ladder-answer.pdf" for name in names]
    for name, file in zip(names, files, strict=True):
        day = json.loads((default_build / f"schedule/solutions/{name}.json").read_text())
        route = "".join(day["puzzles"]["ladder"]["solution"]).upper()
        assert Pages(file.read_bytes())[0].replace(" ", "").endswith(route)


def test_a_day_follows_the_word_list_as_the_site_does(cli, tmp_path):
    def build(words):
        (tmp_path / "words.txt").write_text(words.replace(" ", "\n"))
        cli("schedule", "--dictionary", "words.txt", "--language", "zxx", "--common", "all", *day)

    (tmp_path / "pins.csv").write_text("2027-01-01,ladder,cat,dog")
    day = "--today", "2027-01-01", "--days", 1, "--daily", "ladder", "--pins", "pins.csv"
    card = "card", "--date", "2027-01-01", "-o", "card.svg"
    build("cat hat hot hog dog pig pit sit sat")
    day = "--today", "2027-01-02", "--pins", ""
    build("cat cot cog dog pig pit sit sat")
    assert "has changed" in cli(*card, "--answer").stderr
    assert "par3CATCOTCOGDOG" in text_of(tmp_path / "card.svg")
    assert "no duel puzzle" in cli(*card, "--game", "duel", status=2).stderr
    build("cat cot cog pig pit sit sat")
    assert "withdrawn" in cli(*card, status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--number 1 -o card.jpg", ".svg, .png or .pdf"),
        ("--number 1 -o card.svg --format png", "must end with .png"),
        ("--number 1 -o card.svg --width 1.9", "from 2"),
        ("--number 1 -o card.svg --width nan", "from 2"),
        ("--number 2 -o card.svg", "no --number 2"),
        ("--number 1 -o card.svg --game duel", "no duel pack"),
        ("--number 1 -o card.svg --date 2027-01-01", "Choose a day"),
        ("-o card.svg", "Choose a day"),
        ("--number 1 -o mine.svg", "is there already"),
    ],
)
def test_bad_input_gets_a_message_and_no_card(cli, pack, tmp_path, arguments, cause):
    (tmp_path / "mine.svg").write_text("My notes")
    done = cli("card", "--pack", pack("ladder", CLUED), *arguments.split(), status=2)
    assert cause in done.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"ladder.json", "mine.svg"}


def test_mixed_clues_begin_below_the_rule_under_the_heading(cli, pack, tmp_path):
    flags = "--number", 1, "--form", "shuffled", "--width", 4
    cli("card", "--pack", pack("ladder", CLUED), *flags, "-o", "card.png")
    with Image.open(tmp_path / "card.png") as image:
        inked = (np.asarray(image) < 200).mean(axis=1)
    rule = np.flatnonzero(inked > 0.95)
    assert not inked[[rule[0] - 4, rule[-1] + 4]].any()
