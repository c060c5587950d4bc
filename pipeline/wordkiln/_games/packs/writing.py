"""Drawing each game's pack from a build, and writing its files."""

from collections import Counter

import numpy as np

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.arrays import Ints
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES, SIZES, Settings, flag_of
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.loading import read_word_list
from wordkiln._games.draws.order import Order
from wordkiln._games.draws.rejections import by_difficulty, write_rejections
from wordkiln._games.packs.choosing import Avoided, Drawn, draw_pack
from wordkiln._games.packs.files import pack_of, pack_table
from wordkiln._games.packs.text import pack_lines
from wordkiln._games.registry import game_named
from wordkiln._runner.output import Output

_SHARED_FILTERS = ("theme", "length", "difficulty")
_EXAMPLES = 5


def write_packs(build: StoredBuild, settings: Settings, output: Output, avoided: Avoided) -> None:
    """Write the packs that the settings ask for, with their lines of the summary."""
    order, games = order_of(settings, build.lexicon), _in_order(settings.game, GAMES)
    for game in set(GAMES) - set(games):
        for name in game_named(game).filters:
            if getattr(settings, name):
                log.warning(f"{flag_of(name)} has no effect without --game {game}.")
    drawn = {
        game.name: draw_pack(game, game.open_pool(build), order, avoided)
        for game in map(game_named, games)
    }
    total = sum(len(each.puzzles) for each in drawn.values())
    output.notes.append(f"{counted(total, 'puzzle')}, drawn with seed {settings.seed}")
    for game, each in drawn.items():
        puzzles = each.puzzles
        pack = pack_of(game, build.lexicon.language.code, build.rule.name, puzzles)
        output.json(f"{game}.json", pack, len(puzzles))
        output.table(f"{game}.parquet", pack_table(pack))
        output.lines(f"{game}.txt", pack_lines(pack))
        output.notes += _notes(game, each, order, settings)
    write_rejections({game: each.rejections for game, each in drawn.items()}, output)


def order_of(settings: Settings, lexicon: Lexicon) -> Order:
    return Order(
        settings.count,
        settings.seed,
        _in_order(settings.difficulty, DIFFICULTIES),
        settings.par,
        settings.length,
        _in_order(settings.size, SIZES),
        _theme(settings, lexicon),
        settings.topic,
        settings.end,
    )


def _in_order(chosen: tuple[str, ...], choices: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in choices if each in chosen) or choices


def _theme(settings: Settings, lexicon: Lexicon) -> Ints | None:
    if not settings.theme:
        return None
    found = {word: lexicon.find(word) for word in read_word_list(settings.theme, lexicon.language)}
    unusable = [
        word for word, number in found.items() if number is None or not lexicon.common[number]
    ]
    if unusable:
        more = "..." if len(unusable) > _EXAMPLES else "."
        log.warning(
            f"{settings.theme}: {counted(len(unusable), 'word')} cannot start a puzzle, being "
            f"uncommon or not in the dictionary: {', '.join(unusable[:_EXAMPLES])}{more} "
            "--dictionary and --common can add words."
        )
    return np.array([number for number in found.values() if number is not None], np.int64)


def _notes(game: str, drawn: Drawn, order: Order, settings: Settings) -> list[str]:
    taken = Counter(puzzle["difficulty"] for puzzle in drawn.puzzles)
    notes = drawn.notes + drawn.warnings
    if drawn.warnings:
        log.warning(
            f"The {game} supply ran short, so the pack's rules were relaxed: "
            f"{'; '.join(drawn.warnings)}."
        )
    scarce = [
        each for each in order.difficulties if taken[each] < order.count // len(order.difficulties)
    ]
    if len(drawn.puzzles) < order.count:
        notes.append(_dry_note(game, drawn, order, settings))
        log.warning(f"The {game} pack has {notes[-1]}.")
    elif scarce:
        notes.append(f"too few {' or '.join(scarce)} puzzles, so others make up the count")
    return [
        f"{game}: {by_difficulty(taken.elements())}",
        *(f"  {note}" for note in notes),
    ]


def _dry_note(game: str, drawn: Drawn, order: Order, settings: Settings) -> str:
    made = f"only {len(drawn.puzzles):,}" if drawn.puzzles else "none"
    note = f"{made} of {counted(order.count, 'puzzle')}: "
    note += drawn.rejections.dry_note()
    names = (*_SHARED_FILTERS, *game_named(game).filters)
    others = [flag_of(name) for name in names if getattr(settings, name)]
    others = [flag for flag in others if flag not in note]
    return note + (f", with {' and '.join(others)} also in force" if others else "")
