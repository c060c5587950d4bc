"""Sensitive words in the languages that have only a short list, and Hunspell's own marks."""

import pytest

from wordkiln._base.settings import Settings
from wordkiln._dictionary.credits import credits_text
from wordkiln._dictionary.loading import load_words
from wordkiln._languages import offensive

# Words from naughty-words, forms that it lacks, slurs that it lacks; then harmless neighbours.
EXAMPLES = {
    "it": ("cazzo puttane fottuto caghi negri zingara froci", "cane tetti culto monte porcini"),
    "pt-BR": ("merda putas cagou fodido crioula viados", "casa comeu cervejas viola"),
    "nl": ("hoer hoeren geneukt klootzakken negers flikkers", "hoera negeren potten blijer"),
    "pl": ("kurwa dupie suką spierdalaj murzyna pedałów", "cechuje duplikat ruch jajka"),
    "sv": ("fitta kuken knullade negrer bögar zigenare", "horn rövare hårda kuliss"),
    "nl-BE": ("relnicht onanist hitler", "rel onaardig"),
    "pt": ("ciganes amarica corneie violação", "cigarro amarelo"),
    "pl-PL": ("cipek katole pierdasili wrypało anus", "katolik pisze"),
    "cs": ("kurva kurvy hovna prdeli", "smrdí kurz"),
    "da": ("lort røven lortet", "røver lo"),
    "nb": ("fitte dritten jævel", "profitten fane"),
    "eo": ("fiki fikas kacojn", "fiŝo"),
    "fi": ("vittu vittua paskaa perseestä", "sovittu runko"),
    "tl": ("tangina kantutan", "tanging"),
    "hu": ("fasz faszom seggbe", "francia"),
    "tr": ("orospu orospusu siktim", "ama sikke"),
    "ru": ("жопа жопу дерьмом нахуй", "страхуй небо"),
    "ar": ("عاهرة العاهرات", "زبون"),
    "fa": ("جنده كيرم", "سکسکه"),
    "hi": ("gandu कमीने", "कमी"),
    "kab": ("abbuc", "aman"),
    "ja-Hira": ("あなる", "さる"),
    "ko": ("병신 병신들", "사과"),
    "th": ("ควย", "แมว"),
    "zh": ("他妈的", "妈妈"),
    "fr-CA": ("tabarnak putes", "table"),
}


def sensitive(lexicon):
    return set(lexicon.column.filter(lexicon.sensitive).to_pylist())


@pytest.mark.parametrize("code", EXAMPLES)
def test_listed_words_and_their_forms_are_never_common(code):
    settings = Settings(language=code)
    lexicon = load_words(" ".join(EXAMPLES[code]).split(), settings).lexicon
    assert set(lexicon.column.filter(lexicon.common).to_pylist()) == set(EXAMPLES[code][1].split())
    assert "naughty-words" in credits_text(settings)


def test_the_notation(save):
    path = save("-o: -i il-a  # A comment\nporco =pesco *cazz* re\n!porci\n")
    expected = ["porco", "porci", "ilporca", "pesco", "*cazz*", "re"]
    assert offensive.read_patterns(path) == (expected, ["porci"])


def test_the_list_can_be_relaxed_or_turned_off_and_is_said_to_be_short(read, save):
    words = "cane\ncazzo\npesce\npipi\n"
    loaded = read(words, language="it", allow=(save("pesce", "allowed"),), fold_accents=True)
    assert sensitive(loaded.lexicon) == {"cazzo", "pipi"}
    assert "only a short list of sensitive words" in " ".join(loaded.notes)
    assert not sensitive(read(words, language="it", no_blocklist=True).lexicon)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "blip vóór zork"),
        ({"inflect": True}, "blip blips vóór zork"),
        ({"fold_accents": True}, "blip zork"),
        ({"no_blocklist": True}, ""),
    ],
)
def test_hunspells_nosuggest_words_are_sensitive(settings, expected, read, save):
    save("SET UTF-8\nNOSUGGEST !\nSFX S Y 1\nSFX S 0 s .\n", "xx.aff")
    stems = "6\nblip/S!\nblop/S\nvoor\nvóór/!\nZork\nzork/!\n"
    lexicon = read(stems, "xx.dic", language="eu", **settings).lexicon
    assert sensitive(lexicon) == set(expected.split())


def test_a_reviewed_language_may_know_a_flagged_word_to_be_harmless(read, save):
    save("SET UTF-8\nNOSUGGEST n\n", "de.aff")
    assert sensitive(read("2\nfrisch/n\nZork/n\n", "de.dic", language="de").lexicon) == {"zork"}
