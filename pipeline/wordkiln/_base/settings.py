"""Every setting, declared once. Flags, `wordkiln.toml` and the Python API all derive from here."""

from dataclasses import dataclass, field, fields
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES, MOVE_RULES

T = TypeVar("T")

DIFFICULTIES = ("easy", "medium", "hard")
CHILD = "child"
SIZES = ("short", "medium", "long")
FORMS = ("graded", "ordered", "shuffled", "hidden", "plain")
"""How a ladder is printed. `graded` is `ordered` for an easy one, and else `shuffled`."""
LONGEST_WORD = 64

DICTIONARY, GRAPHS, PACKS, SCHEDULE, RUN = "Dictionary", "Graphs", "Packs", "Schedule", "Run"
PUZZLES = "Puzzles"


@dataclass(frozen=True)
class Rule:
    """How a setting is given and checked.

    `kind` is one of: text, number, flag, date, span (`5` or `4-6`), path, file (a path whose
    contents are an input of the stages that use it) and source (a file, or a name or address).
    """

    group: str
    kind: str
    help: str
    many: bool = False
    remembered: bool = False
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int | None = None

    @property
    def is_input(self) -> bool:
        """Whether the setting may name a file that is read but never written, and so a pipe."""
        return self.kind in ("file", "source")


