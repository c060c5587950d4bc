"""An editor's tables, as people type and save them: each row is used, or named with the reason."""

import csv
import json
import shutil

import pytest

import wordkiln
from in_process import run_here
from wordkiln._base.errors import InputError
from wordkiln._games.ladder.own_texts import read_clues, read_topics

pytestmark = pytest.mark.usefixtures("small_pools")


@pytest.fixture(scope="module")
def build(quick_english):
    return wordkiln.open_build(quick_english.folder.out)


@pytest.fixture
def file(tmp_path, caplog):
    caplog.set_level("INFO", "wordkiln")

    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def starts(puzzles):
    return [each["start"] for each in puzzles]


def test_a_word_in_the_middle_of_a_list_is_no_heading(build, file):
    words = ["plates", "pair", "start", "cold"]
    assert starts(build.pack("survival", from_=file("\n".join(words)))) == words


def test_a_first_word_that_is_taken_for_a_heading_is_named(build, file, caplog):
    assert starts(build.pack("survival", from_=file("start\ncold\n"))) == ["cold"]
    assert "Taking line 1" in caplog.text


@pytest.mark.parametrize(
    "table",
    [
        "#,start,end\n1,cold,tea\n",
        "#,start,end\n#1,cold,tea\n",
        "“cold”,‘tea’\n",
        "Notes,End,Start\nnice,tea,cold\n",
        "source,target\ncold,tea\n",
        "1. COLD to TEA\n",
        "# Mine\nstart,end\n# For Monday\ncold,tea\n",
    ],
)
def test_a_pair_is_read_however_it_is_set_out(build, file, table):
    [ladder] = build.pack("ladder", from_=file(table))
    assert (ladder["start"], ladder["end"]) == ("cold", "tea")


@pytest.mark.parametrize("value", [[["cat", "dot"]], {"all": [{"end": "dot", "start": "cat"}]}])
def test_json_is_read(build, file, value):
    [ladder] = build.pack("ladder", from_=file(json.dumps(value), "own.json"))
    assert (ladder["start"], ladder["end"], ladder["par"]) == ("cat", "dot", 2)


@pytest.mark.parametrize("game", ["ladder", "duel"])
def test_a_packs_json_reads_back(build, file, game):
    puzzles = build.pack(game)[:5]
    assert build.pack(game, from_=file(json.dumps({"puzzles": puzzles}), "own.json")) == puzzles


def test_a_whole_route_is_a_ladder_and_three_other_words_are_not(build, file, caplog):
    kept, shortened = build.pack("ladder", from_=file("CAT,COT,DOT\nrat,pat,pot,lot,rot\n"))
    assert (kept["solution"], shortened["solution"]) == (["cat", "cot", "dot"], ["rat", "rot"])
    assert "line 2: its route is no shortest one" in caplog.text
    with pytest.raises(InputError, match="head the columns"):
        build.pack("ladder", from_=file("cat,dot,pets\n"))


@pytest.mark.parametrize("topic", ["Hot, cold, and in between", "1,000 ways", 'Say "hi", then'])
def test_the_last_column_keeps_its_commas(build, file, topic):
    [ladder] = build.pack("ladder", from_=file(f"start,end,topic\ncat,dot,{topic}\n"))
    assert ladder["topic"] == topic


def test_under_a_heading_a_row_with_a_hash_is_used_or_named(build, file, caplog):
    table = "topic,start,end\n#1 hits,cat,dot\n#N/A,#N/A,#N/A\n"
    assert [each["topic"] for each in build.pack("ladder", from_=file(table))] == ["#1 hits"]
    assert "line 3: left out, as a comment" in caplog.text


def test_control_codes_do_not_reach_a_pack(build, file, caplog):
    table = "start,end,topic\ncat,dot,\x1b[1;31mRed\x1b[0m\x07\n"
    assert build.pack("ladder", from_=file(table))[0]["topic"] == "Red"
    assert "took out 3 control codes" in caplog.text


@pytest.mark.parametrize("cells", ["What the fuck,", ",A shit bed"])
def test_a_blocked_word_in_a_topic_or_clue_is_refused(build, file, cells):
    with pytest.raises(InputError, match=r"line 2: .* holds a blocked word"):
        build.pack("ladder", from_=file(f"start,end,topic,clue_1\ncat,dot,{cells}\n"))


@pytest.mark.parametrize("table", ["plates P\n", "PLATES 6 p\n", "word,Key letter\nplates,P\n"])
def test_a_key_letter_follows_its_word(build, file, table):
    [puzzle] = build.pack("survival", from_=file(table))
    assert (puzzle["start"], puzzle["key_letter"]) == ("plates", "p")


