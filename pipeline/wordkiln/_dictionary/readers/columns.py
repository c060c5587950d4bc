"""From a table to entries: which column holds the words, and which tells how common they are."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Floats
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._dictionary.readers import headings
from wordkiln._dictionary.readers.entries import (
    HALF,
    NEARLY_ALL,
    Choice,
    Entries,
    Figures,
    flags,
    is_wordlike,
    joined,
    share,
    trimmed,
    unquoted,
)
from wordkiln._dictionary.readers.figures import measure_of, parse_numbers, vary
from wordkiln._dictionary.readers.tables import Table

# Up to this many columns of words may be translations of each other. More are one list in a grid.
_MOST_PARALLEL_COLUMNS = 3
# A column with this share of the best one's distinct words is as likely to be the list.
_RIVAL = 0.7
_BETWEEN_VARIANTS = r"\s*[|,;/]\s*"
# The tables that are no grid of cells in their file, and that --format separated cannot read.
_NESTED = ("JSON", "DataFrame")


def read_table(table: Table, name: str, choice: Choice) -> Entries:
    """The entries of a table that may have titles and a header above its rows."""
    head, sample, column = table.head(headings.HEAD_ROWS), table.sample(), choice.words
    if len(_filled(sample)) == 1:
        row, choice = _lone_header(head, column, name), Choice()
    elif (row := _row_naming(column, head)) is None:
        row = headings.find_header(head, sample)
        is_headed = row is not None and len(sample) > 2 and headings.word_columns(head[row])
        if column is None and not is_headed and _is_grid(sample):
            return _read_grid(table, name)
    if row is None:
        return read_columns(table, [], name, choice)
    entries = read_columns(table.after(row + 1), head[row], name, choice)
    return replace(entries, description=f"{entries.description}, header on line {table.lines[row]}")


def read_columns(table: Table, header: list[str], name: str, choice: Choice) -> Entries:
    """The entries of a table's rows. `header` is empty if the columns have no names."""
    sample = table.sample()
    if not any(sample):
        return Entries(pa.array([], pa.string()), table.lines.take, table.kind)
    if choice.is_set and choice.words is None:
        return _read_set(table, header, sample, name)
    if choice.words is None:
        index = _find_words(header, sample, name, table.kind)
    else:
        index = _chosen_column(choice.words, header, max(map(len, sample)), name)
    texts = unquoted(table.column(index))
    description = f"{table.kind}, words in column {_title(header, index)}"
    if choice.is_set or not choice.wants_counts:
        return Entries(texts, table.lines.take, description)
    figures = None
    chosen = _chosen_figures(table, header, choice.counts, name)
    if found := chosen or _find_figures(table, header, sample, index, name):
        description += f", {found[1].measure} in column {_title(header, found[0])}"
        figures = found[1]
        if _ends_in_total(texts, figures.values):
            texts, figures = texts[:-1], replace(figures, values=figures.values[:-1])
            description += f", total on line {table.lines[-1]}"
        _warn_of_unmeasured(texts, figures, name)
    _warn_of_gaps(table, texts, name)
    return Entries(texts, table.lines.take, description, figures)


def every_cell(table: Table) -> Entries:
    rows = np.repeat(table.lines, pc.list_value_length(table.rows).to_numpy())
    return Entries(unquoted(trimmed(table.rows.flatten())), rows.take, table.kind)


def _read_set(table: Table, header: list[str], sample: list[list[str]], name: str) -> Entries:
    """The words and their other spellings, as in `{"id": "dang", "match": "dang|dangit"}`."""
    columns = headings.columns_of(sample)
    numeric = [at for at, cells in enumerate(columns) if headings.is_numeric(cells)]
    variants = [
        at for at, cell in enumerate(header) if headings.plain_name(cell) in headings.VARIANTS
    ]
    others = [[cell * (at not in variants) for at, cell in enumerate(row)] for row in sample]
    read, parts = variants, [_split_variants(table, each) for each in variants]
    if not variants or set(_filled(others)).difference(numeric):
        read = [_find_words(header, others, name, table.kind), *variants]
        texts = unquoted(table.column(read[0]))
        _warn_of_gaps(table, texts, name)
        if any(_ends_in_total(texts, parse_numbers(table.column(each))) for each in numeric):
            texts = texts[:-1]
        parts.insert(0, Entries(texts, table.lines.take, table.kind))
    _warn_of_other_words(header, sample, read, name)
    return joined(parts, table.kind, name)