def _setting(default: T, group: str, kind: str, help: str, **more: Any) -> T:
    more.setdefault("remembered", group in (DICTIONARY, PUZZLES, SCHEDULE))
    rule = Rule(group, kind, help, many=isinstance(default, tuple), **more)
    return field(default=default, metadata={"rule": rule})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The checked settings of one run."""

    dictionary: tuple[str, ...] = _setting(
        ("english",),
        DICTIONARY,
        "source",
        "A catalogue name, file, folder, URL or -. Repeat to merge.",
    )
    sha256: str | None = _setting(None, DICTIONARY, "text", "The checksum that a URL must have.")
    data_dir: Path | None = _setting(None, DICTIONARY, "path", "Where downloads are kept.")
    format: str | None = _setting(None, DICTIONARY, "text", "The list's format, if not as found.")
    encoding: str | None = _setting(None, DICTIONARY, "text", "The list's text encoding.")
    column: str | None = _setting(
        None, DICTIONARY, "text", "The name or number of the column that holds the words."
    )
    count_column: str | None = _setting(
        None, DICTIONARY, "text", "The name or number of the column that holds their counts."
    )
    symbols: str = _setting(
        "letters",
        DICTIONARY,
        "text",
        "What a letter is, for transcriptions: a character as written, an item between spaces, "
        "or an IPA segment.",
        choices=("letters", "exact", "spaces", "ipa"),
    )
    spelling_column: str | None = _setting(
        None, DICTIONARY, "text", "With --symbols, the column that holds the ordinary spellings."
    )
    ignore_stress: bool = _setting(
        False, DICTIONARY, "flag", "With --symbols spaces, read AE0, AE1 and AE2 as AE."
    )
    inflect: bool = _setting(False, DICTIONARY, "flag", "Expand a Hunspell .dic by its .aff.")
    language: str = _setting(
        "en", DICTIONARY, "text", "The language code, for letters, common words and blocking."
    )
    min_length: int = _setting(
        2, DICTIONARY, "number", "The fewest letters in a word.", least=1, most=LONGEST_WORD
    )
    max_length: int = _setting(
        LONGEST_WORD, DICTIONARY, "number", "The most letters.", least=1, most=LONGEST_WORD
    )
    drop_capitalised: bool = _setting(
        False, DICTIONARY, "flag", "Drop entries with a capital, such as names."
    )
    fold_accents: bool = _setting(
        False, DICTIONARY, "flag", "Remove accents, but not from the language's own letters."
    )
    common: str | None = _setting(
        None, DICTIONARY, "source", "A plain, ranked or counted list of common words, or 'all'."
    )
    common_top: int | None = _setting(
        None, DICTIONARY, "number", "How many of the best-known words are common.", least=1
    )
    accept: tuple[Path, ...] = _setting(
        (), DICTIONARY, "file", "A list of words to add as legal moves, but never as common ones."
    )
    block: tuple[Path, ...] = _setting((), DICTIONARY, "file", "A list of words to take out.")
    sensitive: tuple[Path, ...] = _setting(
        (), DICTIONARY, "file", "A list of words to accept, but never print in a puzzle."
    )
    allow: tuple[Path, ...] = _setting(
        (), DICTIONARY, "file", "A list of words to treat as neither blocked nor sensitive."
    )
    no_blocklist: bool = _setting(
        False, DICTIONARY, "flag", "Do without the built-in lists of blocked and sensitive words."
    )

    moves: str = _setting(
        "edit",
        GRAPHS,
        "text",
        "A move replaces a letter. With edit it may insert or delete one; with +anagram, reorder.",
        choices=MOVE_RULES,
        remembered=True,
    )
    arrows: bool = _setting(
        False, GRAPHS, "flag", "Find anagram arrows even above 1,000,000 words.", remembered=True
    )
    top: int = _setting(
        2000, GRAPHS, "number", "How many survival starting words.", least=1, remembered=True
    )
    with_sensitive: bool = _setting(
        False, GRAPHS, "flag", "Keep starts whose best chain has a sensitive word.", remembered=True
    )
    baseline: int = _setting(
        0,
        GRAPHS,
        "number",
        "Compare the statistics with those of this many random lexicons.",
        most=1000,
        remembered=True,
    )

    topic_file: Path | None = _setting(None, PUZZLES, "file", "A table of topic, word to add.")
    clue_file: Path | None = _setting(None, PUZZLES, "file", "A table of word, clue to add.")
    veto: Path | None = _setting(None, PUZZLES, "file", "Ids, starts or pairs never to draw.")
    messages: Path | None = _setting(
        None, PUZZLES, "file", "A .po catalogue of what players read; see `wordkiln messages`."
    )

    count: int = _setting(300, PACKS, "number", "Puzzles in each game's pack.", least=1)
    seed: int = _setting(0, PACKS, "number", "Another seed draws another pack.")
    game: tuple[str, ...] = _setting((), PACKS, "text", "Only this game.", choices=GAMES)
    difficulty: tuple[str, ...] = _setting(
        (), PACKS, "text", "Only this difficulty.", choices=DIFFICULTIES
    )
    par: tuple[int, int] | None = _setting(None, PACKS, "span", "Ladder par: 5, or 4-6.", least=1)
    length: tuple[int, int] | None = _setting(
        None, PACKS, "span", "Letters in the start and end: 5, or 4-6.", least=1
    )
    size: tuple[str, ...] = _setting((), PACKS, "text", "Only this survival size.", choices=SIZES)
    theme: Path | None = _setting(None, PACKS, "file", "A list that starts and ends come from.")
    topic: tuple[str, ...] = _setting((), PACKS, "text", "Only ladders on this topic.")
    end: str | None = _setting(None, PACKS, "text", "Only ladders that lead to this word.")
    key_letter: bool = _setting(
        False, PACKS, "flag", "Survival in which every word must hold the puzzle's key letter."
    )
    audience: str | None = _setting(
        None, PACKS, "text", "Only words that a child of eight knows.", choices=(CHILD,)
    )
    form: str | None = _setting(
        None,
        PACKS,
        "text",
        "How the text shows ladders. Default: easy ones ordered, and the others shuffled.",
        choices=FORMS,
    )
    exclude: tuple[Path, ...] = _setting(
        (), PACKS, "file", "Leave out the puzzles of this pack, folder of packs or ledger."
    )
    from_: Path | None = _setting(
        None, PACKS, "file", "Make packs of exactly this table's puzzles."
    )

    start: date | None = _setting(None, SCHEDULE, "date", "The first day; else the first run's.")
    days: int = _setting(365, SCHEDULE, "number", "Days to cover.", least=1, most=36_600)
    hours: int = _setting(24, SCHEDULE, "number", "Hours for each puzzle.", least=1, most=8784)
    method: str = _setting(
        "keyed-hash",
        SCHEDULE,
        "text",
        "How a day's puzzle is picked.",
        choices=("keyed-hash", "universal-hash"),
    )
    pattern: str = _setting(
        "easy,easy,medium,medium,medium,hard,hard",
        SCHEDULE,
        "text",
        "Difficulties from Monday to Sunday.",
    )
    daily: tuple[str, ...] = _setting(
        (), SCHEDULE, "text", "Schedule this game; else the ledger's own.", choices=GAMES
    )
    daily_length: tuple[int, int] | None = _setting(
        None, SCHEDULE, "span", "Letters in a daily ladder's ends: 4, or 4-5.", least=1
    )
    daily_par: tuple[int, int] | None = _setting(
        None, SCHEDULE, "span", "A daily ladder's par: 5, or 4-6.", least=1
    )
    daily_end: str | None = _setting(None, SCHEDULE, "text", "Every daily ladder's last word.")
    daily_key_letter: bool = _setting(False, SCHEDULE, "flag", "Daily survival has a key letter.")
    daily_audience: str | None = _setting(
        None, SCHEDULE, "text", "Dailies have only words that a child knows.", choices=(CHILD,)
    )
    ledger: Path | None = _setting(None, SCHEDULE, "path", "Keep the ledger here.")
    pins: Path | None = _setting(None, SCHEDULE, "file", "A table of date, game, word or pair.")
    today: date | None = _setting(
        None, SCHEDULE, "date", "Stand in for the clock.", remembered=False
    )
    redo_from: date | None = _setting(
        None, SCHEDULE, "date", "Draw the future days from this one anew.", remembered=False
    )
    upgrade: bool = _setting(
        False,
        SCHEDULE,
        "flag",
        "Draw the future days anew, and add the games that the ledger predates.",
        remembered=False,
    )
    thaw: bool = _setting(
        False, SCHEDULE, "flag", "Free the days that were frozen too early.", remembered=False
    )

    out: Path = _setting(Path("outputs"), RUN, "path", "The build folder.")
    jobs: int | None = _setting(None, RUN, "number", "The most cores to use.", least=1)
    force: bool = _setting(False, RUN, "flag", "Run stages even if they are up to date.")
    dry_run: bool = _setting(False, RUN, "flag", "Show what would change, and change nothing.")

    def __post_init__(self) -> None:
        if self.min_length > self.max_length:
            raise InputError(
                f"--min-length {self.min_length} is above --max-length {self.max_length}, "
                "which leaves no word. Change one of them."
            )
        if self.ignore_stress and self.symbols not in ("spaces", "ipa"):
            raise InputError("--ignore-stress drops the digits of K AE1 T. Add --symbols spaces.")
        if self.spelling_column and not self.is_transcribed:
            raise InputError("--spelling-column is for a list of transcriptions. Add --symbols.")
        if not self.dictionary:
            raise InputError("The list of dictionaries is empty. Name one, such as 'english'.")

    @property
    def is_transcribed(self) -> bool:
        """Whether the words are transcriptions, of which no game is made."""
        return self.symbols != "letters"


RULES: dict[str, Rule] = {each.name: each.metadata["rule"] for each in fields(Settings)}


def names_in(*groups: str) -> tuple[str, ...]:
    """The settings of these groups."""
    return tuple(name for name, rule in RULES.items() if rule.group in groups)


def flag_of(name: str) -> str:
    """`from_` has its underscore only because `from` is a word of Python's."""
    return "--" + name.rstrip("_").replace("_", "-")
