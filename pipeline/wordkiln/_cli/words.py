"""`words`: a list of starting words."""

from pathlib import Path
from typing import Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._base.files import replacing
from wordkiln._base.messages import counted
from wordkiln._base.registry import GAMES
from wordkiln._cli.options import (
    Flags,
    JsonFlag,
    check_one_target,
    print_json,
    stored_build,
    with_settings,
)


def _span(text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="N[-N]", help=text)
    return option


@with_settings()
def words(
    flags: Flags,
    game: Annotated[
        str, typer.Option(metavar="|".join(GAMES), help="For ladders, the words are good ends.")
    ] = "survival",
    length: Annotated[str | None, _span("Letters in a word.")] = None,
    score: Annotated[str | None, _span("Survival's maximum score.")] = None,
    common_score: Annotated[str | None, _span("Survival's score with common words.")] = None,
    winner: Annotated[
        str | None, typer.Option(metavar="first|second", help="Who wins Wordiff.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="At most this many. Default: all.")
    ] = None,
    order: Annotated[
        str, typer.Option(metavar="score|alphabet|random", help="Which come first.")
    ] = "score",
    seed: Annotated[int, typer.Option(metavar="N", help="For --order random.")] = 0,
    varied: Annotated[
        bool, typer.Option("--varied", help="No two anagrams, and endings spread.")
    ] = False,
    key_letter: Annotated[
        bool,
        typer.Option("--key-letter", help="Survival with a key letter, listed beside the word."),
    ] = False,
    with_uncommon: Annotated[
        bool, typer.Option("--with-uncommon", help="List uncommon words too.")
    ] = False,
    with_sensitive: Annotated[
        bool, typer.Option("--with-sensitive", help="Allow sensitive words, in solutions too.")
    ] = False,
    with_scores: Annotated[
        bool, typer.Option("--with-scores", help="Text as in starting_words.txt: REACT 9.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .txt; or .csv, .json or .parquet, with solutions."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """List starting words for your own game.

    wordkiln words --length 5-6 --score 8-12 --count 200 --varied
    wordkiln words --game wordiff --winner first -o starts.csv
    wordkiln words --length 6 --with-scores -o starting_words.txt
    """
    filters = dict(locals())
    for name in ("flags", "game", "with_scores", "output", "as_json"):
        del filters[name]
    from wordkiln._api.editing import starting_words
    from wordkiln._base.table_files import check_target, save_table

    check_one_target(output, as_json)
    is_text = output is None or output.suffix.lower() == ".txt"
    if output and not is_text:
        check_target(output, ".txt")
    build = stored_build(flags)
    table = starting_words(build, game, filters)
    if with_scores and "max_score" not in table.column_names:
        raise InputError(f"--with-scores does not apply to --game {game}. Leave it out.")
    if as_json:
        print_json(table.to_pylist())
        return
    shown = table.select(["word", *["max_score"] * with_scores, *["key_letter"] * key_letter])
    spell = build.lexicon.language.upper if with_scores else str
    rows = zip(*shown.to_pydict().values(), strict=True)
    lines = "".join(" ".join(spell(str(cell)) for cell in row) + "\n" for row in rows)
    if output is None:
        print(lines, end="")
        return
    if is_text:
        with replacing(output) as draft:
            draft.write_bytes(lines.encode())
    else:
        save_table(table, output)
    print(f"Wrote {counted(len(table), 'word')} to {output}.")
