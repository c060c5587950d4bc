"""Drawing each game's pack from a build, and writing its files."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.arrays import Floats, Ints
from wordkiln._base.hashing import seed_of
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES, FORMS, PACKS, Settings, flag_of, names_in
from wordkiln._base.table_files import write_csv
from wordkiln._games.contract import Game, Puzzle, Rest, all_games, game_named
from wordkiln._games.pool import LOOSE_RANK, Pool, PuzzleRequest, has_id_or_identity, open_pool
from wordkiln._games.rejections import Rejections, by_difficulty, write_rejections
from wordkiln._languages.translation import CATALOGUE, translation_for
from wordkiln._puzzles import themes
from wordkiln._puzzles.kernels import EITHER
from wordkiln._puzzles.naming import Known
from wordkiln._puzzles.pack_files import pack_lines, pack_of, pack_table
from wordkiln._puzzles.picker import REUSED, Pick, Picker, Place
from wordkiln._puzzles.sheets import pack_sheet, read_own_puzzles
from wordkiln._puzzles.vetoes import Vetoes
from wordkiln._runner.output import Output

_SHARED_FILTERS = ("theme", "length", "difficulty", "audience", "exclude")


class Avoided(NamedTuple):
    """A pack never has a vetoed or `excluded` puzzle, and takes a `scheduled` one last.

    Those two have, for each game's name, a set of ids and identities. `on_days` reads the ledger.
    """

    vetoes: Vetoes
    excluded: Mapping[str, Set[str]]
    scheduled: Mapping[str, Set[str]]
    on_days: Callable[[], Iterable[tuple[str, Puzzle]]]


class Drawn(NamedTuple):
    """A game's pack, the candidates that were turned away, and its lines of the summary."""

    puzzles: list[Puzzle]
    rejections: Rejections
    notes: list[str]


def write_packs(build: StoredBuild, settings: Settings, output: Output, avoided: Avoided) -> None:
    """Write the packs that the settings ask for, with their lines of the summary."""
    translation = translation_for(build.lexicon.language, settings.messages)
    if translation.source:  # `verify` needs it after the user's file has changed, or ours has.
        output.path(CATALOGUE).write_bytes(translation.source)
    drawn = make_packs(build, settings, avoided)
    total = counted(sum(len(each.puzzles) for each in drawn.values()), "puzzle")
    source = f"from {settings.from_.name}" if settings.from_ else f"drawn with seed {settings.seed}"
    output.notes.append(f"{total}, {source}")
    for game, (puzzles, _, notes) in drawn.items():
        pack = pack_of(game, build.lexicon.language.code, settings.moves, puzzles)
        if settings.from_:
            pack = {"format_version": pack["format_version"], "ordered": True, **pack}
        if "form" in game_named(game).filters:
            pack = {
                "format_version": pack["format_version"],
                "form": settings.form or FORMS[0],
                **pack,
            }
        output.json(f"{game}.json", pack, len(puzzles))
        output.table(f"{game}.parquet", pack_table(pack))
        output.lines(f"{game}.txt", pack_lines(pack, translation))
        write_csv(pack_sheet(pack), output.path(f"{game}.csv", len(puzzles)))
        output.notes.append(f"{game}: {by_difficulty(each['difficulty'] for each in puzzles)}")
        output.notes += [f"  {note}" for note in notes]
    write_rejections({game: each.rejections for game, each in drawn.items()}, output)


def make_packs(build: StoredBuild, settings: Settings, avoided: Avoided) -> dict[str, Drawn]:
    if settings.from_:
        idle = (name for name in names_in(PACKS) if name not in ("from_", "game", "form"))
        for name in (each for each in idle if getattr(settings, each) != getattr(Settings, each)):
            log.warning(f"{flag_of(name)} has no effect with --from.")
        pools = {game.name: open_pool(game, build) for game in all_games()}
        known = Known(pools, avoided.on_days)
        own = read_own_puzzles(settings.from_, pools, known, settings.game, settings.form or "")
        return {game: Drawn(own[game], Rejections(), []) for game in GAMES if game in own}
    theme = themes.read_theme(settings.theme, build) if settings.theme else None
    drawn = {}
    for game in all_games():
        if game.name in (settings.game or GAMES):
            drawn[game.name] = _draw(open_pool(game, build), settings, theme, avoided)
            continue
        for name in (each for each in game.filters if getattr(settings, each)):
            log.warning(f"{flag_of(name)} has no effect without --game {game.name}.")
    for name, puzzle in avoided.on_days() if settings.veto else ():
        avoided.vetoes.forbid(game_named(name), puzzle)
    avoided.vetoes.warn_of_unmatched(drawn, "the packs")
    return drawn