@pytest.mark.parametrize(
    "table", ["word,reason\n{},boring\n", "Why;Start\ndull;{}\n", "survival,{}"]
)
def test_a_veto_sheet_may_have_notes(build, file, table, caplog):
    word = build.pack("survival", count=9)[0]["start"]
    assert word not in starts(build.pack("survival", count=9, veto=file(table.format(word))))
    assert "could draw no puzzle" not in caplog.text


@pytest.mark.parametrize("first", ["start", "date,pale", "tea # from a reader"])
def test_a_first_veto_that_looks_like_a_heading_is_a_veto(build, file, first, caplog):
    ladder = build.pack("ladder", count=3)[0]
    table = f"{first}\n{ladder['start']} {ladder['end']}\n"
    assert ladder not in build.pack("ladder", count=3, veto=file(table))
    assert "as its headings" not in caplog.text


def test_a_veto_that_matches_no_puzzle_is_named(build, file, caplog):
    word = build.pack("ladder")[0]["start"]
    build.pack("ladder", count=3, veto=file(f"{word}\ncat,cot\nl{'0' * 16}\n"))
    assert f"2 vetoes: 'cat cot' (line 2), 'l{'0' * 16}' (line 3)." in caplog.text


def test_the_whole_of_a_schedules_table_gives_the_days_puzzles(quick_english, tmp_path, file):
    out = shutil.copytree(quick_english.folder.out, tmp_path / "outputs")
    run_here("schedule", "--days", 9, "--daily-key-letter", "--start", "2999-01-01", cwd=tmp_path)
    build = wordkiln.open_build(out)
    days, table = build.days(), out / "schedule/schedule.csv"
    for game in days[0]["puzzles"]:
        assert build.pack(game, from_=table) == [day["puzzles"][game] for day in days]
    duel = days[0]["puzzles"]["duel"]
    assert build.pack("duel", from_=file(duel["id"])) == [duel]

    rows = list(csv.reader(table.open(encoding="utf-8")))
    moved = [rows[0], *(["2999-01-09", *row[1:]] for row in rows[1:5])]
    pins = file("\n".join(map(",".join, moved)) + "\n2999-01-08,,,plates\n", "pins.csv")
    run_here("schedule", "--pins", pins, cwd=tmp_path)
    *_, eighth, ninth = wordkiln.open_build(out).days()
    assert ninth["puzzles"] == days[0]["puzzles"]
    assert eighth["puzzles"]["survival"]["key_letter"] in "plates"


@pytest.mark.parametrize(
    "table",
    [
        'clue,answer\n"Pet, or a lion",CAT\nSpot,DOT\n',
        "cat,Pet, or a lion\ndot,Spot\n",
        "cat\tPet, or a lion\ndot\tSpot\n",
        '{"cat": "Pet, or a lion", "dot": "Spot"}',
    ],
)
def test_clues_are_read_in_any_layout(quick_english, file, table):
    path = file(table, "clues.json" if table[0] == "{" else "clues.csv")
    assert read_clues(path, quick_english) == [("cat", "Pet, or a lion", ""), ("dot", "Spot", "")]


def test_a_clues_level_needs_no_heading_and_a_clue_that_holds_its_answer_is_named(
    quick_english, file, caplog
):
    table = "cat,Pet,hard\ndot,A dot on an i\nrind,Outer, hard\n"
    assert read_clues(file(table), quick_english) == [
        ("rind", "Outer, hard", ""),
        ("cat", "Pet", "hard"),
    ]
    assert "line 2: left out the clue for 'dot'" in caplog.text


@pytest.mark.parametrize(
    "table",
    [
        "Pets,Hot drinks\ncat,tea\nrat,cocoa\n",
        "word,category\ncat,Pets\ntea,Hot drinks\nrat,Pets\ncocoa,Hot drinks\n",
        "Pets,cat,rat\nHot drinks,tea,cocoa\n",
        "Pets,Cat\nPets,Rat\nHot drinks,Tea\nHot drinks,Cocoa\n",
    ],
)
def test_topics_are_read_from_rows_or_columns(quick_english, file, table):
    wanted = [("Pets", ["cat", "rat"]), ("Hot drinks", ["tea", "cocoa"])]
    assert read_topics(file(table), quick_english) == wanted


def test_topics_whose_titles_cannot_be_told_are_refused(quick_english, file):
    with pytest.raises(InputError, match="not clear which cells are titles"):
        read_topics(file("pets,drinks,tools\ncat,tea,pin\n"), quick_english)
