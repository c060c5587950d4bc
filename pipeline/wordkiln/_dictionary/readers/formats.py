"""From a file to its entries: unpack it, decode it, find its format and call that reader."""

from dataclasses import dataclass, replace
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._dictionary.readers import hunspell, json_lists, source_code, text_lists
from wordkiln._dictionary.readers.columns import every_cell, read_columns, read_table
from wordkiln._dictionary.readers.decoding import decode
from wordkiln._dictionary.readers.entries import Choice, Entries, Lines, joined
from wordkiln._dictionary.readers.tables import (
    find_separator,
    lines_of_rows,
    parquet_table,
    split_cells,
    workbook_table,
)
from wordkiln._dictionary.readers.unpacking import lists_in, unpack
from wordkiln._languages.alphabets import Alphabet

FORMATS = (
    "plain",
    "separated",
    "counted",
    "definitions",
    "csv",
    "tsv",
    "xlsx",
    "json",
    "hunspell",
    "parquet",
    "code",
    "combined",
)
_BINARY = {"xlsx": "an xlsx workbook", "parquet": "a Parquet file"}
_ALIASES = {
    "txt": "plain",
    "text": "plain",
    "lines": "plain",
    "counts": "counted",
    "jsonl": "json",
    "dic": "hunspell",
}


@dataclass(frozen=True)
class Hints:
    """What the user says about a file. Whatever is None is found from its content."""

    format: str | None = None
    encoding: str | None = None
    column: str | None = None
    count_column: str | None = None
    inflect: bool = False
    is_set: bool = False
    wants_counts: bool = True


def read_entries(path: Path, name: str, alphabet: Alphabet, hints: Hints) -> Entries:
    """The entries of a list in any supported form. `name` stands for it in messages."""
    if path.is_dir():
        return _read_folder(path, name, alphabet, hints)
    form = _checked_format(hints.format)
    choice = Choice(hints.column, hints.count_column, hints.is_set, hints.wants_counts)
    content = unpack(path, name)
    if form not in (None, "separated", content.binary) and (content.binary or form in _BINARY):
        kind = _BINARY[content.binary] if content.binary else f"not {_BINARY[str(form)]}"
        raise InputError(
            f"{name}: it is {kind}, so it cannot be read with --format {form}. Pass --format auto."
        )
    facts, suffix = content.archives, content.suffix
    if content.binary == "xlsx":
        table = workbook_table(content.data, name)
        entries = every_cell(table) if form == "separated" else read_table(table, name, choice)
    elif content.binary:
        table, header = parquet_table(content.data, name)
        entries = (
            every_cell(table) if form == "separated" else read_columns(table, header, name, choice)
        )
    else:
        declared = hints.encoding or hunspell.declared_encoding(content.affixes)
        text, encoding = decode(content.data, name, alphabet.encodings, declared)
        # Some flags are bytes that are no text, and they must stay distinct.
        affixes = (content.affixes or b"").decode(declared or "latin-1", "surrogateescape")
        del content  # Its bytes may be large, and are not needed again.
        facts = [encoding, *facts]
        is_bracketed = json_lists.is_bracketed(text)
        if form == "code" or (form in (None, "json") and _is_code(text, suffix, is_bracketed)):
            entries = source_code.read_source(text, suffix, name, choice)
        elif form == "json" or (form is None and is_bracketed):
            entries = json_lists.read_json(text, name, choice, is_strict=form == "json")
        else:
            may_be_table = form in (None, "csv", "tsv") and suffix != ".dic"
            lines = lines_of_rows(text, name) if may_be_table else Lines.of(text, name)
            entries = _read_lines(lines, affixes, suffix, name, form, choice, hints.inflect)
    return replace(entries, description=", ".join([entries.description, *facts]))


def _read_folder(folder: Path, name: str, alphabet: Alphabet, hints: Hints) -> Entries:
    """One list in several files, such as one for each letter."""
    files = lists_in(folder)
    if inner := sorted(each.name for each in folder.glob("[!._]*") if each.is_dir()):
        log.warning(f"{name}: the folders inside it ({', '.join(inner[:5])}) were not read.")
    parts = [read_entries(file, str(Path(name, file.name)), alphabet, hints) for file in files]
    shown = ", ".join(file.name for file in files[:5]) + ", ..." * (len(files) > 5)
    return joined(parts, f"folder of {counted(len(files), 'file')} ({shown})", name)


def _is_code(text: str, suffix: str, is_bracketed: bool) -> bool:
    if source_code.SUFFIXES.fullmatch(suffix):
        return True
    return not is_bracketed and suffix not in (".csv", ".tsv") and source_code.assigns_a_list(text)


def _checked_format(form: str | None) -> str | None:
    if form is None or form == "auto":
        return None
    if (known := _ALIASES.get(form.lower(), form.lower())) not in FORMATS:
        raise InputError(f"--format {form} is not known. Give one of: {', '.join(FORMATS)}.")
    return known


def _read_lines(
    lines: Lines,
    affixes: str,
    suffix: str,
    name: str,
    form: str | None,
    choice: Choice,
    inflect: bool,
) -> Entries:
    if form == "combined" or (form is None and text_lists.is_keyboard_list(lines)):
        return text_lists.read_keyboard_list(lines, choice)
    if form is None and not hunspell.is_hunspell(lines, suffix):
        is_table = choice.words is not None or suffix in (".csv", ".tsv")
        return text_lists.read_text(lines, name, choice, is_table)
    if form in ("csv", "tsv"):
        lines, separator = find_separator(lines)
        table = split_cells(lines, "\t" if form == "tsv" else separator or ",", name)
        return read_table(table, name, choice)
    if form == "counted":
        return text_lists.read_counted(lines, name, choice)
    if choice.words is not None:
        log.warning(f"{name} has no columns in this format, so --column is not used.")
    if form in (None, "hunspell"):
        return hunspell.read_dic(lines, affixes, name, inflect)
    if form == "separated":
        return text_lists.read_separated(lines, name)
    return text_lists.read_plain(lines) if form == "plain" else text_lists.read_definitions(lines)
