"""A script and a program that use every command, flag and API name that 27cdcb3 added."""

import json
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from pypdf import PdfReader

import wordkiln
from release.support import (
    DAYS,
    LATEST,
    TODAY,
    files_in,
    ledger_days,
    pdf_letters,
    read_json,
    written_by,
)

pytestmark = [written_by(LATEST), pytest.mark.usefixtures("small_pools")]

COUNTED = "word,uses,rank\ncat,90,1\ncot,50,3\ncog,1,2\n"
NEW_SETTINGS = {
    "sensitive": "shy.txt",
    "topic_file": "topics.csv",
    "clue_file": "clues.csv",
    "veto": "veto.txt",
    "messages": "catalogues/house.po",
    "topic": "At the pottery",
    "end": "plate",
    "exclude": "week-1",
    "daily": "ladder",
    "daily_length": "4",
    "daily_par": "3-4",
    "daily_end": "card",
    "ledger": "new.jsonl",
    "dictionary": "words.txt",
    "common": "common.txt",
    "game": "ladder",
    "count": 1,
    "start": DAYS[0],
    "days": 2,
    "today": "2100-02-20",
    "out": "made",
}


def test_every_command_takes_every_flag_that_it_had(command):
    """--help acts only once the whole line is parsed. A flag that takes a value ends in `=`."""
    for name, flags in read_json("flags.json").items():
        line = flags.replace("-o=", "-o x").replace("=", "=x")
        assert f"wordkiln {name}" in command(f"{name} {line} --help")
    assert "--no-such" in command("build --no-such --help", status=2)


@pytest.mark.parametrize("way", ["command", "call"])
def test_a_build_takes_the_new_settings(command, way):
    Path("wordkiln.toml").unlink()
    if way == "call":
        wordkiln.build("duels", "schedule", "packs", **NEW_SETTINGS, thaw=False, inflect=False)
    else:
        flags = (f"--{name.replace('_', '-')} '{value}'" for name, value in NEW_SETTINGS.items())
        command(f"build {' '.join(flags)} --no-inflect")
        assert "cached" in command("duels --out made")

    made = wordkiln.open_build("made")
    words = made.table("dictionary/words")
    assert list(words.word[words.sensitive]) == ["worm"]
    assert {"start", "difficulty", "board"} <= set(made.table("duels/duels"))
    assert "At the pottery" in set(made.table("ladders/topics").topic)
    assert "Short signal in Morse" in set(made.table("ladders/clues").clue)
    [ladder] = made.pack("ladder")
    assert (ladder["topic"], ladder["end"]) == ("At the pottery", "plate")
    assert "spoilers" in Path("made/packs/ladder.txt").read_text("utf-8").lower()
    assert [list(day["puzzles"]) for day in made.days()] == [["ladder"]] * 2
    for each in (day["puzzles"]["ladder"] for day in made.days()):
        assert (len(each["start"]), each["end"], each["par"] in (3, 4)) == (4, "card", True)


def test_a_pack_leaves_out_another(command):
    for folder, flag in [("one", ""), ("two", "--exclude one")]:
        command(f"packs --game duel --count 3 --output {folder} {flag}")
    one, two = (
        {each["id"] for each in read_json(f"{folder}/duel.json")["puzzles"]}
        for folder in ("one", "two")
    )
    assert len(one | two) == 6


def test_thaw_frees_days_that_have_not_begun(command):
    command(f"schedule --thaw --today {DAYS[0]}")
    assert json.loads(Path("ledger.jsonl").read_bytes().splitlines()[-1])["begun"] == 2


def test_counts_inflection_and_anagram_moves(command):
    Path("wordkiln.toml").unlink()
    Path("counted.csv").write_text(COUNTED)
    command("dictionary --dictionary counted.csv --count-column uses --common-top 2 --out a")
    frame = pd.read_csv("counted.csv")
    for words in (
        wordkiln.open_build("a"),
        wordkiln.from_words(frame, column="word", count_column="uses", common_top=2),
        wordkiln.from_words({"cat": 90, "cot": 50, "cog": 1}, common_top=2),
    ):
        table = words.table("dictionary/words")
        assert list(table.word[table.common]) == ["cat", "cot"]

    Path("stems.dic").write_text("2\ncat/S\nact\n")
    Path("stems.aff").write_text("SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n")
    line = "route act cats --dictionary stems.dic --inflect --json --moves"
    assert json.loads(command(f"{line} edit+anagram"))["route"] == ["act", "cat", "cats"]
    graph = wordkiln.from_words(["cat", "act"], moves="replace+anagram").edit_graph()
    assert graph.edges["cat", "act"]["move"] == "anagram"


