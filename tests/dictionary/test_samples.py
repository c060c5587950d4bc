"""Real lists, and one sample of each form in which people save them."""

import json
import shlex
from pathlib import Path

import pytest

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.settings import Settings
from wordkiln._dictionary.catalogue import CATALOGUE
from wordkiln._dictionary.loading import load

SAMPLES = Path(__file__).with_name("samples")
CASES = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


def settings_for(path, flags):
    given = {}
    for flag in flags.split("--")[1:]:
        name, *value = shlex.split(flag)
        value = value[0] if value else True
        given[name.replace("-", "_")] = (
            int(value) if name in ("min-length", "common-top") else value
        )
    return Settings(dictionary=(str(path),), **given)


@pytest.mark.parametrize("keep_name", [True, False], ids=["named", "nameless"])
@pytest.mark.parametrize("name", CASES)
def test_each_sample_gives_its_words_or_its_error(name, keep_name, save, caplog):
    case = CASES[name]
    path = SAMPLES / name
    path = path if keep_name or path.is_dir() else save(path.read_bytes())
    settings = settings_for(path, case["flags"])
    if "error" in case:
        with pytest.raises(InputError, match=case["error"]) as failure:
            load(settings)
        assert str(path) in str(failure.value)
    else:
        lexicon = load(settings).lexicon
        assert lexicon.words == case["words"]
        if "common" in case:
            assert lexicon.column.filter(lexicon.common).to_pylist() == case["common"]
        if "no_warning" in case:
            assert case["no_warning"] not in caplog.text


def test_reference_lists_have_the_reference_word_counts(wordlists, expected):
    for name, figures in expected["lists"].items():
        lexicon = load(settings_for(wordlists / name, figures["flags"])).lexicon
        assert len(lexicon) == figures["words"], name


@pytest.mark.parametrize("name", CATALOGUE)
@pytest.mark.slow
def test_the_catalogue_describes_the_reference_files(name, wordlists):
    listing = CATALOGUE[name]
    path = wordlists / listing.file_name
    assert (checksum(path), path.stat().st_size) == (listing.sha256, listing.size)
    for beside, sha256 in listing.beside:
        assert checksum(path.with_name(beside)) == sha256
    given = {"data_dir": wordlists, "language": listing.language, "no_blocklist": True}
    loaded = load(Settings(dictionary=(name,), **given))
    assert len(loaded.lexicon) == listing.words
    assert loaded.lexicon.common.all() == (name == "popular")


def test_a_copy_of_popular_is_all_common_like_its_name(wordlists):
    lexicon = load(Settings(dictionary=(str(wordlists / "popular.txt"),))).lexicon
    assert (lexicon.common | lexicon.sensitive).all()


def installed(path, **settings):
    if not Path(path).exists():
        pytest.skip(f"{path} is not installed")
    return load(Settings(dictionary=(path,), **settings))


@pytest.mark.parametrize(
    ("name", "language", "present", "absent"),
    [
        ("american-english", "en", "cat paris éclair", "cat's"),
        ("french", "fr", "été côte garçon", "ete abat-jour"),
        ("ngerman", "de", "straße maße masse öl", "strasse"),
        ("spanish", "es", "año canción pingüino", "cancion"),
        ("swedish", "sv", "båt här öl", "a-aktie"),
        ("ukrainian", "uk", "їжак ґанок київ", "м'ята"),
    ],
)
@pytest.mark.slow
def test_debian_lists_are_read_in_their_languages(name, language, present, absent):
    lexicon = installed(f"/usr/share/dict/{name}", language=language).lexicon
    assert [word for word in present.split() if lexicon.find(word) is None] == []
    assert [word for word in absent.split() if lexicon.find(word) is not None] == []


def test_drop_capitalised_drops_debian_names_and_keeps_their_namesakes():
    lexicon = installed("/usr/share/dict/american-english", drop_capitalised=True).lexicon
    assert lexicon.find("paris") is None
    assert lexicon.find("polish") is not None


def test_debian_hunspell_gives_stems_without_inflections():
    lexicon = installed("/usr/share/hunspell/en_US.dic").lexicon
    assert lexicon.find("cat") is not None
    assert lexicon.find("cats") is None
