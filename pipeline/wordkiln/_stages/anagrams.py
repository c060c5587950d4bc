"""The letter classes and the arrows between them."""

from wordkiln._analysis.analysis import Job
from wordkiln._analysis.tables import arrow_table, class_table
from wordkiln._base.messages import counted
from wordkiln._graphs.fits import find_arrows
from wordkiln._graphs.letter_classes import LetterClasses

ARROWS_BY_DEFAULT_UP_TO = 1_000_000


def run(job: Job) -> None:
    classes, output = LetterClasses.of(job.build.lexicon), job.output
    output.table("classes.parquet", class_table(classes))
    output.arrays(class_of=classes.class_of)
    found = counted(len(classes), "letter class", "letter classes")
    if job.settings.arrows or len(classes.lexicon) <= ARROWS_BY_DEFAULT_UP_TO:
        arrows = find_arrows(classes.keys, job.build.workers)
        output.table("edges.parquet", arrow_table(classes, arrows))
        output.arrays(offsets=arrows.offsets, targets=arrows.targets)
        output.notes.append(f"{found}, {counted(len(arrows.targets), 'arrow')}")
    else:
        output.notes += [
            found,
            f"no arrows above {ARROWS_BY_DEFAULT_UP_TO:,} words unless you pass --arrows; "
            "scores do not need them",
        ]
