"""The shipped catalogues against the sources, and users' catalogues as they save them."""

import io
import logging
import re
from collections import Counter
from itertools import pairwise, product
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from rapidfuzz.distance import Levenshtein

import wordkiln
from in_process import runner_in
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES, MOVE_RULES
from wordkiln._games.contract import game_named
from wordkiln._graphs.moves import rule_named
from wordkiln._languages.language import Language
from wordkiln._languages.po_files import TEMPLATE, blank_catalogue
from wordkiln._languages.translation import ENGLISH, translation_for
from wordkiln._publish.extraction import extract
from wordkiln._publish.site.page import site_examples

PACKAGE = Path(wordkiln.__file__).parent
SHIPPED = pytest.mark.parametrize("code", ["de", "es", "fr"])
POLISH = r"""
msgid ""
msgstr ""
"Language: pl_PL\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"

msgid "{game}: {count} puzzle"
msgid_plural "{game}: {count} puzzles"
msgstr[0] "{game}: jedna zagadka"
msgstr[1] "{game}: {count} zagadki"
msgstr[2] "{game}: {count} zagadek"

msgid "Answers"
msgstr "Rozwiązania"

#, fuzzy
msgid "Easy"
msgstr "Łatwe?"

msgid "Hard"
msgstr ""

msgid "Try {word}."
msgstr "Spróbuj {word}."
"""


@pytest.fixture(scope="module")
def sources():
    return extract()


@pytest.fixture
def read(tmp_path):
    def translation(text):
        (tmp_path / "mine.po").write_bytes(text if isinstance(text, bytes) else text.encode())
        return translation_for(Language("pl"), tmp_path / "mine.po")

    return translation


def entries(catalogue):
    return {each.id: sorted(file for file, _ in each.locations) for each in catalogue if each.id}


def test_the_template_has_every_text_of_the_sources(sources):
    """If not, run `python -m wordkiln._publish.extraction`."""
    assert entries(read_po(TEMPLATE.read_bytes().splitlines())) == entries(sources)
    files = {file for places in entries(sources).values() for file in places}
    assert {Path(file).suffix for file in files} == {".py", ".js", ".html"}


def test_no_text_is_hidden_from_babel(sources):
    """It does not look inside f-strings or template literals."""
    texts = [text if isinstance(text, str) else text[0] for text in entries(sources)]
    files = (path for part in ("_games", "_publish") for path in (PACKAGE / part).rglob("*.*"))
    for path in (path for path in files if path.suffix in (".py", ".js", ".html")):
        calls = re.findall(
            r"\b(?:tn?|plural|translatable)\(\s*([\"'`])(.*?)\1", path.read_text("utf-8")
        )
        for _, start in calls:
            assert any(text.startswith(start) for text in texts), path


@SHIPPED
def test_a_shipped_catalogue_is_complete_and_has_nothing_obsolete(code, sources):
    source = (PACKAGE / "_languages" / code / "messages.po").read_bytes()
    catalogue = read_po(io.BytesIO(source))
    assert entries(catalogue) == entries(sources)
    assert not catalogue.obsolete
    assert "Model-translated" in catalogue.header_comment
    for entry in (each for each in catalogue if each.id):
        english = entry.id[1] if entry.pluralizable else entry.id
        assert not entry.fuzzy
        for form in entry.string if entry.pluralizable else [entry.string]:
            assert form
            assert Counter(re.findall(r"\{.*?\}|[][]", form)) == Counter(
                re.findall(r"\{.*?\}|[][]", english)
            )


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("de", ["0 Züge", "1 Zug", "2 Züge", "1.201 Züge"]),
        ("es", ["0 jugadas", "1 jugada", "2 jugadas", "1.201 jugadas"]),
        ("fr", ["0 coup", "1 coup", "2 coups", "1\u202f201 coups"]),
        ("en", ["0 moves", "1 move", "2 moves", "1,201 moves"]),
    ],
)
def test_plurals_follow_the_language(code, expected):
    t = translation_for(Language(code))
    assert [t.plural("{count} move", "{count} moves", n) for n in (0, 1, 2, 1201)] == expected


@SHIPPED
def test_every_example_is_legal_play_with_well_known_words_of_the_language(code):
    from wordfreq import zipf_frequency

    t = translation_for(Language(code))
    unfit = t.language.profile.listed("blocked") | t.language.profile.listed("sensitive")
    for name, moves in product(GAMES, MOVE_RULES):
        game, rule = game_named(name), rule_named(moves)
        runs = [each.words for each in game.examples(rule, [], t)]
        assert len(runs) >= 4
        assert not any(each.words in runs for each in game.examples(rule, []))
        runs += t.examples(game.site_examples)
        for words in runs:
            assert unfit.isdisjoint(words)
            assert min(zipf_frequency(word, code) for word in words) > 3
            for old, new in pairwise(words[:4]):
                is_anagram = "anagram" in moves and sorted(old) == sorted(new)
                is_move = Levenshtein.distance(old, new) == 1 or is_anagram
                assert is_move if game.follows_moves else Counter(new) <= Counter(old)


def test_the_sites_examples_give_away_no_puzzle_and_show_no_blocked_word(caplog):
    def first_words(blocked=(), extra="stop", **ladder):
        data = {"days": [{"puzzles": {"ladder": ladder}}], "extras": {"short": [{"start": extra}]}}
        return [words[0] for words in site_examples(data, set(blocked), ENGLISH).values()]

    assert first_words(start="cat", end="pig") == ["CAT", "REACT"]
    assert first_words(start="dog", end="cat", extra="crate") == ["PIG", "LEMON"]
    assert not caplog.text
    assert first_words(["big", "silk"], start="dog", end="cat") == ["REACT"]
    assert "no ladder example" in caplog.text


