from itertools import islice, product
from string import ascii_lowercase

import pytest

from wordkiln._base.errors import InputError
from wordkiln._base.settings import Settings
from wordkiln._dictionary.loading import load, load_words
from wordkiln._languages import en as english

SIZES = dict(line.split("\t") for line in english.WORDS_PATH.read_text("utf-8").splitlines())
BLOCKED = min(english.PROFILE.listed("blocked") & SIZES.keys())
SENSITIVE = min(word for word in english.PROFILE.listed("sensitive") if SIZES.get(word) == "35")


def made_up(count):
    return ["zq" + "".join(each) for each in islice(product(ascii_lowercase, repeat=4), count)]


def common_words(loaded):
    return [word for word, is_common in zip(*columns(loaded, "common"), strict=True) if is_common]


def rarities(loaded):
    return dict(zip(*columns(loaded, "rarity"), strict=True))


def columns(loaded, name):
    return loaded.lexicon.words, getattr(loaded.lexicon, name).tolist()


def test_a_lists_own_counts_rank_it_with_ties_included(read):
    loaded = read("hen 5\ncat 90\ndog 40\nfig 40\nemu 1", common_top=2)
    assert common_words(loaded) == ["cat", "dog", "fig"]
    assert rarities(loaded) == {"cat": 1, "dog": 2, "fig": 2, "hen": 4, "emu": 5}


def test_the_default_top_is_thirty_thousand(read):
    words = made_up(30_005)
    loaded = read("\n".join(f"{word}\t{10**6 - 3 * place}" for place, word in enumerate(words)))
    assert common_words(loaded) == words[:30_000]


@pytest.mark.parametrize(
    "content",
    [
        "cat 1,200\ndog 950\nhen 3",
        "cat;1.200\ndog;950\nhen;3",
        "cat\t1 200\ndog\t950\nhen\t3",
        "cat;1,5\ndog;1,25\nhen;0,5",
        "cat 1e-3\ndog 2e-5\nhen 1e-7",
        "cat -2.5\ndog -7.125\nhen -11",
        "cat,9\nhen,n/a\ndog,3",
        "cat 3\ndog 2\nhen 1",
        "word,rank\nhen,30\ncat,1\ndog,7",
        "id,word,length,frequency\n1,hen,3,2\n2,dog,3,50\n3,cat,3,70",
        "dog 10\nCat 6\ncat 6\nhen 2",
        "CAT;50\nDOG;40\nDog;40\nHEN;10",
        '{"hen": 1, "dog": 20, "cat": 300}',
        '{"hen": {"rank": 9}, "dog": {"rank": 5}, "cat": {"rank": 2}}',
    ],
)
def test_figures_are_understood_as_they_are_written(content, read):
    assert rarities(read(content)) == {"cat": 1, "dog": 2, "hen": 3}


@pytest.mark.parametrize(
    "content",
    [
        '{"cat": 1, "frog": 1, "horse": 1}',
        '{"cat": 0, "frog": 1, "horse": 2}',
        "1,cat\n2,frog\n3,horse",
        "cat,3\nhorse,5\nfrog,4",
        "word,level\ncat,1\nfrog,9\nhorse,4",
        "word,letter count\ncat,3\nfrog,4\nhorse,5",
    ],
)
def test_constants_row_numbers_lengths_and_levels_are_not_counts(content, read):
    assert set(rarities(read(content)).values()) == {0}


def test_a_shuffled_column_from_one_up_holds_ranks(read):
    ranks = dict(zip(made_up(11), [4, 9, 1, 7, 2, 11, 5, 3, 8, 6, 9], strict=True))
    assert rarities(read("\n".join(f"{word} {rank}" for word, rank in ranks.items()))) == ranks


def test_numbers_under_an_unknown_heading_are_pointed_out(read, caplog):
    read("word,hits\ncat,90\ndog,3\nhen,20")
    assert "'hits' were not used" in caplog.text


def test_length_limits_do_not_promote_rare_words(read):
    loaded = read("horse 90\ncat 50\nzax 1", common_top=2, max_length=3)
    assert common_words(loaded) == ["cat"]


