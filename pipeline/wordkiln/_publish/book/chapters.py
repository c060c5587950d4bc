"""Which puzzles a book holds, and in what order."""

from collections.abc import Iterator, Sequence, Set
from itertools import count, zip_longest
from pathlib import Path
from typing import NamedTuple

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._base.settings import DIFFICULTIES, LONGEST_WORD
from wordkiln._games.cards import DIFFICULTY_NAMES, Card, Example, Showing
from wordkiln._games.contract import Game, Puzzle, game_named
from wordkiln._games.fields import WORDS
from wordkiln._graphs.moves import MoveRule, rule_named
from wordkiln._languages.language import Language, split_letters
from wordkiln._languages.translation import ENGLISH, Translation
from wordkiln._puzzles.pack_files import read_pack

LONGEST_CHAIN = 200
"""The most words of one puzzle that a card holds."""


class Selection(NamedTuple):
    """Puzzles of one pack. With `keeps_order`, an editor chose their order."""

    source: Path
    game: Game
    rule: MoveRule
    language: Language
    showing: Showing
    puzzles: list[Puzzle]
    keeps_order: bool = False

    def card(self, puzzle: Puzzle, t: Translation = ENGLISH) -> Card:
        return self.game.card(puzzle, self.language, self.showing, t)

    def example(self, blocked: Set[str], form: str, t: Translation = ENGLISH) -> Example | None:
        """The first worked example that gives away no puzzle and shows no blocked word."""
        examples = self.game.examples(self.rule, self.puzzles, t, form)
        return next((each for each in examples if blocked.isdisjoint(each.words)), None)


class Entry(NamedTuple):
    """A puzzle in the book. `label` goes in its caption, and `origin` names it in an error."""

    number: int
    label: str
    card: Card
    origin: str


class Chapter(NamedTuple):
    """A chapter begins with the rules of the games in `teaches`."""

    title: str
    entries: list[Entry]
    teaches: Sequence[Selection]


def packs_at(path: Path) -> list[Path]:
    """A pack file, or the packs in a folder."""
    if not path.is_dir():
        return [path]
    if found := [file for game in GAMES if (file := path / f"{game}.json").exists()]:
        return found
    raise InputError(
        f"{path} holds no {' or '.join(f'{game}.json' for game in GAMES)}. "
        "Give --pack a pack's file, or a folder from `wordkiln packs --output`."
    )


def read_packs(paths: Sequence[Path], games: Sequence[str], showing: Showing) -> list[Selection]:
    """The whole packs of these games, or of all. A pack's own form applies if none was chosen."""
    packs = {path: read_pack(path) for path in paths}
    held = [pack["game"] for pack in packs.values()]
    if absent := [game for game in games if game not in held]:
        raise InputError(
            f"There is no {absent[0]} pack among {', '.join(map(str, paths))}. "
            f"Leave out --game {absent[0]}, or make that pack with `wordkiln packs`."
        )
    selections = []
    for path, pack in packs.items():
        game, puzzles = game_named(pack["game"]), pack["puzzles"]
        if game.name not in (games or GAMES):
            continue
        for place, puzzle in enumerate(puzzles, 1):
            for flaw in _flaws(game, puzzle):
                raise InputError(f"{path}, puzzle {place}: {flaw}. Correct it, or take it out.")
        rule, language = rule_named(pack["moves"]), Language(pack["language"])
        shown = showing._replace(form=showing.form or pack.get("form", ""))
        keeps_order = pack.get("ordered", False)
        selections.append(Selection(path, game, rule, language, shown, puzzles, keeps_order))
    return selections


def select(
    paths: Sequence[Path],
    games: Sequence[str] = (),
    levels: Sequence[str] = (),
    most: int | None = None,
    showing: Showing = Showing(),  # noqa: B008
) -> list[Selection]:
    """At `most` so many puzzles of each pack. No games, or no levels, means the usual ones."""
    packs = read_packs(paths, games, showing)
    if not games and (usual := [pack for pack in packs if pack.game.is_in_book]):
        for game in (pack.game.name for pack in packs if not pack.game.is_in_book):
            log.info(f"The {game} pack is left out. It is printed only if --game names it.")
        packs = usual
    chosen = [_printable(pack, levels or DIFFICULTIES) for pack in packs]
    if empty := [str(pack.source) for pack in chosen if not pack.puzzles]:
        wanted = f"{' or '.join(levels)} puzzles" if levels else "puzzles"
        lack = f"There are no {wanted} to print in {', '.join(empty)}."
        if len(empty) == len(chosen):
            raise InputError(f"{lack} Make a pack that has some with `wordkiln packs`.")
        log.warning(f"{lack} The book has only the other games.")
    return [pack._replace(puzzles=pack.puzzles[:most]) for pack in chosen if pack.puzzles]


