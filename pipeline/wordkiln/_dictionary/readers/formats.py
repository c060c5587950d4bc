"""From a file to its entries: unpack it, decode it, find its format and call that reader."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary.readers import hunspell, text_lists
from wordkiln._dictionary.readers.columns import every_cell, read_table
from wordkiln._dictionary.readers.decoding import decode
from wordkiln._dictionary.readers.entries import Entries, Lines
from wordkiln._dictionary.readers.json_lists import bracketed_part, read_json
from wordkiln._dictionary.readers.tables import find_separator, read_workbook, split_cells
from wordkiln._dictionary.readers.unpacking import Content, unpack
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
    form = _checked_format(hints.format)
    content = unpack(path, name)
    if content.is_workbook != (form == "xlsx") and form not in (None, "separated"):
        raise InputError(
            f"{name}: it is {'' if content.is_workbook else 'not '}an xlsx workbook, so it cannot "
            f"be read with --format {form}. Leave that flag out."
        )
    facts = list(content.archives)
    if not content.is_workbook:
        declared = hints.encoding
        if declared is None and content.affixes is not None:
            declared = hunspell.declared_encoding(content.affixes)
        text, encoding = decode(content.data, name, alphabet, declared)
        affixes = (content.affixes or b"").decode(declared or "latin-1", "replace")
        content = replace(content, data=b"")
        entries = _read_text(text, affixes, content, name, form, hints.column)
        facts.insert(0, encoding)
    elif form == "separated":
        entries = every_cell(read_workbook(content.data, name), "xlsx workbook")
    else:
        entries = read_table(read_workbook(content.data, name), name, hints.column)
    return replace(entries, description=", ".join([entries.description, *facts]))


def _checked_format(form: str | None) -> str | None:
    if form is None or form == "auto":
        return None
    if (known := _ALIASES.get(form.lower(), form.lower())) not in FORMATS:
        raise InputError(f"--format {form} is not known. Give one of: {', '.join(FORMATS)}.")
    return known


def _read_text(
    text: str, affixes: str, content: Content, name: str, form: str | None, column: str | None
) -> Entries:
    bracketed = bracketed_part(text) if form in (None, "json") else None
    if form == "json":
        return read_json(bracketed or text, name, column)
    if bracketed is not None and (entries := _read_bracketed(bracketed, name, column)):
        return entries
    lines = Lines.of(text, name)
    if form is None and len(lines) and hunspell.is_hunspell(lines, content.suffix):
        form = "hunspell"
    if form in ("csv", "tsv"):
        lines, separator = find_separator(lines)
        table = split_cells(lines, "\t" if form == "tsv" else separator or ",", name)
        return read_table(table, name, column)
    if form == "counted":
        return text_lists.read_counted(lines, name, column)
    if form is None:
        is_table = column is not None or content.suffix in (".csv", ".tsv")
        return text_lists.read_text(lines, name, column, is_table)
    if column is not None:
        log.warning(f"{name} is read as {form}, which has no columns, so --column is not used.")
    if form == "hunspell":
        return hunspell.read_stems(lines, affixes, name)
    if form == "separated":
        return text_lists.read_separated(lines, name)
    return text_lists.read_plain(lines) if form == "plain" else text_lists.read_definitions(lines)


def _read_bracketed(text: str, name: str, column: str | None) -> Entries | None:
    """JSON, or the looser `[CAT, 'cot',]` of a program. None for a `[Heading]` above a list."""
    if re.match(r'\s*\[[^\]\[{"\n,]+\][^\n]*\n', text):
        return None
    is_flat = not re.search(r"[\[{:]", text.lstrip()[1:])
    is_closed = text.endswith(("]", "}"))
    if is_flat and '"' not in text and not is_closed:
        raise InputError(f"{name}: the list ends early, with no closing bracket. Copy it again.")
    if is_flat and is_closed and ('"' not in text or re.search(r",\s*\]$|^\s*\{", text)):
        return text_lists.read_separated(Lines.of(text, name), name)
    return read_json(text, name, column)
