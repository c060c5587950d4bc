"""A book for sale: its length, its levels, its fonts, and what a printer asks of it."""

import io
import re
from pathlib import Path

import pytest
import reportlab
from pypdf import PdfReader

from book.samples import CLUED, RULES, Pages, duel, ladder, pdf_of, survival
from wordkiln._base.errors import InputError
from wordkiln._languages.translation import ENGLISH
from wordkiln._publish.book.chapters import chapters_of, select
from wordkiln._publish.book.design import Paper, isbn_of

SMALL = {"paper": "5x8"}


def ladders(pack, count):
    """In Latin, which has no pages of credits to set."""
    return pack("ladder", *[CLUED] * count, language="la")


@pytest.mark.parametrize("pages", [9, 10, 12])
def test_a_book_has_exactly_its_pages_and_no_room_for_another_puzzle(pack, pages):
    book = pdf_of(ladders(pack, 40), pages=pages, **SMALL)
    assert len(Pages(book.content)) == book.pages == pages
    taken = len(book.selections[0].puzzles)
    assert pdf_of(ladders(pack, taken + 1), **SMALL).pages > pages


def test_short_packs_are_told_about_how_many_more_puzzles_would_fill_the_pages(pack):
    with pytest.raises(InputError, match="The 20 puzzles fill only") as error:
        pdf_of(ladders(pack, 20), pages=25, **SMALL)
    more = int(re.search(r"about (\d+) more", str(error.value))[1])
    assert abs(pdf_of(ladders(pack, 20 + more), **SMALL).pages - 25) <= 2


def test_a_mixed_book_rises_by_levels_and_takes_the_games_in_turn(pack):
    levels = ["hard", "easy", "hard", "easy"]
    paths = [
        pack("ladder", *(ladder(f"a{at} b", level) for at, level in enumerate(levels))),
        pack("survival", *[survival("stop pots top")] * 2),
        pack("duel", *[duel("buy bug bud mud", "bay")] * 2),
    ]
    rules, easy, hard = chapters_of(select(paths), True, ENGLISH)
    assert [rules.title, easy.title, hard.title] == ["How to play", "Easy", "Hard"]
    assert [entry.label for entry in easy.entries] == ["Word Ladders", "Duels"] * 2
    assert [entry.label for entry in hard.entries] == ["Word Ladders", "Anagram Survival"] * 2
    assert [entry.number for entry in easy.entries + hard.entries] == [*range(1, 9)]
    book = pdf_of(*paths, mix=True)
    pages = Pages(book.content)
    assert pages[RULES].count("Example") == 3
    key = pages[book.first_answer_page - 1]
    assert "* There may be other answers" in key
    assert "† Each line begins" in key
    assert "2† BUY" in key


@pytest.mark.parametrize("print_ready", [False, True])
def test_a_print_ready_book_has_no_bookmarks_links_or_metadata(pack, print_ready, caplog):
    content = pdf_of(ladders(pack, 1), print_ready=print_ready).content
    pdf = PdfReader(io.BytesIO(content))
    extras = (pdf.outline, pdf.metadata, any("/Annots" in page for page in pdf.pages))
    assert [*map(bool, extras)] == [not print_ready] * 3
    assert ("take 24 to 828" in caplog.text) == print_ready


def test_the_gutter_grows_with_the_pages_and_gives_the_inside_margin_that_kdp_asks_for():
    asked = {24: 0.375, 150: 0.375, 151: 0.5, 300: 0.5, 301: 0.625, 501: 0.75, 701: 0.875}
    papers = {pages: Paper.named("6x9").bound(pages) for pages in asked}
    spare = {(each.margin + each.gutter) / 72 - asked[pages] for pages, each in papers.items()}
    assert len(spare) == 1
    assert spare.pop() >= 0


def test_a_book_that_comes_out_thick_is_set_again_with_a_wider_gutter(pack, monkeypatch):
    monkeypatch.setattr("wordkiln._publish.book.design._THICKER_AFTER", (4, 300))
    book = pdf_of(ladders(pack, 1), paper="6x9", print_ready=True, gutter_follows_pages=True)
    assert book.design.paper.gutter == 0.375 * 72


def test_an_own_font_is_the_only_one_and_must_have_every_letter(pack):
    vera = (Path(reportlab.__file__).with_name("fonts") / "Vera.ttf",)
    content = pdf_of(ladders(pack, 1), fonts=vera).content
    assert set(re.findall(rb"/BaseFont /(\S+)", content)) == {b"AAAAAA+BitstreamVeraSans-Roman"}
    with pytest.raises(InputError, match="Bitstream Vera Sans has no 'Ё'"):
        pdf_of(pack("ladder", ladder("ёж уж")), fonts=vera)


@pytest.mark.parametrize("isbn", ["9780306406157", "0-306-40615-2", "0-8044-2957-X"])
def test_an_isbn_is_refused_if_any_one_digit_is_wrong(isbn):
    assert isbn_of(f"isbn-13: {isbn.lower()} ") == isbn
    for digit in re.finditer(r"\d", isbn):
        with pytest.raises(InputError):
            isbn_of(f"{isbn[: digit.start()]}{(int(digit[0]) + 1) % 10}{isbn[digit.end() :]}")
