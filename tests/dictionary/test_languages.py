"""Letters, commonness, base forms and reviewed lists in languages other than English."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import wordfreq

import wordkiln
from in_process import runner_in
from wordkiln._base.settings import Settings
from wordkiln._dictionary import commonness
from wordkiln._dictionary.loading import load
from wordkiln._games.survival import clue
from wordkiln._languages.language import Language
from wordkiln._runner.config import Request

AWKWARD = Path(__file__).with_name("awkward")
JOINED, APART = "میروم", "می\u200cروم"


def common(lexicon):
    return set(lexicon.column.filter(lexicon.common).to_pylist())


def lexicon_of(words, **settings):
    return wordkiln.from_words(words.split(), **settings)._analysis.lexicon


def test_hebrew_finals_are_their_ordinary_letters_and_stay_at_the_end():
    words = wordkiln.from_words(["מלך", "כלמ", "כל", "ךל", "מל", "טיפ", "אלף"], language="he")
    assert set(words) == {"מלך", "כלם", "כל", "מל", "טיפ", "אלף"}
    assert words.route("מל", "מלכ").words == ("מל", "מלך")
    assert words.score("מלך").max_score == 2  # כלם, and then כל or מל.
    assert "אלפ" in words
    assert clue("מלך", Language("he")) == "מ_ך"


def test_dutch_ij_is_spelt_out_and_the_catalan_dot_marks_its_l():
    assert lexicon_of("tĳd Ĳs", language="nl").words == ["ijs", "tijd"]
    words = wordkiln.from_words(["cel·la", "cella", "coŀlegi", "a·b", "sol·"], language="ca")
    assert list(words) == ["cella", "cel·la", "col·legi"]
    assert words.route("CEL·LA", "cella").par == 1


def test_the_non_joiner_is_kept_in_the_spelling_but_is_no_letter(save):
    words = wordkiln.from_words([JOINED, APART, "میرود", "رود\u200c"], language="fa")
    assert set(words) == {APART, "میرود", "رود"}
    assert words.route(JOINED, "می\u200cرود").words == (APART, "میرود")
    assert lexicon_of(f"{APART} رود", language="fa", block=save(JOINED)).words == ["رود"]


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("romanian-commas.txt", "ro", "cap lapte șapte țap"),
        ("persian-yeh.txt", "fa", "بار جیب سیب کار"),
        ("arabic-tatweel.txt", "ar", "تمر عمر قمر"),
        ("mixed-kana.txt", "ja-Hira", "さる はる ぱん"),
        ("mixed-kana.txt", "ja-Kana", "サル ハル パン"),
    ],
)
def test_two_ways_to_type_a_letter_are_one_letter(name, code, expected, caplog):
    path = AWKWARD / name
    lexicon = load(Settings(dictionary=(str(path),), language=code)).lexicon
    assert lexicon.words == expected.split()
    typed = [word for word in path.read_text("utf-8").split() if word.strip("ـ")]
    assert None not in [lexicon.find(lexicon.language.fold(word)) for word in typed]
    assert not caplog.records


def test_a_list_in_both_kana_gets_a_warning(caplog):
    assert len(lexicon_of("さる はる", language="ja")) == 2
    assert "ja-Hira" not in caplog.text
    assert len(lexicon_of("さる サル", language="ja")) == 2
    assert "--language ja-Hira" in caplog.text


def test_joined_arabic_shapes_and_half_width_kana_are_ordinary_letters():
    assert lexicon_of("\ufed7\ufee4\ufeae ﾊﾟﾝ", language="ar").words == ["قمر", "パン"]


def test_debians_persian_list_keeps_its_words():
    path = Path("/usr/share/hunspell/fa_IR.dic")
    if not path.exists():
        pytest.skip(f"{path} is not installed")
    loaded = load(Settings(dictionary=(str(path),), language="fa"))
    assert len(loaded.rejected) < len(loaded.lexicon) / 100


@pytest.mark.parametrize(
    ("code", "words"), [("en", "tĳd ךל סמ"), ("ro", "cap şapte ţap"), ("fa", "سيب قـمر كار")]
)
def test_words_that_a_release_spelt_otherwise_are_still_found(code, words):
    stored = replace(lexicon_of("aa bb cc", language=code), column=pa.array(words.split()))
    assert [stored.find(stored.language.fold(word)) for word in stored.words] == [0, 1, 2]


@pytest.fixture
def long_list(monkeypatch):
    """Lets a few words stand for a list too long to be all common."""
    monkeypatch.setattr(commonness, "SHORT_LIST", 2)


@pytest.mark.usefixtures("long_list")
def test_wordfreq_tells_the_common_words_unless_all_are_asked_for(save):
    words = "haus straße xqzzy aachen kfz"
    assert common(lexicon_of(words, language="de")) == {"haus", "straße"}
    assert common(lexicon_of(words, language="de", allow=save("aachen"))) > {"aachen", "haus"}
    assert common(lexicon_of(words, language="de", common="all")) == set(words.split())
    assert common(lexicon_of("hus xqzzy bok", language="no")) == {"hus", "bok"}
    assert common(lexicon_of(words, language="eu")) == set(words.split())


@pytest.mark.usefixtures("long_list")
@pytest.mark.parametrize(("code", "known", "odd"), [("sr", "кућа", "ћћџ"), ("he", "שָׁלוֹם", "צצקץ")])
def test_frequencies_are_looked_up_as_wordfreq_spells_words(code, known, odd):
    lexicon = lexicon_of(f"{known} {odd} {odd * 2}", language=code)
    assert common(lexicon) == {lexicon.language.fold(known)}


@pytest.mark.usefixtures("long_list")
def test_a_list_that_wordfreq_does_not_know_stays_common_with_a_warning(caplog):
    assert lexicon_of("xqzzy xqzzw xqzzv", language="sv").common.all()
    assert "Is --language right?" in caplog.text


def test_a_short_list_stays_all_common():
    assert lexicon_of("haus xqzzy aachen kfz", language="de").common.all()


@pytest.mark.parametrize(
    ("counts", "expected"),
    [("tête 9\ntète 2\nchat 7", {"tete", "chat"}), ("tète 2\nchat 7", {"chat"})],
)
def test_an_odd_word_does_not_hide_the_everyday_one_that_it_folds_into(counts, expected, read):
    assert common(read(counts, language="fr", fold_accents=True).lexicon) == expected


def test_no_word_moves_up_into_the_place_of_a_name(read):
    counts = "haus 9\naachen 8\nmaus 7\nlaus 6"
    assert common(read(counts, language="de", common_top=3).lexicon) == {"haus", "maus"}


@pytest.mark.parametrize(
    ("known", "expected"),
    [("masse\nstrasse", "masse maße straße"), ("masse\nstraße", "masse straße")],
)
def test_a_common_list_without_any_eszett_spells_it_ss(known, expected, save):
    lexicon = lexicon_of("masse maße straße haus", language="de", common=save(known))
    assert common(lexicon) == set(expected.split())


@pytest.mark.parametrize("settings", [{"language": "sv"}, {"no_blocklist": True}, {}])
def test_a_users_sensitive_words_are_accepted_but_never_common(settings, save):
    lexicon = lexicon_of("hund katt", sensitive=save("HUND"), **settings)
    assert (lexicon.sensitive.tolist(), common(lexicon)) == ([True, False], {"katt"})


@pytest.mark.parametrize(
    ("settings", "bases", "plurals", "others", "grammar"),
    [
        ({"language": "de"}, "hand reise tanne", "hände kinder autos", "ging kindes edles", "und"),
        ({"language": "es"}, "casa vaca comer", "casas luces", "comió dije", "para"),
        ({"language": "fr"}, "porte temps", "chats chevaux", "aimons verra", "avec"),
        ({"language": "fr", "fold_accents": True}, "école", "écoles", "étiez", "avec"),
        ({"language": "it"}, "casa", "", "parlavano", ""),
    ],
)
def test_base_forms_plurals_and_tedious_forms(settings, bases, plurals, others, grammar):
    lexicon = lexicon_of(f"{bases} {plurals} {others} {grammar}", **settings)

    def check(test, expected):
        found = lexicon.column.filter(test(np.arange(len(lexicon)))).to_pylist()
        assert set(found) == set(map(lexicon.language.fold, expected.split()))

    check(lexicon.forms.plurals, f"{plurals} {others}")
    check(lexicon.forms.inflected_or_grammar, f"{plurals} {others} {grammar}")
    check(lexicon.forms.conjugated, others)


@pytest.mark.parametrize("code", ["de", "xx"])
def test_three_shared_letters_make_no_form(code):
    forms = lexicon_of("hand", language=code).forms
    assert (forms.are_forms("hand", "hanf"), forms.are_forms("kind", "kinder")) == (False, True)


def test_forms_need_not_look_alike():
    forms = lexicon_of("hand", language="de").forms
    assert forms.are_forms("ging", "geht")
    assert forms.ending_moves(["rind", "kind", "kinde", "kinder", "finder"]) == 2


@pytest.mark.parametrize(
    ("name", "code", "everyday", "rare", "absent"),
    [
        ("german", "de", "straße häuser öl", "access", "aachen nato kfz neger"),
        ("spanish", "es", "año comió luces", "áfrica", "albacete maricón"),
        ("french", "fr", "chat eaux été", "adonis", "xixᵉ kcal km bamboula"),
    ],
)
@pytest.mark.slow
def test_the_catalogues_languages(name, code, everyday, rare, absent, wordlists):
    settings = Request.of({"dictionary": name, "data_dir": wordlists}).resolve({}).settings
    lexicon = load(settings).lexicon
    assert lexicon.language.code == code
    assert set(everyday.split()) <= common(lexicon)
    assert not lexicon.common[lexicon.find(rare)]
    assert [word for word in absent.split() if lexicon.find(word) is not None] == []
    assert {word.casefold() for word in common(lexicon)} <= wordfreq.get_frequency_dict(code).keys()


@pytest.mark.parametrize(
    ("before", "given", "language"),
    [
        ({"dictionary": ["english"], "language": "en"}, {"dictionary": "french"}, "fr"),
        ({"dictionary": ["french"], "language": "fr"}, {"dictionary": "english"}, "en"),
        ({"dictionary": ["french"], "language": "fr"}, {}, "fr"),
        ({}, {"dictionary": "german", "language": "de-AT"}, "de-AT"),
    ],
)
def test_a_name_brings_its_language_and_takes_it_away(before, given, language):
    assert Request.of(given).resolve(before).settings.language == language


def test_a_file_called_french_is_still_that_file(save, tmp_path, monkeypatch):
    save("chat\nchien", "french")
    monkeypatch.chdir(tmp_path)
    settings = Request.of({"dictionary": "french"}).resolve({}).settings
    assert load(settings).lexicon.words == ["chat", "chien"]


@pytest.mark.parametrize(("code", "is_warned"), [("eu", True), ("de", False)])
def test_site_and_book_warn_where_there_is_no_blocklist(code, is_warned, tmp_path, save):
    cli = runner_in(tmp_path)
    words = "hand hund bund band sand rand rund mund wand wind kind rind land lind hunde runde"
    path = save(words.replace(" ", "\n"))
    cli("build", "--dictionary", path, "--language", code, "--days", "2", "--count", "3")
    for command in (["site", "--output", "site"], ["book"]):
        assert ("no blocklist for language" in cli(*command).stderr) == is_warned