def _split_variants(table: Table, index: int) -> Entries:
    rows = pc.split_pattern_regex(table.column(index), _BETWEEN_VARIANTS)
    return every_cell(replace(table, rows=rows))


def _warn_of_other_words(
    header: list[str], sample: list[list[str]], read: list[int], name: str
) -> None:
    """Name each column that was passed over although it holds many different words."""
    for index, cells in enumerate(headings.columns_of(sample)):
        pieces = [piece for cell in cells for piece in re.split(_BETWEEN_VARIANTS, cell) if piece]
        words = set(filter(is_wordlike, pieces))
        is_other = index in read or headings.is_heading("".join(header[index : index + 1]))
        if not is_other and len(words) > HALF * max(len(pieces), 2):
            log.warning(
                f"{name}: column {_title(header, read[0])} was read, and not column "
                f"{_title(header, index)}. If its words belong in the list, head it 'variants'."
            )


def _read_grid(table: Table, name: str) -> Entries:
    if len(table) > 1:
        log.warning(
            f"{name} has several words in each row, and all were read. "
            "If only one column holds the words, name it with --column."
        )
    return every_cell(replace(table, kind=f"{table.kind}, a word in each cell"))


def _is_grid(sample: list[list[str]]) -> bool:
    """Whether every cell is a word of the list, as in `cat, cot, cog` over one line or many."""
    rows = [row for row in sample if row]
    while len(rows) > 1 and len(rows[0]) == 1 and " " in rows[0][0]:
        del rows[0]
    cells = [cell for row in rows for cell in row if cell]
    if len(_filled(rows)) < 2 or headings.names_languages(rows[0]):
        return False
    if len(rows) == 1:
        return share(is_wordlike, cells) > HALF and not all(map(headings.is_heading, cells))
    if share(is_wordlike, cells) < NEARLY_ALL or len(set(cells)) < NEARLY_ALL * len(cells):
        return False
    if sum(map(headings.is_heading, rows[0])) > len(rows[0]) / 2:
        return False
    columns = [cells for cells in headings.columns_of(rows) if any(cells)]
    if any(share(is_wordlike, list(filter(None, cells))) < HALF for cells in columns):
        return False
    is_sorted = len(cells) >= 6 and cells == sorted(cells, key=str.lower)
    is_ragged = len(columns) > 2 and len({len(row) for row in rows}) > 1
    return len(columns) > _MOST_PARALLEL_COLUMNS or is_sorted or is_ragged


def _filled(rows: list[list[str]]) -> list[int]:
    return [index for index, cells in enumerate(headings.columns_of(rows)) if any(cells)]


def _lone_header(head: list[list[str]], column: str | None, name: str) -> int | None:
    """The heading's row in a one-column table. Below other words, `word` is just a word."""
    for number, row in enumerate(head):
        if headings.word_columns(row) or (column is not None and _places(column, row)):
            return number
        if any(map(is_wordlike, row)):
            break
    if column is not None and column != "1":
        log.warning(f"{name} has only one column, so --column {column} is not used.")
    return None


def _row_naming(column: str | None, head: list[list[str]]) -> int | None:
    if column is None or column.isdecimal():
        return None
    return next((number for number, row in enumerate(head) if _places(column, row)), None)


def _places(column: str, header: list[str]) -> list[int]:
    wanted = column.strip().casefold()
    return [index for index, cell in enumerate(header) if cell.casefold() == wanted]


def _chosen_column(column: str, header: list[str], width: int, name: str) -> int:
    width = max(width, len(header))
    if column.isdecimal() and 1 <= int(column) <= width:
        return int(column) - 1
    if places := _places(column, header):
        return places[0]
    names = f"one of {', '.join(map(repr, filter(None, header)))}, or " if header else ""
    raise InputError(
        f"{name}: there is no column {column!r}. Give --column {names}a number from 1 to {width}."
    )


