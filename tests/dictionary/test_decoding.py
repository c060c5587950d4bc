import pytest

from wordkiln._base.errors import InputError

# A class's list of about thirty words. Three would give chardet too little to go by.
LISTS = {
    "fr": "école été garçon fenêtre forêt château élève frère mère père gâteau hôpital île leçon "
    "maison jardin rivière théâtre vélo café chien pomme étoile fête clé marché soleil tête bébé",
    "de": "bär größe müde apfel brücke käse löffel mädchen schlüssel straße tür vogel würfel haus "
    "frühling gemüse hände könig küche löwe mütze nüsse rätsel schön übung wald zähne fuß blume",
    "pl": "gęś mąka żółć książka szkoła śnieg jabłko ręka dziękuję miesiąc pociąg środa wiosna dom "
    "źródło łąka słońce część pięć świat wąż ciężki gość ogień piątek ptak róża ściana woda",
    "tr": "dağ kız şiş ağaç balık çiçek çocuk değil ekmek güneş ışık kapı kaşık köpek kuş okul "
    "öğrenci sarı soğuk şehir şeker tavşan üzüm yağmur yaprak yeşil yıldız deniz kitap",
    "ru": "дом кот слово школа книга вода город дерево дорога звезда земля зима лето луна мама "
    "молоко море небо окно птица работа река рука рыба снег собака солнце стол хлеб",
    "el": "γάτα οδός άνθρωπος αγάπη βιβλίο βουνό γάλα δέντρο δρόμος ήλιος θάλασσα καλός λουλούδι "
    "μητέρα μήλο νερό νύχτα ουρανός παιδί πατέρας πόλη πόρτα σκύλος σπίτι σχολείο φίλος ψωμί",
}


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        ("fr", "cp1252"),
        ("fr", "mac-roman"),
        ("de", "cp850"),
        ("pl", "cp1250"),
        ("pl", "iso8859-2"),
        ("tr", "cp1254"),
        ("ru", "cp1251"),
        ("ru", "koi8-r"),
        ("el", "cp1253"),
        ("el", "iso8859-7"),
    ],
)
def test_a_one_byte_encoding_is_guessed_aloud(language, encoding, read, caplog):
    words = LISTS[language].split()
    loaded = read("\n".join(words).encode(encoding), language=language)
    assert loaded.lexicon.words == sorted(words)
    assert ", ".join(words[:3]) in caplog.text
    assert "--encoding" in caplog.text


@pytest.mark.parametrize(("language", "encoding"), [("fr", "cp1252"), ("pl", "cp1250")])
def test_capitals_are_not_taken_for_another_encodings_letters(language, encoding, read):
    words = LISTS[language].split()
    loaded = read("\n".join(words).upper().encode(encoding), language=language)
    assert loaded.lexicon.words == sorted(words)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_into_the_file_is_read(encoding, read):
    assert read(("cat\n" * 100_000 + "été\n").encode(encoding)).lexicon.words == ["cat", "été"]


@pytest.mark.parametrize("first", ["BMW", "OTTO"])
def test_a_list_that_starts_like_a_binary_format_is_read(first, read):
    assert read(f"{first}\nZOË\n").lexicon.words == [first.lower(), "zoë"]


def test_another_alphabet_is_shown_with_the_flags_that_mend_it(read, caplog):
    read(LISTS["ru"].replace(" ", "\n").encode("cp1251"))
    assert "äîì, êîò" in caplog.text
    assert "--language" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-16", "utf-32"])
def test_wide_encodings_need_no_flag(encoding, read):
    assert read("cat\r\nкот\r\n".encode(encoding)).lexicon.words == ["cat", "кот"]


def test_a_named_encoding_is_used_without_a_warning(read, caplog):
    assert read("ねこ\nいぬ".encode("shift_jis"), encoding="sjis").lexicon.words == ["いぬ", "ねこ"]
    assert not caplog.text


@pytest.mark.parametrize(
    ("content", "language", "cause"),
    [
        ("été\nécole\n".encode() + b"caf\xe9\n", "fr", "line 3: .*not valid UTF-8"),
        ("cat\ndog".encode("utf-16")[:-1], "en", "line 2: .*not valid UTF-16"),
    ],
)
def test_a_damaged_line_is_named(content, language, cause, read):
    with pytest.raises(InputError, match=cause):
        read(content, language=language)


def test_a_curly_apostrophe_does_not_become_a_letter(read):
    assert read("cat\ndog\ndog’s".encode("cp1252")).lexicon.words == ["cat", "dog"]


def test_a_code_page_warning_names_the_chance_of_a_damaged_line(read, caplog):
    read(LISTS["fr"].replace(" ", "\n").encode("cp1252"), language="fr")
    assert "UTF-8 with a damaged line, which --encoding utf-8 will name" in caplog.text
