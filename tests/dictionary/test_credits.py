import hashlib

import pytest

import wordkiln
from in_process import run_here
from wordkiln._base.settings import Settings
from wordkiln._dictionary.catalogue import CATALOGUE, Listing
from wordkiln._dictionary.credits import catalogue_credits, renewed_credits
from wordkiln._languages.en import FOLDER

SCOWL = (FOLDER / "SCOWL-COPYRIGHT").read_text("utf-8").strip()
LIST = b"cat\ncot\nthe\n"


def credits_of(tmp_path, **settings):
    (tmp_path / "mine.txt").write_bytes(LIST)
    settings = {"dictionary": tmp_path / "mine.txt", "out": tmp_path / "outputs", **settings}
    built = wordkiln.build("dictionary", **settings)
    return (built.path / "dictionary/credits.txt").read_text("utf-8")


def test_the_bundled_list_brings_its_notice_under_any_language(tmp_path):
    for language in ("en", "fi"):
        assert credits_of(tmp_path, dictionary="english", language=language).count(SCOWL) == 1


def test_a_copy_of_a_catalogue_list_is_credited(tmp_path, monkeypatch):
    listing = Listing("", hashlib.sha256(LIST).hexdigest(), len(LIST), 3, "Pets, public domain")
    monkeypatch.setitem(CATALOGUE, "pets", listing)
    text = credits_of(tmp_path)
    assert "Pets, public domain" in text
    assert catalogue_credits(text) == ["Pets, public domain"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("german", ["Björn Jacke", "Version 2, June 1991", "Version 3, 29 June 2007"]),
        ("spanish", ["Santiago Bosio", "LESSER GENERAL PUBLIC", "MOZILLA PUBLIC LICENSE"]),
        ("french", ["Olivier R.", "Mozilla Public License Version 2.0"]),
        ("dwyl", ["Infochimps", "free and unencumbered"]),
        ("enable", ["herewith formally released"]),
        ("popular", ["dolph/dictionary", "herewith formally released"]),
        ("unixdict", ["wiki.puzzlers.org"]),
    ],
)
def test_each_list_brings_its_notice_and_licence_even_to_an_older_build(name, expected):
    by_name = renewed_credits("", Settings(dictionary=(name,), language="eu"))
    assert [text for text in expected if text not in by_name] == []
    copy = Settings(dictionary=("gone.txt",), language="eu")
    assert renewed_credits(CATALOGUE[name].credit, copy) == by_name


def test_an_unknown_list_gets_no_credit_and_its_path_stays_private(tmp_path):
    text = credits_of(tmp_path, language="fi")
    assert "knows of no notice" in text
    assert "mine.txt" not in text


def test_a_notice_may_hold_a_word_that_the_maker_blocked(tmp_path):
    (tmp_path / "block.txt").write_text("the\n")
    assert " THE " in credits_of(tmp_path, block=tmp_path / "block.txt")
    run_here("verify", cwd=tmp_path)