def _find_words(header: list[str], sample: list[list[str]], name: str, kind: str) -> int:
    columns = [list(filter(None, cells)) for cells in headings.columns_of(sample)]
    # A column of numbers never holds the words, even under a heading such as "Term".
    numeric = [index for index, cells in enumerate(columns) if headings.is_numeric(tuple(cells))]
    named = headings.word_columns(header, loosely=True)
    found = [index for index in named if index not in numeric]
    if not found:
        # Prefer a column with many distinct words: one of parts of speech has only a few.
        variety = [len(set(filter(is_wordlike, cells))) for cells in columns]
        found = [index for index, each in enumerate(variety) if each > _RIVAL * max(variety)]
        is_mixed = all(share(is_wordlike, columns[index]) < HALF for index in found)
        if not found or (is_mixed and len(_filled(sample)) > 1):
            raise InputError(
                f"{name}: no column holds mostly single words. Name one with --column, or the "
                "file's --format."
            )
    if len(found) > 1:
        number = "two" if len(found) == 2 else str(len(found))
        first = header or max(sample[:3], key=len)
        options = ", ".join(
            f"{each + 1} ({''.join(first[each : each + 1])[:30]})" for each in found
        )
        every = " To read every cell as a word, pass --format separated."
        raise InputError(
            f"{name}: {number} columns could hold the words; name one with --column: {options}."
            + every * (not kind.startswith(_NESTED))
        )
    return found[0]


def _chosen_figures(
    table: Table, header: list[str], column: str | None, name: str
) -> tuple[int, Figures] | None:
    """None if the table lacks the column, which another of the user's lists may have."""
    if column is None:
        return None
    places = [int(column) - 1] if column.isdecimal() else _places(column, header)
    if not places or not 0 <= places[0] < max(map(len, table.sample())):
        return None
    index = places[0]
    values = parse_numbers(table.column(index))
    if np.isnan(values).all():
        raise InputError(
            f"{name}: column {_title(header, index)} holds no numbers. Give --count-column another."
        )
    measure = headings.measure_named("".join(header[index : index + 1])) or "counts"
    return index, Figures(values, measure, is_chosen=True)


def _find_figures(
    table: Table, header: list[str], sample: list[list[str]], words: int, name: str
) -> tuple[int, Figures] | None:
    named: dict[int, Figures] = {}
    unnamed: dict[int, Figures] = {}
    for index, cells in enumerate(headings.columns_of(sample)):
        heading = "".join(header[index : index + 1])
        measure = headings.measure_named(heading)
        is_something_else = measure is None and headings.is_heading(heading)
        if index == words or is_something_else or not headings.is_numeric(cells):
            continue
        if not vary(values := parse_numbers(table.column(index))):
            continue
        if measure:
            named[index] = Figures(values, measure)
        elif measure := measure_of(values, table.column(words)):
            # Crossword setters' lists are WORD;SCORE.
            is_score = measure == "counts" and table.kind.startswith("semicolon")
            unnamed[index] = Figures(values, "scores" if is_score else measure)
    if not named and (len(unnamed) > 1 or (unnamed and header)):
        titles = ", ".join(_title(header, index) for index in unnamed)
        log.warning(
            f"{name}: the numbers in column {titles} were not used. If they tell how common a "
            "word is, name the column with --count-column, or head it count, score or rank."
        )
        return None
    # Counts can tie where ranks cannot, so they are the better guide.
    found = named or unnamed
    best = min(found.items(), key=lambda item: item[1].measure == "ranks", default=None)
    if best and len(found) > 1:
        others = ", ".join(_title(header, index) for index in found if index != best[0])
        log.warning(
            f"{name}: column {_title(header, best[0])} was used to tell how common a word is, and "
            f"not {others}. Choose one with --count-column."
        )
    return best


def _ends_in_total(texts: pa.Array, values: Floats) -> bool:
    """Whether the last row is a spreadsheet's sum of the others."""
    is_labelled = headings.plain_name(texts[-1].as_py()) in ("total", "sum", "grand total")
    return is_labelled and len(texts) > 2 and bool(np.isclose(np.nansum(values[:-1]), values[-1]))


def _warn_of_unmeasured(texts: pa.Array, figures: Figures, name: str) -> None:
    candidates = np.flatnonzero(np.isnan(figures.values))
    rows = candidates[flags(pc.utf8_is_alpha(texts.take(candidates)))]
    if len(rows):
        log.warning(
            f"{name}: no number among the {figures.measure} for {counted(len(rows), 'word')}, the "
            f"first being {texts[rows[0]].as_py()[:40]!r}. Such words count as the rarest."
        )


def _warn_of_gaps(table: Table, texts: pa.Array, name: str) -> None:
    blank = np.flatnonzero(flags(pc.equal(texts, "")))
    contents = trimmed(pc.binary_join(table.rows.take(blank), ""))
    if len(gaps := blank[flags(pc.not_equal(contents, ""))]):
        log.warning(
            f"{name}: no word in {counted(len(gaps), 'row')}, the first on line "
            f"{table.lines[gaps[0]]}."
        )


def _title(header: list[str], index: int) -> str:
    return repr(header[index][:40]) if any(header[index : index + 1]) else str(index + 1)
