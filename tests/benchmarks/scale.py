"""Time and peak memory of each stage, on a hundredth, a tenth and the whole of a large list."""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import run_wordkiln

from wordkiln._stages import STAGES

# Parts are cut in runs of lines, so that a word's forms stay together and the graph keeps edges.
RUN_OF_LINES = 100


def measure(path, one_in, language):
    with TemporaryDirectory() as folder:
        # The lines are not held here, as a child's peak memory starts from its parent's.
        with path.open("rb") as lines, Path(folder, "list.txt").open("wb") as part:
            numbered = enumerate(lines)
            part.writelines(line for at, line in numbered if at // RUN_OF_LINES % one_in == 0)
        flags = ("--dictionary", "list.txt", "--language", language)
        runs = {stage: run_wordkiln(stage, *flags, cwd=folder) for stage in STAGES}
        runs["all, in one run"] = run_wordkiln("build", *flags, "--out", "whole", cwd=folder)
        manifest = json.loads(Path(folder, "whole/manifest.json").read_text("utf-8"))
    return manifest["stages"]["dictionary"]["files"]["words.txt"]["rows"], runs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("language")
    arguments = parser.parse_args()
    sizes = dict(measure(arguments.list, one_in, arguments.language) for one_in in (100, 10, 1))
    print("| Stage |", *(f"{words:,} words |" for words in sizes))
    print("| --- |" + " ---: |" * len(sizes))
    for stage in next(iter(sizes.values())):
        runs = (each[stage] for each in sizes.values())
        print(f"| {stage} |", *(f"{run.seconds:.1f} s, {run.megabytes:,.0f} MB |" for run in runs))


if __name__ == "__main__":
    main()
