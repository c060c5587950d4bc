"""What the pages say."""

import re

import pytest

from book.samples import duel, ladder, pages_of, printed, survival, wordiff
from wordkiln._base.errors import InputError
from wordkiln._languages.en import PROFILE
from wordkiln._languages.profile import profile_of
from wordkiln._publish.book.chapters import read_chapters

CLUED = ladder("lead load goad gold", topic="Alchemy", clues=["Cargo", "Provoke"])


def test_a_ladder_shows_its_topic_and_clues_and_its_key_has_no_caveat(pack):
    page, key = printed(pack("ladder", CLUED))[3:5]
    assert "Alchemy L E A D Cargo Provoke G O L D".replace(" ", "") in page.replace(" ", "")
    assert "other answers" not in key


@pytest.mark.parametrize(
    ("puzzle", "clues"),
    [(CLUED, False), (CLUED | {"clues": None}, True), (ladder("lead load goad gold"), True)],
)
def test_a_ladder_without_clues_has_lines_and_a_caveat(pack, puzzle, clues):
    path = pack("ladder", puzzle)
    page, key = printed(path, clues=clues)[3:5]
    assert "Cargo" not in page
    assert "on each line" in page
    assert "There may be other answers" in key
    (chapter,) = read_chapters([path], [], [], None)
    assert [row.text for row in chapter.cards(clues)[1].column] == ["LEAD", "", "", "GOLD"]


def test_the_key_marks_the_ladders_that_have_other_answers(pack):
    key = printed(pack("ladder", CLUED, ladder("cat cot dot", "hard")))[4]
    assert "* There may be other answers" in key
    assert "1 LEAD, LOAD, GOAD, GOLD 2* CAT" in key


def test_a_users_topic_and_clues_stay_text(pack):
    puzzle = CLUED | {"topic": "<b>A</b> &amp; {par}", "clues": ["cafe\u0301\tau\nlait", "<br/>"]}
    page = printed(pack("ladder", puzzle))[3]
    assert all(text in page for text in ("<b>A</b> &amp; {par}", "café au lait", "<br/>"))


@pytest.mark.parametrize("change", [{"topic": "山"}, {"clues": ["Cargo", "山"]}])
def test_a_topic_or_clue_that_cannot_be_printed_is_refused(pack, change):
    with pytest.raises(InputError, match=r"lead to gold in .*ladder.json.*has no '山'"):
        printed(pack("ladder", CLUED | change))


def test_survival_shows_its_goals(pack):
    puzzle = survival("stop pots opts top") | {"goals": {"good": 1, "great": 2}}
    assert "good 1 · great 2 · target 3 · maximum 3" in printed(pack("survival", puzzle))[3]


def test_a_duel_shows_its_board_and_only_the_key_shows_its_line(pack):
    page, key = printed(pack("duel", duel("buy bug bud mud", "bay hay")))[3:5]
    assert "BAY BUD BUG HAY MUD Winning move" in page
    assert "BUY, BUG, BUD, MUD" in key


def test_an_ordered_pack_keeps_its_order_and_a_count_takes_its_first(pack):
    puzzles = [ladder("z y x", "hard"), ladder("m n"), ladder("k l", "medium"), ladder("a b")]
    path = pack("ladder", *puzzles, ordered=True)
    for levels, count, places in (([], None, [0, 1, 2, 3]), ([], 2, [0, 1]), (["easy"], 1, [1])):
        (chapter,) = read_chapters([path], [], levels, count)
        assert list(chapter.puzzles.values()) == [puzzles[place] for place in places]


def test_the_contents_name_the_page_of_each_part(pack):
    paths = pack("ladder", *[CLUED] * 20), pack("wordiff", wordiff("ivy"))
    pages = printed(*paths, paper="6x9")
    lines = re.findall(r"(\D+) (\d+) ?", pages[2].removeprefix("Contents "))
    assert [title for title, _ in lines] == ["Word Ladders", "Wordiff", "Answers", "Credits"]
    for title, page in lines:
        assert re.match(rf"(Book {page}|{page} Book) {title}", pages[int(page) - 1])
    assert not any("Name" in page for page in pages)


def test_the_author_and_the_credits_are_printed(cli, pack, tmp_path):
    (tmp_path / "mine.txt").write_bytes("\ufeffWords from\r\nthe <Dico>.\r\n".encode())
    flags = "--author", "Year <4>", "--year", "2027", "--credits", "mine.txt"
    cli("book", "--pack", pack("ladder", CLUED), *flags)
    cover, imprint, *_, credits = pages_of((tmp_path / "book.pdf").read_bytes())
    assert "by Year <4>" in cover
    assert "Copyright © 2027 Year <4>" in imprint
    assert "Copyright 2000-2011 by Kevin Atkinson" in imprint
    assert "Words from the <Dico>." in credits
    assert "".join(PROFILE.printed_credits.read_text("utf-8").split()) in credits.replace(" ", "")


def test_the_printed_notices_are_word_for_word_and_lack_no_copyright():
    whole, short = (file.read_text("utf-8") for file in (PROFILE.credits, PROFILE.printed_credits))
    assert all(part in whole for part in short.split("\n\n"))
    notices = re.findall(r"Copyright [\d(].*", whole)
    assert len(notices) >= 4
    assert all(notice in short for notice in notices)


@pytest.mark.parametrize(
    "form", [{}, {"paper": "letter"}, {"clues": False}, {"paper": "6x9", "clues": False}]
)
def test_a_worksheet_has_four_easy_ladders_on_a_page_and_then_the_key(pack, form):
    clues = ["Something that takes a few words to say"] * 4
    puzzle = ladder("planet plane plan pan pin spin", topic="Out in space", clues=clues)
    sheet, key = printed(pack("ladder", *[puzzle] * 4), worksheet=True, **form)
    assert "Name" in sheet
    assert "Turn the top word" in sheet
    assert sheet.count("par 5") == 4
    assert not any(text in sheet for text in ("Example", "Answers"))
    assert "4 PLANET, PLANE" in key
    assert "Kevin Atkinson" in key


@pytest.mark.parametrize("per_page", [1, 2, 6])
def test_per_page_sets_the_puzzles_on_each_page(pack, per_page, caplog):
    pages = printed(pack("ladder", *[CLUED] * 12), per_page=per_page)
    assert [page.count("par 3") for page in pages[3:-2]] == [per_page] * (12 // per_page)
    assert not caplog.text


def test_more_per_page_than_fit_gets_a_warning_and_loses_none(pack, caplog):
    pages = printed(pack("ladder", *[CLUED] * 40), per_page=30, paper="6x9")
    assert sum(page.count("par 3") for page in pages) == 40
    assert "30 puzzles do not fit" in caplog.text


@pytest.mark.parametrize("worksheet", [False, True])
@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_a_language_brings_its_credits(pack, code, worksheet):
    notice = profile_of(code).credits.read_text("utf-8")
    last = printed(pack("ladder", CLUED, language=code), worksheet=worksheet)[-1]
    assert "".join(notice.split()) in last.replace(" ", "")


def test_a_route_on_common_words_is_in_the_key_and_may_be_null(pack):
    longer = ladder("cat cot dot", common_solution=["cat", "hat", "hot", "dot"])
    key = printed(pack("ladder", longer, CLUED | {"common_solution": None}))[4]
    assert "CAT, HAT, HOT, DOT" in key
    assert "LEAD, LOAD, GOAD, GOLD" in key
