"""What every registered game and move rule must do. A new one is tested by being registered."""

import hashlib
import json

import pytest
from jsonschema import Draft202012Validator

import wordkiln
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES, MOVE_RULES
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.cards import BLANK, SLOT, Showing
from wordkiln._games.contract import game_named
from wordkiln._games.pool import open_pool
from wordkiln._graphs.moves import rule_named
from wordkiln._publish import schemas
from wordkiln._verify import plain_graph
from wordkiln._verify.published import BuildFiles
from wordkiln._verify.puzzles import puzzle_flaws


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return game_named(request.param)


@pytest.fixture(scope="module")
def pool(game, english):
    return open_pool(game, english)


@pytest.fixture(scope="module")
def sample(pool):
    return pool.puzzles(pool.table[:: len(pool.table) // 12])


def test_candidates_are_distinct_and_of_every_difficulty(game, pool):
    rows = pool.table.to_pylist()
    assert {each["difficulty"] for each in rows} == set(DIFFICULTIES)
    assert len({each["id"] for each in rows}) == len(rows)
    assert len({frozenset(game.defining_words(each)) for each in rows}) == len(rows)


def test_a_puzzle_has_the_declared_shape(game, sample, english):
    validator = Draft202012Validator(schemas.schemas()["pack.schema.json"])
    validator.validate({"format_version": 1, "game": game.name, "puzzles": sample})
    for puzzle in sample:
        assert puzzle.keys() == {name for name, each in game.fields.items() if not each.on_request}
        assert not list(game.contradictions(puzzle))


def test_an_id_is_the_hash_that_the_releases_gave(game, sample):
    for puzzle in sample:
        others = " ".join(puzzle.get("board") or [puzzle.get("end", "")])
        moves = "anagram" if game.name == "survival" else "edit"
        text = f"{game.name}\n{moves}\n{puzzle['start']}\n{others}"
        assert puzzle["id"] == game.name[0] + hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("name", "puzzle", "published"),
    [
        ("ladder", {"start": "lake", "end": "pack"}, "l1a6fd3363962d0bb"),
        ("survival", {"start": "conflict"}, "s22379eba29973e1b"),
        ("wordiff", {"start": "ink"}, "w21075fd80b15afe3"),
    ],
)
def test_ids_that_a_release_printed_stay(name, puzzle, published):
    assert game_named(name).puzzle_id(rule_named("edit"), puzzle) == published


def test_the_public_part_states_the_puzzle_and_holds_no_answer(game, sample):
    for puzzle in sample:
        public = game.public_part(puzzle)
        assert game.question(public, str) == game.question(puzzle, str)
        assert game.hints(public, str) == game.hints(puzzle, str)
        assert game.identity(public) == game.identity(puzzle)
        assert set(game.shown_words(public)) == set(game.defining_words(puzzle))


def test_the_independent_check_agrees_and_can_disagree(game, sample, english):
    files = BuildFiles(english.folder.out)
    assert [flaw for each in sample for flaw in puzzle_flaws(files, game.name, each)] == []
    wrong = [
        {**one, "start": other["start"]} for one, other in zip(sample, sample[::-1], strict=True)
    ]
    assert any(puzzle_flaws(files, game.name, each) for each in wrong)


def test_a_puzzle_is_right_until_it_loses_a_word(pool, sample):
    assert [pool.fault(each) for each in sample] == [None] * len(sample)
    gone = json.loads(json.dumps(sample[0]).replace(f'"{sample[0]["start"]}"', '"zzz"'))
    assert "zzz" in pool.fault(gone)


def test_a_typed_heading_makes_a_puzzle_with_it(game, pool, sample):
    heading = game.heading_words(sample[0])
    assert game.heading_words(pool.make(*map(str.upper, heading))) == heading


def test_a_pack_has_the_count_and_follows_the_seed(game, english, draw):
    one, again, other = (draw(english, game.name, count=9, seed=seed)[0] for seed in (1, 1, 2))
    assert len(one) == 9
    assert one == again != other


def test_a_card_shows_the_given_words_and_the_answer_names_the_start(game, sample, english):
    for puzzle in sample:
        card = game.card(puzzle, english.lexicon.language, Showing(clues=False))
        rows = {row.text for row in (*card.column, *card.across) if BLANK not in row.text}
        assert (rows - {SLOT.text}) | set(card.tiles) == {
            word.upper() for word in game.defining_words(puzzle)
        }
        assert not any(row.clue for row in card.column)
        assert puzzle["start"].upper() in game.answer(puzzle, str.upper)[0]


@pytest.mark.parametrize("moves", MOVE_RULES)
def test_every_rule_has_wording_and_an_example(game, moves):
    rule = rule_named(moves)
    for text in (game.rules(rule), " ".join(game.printed_rules(rule))):
        assert (rule.instruction in text) == game.follows_moves
    assert next(game.examples(rule, [])).notes


def test_every_game_can_be_played(game, sample, english, cli, tmp_path):
    pack = {"format_version": 1, "game": game.name, "puzzles": sample}
    (tmp_path / "pack.json").write_text(json.dumps(pack))
    choice = ("--pack", "pack.json", "--id", sample[0]["id"], "--out", english.folder.out)
    assert sample[0]["id"] in cli("play", game.name, *choice).stdout


@pytest.mark.parametrize("moves", MOVE_RULES)
def test_a_rule_and_its_plain_twin_agree_on_edges_and_kinds(moves, random_words):
    words, _ = random_words(3)
    edges = wordkiln.from_words(words, moves=moves).table("graph/edges")
    plain = plain_graph.edit_graph({word: tuple(word) for word in words}, moves)
    assert sorted(zip(edges.source, edges.target, strict=True)) == sorted(
        tuple(sorted(edge)) for edge in plain.edges
    )
    assert set(edges.move) == plain_graph.kinds_in(moves)
    for source, target, move in edges.itertuples(index=False):
        assert move == plain_graph.move_between(tuple(source), tuple(target))
        assert rule_named(moves).describe(source, target)


@pytest.mark.parametrize("look_up", [game_named, rule_named, plain_graph.kinds_in])
def test_an_unknown_name_is_refused(look_up):
    with pytest.raises(InputError, match="'swap' is not a"):
        look_up("swap")


def test_the_shipped_schemas_follow_the_fields():
    shipped = {path.name: json.loads(path.read_bytes()) for path in schemas.FOLDER.iterdir()}
    assert shipped == schemas.schemas()
