"""--inflect, by Hunspell's rules and against Hunspell itself."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
import wordfreq

from wordkiln._base.errors import InputError
from wordkiln._dictionary import limits
from wordkiln._dictionary.readers.affixes import Affixes
from wordkiln._dictionary.readers.formats import Hints, read_entries
from wordkiln._languages.alphabets import Alphabet

DEBIAN = Path("/usr/share/hunspell")
PLURAL = "SFX S Y 2;SFX S 0 s [^y];SFX S y ies [^aeiou]y"
UN = "PFX U Y 1;PFX U 0 un ."

# The lines of an .aff, its stems, their words, and near misses.
CASES = {
    "conditions": (PLURAL, "cat/S fly/S day/S", "cat cats day flies fly", "flys daies days"),
    "cross product": (f"{PLURAL};{UN}", "do/SU", "do dos undo undos", "unundo"),
    "no cross product": (f"{PLURAL};PFX U N 1;PFX U 0 un .", "do/SU", "do dos undo", "undos"),
    "prefix with a strip": (
        "PFX I Y 1;PFX I l ill l[ae]",
        "legal/I lit/I",
        "illegal legal lit",
        "illit",
    ),
    "twofold": (f"{PLURAL};SFX R Y 1;SFX R 0 er/S .", "mix/R", "mix mixer mixers", "mixs"),
    "suffix lends a prefix": (
        f"{UN};SFX A Y 1;SFX A 0 able/U .",
        "do/A",
        "do doable undoable",
        "undo",
    ),
    "prefix lends a suffix": (
        f"{PLURAL};PFX K Y 1;PFX K 0 kilo/S .",
        "ton/K",
        "kiloton kilotons ton",
        "tons",
    ),
    "long flags": (
        "FLAG long;SFX ab Y 1;SFX ab 0 s .",
        "cat/xyab dog/xaby",
        "cat cats dog",
        "dogs",
    ),
    "numeric flags": ("FLAG num;SFX 1 Y 1;SFX 1 0 s .", "cat/7,1 dog/11", "cat cats dog", "dogs"),
    "aliases": (
        f"AF 2;AF R;AF S;{PLURAL};SFX R Y 1;SFX R 0 er/2 .",
        "mix/1",
        "mix mixer mixers",
        "mixs",
    ),
    "stem needs an affix": (f"NEEDAFFIX n;{PLURAL}", "pant/nS", "pants", "pant"),
    "empty affix": ("NEEDAFFIX n;SFX S Y 2;SFX S 0 0 .;SFX S 0 x .", "eau/nS", "eau eaux", "eaus"),
    "affix needs an affix": (
        f"NEEDAFFIX n;{PLURAL};SFX R Y 1;SFX R 0 er/nS .",
        "pli/R",
        "pli pliers",
        "plier",
    ),
    "circumfix": (
        "CIRCUMFIX c;PFX G Y 1;PFX G 0 ge/c .;SFX T Y 2;SFX T 0 t/cG .;SFX T 0 e .",
        "sag/T",
        "gesagt sag sage",
        "sagt gesage",
    ),
    "forbidden": (f"FORBIDDENWORD f;{PLURAL}", "foot/S foots/f bad/fS", "foot", "foots bad bads"),
    "only in compounds": (
        f"ONLYINCOMPOUND o;{PLURAL};SFX X Y 1;SFX X 0 x/o .",
        "geo/oS cat/X",
        "cat",
        "geo geos catx",
    ),
    "full strip": ("FULLSTRIP;SFX P Y 1;SFX P go went go", "go/P", "go went", "gowent"),
    "no full strip": ("SFX P Y 1;SFX P go went go", "go/P", "go", "went"),
}


@pytest.fixture
def pair(save):
    def pair(rules, stems):
        save(f"SET UTF-8;{rules};".replace(";", "\n"), "xx.aff")
        return "\n".join(["9", *stems.split(), ""]), "xx.dic"

    return pair


def refused(dic, words):
    """Those of these words that Hunspell takes for misspellings."""
    if not shutil.which("hunspell") or not dic.exists():
        pytest.skip(f"hunspell or {dic} is not installed")
    command = ["hunspell", "-i", "utf-8", "-L", "-d", str(dic.with_suffix(""))]
    options = {"encoding": "utf-8", "env": os.environ | {"LC_ALL": "C.UTF-8"}}
    return set(subprocess.check_output(command, input="\n".join(words) + "\n", **options).split())


@pytest.mark.parametrize("case", CASES)
def test_each_rule_makes_its_words(case, pair, read):
    rules, stems, words, _ = CASES[case]
    assert read(*pair(rules, stems), inflect=True).lexicon.words == words.split()


@pytest.mark.parametrize("case", CASES)
def test_hunspell_agrees_with_each_case(case, pair, save):
    rules, stems, words, misses = CASES[case]
    assert refused(save(*pair(rules, stems)), f"{words} {misses}".split()) == set(misses.split())


def test_no_compounds_or_elisions_are_made_and_output_is_converted(pair, read):
    rules = "COMPOUNDFLAG c;OCONV 1;OCONV q qu;PFX L Y 1;PFX L 0 l' ."
    loaded = read(*pair(rules, "eau/Lc qai/c"), inflect=True)
    assert (loaded.lexicon.words, len(loaded.rejected)) == (["eau", "quai"], 0)


def test_a_stem_with_an_empty_affix_is_a_word_without_inflect(pair, read, caplog):
    rules = f"NEEDAFFIX n;{PLURAL};SFX Z Y 1;SFX Z 0 0 ."
    assert read(*pair(rules, "eau/nZ pant/nS")).lexicon.words == ["eau"]
    assert "pass --inflect" in caplog.text


def test_expansion_stops_at_the_word_limit(pair, read, monkeypatch):
    made, forms = [], Affixes.forms
    monkeypatch.setattr(Affixes, "forms", lambda *stem: (made.append(0) or w for w in forms(*stem)))
    monkeypatch.setattr(limits, "MOST_WORDS", 1000)
    endings = [chr(0x4E00 + number) for number in range(2000)]
    rules = ";".join(["SFX A Y 2000", *(f"SFX A 0 {each}/A ." for each in endings)])
    with pytest.raises(InputError, match="with its inflections: it holds more than"):
        read(*pair(rules, "cat/A"), inflect=True)
    assert len(made) < 100_000  # Of four million.


def test_what_inflect_cannot_use_is_named(pair, read, caplog):
    with pytest.raises(InputError, match=r"needs its \.aff"):
        read("1\ncat/S", "alone.dic", inflect=True)
    read("cat\ndog", inflect=True)
    assert "--inflect is not used" in caplog.text
    loaded = read(*pair("SFX S Y 2;SFX S 0;SFX S 0 s", "cat/S"), inflect=True)
    assert loaded.lexicon.words == ["cat", "cats"]
    assert "the first is line 3" in caplog.text


@pytest.mark.parametrize("name", ["en_US", "fr", "es_ES", "de_DE", "nl"])
@pytest.mark.slow
def test_hunspell_accepts_our_words_and_we_have_its_frequent_ones(name, save):
    dic = DEBIAN / f"{name}.dic"
    if not dic.exists():
        pytest.skip(f"{dic} is not installed")
    entries = read_entries(dic, name, Alphabet(), Hints(inflect=True))
    ours = sorted(
        {word for word in entries.texts.filter(~entries.bound).to_pylist() if word.isalpha()}
    )
    assert refused(dic, random.Random(0).sample(ours, 20_000)) == set()

    # We make no compounds, so Hunspell gets a copy that makes none either.
    rules = dic.with_suffix(".aff").read_bytes().splitlines(keepends=True)
    save(b"".join(rule for rule in rules if not rule.startswith(b"COMPOUND")), "plain.aff")
    plain = save(dic.read_bytes(), "plain.dic")
    frequent = {word for word in wordfreq.top_n_list(name[:2], 20_000) if word.isalpha()}
    lacking = frequent - {word.lower() for word in ours}
    unknown = {spelling for word in lacking for spelling in (word, word.capitalize())}
    assert len(lacking) < len(frequent) / 2
    assert unknown - refused(plain, unknown) == set()


@pytest.mark.parametrize(("inflect", "expected"), [(False, ["كتب"]), (True, ["كتب", "كتبوا"])])
def test_ignored_characters_leave_stems_and_affixes(inflect, expected, read, save):
    save("SET UTF-8\nIGNORE \u064e\u064f\nSFX A Y 1\nSFX A 0 \u064fوا ب\n", "ar.aff")
    assert read("1\nكَتَبَ/A\n", "ar.dic", language="ar", inflect=inflect).lexicon.words == expected
