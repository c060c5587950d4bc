"""The letter classes and the arrows between them."""

from wordkiln._analysis import Analysis
from wordkiln._base.messages import counted
from wordkiln._stages.job import Job
from wordkiln._tables import arrow_table, class_table

ARROWS_BY_DEFAULT_UP_TO = 1_000_000


def run(job: Job) -> None:
    analysis, output = (
        Analysis(job.build.lexicon, job.settings.moves, job.build.workers),
        job.output,
    )
    output.table("classes.parquet", class_table(analysis))
    output.arrays(class_of=analysis.classes.class_of)
    classes = counted(len(analysis.classes), "letter class", "letter classes")
    if job.settings.arrows or len(analysis.lexicon) <= ARROWS_BY_DEFAULT_UP_TO:
        output.table("edges.parquet", arrow_table(analysis))
        output.arrays(offsets=analysis.arrows.offsets, targets=analysis.arrows.targets)
        output.notes.append(f"{classes}, {counted(len(analysis.arrows.targets), 'arrow')}")
    else:
        output.notes += [
            classes,
            f"no arrows above {ARROWS_BY_DEFAULT_UP_TO:,} words unless you pass --arrows; "
            "scores do not need them",
        ]
