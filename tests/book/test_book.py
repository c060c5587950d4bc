from collections import Counter
from functools import cache
from itertools import pairwise, product

import pytest
from pypdf import PdfReader

from book.samples import RULES, Pages, duel, ladder, printed, sheet_and_key, survival, wordiff
from conftest import run_cli
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES, MOVE_RULES
from wordkiln._games.contract import game_named
from wordkiln._graphs.moves import rule_named
from wordkiln._languages.en import COMMON_SIZE, PROFILE, WORDS_PATH
from wordkiln._languages.profile import data_lines
from wordkiln._languages.translation import ENGLISH
from wordkiln._publish.book.chapters import chapters_of, select


def example(chapter, blocked):
    return chapter.example(blocked, "").words


@cache
def common_words():
    common = {word for word, size in data_lines(WORDS_PATH) if int(size) <= COMMON_SIZE}
    return common - PROFILE.listed("sensitive")


@cache
def edit_distance(first, second):
    if not first or not second:
        return len(first + second)
    return min(
        edit_distance(first[1:], second[1:]) + (first[0] != second[0]),
        edit_distance(first[1:], second) + 1,
        edit_distance(first, second[1:]) + 1,
    )


def test_the_default_build_prints_three_games_with_their_examples(cli, default_build, tmp_path):
    done = cli("book", "--out", default_build, "--count", "3", "--output", "class/week.pdf")
    assert done.stdout.startswith("3 ladder puzzles, 3 survival puzzles, 3 duel puzzles on")
    assert "only if --game names it" in done.stderr
    pages = Pages((tmp_path / "class/week.pdf").read_bytes())[:-2]
    assert "Duels: 3 puzzles" in pages[0]
    assert [page.count("Example") for page in pages if "How to play" in page] == [2, 1, 1]


def test_the_whole_default_packs_leave_room_for_every_example(default_build):
    ladders, *others = select([default_build / f"packs/{game}.json" for game in GAMES], GAMES)
    assert all(example(each, set()) for each in (ladders, *others))
    assert "“" in ladders.example(set(), "shuffled").notes[0]


def test_wordiff_is_printed_only_if_it_is_named_or_alone(pack):
    paths = [pack("ladder", ladder("a b")), pack("wordiff", wordiff("ivy"))]
    chosen = (select(paths), select(paths, ["wordiff", "ladder"]), select(paths[1:]))
    names = [[each.game.name for each in book] for book in chosen]
    assert names == [["ladder"], ["ladder", "wordiff"], ["wordiff"]]


def test_answers_are_only_in_the_key_which_starts_a_page(pack):
    *puzzles, key = printed(
        pack("ladder", ladder("lead load goad gold")),
        pack("survival", survival("stop pots top", "stop pots opts top")),
        pack("wordiff", wordiff("zoo", "too"), wordiff("ivy")),
    )[RULES:-1]
    assert "LEADGOLD" in puzzles[0].replace(" ", "")
    assert key.startswith("Answers")
    assert not any(word in "".join(puzzles).replace(" ", "") for word in ("GOAD", "POTS", "TOO"))
    assert "1 LEAD, LOAD, GOAD, GOLD" in key
    assert "2 STOP Target 2: POTS, TOP Wordiff" in key
    assert "3 IVY: the second player wins 4 ZOO: the first player wins, with TOO" in key


def test_survivals_maximum_is_in_the_key_on_request_and_never_above_its_rows(pack):
    puzzle = survival("stop pots top", "stop pots opts top") | {"goals": {"good": 1, "great": 2}}
    sheet, key = sheet_and_key(pack("survival", puzzle), maximum=True)
    assert "good 1 · great 2 · target 2" in sheet
    assert "maximum" not in sheet
    assert "Target 2: POTS, TOP Maximum 3: POTS, OPTS, TOP" in key


@pytest.mark.parametrize(("clues", "boxes"), [(True, "STOP1PT2TP"), (False, "STOP12Name")])
def test_survival_boxes_show_every_second_letter_or_none(pack, clues, boxes):
    sheet, _ = sheet_and_key(pack("survival", survival("stop pots top")), clues=clues)
    assert boxes in sheet.replace(" ", "")


