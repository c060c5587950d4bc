"""The browser's rules, run under Node and held against the pipeline."""

import json
import random
import shutil
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from subprocess import PIPE, Popen

import numpy as np
import pytest

import wordkiln
from wordkiln._analysis.analysis import InMemory
from wordkiln._games.survival import clue
from wordkiln._games.survival.plan import best_plan, common_plan
from wordkiln._graphs.moves import rule_named
from wordkiln._languages.language import Language, split_letters
from wordkiln._publish.site.puzzle_file import _plain_clues, language_rules, move_rules
from wordkiln._publish.word_files import graded_words

TYPED = [
    *["KIZ", "İZMİR", "iğne", "Maße", "MAẞE", "ΟΔΟΣ", "σοφόσ", "Σ", "ᾠδή", "προΐσταμαι", "Añadió"],
    *[" cafe\u0301\u200b ", "ﬁn", "co\xadop", "Œuvre", "SØD", "bật", "किताब", "שָׁלוֹם", "Ёжик", "𐐀𐐁"],
    *["מלכ", "ךלב", "טיפ", "ףאלף", "מֶלֶכְ", "Ĳs", "COĿLEGI", "\u200cمی\u200c\u200cروم\u200c"],
    *[
        "Şapte",
        "t\u0327ap",
        "șișe",
        "سيب",
        "كار",
        "قـمـر",
        "\ufed7\ufee4\ufeae",
        "パン",
        "ﾊﾟﾝ",
        "さる",
    ],
]


