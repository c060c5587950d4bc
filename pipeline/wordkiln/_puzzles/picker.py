"""The picker, which fills the places of a schedule or a pack. A pack's places count as days.

Each game lists what should not come back soon, such as a topic or a clue: see `Rest`. Each such
thing is a *key*. For each place in turn, the picker takes the candidate that costs least:

| From the dearest down | Costs |
| --- | --- |
| The puzzle has been used | 1,000,000,000 or more |
| Each step from the wanted difficulty | 10,000,000 |
| A key that returns `gap` days from another use, within its `days` | weight × (2 − gap / days) |
| The candidate is kept for the other use: packs, or days | 7,500 |
| Each step of rank | 5,000 |
| Luck, from a hash of the candidate's id and the place's seed | 0 to 20; in a pack, to 200 |

A draw depends only on the candidates and on what the other places hold, not on the order in which
they came to hold it. So a schedule made in many runs equals one made at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints, offsets_of
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import FIRM, Game, Puzzle, Rest
from wordkiln._puzzles import kernels
from wordkiln._puzzles.kernels import EMPTY, LEVELS, NEVER, UNIT

REUSED = Rest("a reused puzzle", ("identity",), 10_000_000, 1_000_000_000)
_REUSED_SOON = Rest(REUSED.what, REUSED.fields, 365, 1_000_000_000_000)
"""When a pool is spent, this keeps a scarce difficulty's few puzzles from returning every week."""
_RANK_COST, _KEPT_COST = 5_000, 7_500
_LAST_RESORT_COST = 100_000_000
_LUCK, _PACK_LUCK = 20, 200
"""The more that luck decides, the less one changed pick upsets the later ones."""


class Place(NamedTuple):
    """A place to fill. `side` is the value that it wants in the game's `even_split` field."""

    game: Game
    day: float
    difficulty: str
    seed: int
    side: int = kernels.EITHER


class Pick(NamedTuple):
    """A row of the game's candidates, and the firm rests that it does not keep."""

    row: int
    bent: list[Rest]


def is_kept_for_packs(puzzle_id: str) -> bool:
    """One puzzle in three is. Packs draw these first and the schedule last, so they stay apart."""
    return int(puzzle_id[-4:], 16) % 3 == 0