@pytest.mark.parametrize(
    ("language", "route", "answer"),
    [
        ("ru", "ёж уж", "ЁЖ, УЖ"),
        ("fr", "été ôté", "ÉTÉ, ÔTÉ"),
        ("de", "maße muße", "MAẞE, MUẞE"),
        ("tr", "kız kiz", "KIZ, KİZ"),
        ("el", "γη μη", "ΓΗ, ΜΗ"),
        ("hy", "տուն շուն", "ՏՈՒՆ, ՇՈՒՆ"),  # Only the spare font has Armenian.
    ],
)
def test_words_are_printed_in_their_own_capitals(pack, language, route, answer):
    assert answer in sheet_and_key(pack("ladder", ladder(route), language=language))[1]


@pytest.mark.parametrize(
    ("route", "cause"), [("山川 山水", "has no '山'"), ("אב אם", "right to left")]
)
def test_letters_that_would_come_out_wrong_are_refused(pack, route, cause):
    with pytest.raises(InputError, match=f"ladder.json.*{cause}"):
        printed(pack("ladder", ladder(route)))


def test_markup_in_a_title_or_a_word_is_printed_as_typed(pack):
    title = "<b>Year 4</b> &amp; <img src='x'/>"
    pages = printed(pack("ladder", ladder("<i> a&b")), title=title)
    assert all(title in page for page in (pages[0], pages[1], pages[-1]))
    assert "<I>, A&B" in pages[-2]


def test_the_largest_puzzles_run_on_over_pages(pack):
    chain = " ".join(["w" * 64] + ["www"] * 199)
    paths = pack("ladder", ladder(chain)), pack("survival", survival(chain))
    pages = printed(*paths, title="W" * 100, paper="letter")[RULES:-1]
    assert sum("par 199" in page or "target 199" in page for page in pages) == 2
    assert any("Puzzle 1, continued" in page for page in pages)


@pytest.mark.parametrize(
    ("paper", "size"),
    [("a4", (595, 842)), ("Letter", (612, 792)), ("6x9", (432, 648)), ("8,5 × 11in", (612, 792))],
)
def test_paper_sizes(cli, pack, tmp_path, paper, size):
    cli("book", "--pack", pack("wordiff", wordiff("ivy")), "--paper", paper, "--worksheet")
    boxes = [page.mediabox for page in PdfReader(tmp_path / "book.pdf").pages]
    assert {(round(box.width), round(box.height)) for box in boxes} == {size}


