"""An editor's work: vetoes, exclusions, own puzzles, and packs that outlast a change of list."""

import csv
import json
import shutil

import pytest

import wordkiln
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES

pytestmark = pytest.mark.usefixtures("small_pools")


@pytest.fixture(scope="module")
def build(quick_english):
    return wordkiln.open_build(quick_english.folder.out)


@pytest.fixture
def file(tmp_path):
    def write(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def ids(puzzles):
    return [each["id"] for each in puzzles]


def read_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def write_sheet(path, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as opened:
        writer = csv.DictWriter(opened, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.mark.parametrize("game", GAMES)
def test_a_vetoed_puzzle_gives_its_place_to_another_and_nothing_else_moves(build, file, game):
    before = build.pack(game, count=30)
    after = build.pack(game, count=30, veto=file(f"{before[3]['id']}\n{before[20]['id']}, dull\n"))
    assert [at for at in range(30) if before[at] != after[at]] == [3, 20]
    assert not {before[3]["id"], before[20]["id"]} & set(ids(after))


def test_a_veto_takes_starts_and_pairs_either_way_round(build, file, caplog):
    one, other, *rest = build.pack("ladder", count=9)
    veto = file(f"{one['end'].upper()} to {one['start']}\n{other['start']}  # dull\nl123\n")
    after = ids(build.pack("ladder", count=9, veto=veto))
    assert [each["id"] in after for each in (one, other, rest[-1])] == [False, False, True]
    assert "1 veto: 'l123' (line 3)" in caplog.text
    with pytest.raises(InputError, match="line 1: A puzzle takes 2 words or 1 word, not 3"):
        build.pack("ladder", veto=file("cat dog pig"))


@pytest.mark.parametrize("game", GAMES)
def test_an_excluded_pack_is_not_drawn_again(build, game):
    earlier, folder = set(ids(build.pack(game))), build.path / "packs"
    assert earlier & set(ids(build.pack(game, count=30, seed=1)))
    for path in (folder, folder / f"{game}.json"):
        assert not earlier & set(ids(build.pack(game, count=30, seed=1, exclude=path)))


def test_what_cannot_be_excluded_is_refused(build, tmp_path, file):
    for path, cause in ((tmp_path / "no", "There is no"), (tmp_path, "holds no pack")):
        with pytest.raises(InputError, match=cause):
            build.pack("ladder", exclude=path)
    with pytest.raises(InputError, match="not UTF-8 JSON"):
        build.pack("ladder", exclude=file("cat"))


def test_nine_in_ten_puzzles_outlast_a_blocked_word(build, tmp_path, file):
    before = {game: build.pack(game, count=100) for game in GAMES if game != "wordiff"}
    shown = json.dumps(before)
    ranked = build.words("ladder", length=4).word
    word = next(word for word in ranked if f'"{word}"' not in shown)
    out = shutil.copytree(build.path, tmp_path / "out")
    changed = wordkiln.build("ladders", "starts", "duels", out=out, block=file(word))
    for game, puzzles in before.items():
        assert len(set(ids(puzzles)) & set(ids(changed.pack(game, count=100)))) >= 90, game


@pytest.mark.parametrize("game", GAMES)
def test_a_packs_sheet_reads_back_as_the_same_puzzles_in_its_own_order(build, tmp_path, game):
    rows = read_sheet(build.path / f"packs/{game}.csv")[::-25]
    own = build.pack(game, from_=write_sheet(tmp_path / "mine.csv", rows))
    assert own == build.pack(game)[::-25]


def test_edited_clues_and_topics_are_kept_and_stay_text(quick_english, cli, tmp_path):
    out = shutil.copytree(quick_english.folder.out, tmp_path / "outputs")
    rows = read_sheet(out / "packs/ladder.csv")[:2]
    rows[0] |= {"clue_2": '=1+1, "é"', "topic": "@home"}
    added = dict.fromkeys(rows[0], "") | {"start": "COLD", "end": "tea"}
    cli("packs", "--from", write_sheet(tmp_path / "mine.csv", [*rows, added]))
    first, _, third = wordkiln.open_build(out).pack("ladder")
    assert (first["topic"], first["clues"][:2]) == ("@home", [rows[0]["clue_1"], '=1+1, "é"'])
    assert (third["start"], third["end"]) == ("cold", "tea")
    written = read_sheet(out / "packs/ladder.csv")[0]
    assert (written["topic"], written["clue_2"]) == ("'@home", '\'=1+1, "é"')
    assert wordkiln.open_build(out).pack("ladder", from_=out / "packs/ladder.csv")[0] == first


@pytest.mark.parametrize(
    "table",
    [
        "cold,tea\nplates\n",
        "COLD > TEA\nsurvival,plates\n",
        "Start word\tEnd word\tGame\tNotes\r\ncold\ttea\tLadder\tnice\r\nplates\t\t\t\r\n",
        "pair\ncold to tea\nplates\n",
    ],
)
def test_own_puzzles_are_read_as_people_type_them(build, file, table):
    (ladder,), (survival,) = (build.pack(game, from_=file(table)) for game in GAMES[:2])
    assert (ladder["start"], ladder["end"], survival["start"]) == ("cold", "tea", "plates")


def test_every_bad_row_is_named(build, file):
    table = "game,start,end,clue_9\nladder,cold,zzz\nchess,cat\nladder,cat\n,tea,cold\n,cold,tea\n"
    with pytest.raises(InputError) as refusal:
        build.pack("ladder", from_=file(table + ",cat,tea,Mine\n"))
    causes = ["5 bad rows", "2: 'zzz' is not", "3: 'chess' is not", "4: A ladder puzzle takes 2"]
    causes += ["6: It repeats the puzzle of line 5", "7: The clue 'Mine' has no rung"]
    lines = str(refusal.value).splitlines()
    assert [cause in line for cause, line in zip(causes, lines, strict=True)] == [True] * 6


def test_a_par_that_needs_an_uncommon_word_comes_with_a_common_route(build_of, file, caplog, cli):
    known = ["cat", "bat", "bag", "bog", "cog"]
    out = build_of([*known, "cot"], known, ("packs",)).folder.out
    (ladder,) = wordkiln.build("packs", out=out, from_=file("cat,cog")).pack("ladder")
    assert (ladder["solution"], ladder["common_solution"]) == (["cat", "cot", "cog"], known)
    assert "uncommon word 'cot' to reach par 2. With common words it takes 4" in caplog.text
    assert "in 4: CAT, BAT, BAG, BOG, COG" in (out / "packs/ladder.txt").read_text("utf-8")
    cli("verify", "--out", out)


def test_a_themes_unused_words_are_named_with_their_causes(build, file, caplog):
    build.pack("ladder", theme=file("cat\nrat\nlion\nseal\ncats\ncrocodile\nzebra\naalii\n"))
    for cause in (
        "not in the dictionary: zebra",
        "uncommon: aalii",
        "plurals: cats",
        "3-7: crocodile",
    ):
        assert cause in caplog.text
