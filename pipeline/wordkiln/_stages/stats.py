"""Figures on the graphs and games, as JSON and tables, and a report that tells of them."""

from wordkiln._analysis.analysis import Job
from wordkiln._analysis.results import Results
from wordkiln._statistics.baseline import add_baseline, baseline_lines
from wordkiln._statistics.counts import count_anagram_graph, count_edit_graph, measure_games
from wordkiln._statistics.distances import measure_distances
from wordkiln._statistics.ladders import find_ladders_by_length, list_longest
from wordkiln._statistics.report import render_report
from wordkiln._statistics.structure import Component, measure_structure


def run(job: Job) -> None:
    build, output, results = job.build, job.output, Results()
    count_edit_graph(build, results)
    results.figures.update(blocked_words=build.blocked_words, symbols=job.settings.symbols)
    largest = Component.largest(build)
    bounds = measure_distances(largest, build.workers, results)
    list_longest(largest, bounds.longest, build.workers, results)
    find_ladders_by_length(build, bounds.searches * bounds.steps_a_search, results)
    count_anagram_graph(build, build.has_arrows, results)
    if not job.settings.is_transcribed:
        measure_games(build, results)
    measure_structure(largest, build.workers, results)
    if job.settings.baseline:
        add_baseline(build, job.settings.baseline, results)

    output.json("stats.json", results.to_json())
    for name, table in results.tables.items():
        output.table(f"{name}.parquet", table)
    output.path("report.html").write_bytes(render_report(build, results).encode())

    extents = (_extent(name, *results.figures[f"{name}_bounds"]) for name in ("diameter", "radius"))
    output.notes.append(f"{', '.join(extents)}; see stats/report.html")
    if job.settings.is_transcribed:
        output.notes.append("no puzzles are made from transcriptions, so a build ends here")
    if job.settings.baseline:
        output.details += baseline_lines(results)
    if results.left_out:
        output.notes.append(f"left out, as stats.json explains: {', '.join(results.left_out)}")


def _extent(name: str, least: int, most: int) -> str:
    return f"{name} {least}" if least == most else f"{name} {least} to {most}"