def test_the_same_packs_give_the_same_bytes_in_another_process(cli, pack, tmp_path):
    pack("ladder", ladder("ёж уж уш аш ай", "hard", clues=["a", "b", "c"]))
    cli("book", "--pack", ".", "--output", "1")
    elsewhere = {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo"}
    run_cli("book", "--pack", ".", "--output", "2", cwd=tmp_path, env=elsewhere)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_a_count_is_shared_among_the_difficulties_easiest_first(pack):
    levels = ["hard"] * 5 + ["easy"] * 5 + ["medium"]
    path = pack("ladder", *(ladder(f"a{at} b", level) for at, level in enumerate(levels)))
    (chapter,) = chapters_of(select([path], most=5), False, ENGLISH)
    assert [each.label for each in chapter.entries] == ["Easy", "Easy", "Medium", "Hard", "Hard"]


def test_games_and_difficulties_can_be_chosen(pack):
    paths = [pack("ladder", ladder("a b"), ladder("c d", "hard")), pack("wordiff", wordiff("ivy"))]
    (chapter,) = select(paths, ["ladder"], ["hard"])
    assert chapter.puzzles == [ladder("c d", "hard")]


def test_an_empty_pack_is_left_out_with_a_warning_or_refused_alone(pack, caplog):
    empty = pack("ladder")
    assert len(select([empty, pack("survival", survival("ab a"))])) == 1
    assert "no puzzles to print in" in caplog.text
    with pytest.raises(InputError, match="no puzzles to print in"):
        select([empty])


@pytest.mark.parametrize("change", [{"par": 5}, {"start": "x"}, {"end": "x"}])
def test_a_puzzle_that_disagrees_with_its_answer_is_refused(pack, change):
    with pytest.raises(InputError, match=f"puzzle 2: .*`{next(iter(change))}`"):
        printed(pack("ladder", ladder("a b"), ladder("c d", **change)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "There is no build"),
        (["--pack", ".", "--output", "wordiff.json"], "is not a PDF"),
        (["--pack", ".", "--game", "ladder"], "no ladder pack"),
        (["--pack", ".", "--paper", "a3"], "a4 or letter"),
        (["--pack", ".", "--paper", "152x229"], "4 to 20 inches"),
        (["--pack", ".", "--gutter", "nan"], "--gutter is in inches"),
        (["--pack", ".", "--paper", "4x6", "--large-print"], "too narrow"),
        (["--pack", ".", "--year", "2027"], "needs --author"),
        (["--pack", ".", "--author", "山"], "has no '山'"),
        (["--pack", ".", "--credits", "gone.txt"], "Cannot read --credits"),
        (["--pack", ".", "--title", "山"], "Cannot print '山'"),
        (["--pack", ".", "--output", "col.svg"], "`wordkiln card`"),
        (["--pack", ".", "--form", "wavy"], "--form must be"),
        (["--pack", ".", "--form", "hidden", "--no-clues"], "needs the clues"),
        (["--pack", ".", "--isbn", "978-0-306-40615-8"], "not an ISBN"),
        (["--pack", ".", "--font", "wordiff.json"], "Cannot use --font"),
        (["--pack", ".", "--introduction", "gone.txt"], "Cannot read --introduction"),
        (["--pack", ".", "--pages", "3"], "With one puzzle of each game"),
    ],
)
def test_bad_input_gets_a_message_and_no_book(cli, pack, tmp_path, arguments, cause):
    before = pack("wordiff", wordiff("ivy")).read_bytes()
    assert cause in cli("book", *arguments, status=2).stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_every_example_is_legal_play_with_common_words():
    for game, moves in product(("ladder", "survival", "wordiff"), ("edit", "replace")):
        examples = list(game_named(game).examples(rule_named(moves), [], form="hidden"))
        assert len(examples) >= 5
        for words in (each.words for each in examples):
            assert set(words) <= common_words()
            assert len(set(words)) == len(words)
            if game == "survival":
                assert all(Counter(new) <= Counter(old) for old, new in pairwise(words))
                continue
            assert all(edit_distance(*pair) == 1 for pair in pairwise(words))
            assert moves == "edit" or len(set(map(len, words))) == 1
            if game == "ladder":
                assert edit_distance(words[0], words[-1]) == len(words) - 1
            else:
                assert min(map(len, words)) >= 3
                assert len(words[0]) <= 4


def test_an_example_is_explained_move_by_move():
    assert next(game_named("ladder").examples(rule_named("edit"), [])).notes == [
        "From CAT to COAT: add O.",
        "From COAT to BOAT: swap C for B.",
        "From BOAT to BOA: drop T.",
        "The ladder is done in 3 moves.",
    ]


def test_the_rules_and_example_follow_the_moves_of_the_pack(pack):
    page = printed(pack("ladder", ladder("lead load"), moves="replace"))[RULES]
    assert "change one letter" in page
    assert "drop" not in page.lower()


@pytest.mark.parametrize(
    ("game", "puzzle", "spoiler"),
    [
        ("ladder", ladder("boa boat coat cat"), "coat"),
        ("survival", survival("trace care"), "care"),
        ("wordiff", wordiff("card", "car"), "car"),
        ("duel", duel("cat cot cog dog", "bat"), "cot"),
    ],
)
def test_an_example_never_gives_away_a_puzzle(pack, game, puzzle, spoiler):
    (chapter,) = select([pack(game, puzzle)])
    assert spoiler not in example(chapter, set())


def test_an_example_never_shows_a_blocked_word(pack):
    (chapter,) = select([pack("ladder", ladder("lead load"))])
    assert "cat" in example(chapter, set())
    assert "cat" not in example(chapter, {"cat"})


@pytest.mark.parametrize("name", MOVE_RULES)
def test_every_duel_example_has_common_words_and_the_one_winning_move_that_it_names(name):
    def is_move(old, new):
        return edit_distance(old, new) == 1 or ("anagram" in name and sorted(old) == sorted(new))

    def winning_moves(last, unused):
        moves = [word for word in unused if is_move(last, word)]
        return [move for move in moves if not winning_moves(move, unused - {move})]

    examples = list(game_named("duel").examples(rule_named(name), []))
    assert len(examples) >= 5
    for worked in examples:
        start, *board = worked.words
        assert set(worked.words) <= common_words()
        assert {len(word) for word in board} == {len(start)}
        assert sum(is_move(start, word) for word in board) == 2
        (winner,) = winning_moves(start, set(board))
        assert worked.notes[-1].startswith(f"{winner.upper()} wins in 2")
