"""The book in other languages."""

import re

import pytest
from pypdf import PdfReader

from book.samples import Pages, duel, ladder, survival, wordiff
from wordkiln._base.registry import GAMES


def test_a_german_book_is_german_from_its_cover_to_its_key(cli, pack, tmp_path):
    pack("ladder", ladder("form norm nord"), ladder("maße muße", "hard"), language="de")
    pack("survival", survival("reise eis ei"), language="de")
    pack("wordiff", wordiff("hut", "mut"), language="de")
    pack("duel", duel("rat rad bad bar", "rot not"), language="de")
    cli("book", "--pack", ".", "--author", "Eva", *(f"--game={game}" for game in GAMES))
    cover, _, contents, _, ladders, *others, key, credits = Pages(
        (tmp_path / "book.pdf").read_bytes()
    )
    assert PdfReader(tmp_path / "book.pdf").root_object["/Lang"] == "de"
    assert cover.startswith("Worträtsel")
    assert "Wortleitern: 2 Rätsel Anagramm-Kaskade: 1 Rätsel" in cover
    assert "Schwer Par 1" in ladders
    # The first example, from FORUM by FORM and NORM, would give away the first ladder.
    assert "Von LEER zu LEERE: Ein E kommt hinzu." in ladders
    assert "Die Leiter ist in 3 Zügen geschafft." in ladders
    assert "HUT: Der erste Spieler gewinnt mit MUT" in key
    assert "Quellen und Lizenzen" in credits
    text = " ".join([cover, contents, ladders, *others, key])
    assert not re.findall(r"(?i)\b(the|to|word|puzzles?|player|moves?|answers|win|easy)\b", text)


@pytest.mark.parametrize(
    ("code", "rules", "name"),
    [("es", "Convierte la palabra de arriba", "Nombre"), ("fr", "Passez du mot du haut", "Nom")],
)
def test_a_worksheet_is_translated(cli, pack, tmp_path, code, rules, name):
    cli("book", "--pack", pack("ladder", ladder("sol sal", "hard"), language=code), "--worksheet")
    sheet, _ = Pages((tmp_path / "book.pdf").read_bytes())
    assert rules in sheet
    assert name in sheet.split()


def test_a_catalogues_text_stays_text_or_is_refused_by_its_entry(cli, pack, tmp_path):
    flags = "--pack", pack("ladder", ladder("kat kot"), language="nl"), "--messages", "nl.po"
    entry = 'msgid "Answers"\nmsgstr "{}"\n'
    (tmp_path / "nl.po").write_text(entry.format("<b>V&amp;A {</b> %s"))
    cli("book", *flags)
    assert "<b>V&amp;A {</b> %s" in Pages((tmp_path / "book.pdf").read_bytes())[2]
    assert PdfReader(tmp_path / "book.pdf").root_object["/Lang"] == "nl"
    (tmp_path / "nl.po").write_text(entry.format("答案"), "utf-8")
    assert "Cannot print '答案'" in cli("book", *flags, status=2).stderr
