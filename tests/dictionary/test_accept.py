"""`--accept`."""

import pytest

import wordkiln

WORDS = ["cat", "bat", "bag", "bog", "dog"]


@pytest.fixture
def asked(tmp_path):
    path = tmp_path / "asked.txt"
    path.write_text("COT\r\ncog\r\ncat\r\nbag\r\nzqxvt\r\ncut\r\nantelope\r\n", "utf-8-sig")
    return path


@pytest.mark.parametrize("common", [None, "all"])
def test_accepted_words_are_legal_and_rarest_and_the_others_keep_their_standing(asked, common):
    words = wordkiln.from_words(WORDS, accept=asked, common=common)
    table = words.table("dictionary/words").set_index("word")
    assert set(table.index[table.common]) == set(WORDS)
    assert table.rarity[["cot", "cog"]].min() > table.rarity[WORDS].max()
    assert words.route("cat", "dog").words == ("cat", "cot", "cog", "dog")
    assert words.route("cat", "bog").words == ("cat", "bat", "bag", "bog")


def test_junk_and_the_words_that_stay_out_are_named(asked, tmp_path, caplog):
    (tmp_path / "never.txt").write_text("cut\n")
    words = wordkiln.from_words(WORDS, accept=asked, block=tmp_path / "never.txt", max_length=5)
    assert set(words) == {*WORDS, "cot", "cog", "zqxvt"}
    assert "not accepted: antelope, cut." in caplog.text
    assert "unknown to wordfreq: zqxvt." in caplog.text