def _draw(pool: Pool, settings: Settings, theme: Ints | None, avoided: Avoided) -> Drawn:
    game, rejections = pool.game, Rejections(theme)
    request = PuzzleRequest(
        count=settings.count,
        difficulty=tuple(filter(settings.difficulty.__contains__, DIFFICULTIES)) or DIFFICULTIES,
        length=settings.length,
        theme=theme,
        audience=settings.audience,
        **{name: getattr(settings, name) for name in game.filters},
    )
    excluded, scheduled = (each.get(game.name, set()) for each in avoided[1:3])
    table = pool.candidates(request, rejections, excluded | scheduled)
    is_free = rejections.keep("puzzles in --exclude", ~has_id_or_identity(table, excluded))
    # Show the vetoes the whole pool, lest one whose puzzle is filtered out be called unmatched.
    avoided.vetoes.allow(game, pool.table)
    table, lines = table.filter(is_free), avoided.vetoes.first_lines(game, table)[is_free]
    picker = Picker({game: table}, for_pack=True)
    picker.draw_last(game, has_id_or_identity(table, scheduled))
    places = _places(game, request, min(request.count, len(table)), settings.seed)
    picks = _without_vetoed(picker, places, lines, rejections)

    rows = table.take(np.array([pick.row for pick in picks], np.int64))
    puzzles = sorted(pool.puzzles(rows), key=lambda each: DIFFICULTIES.index(each["difficulty"]))
    themes.warn_of_unused(game, puzzles, rejections, request, pool.build)
    notes = _variety_notes(game, puzzles, Counter(rest for pick in picks for rest in pick.broken))
    notes += _relaxations(game, rows, scheduled)
    return Drawn(
        puzzles, rejections, notes + _shortfalls(game, puzzles, rejections, request, settings)
    )


def _places(game: Game, request: PuzzleRequest, count: int, seed: int) -> list[Place]:
    """A run of places for each difficulty. The hard ones, which are scarcest, are drawn first.

    All places have one seed, so a candidate is as lucky at each. That is why a small change to the
    word list leaves most of a pack as it was.
    """
    places: list[Place] = []
    for at, difficulty in enumerate(request.difficulty):
        size = len(range(at, count, len(request.difficulty)))
        sides = [EITHER] * size
        if game.even_split:  # To take the two sides in turn would give the answers away.
            lots = [seed_of(seed, difficulty, place) for place in range(size)]
            sides = ((len(places) + np.argsort(lots)) % 2).tolist()
        for side in sides:
            places.append(Place(game, count - len(places), difficulty, seed_of(seed), side))
    return places


def _without_vetoed(
    picker: Picker, places: list[Place], lines: Floats, rejections: Rejections
) -> list[Pick]:
    """Draw as if there were no veto, and then replace the vetoed puzzles, line by line of the file.

    So a veto that is added to the file moves nothing else. A vetoed puzzle still counts as used at
    its place, so that its replacement does not resemble it.
    """
    picks = dict(enumerate(picker.draw(places)))
    taken = [(places[at], pick.row) for at, pick in picks.items() if pick]
    while vetoed := [(lines[p.row], at) for at, p in picks.items() if p and lines[p.row] < np.inf]:
        _, at = min(vetoed)
        (pick,) = picker.draw([places[at]], taken)
        picks[at] = pick if pick and REUSED not in pick.broken else None
        taken += [(places[at], pick.row)] if pick else []
        rejections.add("vetoed puzzles", 1, 1)
    return [pick for pick in picks.values() if pick]


def _variety_notes(game: Game, puzzles: list[Puzzle], broken: Counter[Rest]) -> list[str]:
    notes = [
        f"{times:,} with {rest.what} that returns within {rest.days} places"
        for rest, times in broken.items()
    ]
    if game.even_split and puzzles:
        yes = sum(puzzle[game.even_split.field] for puzzle in puzzles)
        remark = ": some difficulty has too few of one kind" * (abs(len(puzzles) - 2 * yes) > 1)
        notes.insert(0, game.even_split.note.format(yes, len(puzzles) - yes) + remark)
    return notes


def _relaxations(game: Game, rows: pa.Table, scheduled: Set[str]) -> list[str]:
    counts = {
        "are in the schedule too": has_id_or_identity(rows, scheduled).sum(),
        "were found on looser rules for their words": (
            np.asarray(rows["rank"]) >= LOOSE_RANK
        ).sum(),
    }
    if notes := [f"{count:,} {what}" for what, count in counts.items() if count]:
        log.warning(
            f"The {game.name} supply ran short, so the pack's rules were relaxed: "
            f"{'; '.join(notes)}."
        )
    return notes


def _shortfalls(
    game: Game,
    puzzles: list[Puzzle],
    rejections: Rejections,
    request: PuzzleRequest,
    settings: Settings,
) -> list[str]:
    """A line on a pack that is short, which is also a warning, or on one that is uneven."""
    if len(puzzles) < request.count:
        made = f"only {len(puzzles):,}" if puzzles else "none"
        note = f"{made} of {counted(request.count, 'puzzle')}: {rejections.why_too_few()}"
        given = (name for name in (*_SHARED_FILTERS, *game.filters) if getattr(settings, name))
        if others := [flag for flag in map(flag_of, given) if flag not in note]:
            note += f", with {' and '.join(others)} also in force"
        log.warning(f"The {game.name} pack has {note}.")
        return [note]
    taken = Counter(puzzle["difficulty"] for puzzle in puzzles)
    share = request.count // len(request.difficulty)
    scarce = " or ".join(each for each in request.difficulty if taken[each] < share)
    return [f"too few {scarce} puzzles, so others make up the count"] if scarce else []
