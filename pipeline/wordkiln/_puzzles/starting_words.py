"""A filtered list of starting words, for `wordkiln words`."""

from dataclasses import dataclass
from math import ceil

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Ints, rank_within
from wordkiln._base.errors import InputError
from wordkiln._base.hashing import hashes_of
from wordkiln._base.messages import counted, log
from wordkiln._games.contract import Game
from wordkiln._games.pool import Pool, PuzzleRequest, Span, StartingWords, span_text, within
from wordkiln._games.rejections import Rejections
from wordkiln._languages.language import letters_key

ORDERS = ("score", "alphabet", "random")
WINNERS = ("second", "first")

_WORDS_PER_ENDING = 30


@dataclass(frozen=True, kw_only=True)
class WordsRequest:
    """The flags of `wordkiln words`, checked."""

    length: Span | None = None
    score: Span | None = None
    common_score: Span | None = None
    winner: str | None = None
    count: int | None = None
    order: str = "score"
    seed: int = 0
    varied: bool = False
    key_letter: bool = False
    with_uncommon: bool = False
    with_sensitive: bool = False

    def __post_init__(self) -> None:
        for flag, value, choices in (
            ("--order", self.order, ORDERS),
            ("--winner", self.winner or WINNERS[0], WINNERS[::-1]),
        ):
            if value not in choices:
                raise InputError(f"{flag} must be {' or '.join(choices)}, not {value!r}.")


def list_words(pool: Pool, request: WordsRequest) -> pa.Table:
    """A row for each word, with its facts and solutions. Warns if too few match."""
    lexicon, rejections = pool.build.lexicon, Rejections()
    if request.key_letter and "key_letter" not in pool.game.filters:
        raise InputError(f"--key-letter does not apply to --game {pool.game.name}. Leave it out.")
    shape = PuzzleRequest(length=request.length, key_letter=request.key_letter)
    words = shape.admit(lexicon, np.arange(len(lexicon)), rejections)
    usable = lexicon.common | (~lexicon.sensitive & request.with_uncommon)
    usable |= lexicon.sensitive & request.with_sensitive
    found = pool.starting_words(
        rejections.sift("uncommon words", words, usable[words]), shape, rejections
    )

    rows = _matching(pool.game, found, request, rejections)
    rows = rows[np.argsort(_sort_keys(found, lexicon.column, request)[rows], kind="stable")]
    if request.varied:
        rows = _varied(found, rows, lexicon.column, request.count, rejections)
    rows = rows[: request.count]
    if len(rows) < (request.count or 1):
        matched = f"Only {counted(len(rows), 'word')}" if len(rows) else "No word"
        log.warning(f"{matched} can be listed: {rejections.why_too_few()}.")
    words, facts = found.words[rows], found.facts.take(rows)
    columns = {"word": lexicon.column.take(words), "length": lexicon.lengths[words]}
    columns |= dict(zip(facts.column_names, facts.columns, strict=True))
    return pa.table(columns)


def _matching(
    game: Game, found: StartingWords, request: WordsRequest, rejections: Rejections
) -> Ints:
    rows = np.arange(len(found.words))
    if found.unclean is not None and not request.with_sensitive:
        rows = rejections.sift("words whose solution has a sensitive word", rows, ~found.unclean)
    wins = None if request.winner is None else WINNERS.index(request.winner)
    for flag, column, span, typed in (
        ("--score", "max_score", request.score, None),
        ("--common-score", "common_score", request.common_score, None),
        ("--winner", "first_player_wins", None if wins is None else (wins, wins), request.winner),
    ):
        if span is None:
            continue
        if column not in found.facts.column_names:
            raise InputError(f"{flag} does not apply to --game {game.name}. Leave it out.")
        passes = within(np.asarray(found.facts[column])[rows], span)
        rows = rejections.sift(f"words outside {flag} {typed or span_text(span)}", rows, passes)
    return rows


def _sort_keys(found: StartingWords, column: pa.Array, request: WordsRequest) -> Ints:
    """Ties stay in alphabetical order."""
    if request.order == "random":
        return hashes_of(f"words {request.seed}", column.take(found.words).to_pylist())
    return -np.asarray(found.facts.column(0), np.int64) if request.order == "score" else found.words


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