def test_words(command):
    filters = {"length": 5, "score": "8-12", "common_score": "5-12", "count": 3, "seed": 1}
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in filters.items())
    switches = "--varied --with-uncommon --with-sensitive"
    listed = command(f"words --game survival {flags} --order random {switches}").split()
    build = wordkiln.open_build()
    switched = {"varied": True, "with_uncommon": True, "with_sensitive": True}
    table = build.words(game="survival", **filters, order="random", **switched)
    assert list(table.word) == listed
    assert [len(word) for word in listed] == [5] * 3
    assert table.max_score.between(8, 12).all()

    command("words --game wordiff --winner first --order alphabet --output starts.csv")
    starts = list(pd.read_csv("starts.csv").word)
    assert starts == sorted(starts) == sorted(build.words("wordiff", winner="first").word)
    outcomes = build.table("wordiff/outcomes").set_index("word")
    assert starts
    assert outcomes.first_player_wins[starts].all()


def test_measure(command):
    Path("stimuli.csv").write_text("item,string\n1,dpg\n")
    command("measure dog --from stimuli.csv --from-column string --jobs 1 --output a.csv")
    command("measure dog dpg -o b.parquet")
    called = wordkiln.open_build().measure(words=["dog", "dpg"])
    for table in (pd.read_csv("a.csv"), pd.read_parquet("b.parquet"), called):
        # DOG has COG, DOT and LOG by replacement, and DO by deletion.
        rows = table[["word", "accepted", "coltheart_n", "deletions"]].to_numpy().tolist()
        assert rows == [["dog", True, 3, 1], ["dpg", False, 1, 0]]


def test_compare(command):
    Path("never.txt").write_text("turnip\nplaster\n")
    command("stats --out fewer")
    assert "plaster" in command("compare outputs fewer --limit 1").lower()
    assert "plaster" in json.dumps(json.loads(command("compare outputs fewer --json")))


def test_pack_and_days(project):
    build = wordkiln.open_build()
    ladders = build.pack(game="ladder", count=2, par=4, seed=5, exclude="week-1")
    assert [each["par"] for each in ladders] == [4, 4]
    for game in LATEST.games:
        assert len(build.pack(game, count=3, seed=7)) == 3
    days = build.days(start=date.fromisoformat(DAYS[2]), count=2)
    assert days == build.days(DAYS[2], 2)
    assert [day["date"] for day in days] == DAYS[2:4]


def test_book(command):
    Path("thanks.txt").write_text("With thanks to the kiln")
    cover = "--author Potters --year 2099 --credits thanks.txt"
    command(f"book --game duel --count 2 {cover} --paper 6x9 --gutter 0.5 --per-page 1")
    assert all(text in pdf_letters("book.pdf") for text in ("potters", "2099", "tothekiln"))
    pages = PdfReader("book.pdf").pages
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (6 * 72, 9 * 72)
    command("book --game duel --count 2 --worksheet --large-print --output sheet.pdf")
    assert len(PdfReader("sheet.pdf").pages) < len(pages)


def test_afresh_replaces_the_days_of_another_ledger(command):
    other = f"--ledger twice-daily.jsonl --today {DAYS[1]}"
    assert "--afresh" in command(f"today --publish published {other}", status=2)
    command(f"today --publish published {other} --afresh")
    assert f"days/{ledger_days('twice-daily.jsonl')[0]['date']}.json" in files_in("published")
    command(f"site --output daily --ledger ladders-only.jsonl --until {TODAY} --afresh")
    assert DAYS[4].encode() not in b"".join(files_in("daily").values())


def test_messages(command):
    command("messages nl")
    command("messages fr --output french.po")
    assert 'msgid "Easy"\nmsgstr ""' in Path("nl.po").read_text("utf-8")
    assert 'msgid "Easy"\nmsgstr "Facile"' in Path("french.po").read_text("utf-8")
