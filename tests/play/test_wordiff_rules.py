import random
from functools import cache

import pytest

import wordkiln
from wordkiln._base.errors import InputError
from wordkiln._games.wordiff.play import Bot, PerfectBot, WordiffPlay, chosen_start, random_start

WORDS = "at cat bat hat cot cog dog dot hot hog bog bot cast cost"


def analysis_of(words=WORDS):
    return wordkiln.from_words(words.split(), common="all", no_blocklist=True)._analysis


def played(answers, words=WORDS, times=None, limit=None, players=("Ann", "Bob")):
    """A game from CAT. `times` are the clock's readings at each answer."""
    analysis = analysis_of(words)
    clock = iter([0, *(times or [0] * 99)]).__next__
    game = WordiffPlay(analysis, analysis.number("cat"), players, clock, limit)
    for answer in answers.split():
        assert game.ending is None
        game.answer(answer)
    return game


def spelt(game, words):
    return [game.analysis.lexicon.word(word) for word in words]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("cut", "CUT is not in the dictionary."),
        ("cat", "CAT was used already."),
        ("dog", "DOG is not one change away from BAT."),
        ("at", "AT is too short: words have 3 letters or more."),
        ("\x1b[2J", "That is not in the dictionary."),
    ],
)
def test_an_illegal_word_loses_with_its_reason_and_the_words_that_would_have_worked(answer, reason):
    game = played(f"BAT {answer}")
    assert (game.ending.losers, game.ending.reason) == (["Bob"], reason)
    assert spelt(game, game.ending.would_have_worked) == ["bot", "hat"]


def test_no_more_than_ten_words_are_suggested():
    game = played("zzz", " ".join(f"{letter}at" for letter in "bcdefghklmnoprv"))
    assert len(game.ending.would_have_worked) == 10


def test_a_player_with_no_move_left_loses():
    game = played("bat hat", "cat bat hat at", players=("Ann", "Bob", "Cy"))
    assert (game.ending.losers, game.ending.reason) == (["Cy"], "There is no move left from HAT.")


def test_the_first_answer_after_the_limit_ends_the_game_against_the_longest_average():
    # Bob answers last and has used more time in all, but Cy is the slowest on average.
    game = played(
        "cot dot dog hog bog", times=[1, 4, 9, 10, 13], limit=10, players=("Ann", "Bob", "Cy")
    )
    assert game.averages() == {"Ann": 1, "Bob": 3, "Cy": 5}
    assert game.ending.losers == ["Cy"]


def test_an_illegal_answer_after_the_limit_loses_however_quick_its_player():
    assert played("cot zzz", times=[9, 11], limit=10).ending.losers == ["Bob"]


def test_equal_averages_share_the_loss():
    assert played("cot dot", times=[6, 12], limit=10).ending.losers == ["Ann", "Bob"]


def test_the_perfect_bot_wins_every_won_position_against_every_defence():
    analysis = analysis_of()
    bot, lexicon = PerfectBot(analysis, random.Random(0)), analysis.lexicon

    def replies(line):
        return [w for w in analysis.adjacency[line[-1]] if w not in line and lexicon.lengths[w] > 2]

    @cache
    def mover_wins(last, used):
        return any(not mover_wins(word, used | {word}) for word in replies([*used, last]))

    def explore(line):
        """Count the games that the bot, which moves now, goes on to win from a lost position."""
        game = WordiffPlay(analysis, line[0], ["bot", "human"], lambda: 0)
        game.played = line
        won = mover_wins(line[-1], frozenset(line))
        if not replies(line):
            return 0
        line = [*line, lexicon.find(bot.reply(game))]
        assert line[-1] in replies(line[:-1])
        assert mover_wins(line[-1], frozenset(line)) != won
        mistakes = sum(mover_wins(word, frozenset([*line, word])) for word in replies(line))
        return (not won) * mistakes + sum(explore([*line, word]) for word in replies(line))

    assert sum(explore([start]) for start in range(1, len(lexicon))) > 0


@pytest.mark.parametrize("kind", [Bot, PerfectBot])
def test_sensitive_words_are_not_volunteered_while_another_serves(kind):
    game = played("", "cat bat cot")
    lexicon = game.analysis.lexicon
    lexicon.common[:] = False
    lexicon.sensitive[lexicon.find("bat")] = True
    assert {kind(game.analysis, random.Random(seed)).reply(game) for seed in range(9)} == {"cot"}
    game.answer("zzz")
    assert spelt(game, game.ending.would_have_worked) == ["cot"]


def test_a_game_starts_from_three_or_four_letters():
    analysis = analysis_of("at cat cast coast zoo")
    starts = {random_start(analysis, random.Random(seed)) for seed in range(20)}
    assert set(map(analysis.lexicon.word, starts)) == {"cat", "cast"}
    for word in ("at", "coast"):
        with pytest.raises(InputError, match="3 or 4 letters"):
            chosen_start(analysis, word)
    with pytest.raises(InputError, match="cannot start"):
        random_start(analysis_of("cat dog"), random.Random(0))
