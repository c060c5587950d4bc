"""The editor's files that 27cdcb3 read and wrote: vetoes, clues, topics, tables and catalogues."""

import json
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import wordkiln
from release.support import (
    BEGUN,
    LATEST,
    TODAY,
    cut_to,
    files_in,
    ledger_days,
    pdf_letters,
    read_json,
    written_by,
)

pytestmark = [written_by(LATEST), pytest.mark.usefixtures("small_pools")]


def ids():
    days = enumerate(ledger_days("ledger.jsonl"))
    return {(at, game): each["id"] for at, day in days for game, each in day["puzzles"].items()}


def catalogue(path):
    with Path(path).open("rb") as file:
        return {entry.id: entry for entry in read_po(file) if entry.id}


def test_a_veto_by_id_start_or_pair_replaces_those_puzzles_and_no_other(command):
    before, begun = ids(), Path("ledger.jsonl").read_bytes().splitlines()[:BEGUN]
    command(f"schedule --veto next-veto.txt --today {TODAY}")
    changed = {place for place, _ in before.items() - ids().items()}
    assert changed == {(6, "duel"), (8, "survival"), (9, "ladder")}
    assert Path("ledger.jsonl").read_bytes().splitlines()[:BEGUN] == begun


@pytest.mark.parametrize("build", ["as stored", "made again"])
def test_the_vetoes_clues_and_topics_shape_a_new_pack(command, build):
    if build == "made again":
        command(f"build --force --count 1 --today {TODAY}")
    stored = wordkiln.open_build()

    [ladder] = stored.pack("ladder", from_="mine.csv")[1:]
    assert ladder["solution"] == ["cat", "cot", "dot", "dog"]
    assert ladder["clues"] == ["Bed with bars for a baby", "Short signal in Morse"]

    ladders = stored.pack("ladder", topic="At the pottery", count=2)
    assert {each["topic"] for each in ladders} == {"At the pottery"}
    ends = {each[end] for each in ladders for end in ("start", "end")}
    assert ends <= {"plate", "heat", "cold", "hot"}

    Path("theme.txt").write_text("feast\nbeast\n")
    starts = stored.pack("survival", theme="theme.txt", count=2, veto="next-veto.txt")
    assert [each["start"] for each in starts] == ["beast"]


def test_the_tables_of_packs_make_the_same_puzzles_again(release, command):
    fields = ("id", "start", "end", "par", "max_score", "board", "topic", "first_player_wins")
    for table in (*(f"week-1/{game}.csv" for game in release.games), "final/ladder.csv"):
        path = Path(table).with_suffix(".json")
        command(f"packs --from {table} --output again")
        new, old = (read_json(each)["puzzles"] for each in (f"again/{path.name}", path))
        kept = (*fields, "solution", "clues") if path.stem == "ladder" else fields
        old = [{name: each[name] for name in kept if name in each} for each in old]
        assert cut_to(new, old) == old


def test_a_pack_of_the_editors_own_puzzles_is_verified_and_printed_in_its_order(command):
    command("verify --pack final/ladder.json")
    command("book --pack final/ladder.json")
    letters = pdf_letters("book.pdf")
    assert letters.index("thaw") < letters.index("bedwithbarsforababy")


def test_the_remembered_catalogue_words_the_book_and_the_packs(command):
    Path("wordkiln.toml").unlink()
    text = Path("outputs/manifest.json").read_text()
    assert "house.po" in text
    command("book --count 1")
    assert "spoilers" in pdf_letters("book.pdf")
    command("packs --game wordiff --count 1 --output more")
    assert "spoilers" in Path("more/wordiff.txt").read_text("utf-8").lower()


def test_a_whole_catalogue_still_translates_the_site_and_the_book(command):
    command("messages en --output now.po")
    stored, now = catalogue("catalogues/de.po"), catalogue("now.po")
    # An entry is found by its English text, so rewording a text loses users their translation.
    used = stored.keys() & now.keys()
    assert len(used) > 0.9 * len(stored)

    # The marks tell the user's catalogue from the built-in one.
    text = Path("catalogues/de.po").read_text("utf-8")
    Path("marked.po").write_text(re.sub(r'(?m)^msgstr "(\w+)"$', r'msgstr "\1x"', text), "utf-8")
    marked = catalogue("marked.po")
    command("site --messages marked.po --output german")
    page = files_in("german")["index.html"].decode()
    on_site = [
        marked[key].string
        for key in used
        if marked[key].string != stored[key].string
        and any("/site/" in path for path, _ in now[key].locations)
    ]
    assert len(on_site) > 20
    for each in on_site:
        assert each in page or json.dumps(each)[1:-1] in page
    command("book --messages marked.po --count 1")
    assert marked["Answers"].string.lower() in pdf_letters("book.pdf")
