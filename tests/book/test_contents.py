"""What the pages say."""

import re

import pytest

from book.samples import CLUED, RULES, Pages, duel, ladder, printed, sheet_and_key, wordiff
from wordkiln._base.errors import InputError
from wordkiln._games.cards import Showing
from wordkiln._languages.en import PROFILE
from wordkiln._languages.profile import profile_of
from wordkiln._languages.translation import ENGLISH
from wordkiln._publish.book.chapters import chapters_of, select


def test_a_ladder_shows_its_topic_and_clues_and_its_key_has_no_caveat(pack):
    page, key = sheet_and_key(pack("ladder", CLUED))
    assert "Alchemy Easy · par 3 L E A D Cargo Provoke G O L D".replace(" ", "") in page.replace(
        " ", ""
    )
    assert "other answers" not in key


@pytest.mark.parametrize(
    ("puzzle", "clues"),
    [(CLUED, False), (CLUED | {"clues": None}, True), (ladder("lead load goad gold"), True)],
)
def test_a_ladder_without_clues_has_lines_and_a_caveat(pack, puzzle, clues):
    path = pack("ladder", puzzle)
    page, key = sheet_and_key(path, clues=clues)
    assert "Cargo" not in page
    assert "on each line" in page
    assert "There may be other answers" in key
    (chosen,) = select([path], showing=Showing(clues=clues))
    assert [row.text for row in chosen.card(puzzle).column] == ["LEAD", "", "", "GOLD"]


def test_the_key_marks_the_ladders_that_have_other_answers(pack):
    _, key = sheet_and_key(pack("ladder", CLUED, ladder("cat cot dot", "hard")))
    assert "* There may be other answers" in key
    assert "1 LEAD, LOAD, GOAD, GOLD 2* CAT" in key


def test_a_users_topic_and_clues_stay_text(pack):
    puzzle = CLUED | {"topic": "<b>A</b> &amp; {par}", "clues": ["cafe\u0301\tau\nlait", "<br/>"]}
    page, _ = sheet_and_key(pack("ladder", puzzle))
    assert all(text in page for text in ("<b>A</b> &amp; {par}", "café au lait", "<br/>"))


@pytest.mark.parametrize("change", [{"topic": "山"}, {"clues": ["Cargo", "山"]}])
def test_a_topic_or_clue_that_cannot_be_printed_is_refused(pack, change):
    with pytest.raises(InputError, match=r"lead to gold in .*ladder.json.*has no '山'"):
        printed(pack("ladder", CLUED | change))


def test_a_duel_shows_its_board_and_only_the_key_shows_its_line(pack):
    page, key = sheet_and_key(pack("duel", duel("buy bug bud mud", "bay hay")))
    assert "BAY BUD BUG HAY MUD Winning move" in page
    assert "BUY, BUG, BUD, MUD" in key


def test_an_ordered_pack_keeps_its_order_and_a_count_takes_its_first(pack):
    puzzles = [ladder("z y x", "hard"), ladder("m n"), ladder("k l", "medium"), ladder("a b")]
    path = pack("ladder", *puzzles, ordered=True)
    for levels, count, places in (([], None, [0, 1, 2, 3]), ([], 2, [0, 1]), (["easy"], 1, [1])):
        (chapter,) = chapters_of(select([path], [], levels, count), False, ENGLISH)
        starts = [entry.card.column[0].text.lower() for entry in chapter.entries]
        assert starts == [puzzles[place]["start"] for place in places]


def test_the_contents_name_the_right_hand_page_on_which_each_part_opens(pack):
    paths = pack("ladder", *[CLUED] * 7), pack("wordiff", wordiff("ivy"))
    pages = printed(*paths, paper="6x9", introduction="Hello.")
    lines = re.findall(r"(\D+) (\d+) ?", pages[2].removeprefix("Contents "))
    titles = ["Introduction", "Word Ladders", "Wordiff", "Answers", "Credits"]
    assert [title for title, _ in lines] == titles
    for title, page in lines:
        assert pages[int(page) - 1].startswith(title)
        assert int(page) % 2 or title == "Credits"
    assert (pages[3], pages[5]) == ("", "")
    assert "Name" not in pages[6]


def test_the_author_isbn_introduction_and_credits_are_printed(cli, pack, tmp_path):
    (tmp_path / "mine.txt").write_bytes("\ufeffWords from\r\nthe <Dico>.\r\n".encode())
    (tmp_path / "hello.txt").write_text("Dear <b>reader</b>,\n\nenjoy the cafe\u0301.", "utf-8")
    flags = "--author", "Year <4>", "--year", "2027", "--credits", "mine.txt"
    more = "--introduction", "hello.txt", "--isbn", "ISBN 978 0 306 40615 7"
    cli("book", "--pack", pack("ladder", CLUED), *flags, *more)
    pages = Pages((tmp_path / "book.pdf").read_bytes())
    cover, imprint, credits = pages[0], pages[1], pages[-1]
    assert cover.endswith("Year <4>")
    assert "Copyright © 2027 Year <4> ISBN 978-0-306-40615-7" in imprint
    assert "Copyright 2000-2011 by Kevin Atkinson" in imprint
    assert pages[4].startswith("Introduction Dear <b>reader</b>, enjoy the café.")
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
    assert "Par is the fewest moves" in sheet
    assert "The ladder is done in 3 moves." in sheet
    assert "Answers" not in sheet
    assert "4 PLANET, PLANE" in key
    assert "Kevin Atkinson" in key


@pytest.mark.parametrize("per_page", [1, 2, 6])
def test_per_page_sets_the_puzzles_on_each_page(pack, per_page, caplog):
    pages = printed(pack("ladder", *[CLUED] * 12), per_page=per_page)
    counts = [count for page in pages[RULES:-2] if (count := page.count("par 3"))]
    assert sum(counts) == 12
    assert max(counts) == per_page
    assert set(counts[1:-1]) <= {per_page}
    assert not caplog.text


def test_more_per_page_than_fit_gets_a_warning_and_loses_none(pack, caplog):
    pages = printed(pack("ladder", *[CLUED] * 40), per_page=30, paper="6x9")
    assert sum(page.count("par 3") for page in pages[RULES:-2]) == 40
    assert "30 puzzles do not fit" in caplog.text


@pytest.mark.parametrize("worksheet", [False, True])
@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_a_language_brings_its_credits(pack, code, worksheet):
    notice = profile_of(code).credits.read_text("utf-8")
    last = printed(pack("ladder", CLUED, language=code), worksheet=worksheet)[-1]
    assert "".join(notice.split()) in last.replace(" ", "")


def test_a_route_on_common_words_is_in_the_key_and_may_be_null(pack):
    longer = ladder("cat cot dot", common_solution=["cat", "hat", "hot", "dot"])
    _, key = sheet_and_key(pack("ladder", longer, CLUED | {"common_solution": None}))
    assert "CAT, HAT, HOT, DOT" in key
    assert "LEAD, LOAD, GOAD, GOLD" in key