def test_a_long_english_list_takes_the_bundled_sizes():
    loaded = load_words([*islice(SIZES, 0, None, 20), "cat", "zqzq"], Settings(no_blocklist=True))
    listed = [word for word in loaded.lexicon.words if word in SIZES]
    assert common_words(loaded) == [word for word in listed if int(SIZES[word]) <= 35]
    assert rarities(loaded)["cat"] == int(SIZES["cat"])
    assert rarities(loaded)["zqzq"] > max(map(int, SIZES.values()))


def test_a_class_list_of_hard_words_is_all_common():
    loaded = load_words(["cat", "stomata", *made_up(198)], Settings())
    assert len(common_words(loaded)) == 200
    assert "every word" in loaded.notes[-1]


@pytest.mark.parametrize("language", ["en", "eu"])
def test_a_long_list_that_is_not_english_is_all_common(language, caplog):
    loaded = load_words(["cat", *made_up(3000)], Settings(language=language))
    assert loaded.lexicon.common.all()
    assert "every word" in loaded.notes[-1]
    assert ("--language" in caplog.text) == (language == "en")


def test_own_words_merged_with_english_are_common(save):
    loaded = load(Settings(dictionary=("english", str(save("zqzq\naardvark\ncat")))))
    assert {"zqzq", "aardvark", "cat", "dog"} <= set(common_words(loaded))
    assert loaded.lexicon.words == sorted({*SIZES, "zqzq"} - english.PROFILE.listed("blocked"))
    assert not loaded.lexicon.common.all()


@pytest.mark.parametrize(
    ("content", "top", "expected"),
    [
        ("HEN\ndog\nyak", None, {"hen": 0, "dog": 0, "cat": 1}),
        ("hen\nyak\ndog", 2, {"hen": 1, "dog": 3, "cat": 4}),
        ("1. hen\n2. yak\n3. dog", 2, {"hen": 1, "dog": 3, "cat": 4}),
        ("dog 5\nhen 80\nyak 9", 2, {"hen": 1, "dog": 3, "cat": 4}),
    ],
)
def test_a_common_file_overrides_the_lists_own_counts(content, top, expected, read, save):
    loaded = read("cat 90\ndog 9\nhen 1", common=str(save(content, "known")), common_top=top)
    assert rarities(loaded) == expected
    assert common_words(loaded) == (["hen"] if top else ["dog", "hen"])


def test_an_alphabetical_list_has_no_top(read, save):
    with pytest.raises(InputError, match="alphabetical"):
        read("cat", common=str(save("\n".join(made_up(50)), "known")), common_top=5)


def test_sensitive_words_are_accepted_but_never_common_and_rarest(read):
    loaded = read(f"{SENSITIVE} 900\ncat 90\ndog 9", common_top=2)
    assert common_words(loaded) == ["cat"]
    assert rarities(loaded)["cat"] < rarities(loaded)["dog"] < rarities(loaded)[SENSITIVE]
    assert common_words(read(f"{SENSITIVE}\ncat", common="all")) == ["cat"]


def test_only_whole_words_are_blocked_and_the_notes_count_them(read):
    loaded = read(f"{BLOCKED.upper()}\n{BLOCKED}zq\nclass\nassess", language="en-GB")
    assert set(loaded.lexicon.words) == {f"{BLOCKED}zq", "class", "assess"}
    assert loaded.blocked == sorted(english.PROFILE.listed("blocked"))
    assert "1 word blocked; 0 sensitive" in loaded.notes[-2]


@pytest.mark.parametrize("flags", [{"no_blocklist": True}, {"language": "sv"}])
def test_without_the_blocklist_only_the_users_own_words_are_blocked(flags, read, save):
    loaded = read(f"{BLOCKED}\n{SENSITIVE}\ncat", block=(save("CAT\nyak", "block"),), **flags)
    assert set(common_words(loaded)) == {BLOCKED, SENSITIVE}
    assert loaded.blocked == ["cat", "yak"]
    assert ("no blocklist for language sv" in loaded.notes[-2]) == ("language" in flags)


def test_allow_lifts_the_built_in_lists_but_not_the_users_block(read, save, caplog):
    allow, block = save(f"{BLOCKED}\n{SENSITIVE}\ncat", "allow"), save("cat", "block")
    loaded = read(f"{BLOCKED}\n{SENSITIVE}\ncat", allow=(allow,), block=(block,))
    assert set(common_words(loaded)) == set(loaded.lexicon.words) == {BLOCKED, SENSITIVE}
    assert BLOCKED not in loaded.blocked
    assert "share 1 word (cat)" in caplog.text
