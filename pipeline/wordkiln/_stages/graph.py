"""The edit graph and its components."""

from wordkiln._analysis import Analysis
from wordkiln._base.messages import counted
from wordkiln._stages.job import Job
from wordkiln._tables import component_table, edge_table


def run(job: Job) -> None:
    analysis, output = (
        Analysis(job.build.lexicon, job.settings.moves, job.build.workers),
        job.output,
    )
    adjacency, components = analysis.adjacency, analysis.components
    output.table("edges.parquet", edge_table(analysis))
    output.table("components.parquet", component_table(analysis))
    output.arrays(offsets=adjacency.offsets, targets=adjacency.targets, components=components)
    output.notes.append(
        f"{counted(len(adjacency.targets) // 2, 'edge')}, "
        f"{counted(int(components.max()) + 1, 'component')}, "
        f"the largest of {counted(int((components == 0).sum()), 'word')}"
    )
