"""`route` and `score`."""

import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wordkiln._base.errors import InputError, NoRouteError, UnknownWordError
from wordkiln._base.messages import counted, log
from wordkiln._base.settings import DICTIONARY, names_in
from wordkiln._cli.options import Flags, JsonFlag, print_json, stored_build, with_settings
from wordkiln._runner.config import copying_pipes, project_settings

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import Analysis
    from wordkiln._api.word_list import WordList

LIST_SETTINGS = (*names_in(DICTIONARY), "moves")


def analysis_for(flags: Flags) -> "Analysis":
    """The build in --out; or, if a flag changes the list or the moves, that game in memory."""
    if not flags.keys() & LIST_SETTINGS:
        return stored_build(flags)

    from wordkiln._analysis.analysis import InMemory
    from wordkiln._base.workers import Workers
    from wordkiln._dictionary.transcribed_loading import load_any

    # A list that is named here owes nothing to the build's settings.
    wanted = project_settings({**flags, "reset": "dictionary" in flags})
    with TemporaryDirectory() as scratch, copying_pipes(wanted, Path(scratch)) as settings:
        loaded = load_any(settings)
    return InMemory(loaded.lexicon, settings.moves, Workers(settings.jobs), len(loaded.taken_out))


@with_settings(*LIST_SETTINGS)
def route(
    flags: Flags,
    start: Annotated[str | None, typer.Argument(metavar="FROM", help="The first word.")] = None,
    end: Annotated[str | None, typer.Argument(metavar="TO", help="The last word.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Show every shortest route.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="The most routes that --all shows.")] = 100,
    pairs: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Two words a line, or a table with start and end."),
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="WORD", help="Every word's distance and step to this one.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For --to: a .csv, .json or .parquet.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the best ladder from one word to another.

    wordkiln route cold warm
    wordkiln route cold warm --all --moves replace
    wordkiln route --pairs pairs.csv --dictionary words.txt --json
    wordkiln route --to gold -o gold.csv
    """
    from wordkiln._api.word_list import WordList

    if to is not None or output:
        if to is None or start or pairs or every or bool(output) == as_json:
            raise InputError("Give --to WORD with --output FILE or --json, and no other words.")
        _routes_to(flags, to, output)
        return
    if (start is None or end is None) if pairs is None else start is not None:
        raise InputError("Give two words, as in `wordkiln route cat dog`, or else --pairs FILE.")
    analysis = analysis_for(flags)
    words, most = WordList(analysis), limit if every else 0
    if pairs is None:
        answers = [_answer(words, str(start), str(end), most)]
    else:
        answers = [_answer_line(words, pairs, *line, most) for line in _read_pairs(pairs, analysis)]

    if as_json:
        from wordkiln._api.word_list import effort_of

        for answer in answers:
            answer["effort"] = effort_of(analysis, answer["route"]) if answer["par"] else None
        print_json(answers if pairs else answers[0])
    else:
        for answer in answers:
            print(_describe(answer, analysis))
    if any(answer.get("unknown") for answer in answers):
        raise typer.Exit(2)
    if any(answer["par"] is None for answer in answers):
        raise typer.Exit(1)


@with_settings(*LIST_SETTINGS)
def score(
    flags: Flags,
    word: Annotated[str, typer.Argument(help="A word, or any letters.")],
    key_letter: Annotated[
        str | None, typer.Option(metavar="K", help="Every word needs it, and 3 letters or more.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the maximum Anagram Survival score, and a chain that reaches it.

    wordkiln score react
    wordkiln score casket --key-letter k
    wordkiln score tcaer --dictionary words.txt --json
    """
    from wordkiln._api.word_list import WordList

    analysis = analysis_for(flags)
    result = WordList(analysis).score(word, key_letter=key_letter)
    try:
        analysis.number(word)
    except UnknownWordError as unknown:
        log.info(f"{unknown} Scoring its letters all the same.")
    if as_json:
        print_json(asdict(result))
        return
    upper = analysis.lexicon.in_capitals
    print(f"{upper(result.solution[0])} scores {result.max_score}")
    print(", ".join(map(upper, result.solution)))
    if result.common_score < result.max_score:
        print(f"\nWith common words only, {result.common_score}")
        print(", ".join(map(upper, result.common_solution)))


def _routes_to(flags: Flags, end: str, output: Path | None) -> None:
    from wordkiln._analysis.tables import step_table
    from wordkiln._base.table_files import check_target, save_table

    if output:
        check_target(output)
    analysis = analysis_for(flags)
    table = step_table(analysis.lexicon, analysis.adjacency, analysis.number(end))
    if output:
        save_table(table, output)
        print(f"Wrote {counted(len(table), 'word')} to {output}.")
    else:
        print_json(table.to_pylist())


def _answer(words: "WordList", start: str, end: str, most: int) -> dict[str, Any]:
    try:
        best = words.route(start, end)
    except NoRouteError as reason:
        return {"par": None, "route": None, "reason": str(reason)}
    answer: dict[str, Any] = {"par": best.par, "route": best.words}
    if best.spellings:
        answer["spellings"] = best.spellings
    if most:
        answer["shortest_routes"] = best.shortest_routes
        answer["routes"] = words.all_routes(start, end, limit=most)
    return answer


def _answer_line(
    words: "WordList", path: Path, place: str, start: str, end: str, most: int
) -> dict[str, Any]:
    """One unknown word does not cost the other lines their answers."""
    try:
        answer = _answer(words, start, end, most)
    except UnknownWordError as error:
        print(f"error: {path}, {place}: {error}", file=sys.stderr)
        answer = {"par": None, "route": None, "reason": str(error), "unknown": error.word}
    return {"start": start, "end": end, **answer}


def _read_pairs(path: Path, analysis: "Analysis") -> list[tuple[str, str, str]]:
    """The place, start and end of each row."""
    from wordkiln._dictionary.readers.records import Record
    from wordkiln._languages.symbols import Notation
    from wordkiln._puzzles.naming import is_route, read_puzzle_sheet, typed_words

    def pair(record: Record) -> tuple[str, str, str]:
        if isinstance(analysis.lexicon.language, Notation):  # Its words may hold spaces and signs.
            cells = record.named
            words = [cells.get("start", ""), cells.get("end", "")] if cells else record.cells
        elif is_route(words := typed_words(record, analysis), analysis):
            words = [words[0], words[-1]]
        if len(words) != 2 or not all(words):
            remedy = "" if record.columns else ", or head their columns start and end"
            raise InputError(f"It holds {record.cells}. Put two words on each line{remedy}.")
        # The answer gives the words back as they were typed.
        typed = {analysis.lexicon.language.fold(cell): cell for cell in record.cells}
        return record.place, typed.get(words[0], words[0]), typed.get(words[1], words[1])

    if not (pairs := read_puzzle_sheet(path).each(pair)):
        raise InputError(f"{path} holds no pairs. Put two words on each line.")
    return pairs


def _describe(answer: dict[str, Any], analysis: "Analysis") -> str:
    if answer["par"] is None:
        return str(answer["reason"])
    routes = answer.get("routes", [answer["route"]])
    lines = [" > ".join(map(analysis.lexicon.in_capitals, each)) for each in routes]
    if "routes" not in answer:
        spelt = " > ".join("/".join(each[:3]) or "?" for each in answer.get("spellings", ()))
        return f"{lines[0]}  (par {answer['par']})\n{spelt}".rstrip()
    total = answer["shortest_routes"]
    capped = f"; these are the first {len(routes):,} (see --limit)" if total > len(routes) else ""
    return "\n".join([*lines, f"par {answer['par']}, {counted(total, 'shortest route')}{capped}"])