class Picker:
    """Draws from each game's `candidates`, for a pack or else for the schedule.

    `standing` has the puzzles that already have a day, whether they are candidates or not.
    """

    def __init__(
        self,
        candidates: Mapping[Game, pa.Table],
        standing: Mapping[Game, Sequence[tuple[float, Puzzle]]] = {},
        for_pack: bool = False,
    ) -> None:
        self._games, self._most_luck = list(candidates), (_PACK_LUCK if for_pack else _LUCK) * UNIT
        sizes = [len(candidates[game]) + len(standing.get(game, ())) for game in self._games]
        self._offsets = offsets_of(np.array(sizes, np.int64))
        self._costs = np.full(sum(sizes), NEVER)
        self._levels, self._sides, self._hashes = np.zeros((3, sum(sizes)), np.int64)
        self._standing: list[tuple[float, int]] = []
        self._rests: list[tuple[Rest, int]] = []
        uses = []
        for first, (game, table) in zip(self._offsets.tolist(), candidates.items(), strict=False):
            self._describe(game, table, slice(first, first + len(table)), for_pack)
            placed = standing.get(game, ())
            self._standing += [(day, at) for at, (day, _) in enumerate(placed, first + len(table))]
            rests = (REUSED, _REUSED_SOON, *game.rests)
            columns = _columns(game, table, [puzzle for _, puzzle in placed], rests)
            for place, rest in enumerate(rests):
                kind = hash((rest, None if rest.in_any_game else game))
                for rows, keys in _keys(rest, columns):
                    uses.append(np.stack([rows + first, keys + kind, 0 * rows + len(self._rests)]))
                self._rests.append((rest, 1 << place if rest.weight >= FIRM else 0))
        self._number_the_keys(*np.concatenate([np.zeros((3, 0), np.int64), *uses], axis=1))

    def draw_last(self, game: Game, rows: Flags) -> None:
        """Draw these candidates only when no other is unused."""
        first = self._offsets[self._games.index(game)]
        self._costs[first + np.flatnonzero(rows)] += _LAST_RESORT_COST * UNIT

    def draw(
        self, places: Sequence[Place], taken: Sequence[tuple[Place, int]] = ()
    ) -> list[Pick | None]:
        """A pick for each place; None for a game without candidates.

        `taken` has the places that an earlier draw filled, each with its row.
        """
        first_of = dict(zip(self._games, self._offsets.tolist(), strict=False))
        number_of = {game: number for number, game in enumerate(self._games)}
        filled = self._standing + [(place.day, first_of[place.game] + row) for place, row in taken]
        days = np.array([place.day for place in places] + [day for day, _ in filled], np.float64)
        columns = [
            (number_of[game], DIFFICULTIES.index(difficulty), side, seed, EMPTY, 0)
            for game, _, difficulty, seed, side in places
        ] + [(0, 0, 0, 0, row, 0) for _, row in filled]
        order = np.argsort(days, kind="stable")
        games, levels, sides, seeds, rows, bent = (
            np.array(columns, np.int64).reshape(-1, 6)[order].T.copy()
        )
        timeline = kernels.Timeline(
            games, days[order], levels, sides, seeds, rows, bent, self._most_luck
        )
        kernels.fill(self._rows(), self._unused_keys(), timeline)

        ours = np.argsort(order)[: len(places)]
        picks: list[Pick | None] = []
        for place, row, bits in zip(
            places, timeline.rows[ours].tolist(), timeline.bent[ours].tolist(), strict=True
        ):
            rests = enumerate((REUSED, REUSED, *place.game.rests) if bits else ())
            broken = list(dict.fromkeys(rest for at, rest in rests if bits >> at & 1))
            picks.append(None if row == EMPTY else Pick(row - first_of[place.game], broken))
        return picks

    def _describe(self, game: Game, table: pa.Table, rows: slice, for_pack: bool) -> None:
        ids = table["id"].to_pylist()
        is_others = np.array([is_kept_for_packs(each) != for_pack for each in ids], np.bool_)
        self._costs[rows] = (_RANK_COST * np.asarray(table["rank"]) + _KEPT_COST * is_others) * UNIT
        self._hashes[rows] = [int(each[1:16], 16) for each in ids]
        self._levels[rows] = pc.index_in(table["difficulty"], pa.array(DIFFICULTIES))
        if game.even_split:
            self._sides[rows] = table[game.even_split.field].to_pylist()

    def _number_the_keys(self, rows: Ints, hashes: Ints, rests: Ints) -> None:
        """From each use of a key by a row, list the keys row by row, in the order of the rests."""
        numbered = pa.array(hashes).dictionary_encode()
        keys = np.asarray(numbered.indices)
        self._row_keys = keys[np.argsort(rows, kind="stable")].astype(np.uint32)
        self._key_offsets = offsets_of(np.bincount(rows, minlength=len(self._costs)))
        self._rest_of_key = np.zeros(len(numbered.dictionary), np.int64)
        self._rest_of_key[keys] = rests

    def _rows(self) -> kernels.Rows:
        games = np.repeat(np.arange(len(self._games)), np.diff(self._offsets))
        piles = games * LEVELS + self._levels
        by_cost = np.lexsort((self._costs, piles)).astype(np.uint32)
        offsets = offsets_of(np.bincount(piles, minlength=len(self._games) * LEVELS))
        facts = self._costs, self._sides, self._hashes
        return kernels.Rows(by_cost, offsets, *facts, self._key_offsets, self._row_keys)

    def _unused_keys(self) -> kernels.Keys:
        rules = [
            (rest.days, rest.weight * UNIT, rest.free_returns, bit) for rest, bit in self._rests
        ]
        days, weights, free_returns, bits = (
            np.array(rules, np.int64).reshape(-1, 4)[self._rest_of_key].T.copy()
        )
        never, after = np.full(len(days), np.inf), np.zeros(len(self._row_keys))
        return kernels.Keys(
            1.0 * days, 1.0 * weights, free_returns, bits, -never, never, 0 * days, after
        )


def _columns(
    game: Game, candidates: pa.Table, standing: list[Puzzle], rests: Sequence[Rest]
) -> dict[str, pa.Array]:
    """The fields that the rests name, of the candidates and then of the standing puzzles.

    A field that is the same in all the candidates, as with --daily-end, is meant to come back.
    """
    columns = {}
    for name in {name for rest in rests for name in (*rest.fields, rest.only_with)} & {
        *candidates.column_names
    }:
        column = candidates[name].combine_chunks()
        if pa.types.is_list(column.type) or len(column) < 2 or len(column.unique()) > 1:
            values = (game.identity(p) if name == "identity" else p.get(name) for p in standing)
            columns[name] = pa.concat_arrays([column, pa.array(values, column.type)])
    return columns


def _keys(rest: Rest, columns: Mapping[str, pa.Array]) -> Iterator[tuple[Ints, Ints]]:
    """For each field of a rest, the rows that have a key in it, and a hash of that key.

    Python's `hash` differs from run to run, but the picker only asks whether two keys are equal.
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
        # A run's hash is the sum of its words' hashes, so it is the same read backwards.
        sums, starts = offsets_of(hashes), np.arange(len(hashes) - rest.run + 1)
        starts = starts[rows[starts] == rows[starts + rest.run - 1]]
        if rest.at_end:
            starts = starts[np.diff(rows[starts], append=-1) != 0]
        yield rows[starts].astype(np.int64), sums[starts + rest.run] - sums[starts]
