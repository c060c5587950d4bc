"""The picker fills the places of a schedule or a pack. A pack's nth puzzle counts as day n.

Each game lists what should not come back soon, such as a topic or a clue, and for how many days.
Such a waiting period is a `Rest`, and one thing that waits, such as the topic "Birds", is a *key*.
For each place in turn, the picker takes the candidate that costs least:

| If | It costs |
| --- | --- |
| The puzzle was used within a year | 1,000,000,000,000 or more |
| The puzzle was ever used | 1,000,000,000 or more |
| It is a last resort, such as a scheduled puzzle in a pack | 100,000,000 |
| Its difficulty is not the wanted one | 10,000,000 for each step |
| A key with a rest of `days` comes back after only `gap` days | weight × (2 − gap / days) |
| In a Wordiff pack, the winner is not the player that the place asks for | 20,000 |
| It is kept for packs and we are drawing days, or the reverse | 7,500 |
| Its rank is not 0 | 5,000 for each step |
| Always: luck, a hash of its id and the place's seed | 0 to 20; in a pack, to 200 |

Places are filled in order of time, and nothing is remembered but what the other places hold. So a
schedule that is extended bit by bit equals one made at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints, offsets_of
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import FIRM, Game, Puzzle, Rest
from wordkiln._puzzles import kernels
from wordkiln._puzzles.kernels import EMPTY, LEVELS, NEVER, UNIT

REUSED = Rest("a reused puzzle", ("identity",), days=10_000_000, weight=1_000_000_000)
_REUSED_SOON = Rest(REUSED.what, REUSED.fields, days=365, weight=1_000_000_000_000)
"""When all puzzles are used, an old one of the wrong difficulty beats a recent one of the right."""
_RANK_COST, _KEPT_COST = 5_000, 7_500
_LAST_RESORT_COST = 100_000_000
_LUCK, _PACK_LUCK = 20, 200
"""A small edit of the word list should leave most of a pack as it was. Rests depend on a puzzle's
neighbours, so one change could ripple on through them. Luck depends only on the puzzle's id, as all
of a pack's places share a seed. So in a pack we let luck outweigh the rests of weight LIGHT."""


class Place(NamedTuple):
    """A place to fill. In Wordiff, `side` is 1 if the first player should win and 0 if not.

    Any game may name such a field, to be true in half of a pack: see `Game.even_split`.
    """

    game: Game
    day: float
    difficulty: str
    seed: int
    side: int = kernels.EITHER


class Pick(NamedTuple):
    """A row of the game's candidates, and the rests of weight FIRM or more that it breaks."""

    row: int
    broken: list[Rest]


def is_kept_for_packs(puzzle_id: str) -> bool:
    """True of a third of all ids. Packs prefer them and days avoid them, so the two rarely meet."""
    return int(puzzle_id[-4:], 16) % 3 == 0