@pytest.fixture(scope="module")
def ask():
    """Puts questions to one Node process, which lasts for all these tests."""
    node = shutil.which("node") or pytest.skip("Node is not installed")
    command = [node, Path(__file__).with_name("answers.mjs")]
    with Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8") as process:

        def answers(language, **questions):
            asked = json.dumps({"language": language_rules(language), **questions})
            print(asked, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield answers


def is_chain(words):
    letters = [Counter(split_letters(word)) for word in words]
    return len(set(words)) == len(words) and all(b <= a for a, b in pairwise(letters))


def random_list(code, letters, moves):
    """Some hundred short words in five grades: two common, two not, and one sensitive."""
    chance = random.Random(code + moves)
    texts = ["".join(chance.choices(letters, k=chance.randint(2, 6))) for _ in range(900)]
    plain = wordkiln.from_words(texts, language=code, moves=moves)._analysis
    rarity = np.array(chance.choices(range(5), k=len(plain.lexicon)))
    lexicon = replace(plain.lexicon, rarity=rarity, common=rarity < 2, sensitive=rarity == 4)
    return InMemory(lexicon, moves, plain.workers), chance


LISTS = pytest.mark.parametrize(
    ("code", "letters", "moves"),
    [
        ("tr", "iıksçğ", "edit"),
        ("el", "αάσοτ", "replace"),
        ("el", "αάσοτ", "replace+anagram"),
        ("tr", "iıksçğ", "edit+anagram"),
        ("el", "αάσοτ", "edit"),
        ("de", "ßsäae", "replace"),
        ("he", "כמנפלא", "edit+anagram"),
        ("hi", ["क", "कि", "का", "त", "ती", "ब"], "edit"),
    ],
)


def test_the_rules_pass_their_own_tests(node):
    node("--test", "rules.test.mjs")


@pytest.mark.parametrize("code", ["en", "tr", "es", "da", "vi", "ro", "fa", "ja-Hira"])
@pytest.mark.parametrize("fold_accents", [False, True])
def test_letters_are_folded_split_and_cased_as_in_the_pipeline(ask, code, fold_accents):
    language = Language(code, fold_accents)
    assert ask(language, typed=TYPED)["spellings"] == [
        [word, split_letters(word), language.upper(word), clue(word, language)]
        for word in map(language.fold, TYPED)
    ]


@LISTS
def test_routes_are_shortest_and_as_polite_as_any(ask, code, letters, moves):
    analysis, chance = random_list(code, letters, moves)
    lexicon = analysis.lexicon
    pairs = [chance.sample(range(len(lexicon)), 2) for _ in range(200)]
    ladders = [{"start": lexicon.word(one), "end": lexicon.word(other)} for one, other in pairs]
    answers = ask(
        lexicon.language,
        words=graded_words(lexicon),
        rule=move_rules(analysis.rule),
        ladders=ladders,
    )

    joined, sensitive, rarity = 0, lexicon.sensitive.tolist(), lexicon.rarity.tolist()
    for (start, end), answer in zip(pairs, answers["ladders"], strict=True):
        if analysis.components[start] != analysis.components[end]:
            assert answer["solution"] is None
            continue
        joined += 1
        expected = min(
            analysis.routes(start, end),
            key=lambda route: (
                sum(sensitive[word] for word in route),
                max((rarity[word] for word in route[1:-1]), default=0),
            ),
        )
        assert answer["solution"] == [lexicon.word(each) for each in expected]
    assert joined > 10


@LISTS
@pytest.mark.slow
def test_chains_reach_both_scores_and_are_as_polite_as_the_pipelines(ask, code, letters, moves):
    analysis, _ = random_list(code, letters, moves)
    lexicon = analysis.lexicon
    starts = [{"start": word} for word in lexicon.words]
    answers = ask(lexicon.language, words=graded_words(lexicon), survivals=starts)["survivals"]

    for start, answer in enumerate(answers):
        chains = [answer[name] for name in ("best", "common", "hinted")]
        assert all(map(is_chain, chains))
        best, common, hinted = ([*map(lexicon.find, chain[1:])] for chain in chains)
        expected = best_plan(analysis).chain(start)[1:]
        assert len(best) == len(expected)
        assert lexicon.sensitive[best].sum() == lexicon.sensitive[expected].sum()
        assert len(hinted) >= len(common) == common_plan(analysis).scores[start]
        assert not lexicon.sensitive[hinted].any()


def moves_left(analysis, last, unused):
    """Best play by plain search: the quickest win, which is odd, or else the slowest loss."""
    near = unused.intersection(analysis.adjacency[last].tolist())
    lengths = [1 + moves_left(analysis, word, unused - {word}) for word in near]
    return min((length for length in lengths if length % 2), default=max(lengths, default=0))


@LISTS
def test_duels_are_won_soonest_and_lost_latest(ask, code, letters, moves):
    analysis, chance = random_list(code, letters, moves)
    lexicon, boards = analysis.lexicon, []
    for start in chance.sample(range(len(lexicon)), 60):
        board = [start]
        for _ in range(12):
            board.append(chance.choice([start, *analysis.adjacency[chance.choice(board)].tolist()]))
        boards.append((start, set(board) - {start}))
    duels = [
        {"start": lexicon.word(start), "board": sorted(map(lexicon.word, board))}
        for start, board in boards
    ]
    rule = move_rules(analysis.rule)
    lines = ask(lexicon.language, words=graded_words(lexicon), rule=rule, duels=duels)["duels"]

    expected = [moves_left(analysis, *board) for board in boards]
    assert [len(line) - 1 for line in lines] == expected
    assert {3, 4} <= set(expected)


def test_dailies_across_a_year_get_the_published_routes_and_scores(ask, default_build, daily_site):
    files = sorted((default_build / "schedule" / "solutions").glob("*.json"))
    days = [json.loads(path.read_bytes())["puzzles"] for path in files[::6]]
    games = ("ladder", "survival", "duel")
    ladders, survivals, duels = ([day[game] for day in days] for game in games)
    words = json.loads(next(daily_site.glob("data/*-words.json")).read_bytes())
    data = json.loads(next(daily_site.glob("data/*-puzzles.json")).read_bytes())
    answers = ask(
        Language(),
        clues=data["clues"],
        words=words,
        rule=move_rules(rule_named("edit")),
        ladders=[each | _plain_clues(each, data["clues"]) for each in ladders],
        survivals=survivals,
        duels=duels,
    )

    assert len(days) == 61
    for puzzle, answer in zip(ladders, answers["ladders"], strict=True):
        assert answer["solution"] == puzzle["solution"]
        assert len(answer["hinted"]) == puzzle["par"] + 1
    for puzzle, line in zip(duels, answers["duels"], strict=True):
        assert (line[1], len(line)) == (puzzle["winning_move"], 2 * puzzle["moves_to_win"])
    for puzzle, answer in zip(survivals, answers["survivals"], strict=True):
        assert len(answer["best"]) == puzzle["max_score"] + 1
        assert len(answer["hinted"]) >= len(answer["common"]) == puzzle["common_score"] + 1
        assert set(words["sensitive"].split()).isdisjoint(answer["best"])
