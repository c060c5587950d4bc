import pytest

from wordkiln._base.errors import InputError


@pytest.mark.parametrize(
    ("language", "encoding", "words"),
    [
        ("fr", "cp1252", "cœur garçon été"),
        ("fr", "mac-roman", "côte garçon été"),
        ("de", "cp850", "bär größe müde"),
        ("pl", "cp1250", "gęś mąka żółć"),
        ("pl", "iso8859-2", "gęś mąka żółć"),
        ("tr", "cp1254", "dağ kız şiş"),
        ("ru", "cp1251", "дом кот слово"),
        ("ru", "koi8-r", "дом кот слово"),
        ("el", "cp1253", "γάτα οδός"),
    ],
)
def test_a_one_byte_encoding_is_guessed_aloud(language, encoding, words, read, caplog):
    loaded = read(words.replace(" ", "\n").encode(encoding), language=language)
    assert loaded.lexicon.words == words.split()
    assert words.replace(" ", ", ") in caplog.text
    assert "--encoding" in caplog.text


def test_an_accented_capital_is_not_taken_for_a_rare_encodings_punctuation(read):
    assert read("CAFÉ".encode("cp1252")).lexicon.words == ["café"]


def test_cyrillic_capitals_are_not_taken_for_another_encodings_small_letters(read):
    assert read("КОТ\nСЛОВО".encode("cp1251"), language="ru").lexicon.words == ["кот", "слово"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-16", "utf-32"])
def test_wide_encodings_need_no_flag(encoding, read):
    assert read("cat\r\nкот\r\n".encode(encoding)).lexicon.words == ["cat", "кот"]


def test_a_named_encoding_is_used_without_a_warning(read, caplog):
    assert read("ねこ\nいぬ".encode("shift_jis"), encoding="sjis").lexicon.words == ["いぬ", "ねこ"]
    assert not caplog.text


@pytest.mark.parametrize(
    ("content", "language", "cause"),
    [
        ("кошка\nсобака".encode("cp1251"), "en", "--encoding.*--language"),
        (b"ta\xbeka\nruka", "sk", "could be cp1250 .* or iso8859-2 .*--encoding"),
        ("été\nécole\n".encode() + b"caf\xe9\n", "fr", "line 3: .*not valid UTF-8"),
        ("cat\ndog".encode("utf-16")[:-1], "en", "line 2: .*not valid UTF-16"),
    ],
)
def test_an_encoding_in_doubt_is_refused(content, language, cause, read):
    with pytest.raises(InputError, match=cause):
        read(content, language=language)


def test_a_curly_apostrophe_does_not_become_a_letter(read):
    assert read("cat\ndog\ndog’s".encode("cp1252")).lexicon.words == ["cat", "dog"]


def test_text_that_was_encoded_twice_is_pointed_out(read, caplog):
    read("chat\nchien\nfête".encode().decode("latin-1"))
    assert "fÃªte" in caplog.text