@pytest.mark.parametrize(
    "saved",
    [
        POLISH,
        "\ufeff" + POLISH.lstrip().replace("\n", "\r\n"),
        POLISH.replace("ą", "a\u0328").replace("\n", "  \r"),
        POLISH.replace(
            '"Language', '"Content-Type: text/plain; charset=CP1250\\n"\n"Language'
        ).encode("cp1250"),
    ],
    ids=["plain", "notepad", "decomposed", "code page"],
)
def test_a_users_catalogue_has_its_own_plurals_and_english_in_its_gaps(
    read, saved, caplog, sources
):
    t = read(saved)
    titles = [t.plural("{game}: {count} puzzle", "", n, game="X") for n in (1, 3, 12, 301, 322)]
    assert titles == [
        f"X: {text}"
        for text in ("jedna zagadka", "3 zagadki", "12 zagadek", "301 zagadek", "322 zagadki")
    ]
    assert [t("Answers"), t("Easy"), t("Hard"), t("Medium")] == [
        "Rozwiązania",
        "Easy",
        "Hard",
        "Medium",
    ]
    assert t.language.code == "pl-PL"
    assert f"leaves {len(sources) - 3} entries of {len(sources)} missing" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Spróbuj {word}", "{słowo}", r"line 24: .*'Try \{word\}.' lacks \{word\} and has an unkn"),
        ("{count} zagad", "zagad", r"line 8: .*puzzles' lacks \{count\}"),
        ('"Rozwiązania"', '"Rozwiązania', "line 15: .*Rozwiązania.* straight quotes"),
        ('"Rozwiązania"', "„Rozwiązania”", "line 15: .* straight quotes"),
        ('"Rozwiązania"', '"Roz"wiązania"', "line 15: .* straight quotes"),
        ('msgstr "Roz', 'msgtr "Roz', "line 15: Unknown .*keyword"),
        ('msgstr "Rozwiązania"', "", "line 14: missing msgstr for msgid 'Answers'"),
        ('"Hard"', '"Answers"', "lines 14 and 21 are both for 'Answers'"),
        ('"Try {word}."', '"{count} move"', "'{count} moves' must have a msgid_plural"),
        ("n==1 ? 0", "n==1 ? 3", "Plural-Forms .*beyond nplurals"),
        ("n==1 ? 0", "open() ? 0", "Plural-Forms cannot be used"),
        ("pl_PL", "Polish", "'Polish' is not a language code"),
        (POLISH, "", "has no entries"),
    ],
    ids=range(13),
)
def test_a_broken_catalogue_is_refused_with_the_entry_at_fault(read, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(POLISH.replace(old, new))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1250"])
def test_an_undeclared_encoding_is_refused(read, encoding):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read(POLISH.encode(encoding))


def test_an_entry_with_a_context_gives_way_to_the_plain_one(read, caplog):
    entry = '\nmsgctxt "menu"\nmsgid "{}"\nmsgstr "Inne"\n'
    t = read(POLISH + entry.format("Answers") + entry.format("Credits"))
    assert (t("Answers"), t("Credits")) == ("Rozwiązania", "Inne")
    assert "1 entry with a msgctxt" in caplog.text


def test_an_entry_for_no_known_text_is_warned_of(read, caplog):
    read(POLISH.replace('"Answers"', '"Anwsers"'))
    assert "1 entry whose msgid is no text of this wordkiln's, such as 'Anwsers'" in caplog.text


def test_a_blank_english_catalogue_keeps_english_text_without_a_warning(read, caplog):
    t = read(blank_catalogue("en"))
    assert (t.language.code, t("Answers"), caplog.text) == ("en", "Answers", "")


def test_a_language_without_a_catalogue_gets_english_and_one_pointer(caplog):
    caplog.set_level(logging.INFO, "wordkiln")
    assert translation_for(Language("nl")) is translation_for(Language("en-US")) is ENGLISH
    assert caplog.text.count("--messages") == 1


def test_messages_writes_a_catalogue_to_edit_and_overwrites_nothing(tmp_path):
    cli = runner_in(tmp_path)
    cli("messages", "pl")
    cli("messages", "de-CH", "--output", "swiss.po")
    assert "nplurals=3" in (tmp_path / "pl.po").read_text("utf-8")
    assert 'msgstr "Lösungen"' in (tmp_path / "swiss.po").read_text("utf-8")
    assert "there already" in cli("messages", "fr", "--output", "pl.po", status=2).stderr


def test_pack_text_is_translated_and_verified_whatever_becomes_of_the_catalogue(tmp_path):
    cli = runner_in(tmp_path)

    def text():
        return (tmp_path / "outputs/packs/ladder.txt").read_text("utf-8")

    (tmp_path / "list.txt").write_text(
        "haus haut hart bart wart wort dort fort maus laus laut".replace(" ", "\n")
    )
    (tmp_path / "own.csv").write_text("haus,bart\n")
    (tmp_path / "pl.po").write_text(POLISH, "utf-8")
    cli("packs", "--dictionary", "list.txt", "--language", "de", "--from", "own.csv")
    assert text().startswith("Wortleitern: 1 Rätsel\n")
    assert "1. Von HAUS zu BART (Par 3)" in text()
    cli("verify")

    cli("packs", "--from", "own.csv", "--messages", "pl.po")
    assert text().startswith("Word ladders: jedna zagadka\n")
    cli("book", "--worksheet")
    assert b"/Lang (pl-PL)" in (tmp_path / "book.pdf").read_bytes()
    (tmp_path / "pl.po").unlink()
    cli("verify")
    assert "pl.po" in cli("book", status=2).stderr
    cli("book", "--worksheet", "--messages", "")
    assert b"/Lang (de)" in (tmp_path / "book.pdf").read_bytes()
