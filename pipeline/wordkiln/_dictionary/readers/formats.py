"""From a file to its entries: unpack it, decode it, find its format and call that reader."""

from dataclasses import dataclass, replace
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary.readers import hunspell, json_lists, text_lists
from wordkiln._dictionary.readers.columns import every_cell, read_table
from wordkiln._dictionary.readers.decoding import decode
from wordkiln._dictionary.readers.entries import Entries, Lines
from wordkiln._dictionary.readers.tables import find_separator, read_workbook, split_cells
from wordkiln._dictionary.readers.unpacking import unpack
from wordkiln._languages.alphabets import Alphabet

FORMATS = ("plain", "separated", "counted", "definitions", "csv", "tsv", "xlsx", "json", "hunspell")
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


def read_entries(path: Path, name: str, alphabet: Alphabet, hints: Hints) -> Entries:
    """The entries of a list in any supported form. `name` stands for it in messages."""
    form, column = _checked_format(hints.format), hints.column
    content = unpack(path, name)
    if content.is_workbook != (form == "xlsx") and form not in (None, "separated"):
        raise InputError(
            f"{name}: it is {'' if content.is_workbook else 'not '}an xlsx workbook, so it cannot "
            f"be read with --format {form}. Leave that flag out."
        )
    facts, suffix = content.archives, content.suffix
    if content.is_workbook:
        table = read_workbook(content.data, name)
        entries = every_cell(table) if form == "separated" else read_table(table, name, column)
    else:
        declared = hints.encoding or hunspell.declared_encoding(content.affixes)
        text, encoding = decode(content.data, name, alphabet.encodings, declared)
        affixes = (content.affixes or b"").decode(declared or "latin-1", "replace")
        del content  # Its bytes may be large, and are not needed again.
        facts = [encoding, *facts]
        if form == "json" or (form is None and json_lists.is_bracketed(text)):
            entries = json_lists.read_json(text, name, column, is_strict=form == "json")
        else:
            entries = _read_lines(Lines.of(text, name), affixes, suffix, name, form, column)
    return replace(entries, description=", ".join([entries.description, *facts]))


def _checked_format(form: str | None) -> str | None:
    if form is None or form == "auto":
        return None
    if (known := _ALIASES.get(form.lower(), form.lower())) not in FORMATS:
        raise InputError(f"--format {form} is not known. Give one of: {', '.join(FORMATS)}.")
    return known


def _read_lines(
    lines: Lines, affixes: str, suffix: str, name: str, form: str | None, column: str | None
) -> Entries:
    if form is None and not hunspell.is_hunspell(lines, suffix):
        is_table = column is not None or suffix in (".csv", ".tsv")
        return text_lists.read_text(lines, name, column, is_table)
    if form in ("csv", "tsv"):
        lines, separator = find_separator(lines)
        table = split_cells(lines, "\t" if form == "tsv" else separator or ",", name)
        return read_table(table, name, column)
    if form == "counted":
        return text_lists.read_counted(lines, name, column)
    if column is not None:
        log.warning(f"{name} has no columns in this format, so --column is not used.")
    if form in (None, "hunspell"):
        return hunspell.read_stems(lines, affixes, name)
    if form == "separated":
        return text_lists.read_separated(lines, name)
    return text_lists.read_plain(lines) if form == "plain" else text_lists.read_definitions(lines)
