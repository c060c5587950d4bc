"""Figures on the graphs and games, as JSON and tables, and a report that tells of them."""

from wordkiln._analysis.job import Job
from wordkiln._analysis.results import Results
from wordkiln._statistics.counts import count_anagram_graph, count_edit_graph, measure_games
from wordkiln._statistics.distances import measure_distances
from wordkiln._statistics.ladders import find_ladders_by_length, list_longest
from wordkiln._statistics.report import render_report
from wordkiln._statistics.structure import Component, measure_structure


def run(job: Job) -> None:
    build, output, results = job.build, job.output, Results()
    count_edit_graph(build, results)
    blocked = build.table("dictionary", "blocked.parquet")
    results.figures["blocked_words"] = sum(blocked["listed"].to_pylist())
    largest = Component.largest(build)
    bounds = measure_distances(largest, build.workers, results)
    list_longest(largest, bounds.longest, build.workers, results)
    find_ladders_by_length(build, bounds.searches * bounds.steps_a_search, results)
    count_anagram_graph(build, build.has_arrows, results)
    measure_games(build, results)
    measure_structure(largest, build.workers, results)

    output.json("stats.json", results.to_json())
    for name, table in results.tables.items():
        output.table(f"{name}.parquet", table)
    output.path("report.html").write_bytes(render_report(build, results).encode())

    extents = (_extent(name, *results.figures[f"{name}_bounds"]) for name in ("diameter", "radius"))
    output.notes.append(f"{', '.join(extents)}; see stats/report.html")
    if results.left_out:
        output.notes.append(f"left out, as stats.json explains: {', '.join(results.left_out)}")


def _extent(name: str, least: int, most: int) -> str:
    return f"{name} {least}" if least == most else f"{name} {least} to {most}"
