"""Drawing a pack of Wordiff starts."""

from collections import Counter

import numpy as np

from wordkiln._puzzles.chance import dice, rank_within, seed_of
from wordkiln._puzzles.familiarity import UNCOMMON, tiers
from wordkiln._puzzles.order import Drawn, Order, Shares
from wordkiln._puzzles.rejections import Rejections
from wordkiln._puzzles.shown_words import ShownWords
from wordkiln._puzzles.word_forms import inflected
from wordkiln._puzzles.wordiff.pool import WordiffPool, fit_starts
from wordkiln._settings import DIFFICULTIES
from wordkiln._stored import StoredBuild

_TIER_COST, _INFLECTION_COST, _UNCOMMON_MOVE_COST, _NOISE = 100, 200, 1_000, 400


def draw_wordiff(build: StoredBuild, order: Order) -> Drawn:
    """Half for each player where the supply allows, and evenly over the difficulties."""
    lexicon, rejections, shown = build.lexicon, Rejections(), ShownWords(build.lexicon)
    words, stored = fit_starts(build, order, rejections), WordiffPool(build).puzzles
    puzzles = [stored[start] for start in lexicon.column.take(words).to_pylist()]

    tier = tiers(lexicon).astype(np.int64)
    moves = shown.numbers(each["winning_move"] or each["start"] for each in puzzles)
    costs = dice(seed_of(order.seed, "wordiff"), words, _NOISE) + _TIER_COST * tier[words]
    costs += _INFLECTION_COST * inflected(lexicon, words)
    costs += _UNCOMMON_MOVE_COST * (tier[moves] == UNCOMMON)
    wins = np.array([each["first_player_wins"] for each in puzzles], np.int64)
    grades = np.array([DIFFICULTIES.index(each["difficulty"]) for each in puzzles], np.int64)
    rows = np.lexsort((costs, rank_within(2 * grades + wins, costs)))
    wanted = np.isin(np.array(DIFFICULTIES)[grades[rows]], order.difficulties)
    rows = rejections.sift("words outside --difficulty", rows, wanted)

    shares, chosen = Shares(order.count, order.difficulties), set()
    by_winner: Counter[int] = Counter()
    half, scarce = (order.count + 1) // 2, int(2 * wins[rows].sum() < len(rows))
    passes = ((True, order.count // 2, (scarce,)), (True, half, (0, 1)))
    for shares.even, most, winners in (
        *passes,
        (True, order.count, (0, 1)),
        (False, order.count, (0, 1)),
    ):
        for row in rows.tolist():
            difficulty, winner = puzzles[row]["difficulty"], int(wins[row])
            open_to = winner in winners and by_winner[winner] < most
            if open_to and row not in chosen and shares.room(difficulty) > 0:
                chosen.add(row)
                shares.take(difficulty)
                by_winner[winner] += 1
    drawn = Drawn(
        [
            puzzles[row]
            for row in rows[np.argsort(costs[rows] % _NOISE, kind="stable")]
            if row in chosen
        ],
        rejections,
    )
    if chosen:
        drawn.notes.append(f"the first player wins {by_winner[1]:,}, the second {by_winner[0]:,}")
    return drawn
