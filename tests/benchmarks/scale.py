"""A whole build beside the release's, on a hundredth, a tenth and the whole of a large list."""

import argparse
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import release_in, run_wordkiln

# Parts are cut in runs of lines, so that a word's forms stay together and the graph keeps edges.
RUN_OF_LINES = 100


def cut(path, one_in, target):
    # The lines are not held here, as a child's peak memory starts from its parent's.
    with path.open("rb") as lines, target.open("wb") as part:
        part.writelines(line for at, line in enumerate(lines) if at // RUN_OF_LINES % one_in == 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("language")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        sides = {"ours": None, "release": release_in(folder)}
        for side, env in sides.items():  # It compiles the kernels.
            run_wordkiln("build", f"--out={side}", cwd=folder, env=env)
        print("| Words | Now | The release | Ratio |\n| ---: | ---: | ---: | ---: |")
        for one_in in (100, 10, 1):
            cut(arguments.list, one_in, Path(folder, "list.txt"))
            build = ("build", "--dictionary=list.txt", f"--language={arguments.language}")
            ours, theirs = (
                run_wordkiln(*build, f"--out={side}{one_in}", cwd=folder, env=env)
                for side, env in sides.items()
            )
            words = re.search(r"([\d,]+) words", ours.output)[1]
            cells = (f"{run.seconds:.0f} s, {run.megabytes:,.0f} MB |" for run in (ours, theirs))
            print(f"| {words} |", *cells, f"{ours.seconds / theirs.seconds:.2f} |", flush=True)
        print(*re.findall(r"^\w+ +[\d.]+ s", ours.output, re.MULTILINE), sep="\n")


if __name__ == "__main__":
    main()
