"""The edit graph and its components."""

from wordkiln._analysis.analysis import Job
from wordkiln._analysis.tables import component_table, edge_table
from wordkiln._base.messages import counted
from wordkiln._graphs.moves import rule_named
from wordkiln._graphs.views import label_components


def run(job: Job) -> None:
    lexicon, workers, output = job.build.lexicon, job.build.workers, job.output
    rule = rule_named(job.settings.moves)
    adjacency = rule.find_edges(lexicon, workers)
    components = label_components(adjacency, workers)
    output.table("edges.parquet", edge_table(lexicon, adjacency, rule))
    output.table("components.parquet", component_table(lexicon, adjacency, components))
    output.arrays(offsets=adjacency.offsets, targets=adjacency.targets, components=components)
    output.notes.append(
        f"{counted(len(adjacency.targets) // 2, 'edge')}, "
        f"{counted(int(components.max()) + 1, 'component')}, "
        f"the largest of {counted(int((components == 0).sum()), 'word')}"
    )