def _printable(pack: Selection, levels: Sequence[str]) -> Selection:
    """The puzzles that suit the levels and the form. Any first few are even over the levels."""
    game, form = pack.game, pack.showing.form
    wanted = [puzzle for puzzle in pack.puzzles if puzzle["difficulty"] in levels]
    puzzles = [puzzle for puzzle in wanted if not game.misfit(puzzle, form)]
    if misfit := next((each for each in wanted if game.misfit(each, form)), None):
        log.warning(
            f"Left out {counted(len(wanted) - len(puzzles), 'puzzle')} of {pack.source} that "
            f"cannot be {form}, such as {game.label(misfit)}: {game.misfit(misfit, form)}. "
            f"`wordkiln packs --form {form}` draws only those that can."
        )
    if not pack.keeps_order:
        # An id is a hash, so this order is a fair sample however the pack itself is sorted.
        puzzles.sort(key=lambda puzzle: str(puzzle["id"]))
        piles = [[each for each in puzzles if each["difficulty"] == at] for at in DIFFICULTIES]
        puzzles = [puzzle for turn in zip_longest(*piles) for puzzle in turn if puzzle]
    return pack._replace(puzzles=puzzles)


def first_puzzles(selections: Sequence[Selection], total: int) -> list[Selection]:
    """So many puzzles in all, taken from each pack in turn."""
    turns = ((turn, at) for at, each in enumerate(selections) for turn in range(len(each.puzzles)))
    takers = [at for _, at in sorted(turns)[:total]]
    return [
        each._replace(puzzles=each.puzzles[: takers.count(at)])
        for at, each in enumerate(selections)
    ]


def chapters_of(selections: Sequence[Selection], mix: bool, t: Translation) -> list[Chapter]:
    """A chapter for each game; or with `mix`, one of rules and then one for each difficulty."""
    numbers = count(1)

    def entry(pack: Selection, puzzle: Puzzle) -> Entry:
        label = t(pack.game.chapter_title if mix else DIFFICULTY_NAMES[puzzle["difficulty"]])
        origin = f"{pack.game.label(puzzle)} in {pack.source}"
        return Entry(next(numbers), label, pack.card(puzzle, t), origin)

    if not mix:
        return [
            Chapter(t(pack.game.chapter_title), [entry(pack, p) for p in _rising(pack)], [pack])
            for pack in selections
        ]
    chapters = [Chapter(t("How to play"), [], selections)]
    for level in DIFFICULTIES:
        # Each game is spread evenly through the chapter, however many puzzles it has.
        spread = []
        for pack in selections:
            puzzles = [puzzle for puzzle in _rising(pack) if puzzle["difficulty"] == level]
            spread += [((at + 0.5) / len(puzzles), pack, each) for at, each in enumerate(puzzles)]
        if entries := [entry(*each[1:]) for each in sorted(spread, key=lambda each: each[0])]:
            chapters.append(Chapter(t(DIFFICULTY_NAMES[level]), entries, []))
    return chapters


def _rising(pack: Selection) -> list[Puzzle]:
    """Easiest first, and then shortest first, which puts cards of one height side by side."""

    def effort(puzzle: Puzzle) -> tuple[int, int]:
        length = sum(_list_lengths(pack.game, puzzle).values())
        return DIFFICULTIES.index(puzzle["difficulty"]), length

    return pack.puzzles if pack.keeps_order else sorted(pack.puzzles, key=effort)


def _list_lengths(game: Game, puzzle: Puzzle) -> dict[str, int]:
    lists = (name for name, field in game.fields.items() if field.kind is WORDS)
    return {name: len(puzzle.get(name) or ()) for name in lists}


def _flaws(game: Game, puzzle: Puzzle) -> Iterator[str]:
    """What would make the printed puzzle disagree with its answer, or too long to print."""
    yield from game.contradictions(puzzle)
    for name, length in _list_lengths(game, puzzle).items():
        if length > LONGEST_CHAIN:
            yield f"`{name}` has more than the {LONGEST_CHAIN} words that the book prints"
    if any(len(split_letters(word)) > LONGEST_WORD for word in game.shown_words(puzzle)):
        yield f"a word has more than {LONGEST_WORD} letters"
