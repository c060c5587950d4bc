"""`measure` and `compare`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import BuildError, InputError
from wordkiln._base.messages import counted
from wordkiln._cli.options import Flags, JsonFlag, check_one_target, print_json, with_settings
from wordkiln._cli.queries import LIST_SETTINGS, analysis_for
from wordkiln._runner.config import Request
from wordkiln._runner.folder import BuildFolder
from wordkiln._runner.manifest import MANIFEST

if TYPE_CHECKING:
    import pyarrow as pa


@with_settings(*LIST_SETTINGS, "jobs")
def measure(
    flags: Flags,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help="Words or non-words; else the whole list."),
    ] = None,
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Measure the entries of a file.")
    ] = None,
    from_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of that file to measure.")
    ] = None,
    keep_columns: Annotated[
        bool, typer.Option("--keep-columns", help="Carry that file's own columns through.")
    ] = False,
    neighbours: Annotated[
        bool, typer.Option("--neighbours", help="List the words that are one edit away.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a .csv, .parquet or .json."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Give each word's neighbours, OLD20, clustering and frequencies.

    wordkiln measure cat cag --neighbours --json
    wordkiln measure --from stimuli.csv --keep-columns -o measured.csv
    wordkiln measure --dictionary words.txt -o every-word.parquet
    """
    from wordkiln._base.table_files import check_target, save_table
    from wordkiln._base.workers import workers_with_bar
    from wordkiln._statistics import neighbourhoods
    from wordkiln._statistics.stimuli import own_columns, read_stimuli, with_columns

    if from_column is not None and source is None:
        raise InputError("--from-column names a column of --from FILE. Give that too.")
    if keep_columns and (words or source is None):
        raise InputError("--keep-columns needs --from FILE, and no words beside it.")
    check_one_target(output, as_json)
    if output:
        check_target(output)
        if source and source.exists() and output.exists() and source.samefile(output):
            raise InputError(f"--output {output} would overwrite --from. Choose another name.")
    analysis = analysis_for(flags)
    language, columns = analysis.lexicon.language, []
    if source:
        stimuli = read_stimuli(source, from_column, language)
        words = [*(words or []), *stimuli.texts]
        columns = own_columns(source, stimuli, language) if keep_columns else []
    with workers_with_bar("measure", Request.of(flags).values.get("jobs")) as workers:
        table = neighbourhoods.measure(analysis, words or None, workers, neighbours)
    table = with_columns(columns, table)
    if output.suffix.lower() == ".csv" if output else not as_json:
        table = _lists_joined(table, ", " if language.key_separator else " ")
    if output:
        save_table(table, output)
        print(f"Wrote {output}, with {counted(len(table), 'row')}.")
    elif as_json:
        print_json(table.to_pylist())
    else:
        print("\n".join(_aligned(table)))


def compare(
    a: Annotated[Path, typer.Argument(metavar="A", help="The folder of the earlier build.")],
    b: Annotated[Path, typer.Argument(metavar="B", help="The folder of the later one.")],
    limit: Annotated[int, typer.Option(min=1, help="The most examples of each change.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Say what a change of list did, from the builds before and after.

    wordkiln compare outputs outputs-new
    """
    from wordkiln._analysis.analysis import StoredBuild
    from wordkiln._statistics.comparison import compare_builds, describe

    for folder in (a, b):
        if not (folder / MANIFEST).is_file():
            raise BuildError(
                f"There is no build in {folder}. Name the --out folders of two builds."
            )
    found = compare_builds(StoredBuild(BuildFolder.open(a)), StoredBuild(BuildFolder.open(b)))
    if as_json:
        print_json(found)
    else:
        print("\n".join(describe(found, limit)))


def _lists_joined(table: "pa.Table", separator: str) -> "pa.Table":
    """Each list of words as one cell. Transcriptions may hold spaces, so they need commas."""
    import pyarrow as pa
    import pyarrow.compute as pc

    for index, field in enumerate(table.schema):
        if pa.types.is_list(field.type):
            table = table.set_column(index, field.name, pc.binary_join(table[index], separator))
    return table


def _aligned(table: "pa.Table") -> Iterator[str]:
    columns = [[name, *map(_cell, table[name].to_pylist())] for name in table.column_names]
    widths = [max(map(len, cells)) for cells in columns]
    pads = [str.ljust if kind == "string" else str.rjust for kind in table.schema.types]
    for row in zip(*columns, strict=True):
        cells = (pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
        yield "  ".join(cells).rstrip()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) >= 0.1 or not value else f"{value:.2g}"
    return "-" if value is None else str(value) if str(value).isprintable() else repr(value)
