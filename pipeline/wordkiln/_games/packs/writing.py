"""Making each game's pack from a build, and writing its files."""

from collections import Counter

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES, PACKS, SIZES, Settings, flag_of, names_in
from wordkiln._base.table_files import write_csv
from wordkiln._games.contract import Game
from wordkiln._games.draws.order import Order
from wordkiln._games.draws.rejections import Rejections, by_difficulty, write_rejections
from wordkiln._games.packs import themes
from wordkiln._games.packs.choosing import Avoided, Drawn, draw_pack
from wordkiln._games.packs.files import pack_of, pack_table
from wordkiln._games.packs.sheets import pack_sheet, read_own_puzzles
from wordkiln._games.packs.text import pack_lines
from wordkiln._games.registry import all_games
from wordkiln._languages.translation import CATALOGUE, translation_for
from wordkiln._runner.output import Output

_SHARED_FILTERS = ("theme", "length", "difficulty", "exclude")


def write_packs(build: StoredBuild, settings: Settings, output: Output, avoided: Avoided) -> None:
    """Write the packs that the settings ask for, with their lines of the summary."""
    translation = translation_for(build.lexicon.language, settings.messages)
    if translation.source:  # `verify` needs it after the user's file has changed, or ours has.
        output.path(CATALOGUE).write_bytes(translation.source)
    drawn = make_packs(build, settings, avoided)
    total = counted(sum(len(each.puzzles) for each in drawn.values()), "puzzle")
    source = f"from {settings.from_.name}" if settings.from_ else f"drawn with seed {settings.seed}"
    output.notes.append(f"{total}, {source}")
    for game, (puzzles, _, notes, _) in drawn.items():
        pack = pack_of(game, build.lexicon.language.code, build.rule.name, puzzles)
        if settings.from_:
            pack = {"format_version": pack["format_version"], "ordered": True, **pack}
        output.json(f"{game}.json", pack, len(puzzles))
        output.table(f"{game}.parquet", pack_table(pack))
        output.lines(f"{game}.txt", pack_lines(pack, translation))
        write_csv(pack_sheet(pack), output.path(f"{game}.csv", len(puzzles)))
        output.notes.append(f"{game}: {by_difficulty(each['difficulty'] for each in puzzles)}")
        output.notes += [f"  {note}" for note in notes]
    write_rejections({game: each.rejections for game, each in drawn.items()}, output)


def make_packs(build: StoredBuild, settings: Settings, avoided: Avoided) -> dict[str, Drawn]:
    if settings.from_:
        idle = (name for name in names_in(PACKS) if name not in ("from_", "game"))
        for name in (each for each in idle if getattr(settings, each) != getattr(Settings, each)):
            log.warning(f"{flag_of(name)} has no effect with --from.")
        pools = {game.name: game.open_pool(build) for game in all_games()}
        own = read_own_puzzles(settings.from_, pools, settings.game)
        return {game: Drawn(own[game], Rejections(), [], []) for game in GAMES if game in own}
    order, drawn = _order_of(settings, build), {}
    for game in all_games():
        if game.name in (settings.game or GAMES):
            pack = draw_pack(game, game.open_pool(build), order, avoided)
            themes.warn_of_unused(game, pack, order, build)
            drawn[game.name] = pack._replace(
                notes=pack.notes + _shortfalls(game, pack, order, settings)
            )
            continue
        for name in (each for each in game.filters if getattr(settings, each)):
            log.warning(f"{flag_of(name)} has no effect without --game {game.name}.")
    return drawn


def _order_of(settings: Settings, build: StoredBuild) -> Order:
    return Order(
        settings.count,
        settings.seed,
        _in_order(settings.difficulty, DIFFICULTIES),
        settings.par,
        settings.length,
        _in_order(settings.size, SIZES),
        themes.read_theme(settings.theme, build) if settings.theme else None,
        settings.topic,
        settings.end,
    )


def _in_order(chosen: tuple[str, ...], choices: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in choices if each in chosen) or choices


def _shortfalls(game: Game, drawn: Drawn, order: Order, settings: Settings) -> list[str]:
    """Lines for the summary on what had to give way. The graver ones are warnings too."""
    notes = list(drawn.relaxations)
    if notes:
        log.warning(
            f"The {game.name} supply ran short, so the pack's rules were relaxed: "
            f"{'; '.join(notes)}."
        )
    taken = Counter(puzzle["difficulty"] for puzzle in drawn.puzzles)
    share = order.count // len(order.difficulties)
    if len(drawn.puzzles) < order.count:
        notes.append(_dry_note(game, drawn, order, settings))
        log.warning(f"The {game.name} pack has {notes[-1]}.")
    elif scarce := [each for each in order.difficulties if taken[each] < share]:
        notes.append(f"too few {' or '.join(scarce)} puzzles, so others make up the count")
    return notes


def _dry_note(game: Game, drawn: Drawn, order: Order, settings: Settings) -> str:
    made = f"only {len(drawn.puzzles):,}" if drawn.puzzles else "none"
    note = f"{made} of {counted(order.count, 'puzzle')}: {drawn.rejections.dry_note()}"
    flags = (flag_of(name) for name in (*_SHARED_FILTERS, *game.filters) if getattr(settings, name))
    others = [flag for flag in flags if flag not in note]
    return note + (f", with {' and '.join(others)} also in force" if others else "")
