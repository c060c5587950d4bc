"""The accepted words, and the entries that were turned away."""

import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import Job
from wordkiln._base.messages import counted
from wordkiln._dictionary.credits import credits_text
from wordkiln._dictionary.loading import write_rejected
from wordkiln._dictionary.spelling import as_one_text
from wordkiln._dictionary.transcribed_loading import load_any


def run(job: Job) -> None:
    loaded, output = load_any(job.settings), job.output
    lexicon = loaded.lexicon
    output.table("words.parquet", lexicon.to_table())
    lines = as_one_text(lexicon.column, "\n") + "\n"
    output.path("words.txt", len(lexicon)).write_bytes(lines.encode())
    output.path("credits.txt").write_bytes(credits_text(job.settings).encode())
    blocked = pa.array(loaded.blocked, pa.string())
    listed = pc.is_in(blocked, loaded.taken_out)
    output.table("blocked.parquet", pa.table({"word": blocked, "listed": listed}))
    write_rejected(loaded.rejected, output.path("rejected.tsv", len(loaded.rejected)))
    output.notes += [f"{counted(len(lexicon), 'word')}, {lexicon.common.sum():,} common"]
    output.notes += loaded.notes
