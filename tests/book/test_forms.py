"""The forms of ladder, on cards and in the packs' text."""

import json
from itertools import pairwise, permutations, product

import pytest

from book.samples import CLUED, ladder, sheet_and_key
from in_process import run_here
from wordkiln._base.errors import InputError
from wordkiln._games.cards import Showing
from wordkiln._games.ladder import GAME, forms
from wordkiln._graphs.moves import rule_named
from wordkiln._languages.language import Language
from wordkiln._languages.translation import translation_for
from wordkiln._publish.book.chapters import select

HIDDEN = CLUED | {"unique_ends": True}


def card_of(puzzle, form=""):
    return GAME.card(puzzle, Language(), Showing(form))


@pytest.mark.parametrize(
    ("form", "rows", "listed"),
    [
        ("ordered", ["LEAD", "____Cargo", "____Provoke", "GOLD"], []),
        ("shuffled", ["LEAD", "", "", "GOLD"], ["Provoke (4)", "Cargo (4)"]),
        ("hidden", ["", "", "", ""], ["Provoke (4)", "Cargo (4)"]),
        ("plain", ["LEAD", "", "", "GOLD"], []),
    ],
)
def test_each_form_gives_the_solver_only_its_own_parts(form, rows, listed):
    card = card_of(HIDDEN, form)
    assert [row.text + row.clue for row in card.column] == rows
    assert card.clues == listed
    assert "Alchemy" in card.topic


def test_by_default_easy_ladders_are_ordered_and_the_others_shuffled():
    shown = [card_of(CLUED | {"difficulty": level}).form for level in ("easy", "medium", "hard")]
    assert shown == ["ordered", "shuffled", "shuffled"]


@pytest.mark.parametrize("rungs", [2, 3, 4])
def test_mixed_clues_are_all_there_and_never_in_order_either_way_up(rungs):
    orders = set()
    for word in range(100):
        route = " ".join(f"{word:02}{at}" for at in range(rungs + 2))
        mixed = forms.mixed_clues(ladder(route, clues=list("abcd"[:rungs])))
        orders.add("".join(clue[0] for clue in mixed))
    in_order = "abcd"[:rungs]
    allowed = set(map("".join, permutations(in_order))) - {in_order}
    assert orders <= (allowed - {in_order[::-1]} or allowed)
    assert len(orders) >= len(allowed) / 2


def test_a_hidden_ladders_page_has_its_rules_and_example_but_neither_end(pack):
    sheet, key = sheet_and_key(pack("ladder", HIDDEN, form="hidden"))
    assert "either way up is right" in sheet
    assert "The topic is “In the sky”, so SUN goes beside SON" in sheet
    assert not any(word in sheet.replace(" ", "") for word in ("LEAD", "LOAD", "GOAD", "GOLD"))
    assert "LEAD, LOAD, GOAD, GOLD" in key


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"unique_ends": False}, "not the only words"),
        ({"unique_ends": None}, "does not say"),
        ({"topic": None}, "no topic"),
        ({"clues": None}, "no clues"),
    ],
)
def test_a_ladder_that_may_have_other_ends_is_never_hidden(cli, pack, caplog, change, cause):
    path = pack("ladder", HIDDEN | change, HIDDEN)
    (chosen,) = select([path], showing=Showing("hidden"))
    assert chosen.puzzles == [HIDDEN]
    assert "Left out 1 puzzle" in caplog.text
    flags = "--pack", path, "--number", 1, "--form", "hidden", "-o", "card.svg"
    assert cause in cli("card", *flags, status=2).stderr
    with pytest.raises(InputError, match="no puzzles"):
        select([pack("ladder", HIDDEN | change)], showing=Showing("hidden"))


@pytest.mark.parametrize("code", ["en", "de", "es", "fr"])
def test_every_form_has_rules_and_a_legal_example_in_each_language(code):
    t = translation_for(Language(code))
    for form, moves in product(("ordered", "shuffled", "hidden"), ("edit", "replace")):
        worked = next(GAME.examples(rule_named(moves), [], t, form))
        assert (worked.words, worked.notes[: 2 + (form != "ordered")]) in forms.examples(form, t)
        assert (t(forms.GUIDES[form]) == forms.GUIDES[form]) == (code == "en")
    rule = rule_named("edit+anagram")
    for words, _ in forms.examples("hidden", t):
        moves = [pair for pair in permutations(words, 2) if rule.describe(*pair)]
        assert set(map(frozenset, moves)) == set(map(frozenset, pairwise(words)))


PETS, METALS = ["cat", "colt", "dog"], ["lead", "gold", "tin"]
RUNGS = ["cot", "dot", "load", "goad"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """COLT is a pet too, and one move from COT, so CAT to DOG has two answers when it is hidden."""
    folder = tmp_path_factory.mktemp("forms")
    files = {
        "words.txt": "\n".join(PETS + METALS + RUNGS),
        "topics.csv": f"Pets,{' '.join(PETS)}\nMetals,{' '.join(METALS)}\n",
        "clues.csv": "".join(f"{word},Clue {at}\n" for at, word in enumerate(RUNGS)),
        "own.csv": "cat,dog\nlead,gold\n",
        "wordkiln.toml": 'dictionary = "words.txt"\nlanguage = "la"\ncommon = "all"\n'
        'topic-file = "topics.csv"\nclue-file = "clues.csv"\n',
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def pack_and_text(project, *flags):
    run_here("packs", "--game", "ladder", *flags, cwd=project)
    run_here("verify", cwd=project)
    pack = json.loads((project / "outputs/packs/ladder.json").read_text())
    return pack, (project / "outputs/packs/ladder.txt").read_text().split("Answers")[0]


def test_a_hidden_pack_draws_only_ladders_whose_ends_alone_fit(project):
    pack, text = pack_and_text(project, "--form", "hidden")
    assert [{each["start"], each["end"]} for each in pack["puzzles"]] == [{"lead", "gold"}]
    assert "Topic: Metals" in text
    assert "LEAD" not in text


def test_a_packs_text_follows_its_form(project):
    _, text = pack_and_text(project, "--from", "own.csv", "--form", "shuffled")
    assert "CAT to DOG" in text
    assert text.index("Clue 1 (3)") < text.index("Clue 0 (3)")
    assert "Clue" not in pack_and_text(project, "--from", "own.csv", "--form", "plain")[1]


def test_an_own_ladder_with_other_ends_is_refused_and_verify_finds_a_false_claim(project):
    done = run_here("packs", "--from", "own.csv", "--form", "hidden", cwd=project, status=2)
    assert "line 1: It cannot be --form hidden" in done.stderr
    pack, _ = pack_and_text(project, "--from", "own.csv")
    assert [each["unique_ends"] for each in pack["puzzles"]] == [False, True]
    pack["puzzles"][0]["unique_ends"] = True
    (project / "edited.json").write_text(json.dumps(pack))
    assert "colt" in run_here("verify", "--pack", "edited.json", cwd=project, status=1).stdout