class Picker:
    """Draws from each game's `candidates`, for a pack or else for the schedule.

    `placed` has the puzzles that already have a day, whether they are candidates or not. Inside,
    all games share one numbering of rows: a game's candidates, then its placed puzzles.
    """

    def __init__(
        self,
        candidates: Mapping[Game, pa.Table],
        placed: Mapping[Game, Sequence[tuple[float, Puzzle]]] = {},
        for_pack: bool = False,
    ) -> None:
        sizes = [len(table) + len(placed.get(game, ())) for game, table in candidates.items()]
        self._first_row = dict(zip(candidates, accumulate(sizes, initial=0), strict=False))
        self._most_luck = (_PACK_LUCK if for_pack else _LUCK) * UNIT
        self._costs = np.full(sum(sizes), NEVER)
        self._piles = np.repeat(np.arange(len(sizes)) * LEVELS, sizes)
        self._sides, self._id_hashes = np.zeros((2, sum(sizes)), np.int64)
        self._filled: list[tuple[float, int]] = []
        self._rests = list(dict.fromkeys(rest for game in candidates for rest in _rests_of(game)))
        uses = [np.zeros((3, 0), np.int64)]
        for game, table in candidates.items():
            first, own = self._first_row[game], placed.get(game, ())
            self._describe_rows(game, table, slice(first, first + len(table)), for_pack)
            self._filled += [(day, row) for row, (day, _) in enumerate(own, first + len(table))]
            columns = _columns(game, table, [puzzle for _, puzzle in own])
            for rest in _rests_of(game):
                # Added to a key's hash, this keeps it apart from the same words under other rests.
                offset = hash((rest, None if rest.in_any_game else game))
                for rows, keys in _keys(rest, columns):
                    rests = np.full(len(rows), self._rests.index(rest))
                    uses.append(np.stack([rows + first, keys + offset, rests]))
        self._number_the_keys(*np.concatenate(uses, axis=1))

    def draw_last(self, game: Game, rows: Flags) -> None:
        """Draw these candidates only when no other is unused."""
        self._costs[self._first_row[game] + np.flatnonzero(rows)] += _LAST_RESORT_COST * UNIT

    def draw(
        self, places: Sequence[Place], taken: Sequence[tuple[Place, int]] = ()
    ) -> list[Pick | None]:
        """A pick for each place; None for a game without candidates.

        `taken` has the places that an earlier draw filled, each with its row.
        """
        filled = self._filled + [(at.day, self._first_row[at.game] + row) for at, row in taken]
        days = np.array([place.day for place in places] + [day for day, _ in filled], np.float64)
        by_day, games = np.argsort(days, kind="stable"), list(self._first_row)

        def column(of_places: list[int], of_filled: list[int] | None = None) -> Ints:
            return np.array(of_places + (of_filled or [0] * len(filled)), np.int64)[by_day]

        timeline = kernels.Timeline(
            games=column([games.index(place.game) for place in places]),
            days=days[by_day],
            levels=column([DIFFICULTIES.index(place.difficulty) for place in places]),
            sides=column([place.side for place in places]),
            seeds=column([place.seed for place in places]),
            rows=column([EMPTY] * len(places), [row for _, row in filled]),
            broken=np.zeros(len(days), np.int64),
            most_luck=self._most_luck,
        )
        kernels.fill(self._rows(), self._fresh_keys(), timeline)
        drawn = np.argsort(by_day)[: len(places)]
        results = timeline.rows[drawn].tolist(), timeline.broken[drawn].tolist()
        return list(map(self._pick, places, *results))

    def _pick(self, place: Place, row: int, broken_bits: int) -> Pick | None:
        if row == EMPTY:
            return None
        rests = enumerate(self._rests if broken_bits else ())
        broken = [rest for at, rest in rests if broken_bits >> at & 1 and rest != _REUSED_SOON]
        return Pick(row - self._first_row[place.game], broken)

    def _describe_rows(self, game: Game, table: pa.Table, rows: slice, for_pack: bool) -> None:
        ids = table["id"].to_pylist()
        is_for_other_use = np.array([is_kept_for_packs(each) != for_pack for each in ids], np.bool_)
        self._costs[rows] = (
            _RANK_COST * np.asarray(table["rank"]) + _KEPT_COST * is_for_other_use
        ) * UNIT
        self._id_hashes[rows] = [int(each[1:16], 16) for each in ids]
        self._piles[rows] += np.asarray(pc.index_in(table["difficulty"], pa.array(DIFFICULTIES)))
        if game.even_split:
            self._sides[rows] = table[game.even_split.field].to_pylist()

    def _number_the_keys(self, rows: Ints, hashes: Ints, rests: Ints) -> None:
        """Given a row, a hash and a rest for each use of a key, list every row's keys by number."""
        numbered = pa.array(hashes).dictionary_encode()
        keys = np.asarray(numbered.indices)
        self._row_keys = keys[np.argsort(rows, kind="stable")].astype(np.uint32)
        self._key_offsets = offsets_of(np.bincount(rows, minlength=len(self._costs)))
        self._rest_of_key = np.zeros(len(numbered.dictionary), np.int64)
        self._rest_of_key[keys] = rests

    def _rows(self) -> kernels.Rows:
        sizes = np.bincount(self._piles, minlength=len(self._first_row) * LEVELS)
        return kernels.Rows(
            by_cost=np.lexsort((self._costs, self._piles)).astype(np.uint32),
            pile_offsets=offsets_of(sizes),
            costs=self._costs,
            sides=self._sides,
            hashes=self._id_hashes,
            offsets=self._key_offsets,
            keys=self._row_keys,
        )

    def _fresh_keys(self) -> kernels.Keys:
        rests, of_key = self._rests, self._rest_of_key
        bits = [(rest.weight >= FIRM) << at for at, rest in enumerate(rests)]
        return kernels.Keys(
            rest=np.array([rest.days for rest in rests], np.float64)[of_key],
            weight=np.array([rest.weight * UNIT for rest in rests], np.float64)[of_key],
            free_returns=np.array([rest.free_returns for rest in rests], np.int64)[of_key],
            bit=np.array(bits, np.int64)[of_key],
            last=np.full(len(of_key), -np.inf),
            next=np.full(len(of_key), np.inf),
            spare=np.zeros(len(of_key), np.int64),
            after=np.zeros(len(self._row_keys)),
        )


def _rests_of(game: Game) -> tuple[Rest, ...]:
    return (REUSED, _REUSED_SOON, *game.rests)


def _columns(game: Game, candidates: pa.Table, placed: list[Puzzle]) -> dict[str, pa.Array]:
    """The fields that the rests name, of the candidates and then of the placed puzzles.

    We leave out a field that is the same in all the candidates, so that no rest applies to it.
    With --daily-end, for one, every ladder is meant to have the same last word.
    """
    columns = {}
    for name in {name for rest in _rests_of(game) for name in (*rest.fields, rest.only_with)} & {
        *candidates.column_names
    }:
        column = candidates[name].combine_chunks()
        if pa.types.is_list(column.type) or len(column) < 2 or len(column.unique()) > 1:
            values = (game.identity(p) if name == "identity" else p.get(name) for p in placed)
            columns[name] = pa.concat_arrays([column, pa.array(values, column.type)])
    return columns


def _keys(rest: Rest, columns: Mapping[str, pa.Array]) -> Iterator[tuple[Ints, Ints]]:
    """For each field of a rest, the rows that have a key in it, and a hash of that key.

    Python's `hash` differs between processes, but the picker only asks whether two keys are equal.
    """
    applies = not rest.only_with or rest.only_with in columns
    for column in (columns[name] for name in rest.fields if name in columns and applies):
        if pa.types.is_list(column.type):
            rows, texts = np.asarray(pc.list_parent_indices(column)), column.flatten()
        else:
            rows, texts = np.flatnonzero(column.is_valid()), column.drop_null()
        numbered = texts.dictionary_encode()
        distinct = map(rest.key, numbered.dictionary.to_pylist())
        hashes = np.array(list(map(hash, distinct)), np.int64)[np.asarray(numbered.indices)]
        # A key is `rest.run` words in a row. We add up their hashes, so their order is ignored.
        sums, starts = offsets_of(hashes), np.arange(len(hashes) - rest.run + 1)
        starts = starts[rows[starts] == rows[starts + rest.run - 1]]
        if rest.at_end:
            starts = starts[np.diff(rows[starts], append=-1) != 0]
        yield rows[starts].astype(np.int64), sums[starts + rest.run] - sums[starts]
