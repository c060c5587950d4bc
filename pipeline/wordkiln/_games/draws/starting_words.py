"""A list of starting words to order, for `wordkiln words`."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._games.contract import Game, Pool
from wordkiln._games.draws.chance import hashes_of, rank_within
from wordkiln._games.draws.order import Order, Span, spelt, within
from wordkiln._games.draws.rejections import Rejections
from wordkiln._languages.language import letters_key

ORDERS = ("score", "alphabet", "random")
WINNERS = ("second", "first")

_WORDS_PER_ENDING = 30


class StartingWords(NamedTuple):
    """What a game says of some `words`. The first column of `facts` ranks them, the highest first.

    `solutions` gives more columns for those that are chosen. The `unclean` words have a solution
    that holds a sensitive word. Words with equal `endings` play out alike.
    """

    words: Ints
    facts: pa.Table
    solutions: Callable[[Ints], dict[str, pa.Array]] = lambda _: {}
    unclean: Ints | None = None
    endings: Ints | None = None


@dataclass(frozen=True, kw_only=True)
class WordOrder:
    """The flags of `wordkiln words`, checked."""

    length: Span | None = None
    score: Span | None = None
    common_score: Span | None = None
    winner: str | None = None
    count: int | None = None
    order: str = "score"
    seed: int = 0
    varied: bool = False
    with_uncommon: bool = False
    with_sensitive: bool = False

    def __post_init__(self) -> None:
        for flag, value, choices in (
            ("--order", self.order, ORDERS),
            ("--winner", self.winner or WINNERS[0], WINNERS[::-1]),
        ):
            if value not in choices:
                raise InputError(f"{flag} must be {' or '.join(choices)}, not {value!r}.")


def list_words(game: Game, pool: Pool, order: WordOrder) -> pa.Table:
    """A row for each word, with its facts and solutions. Warns if too few match."""
    lexicon, rejections = pool.build.lexicon, Rejections()
    words = Order(0, 0, length=order.length).admit(lexicon, np.arange(len(lexicon)), rejections)
    usable = lexicon.common | (~lexicon.sensitive & order.with_uncommon)
    usable |= lexicon.sensitive & order.with_sensitive
    found = pool.starting_words(rejections.sift("uncommon words", words, usable[words]), rejections)

    rows = _matching(game, found, order, rejections)
    rows = rows[np.argsort(_sort_keys(found, lexicon.column, order)[rows], kind="stable")]
    if order.varied:
        rows = _varied(found, rows, lexicon.column, order.count, rejections)
    rows = rows[: order.count]
    if len(rows) < (order.count or 1):
        matched = f"Only {counted(len(rows), 'word')}" if len(rows) else "No word"
        log.warning(f"{matched} can be listed: {rejections.dry_note()}.")
    words, facts = found.words[rows], found.facts.take(rows)
    columns = {"word": lexicon.column.take(words), "length": lexicon.lengths[words]}
    columns |= dict(zip(facts.column_names, facts.columns, strict=True))
    return pa.table(columns | found.solutions(words))


def _matching(game: Game, found: StartingWords, order: WordOrder, rejections: Rejections) -> Ints:
    rows = np.arange(len(found.words))
    if found.unclean is not None and not order.with_sensitive:
        is_clean = ~np.isin(found.words, found.unclean)
        rows = rejections.sift("words whose solution has a sensitive word", rows, is_clean)
    wins = None if order.winner is None else WINNERS.index(order.winner)
    for flag, column, span, typed in (
        ("--score", "max_score", order.score, None),
        ("--common-score", "common_score", order.common_score, None),
        ("--winner", "first_player_wins", None if wins is None else (wins, wins), order.winner),
    ):
        if span is None:
            continue
        if column not in found.facts.column_names:
            raise InputError(f"{flag} does not apply to --game {game.name}. Leave it out.")
        passes = within(np.asarray(found.facts[column])[rows], span)
        rows = rejections.sift(f"words outside {flag} {typed or spelt(span)}", rows, passes)
    return rows


def _sort_keys(found: StartingWords, column: pa.Array, order: WordOrder) -> Ints:
    """Ties stay in alphabetical order."""
    if order.order == "random":
        return hashes_of(f"words {order.seed}", column.take(found.words).to_pylist())
    return -np.asarray(found.facts.column(0), np.int64) if order.order == "score" else found.words


def _varied(
    found: StartingWords, rows: Ints, column: pa.Array, count: int | None, rejections: Rejections
) -> Ints:
    """The first of each set of anagrams, with one ending in no more than the count forces."""
    texts = column.take(found.words[rows])
    classes = _numbered(pa.array(map(letters_key, texts.to_pylist()), pa.string()))
    last_letters = _numbered(pc.utf8_slice_codeunits(texts, -2))
    endings = last_letters if found.endings is None else found.endings[rows]
    is_first = rank_within(classes, np.arange(len(rows))) == 0
    rows = rejections.sift("anagrams of another word, by --varied", rows, is_first)
    turns = rank_within(endings[is_first], np.arange(len(rows)))
    most = ceil((count or len(rows)) / _WORDS_PER_ENDING)
    if count and len(rows):
        most = max(most, int(np.sort(turns)[min(count, len(rows)) - 1]) + 1)
    return rows[turns < most]


def _numbered(texts: pa.Array) -> Ints:
    return np.asarray(texts.dictionary_encode().indices, np.int64)
