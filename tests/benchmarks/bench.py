"""Times each job beside its peers, each in a process of its own, and checks that they agree.

A machine's speed drifts. So jobs and peers take turns in rounds, and a ratio is taken within each.
With --release it times whole commands beside the last release's, in the same way.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import against_release
from measuring import Run, run_python, run_wordkiln, spread

BUCKETS, TRIE, LEMON = "Python buckets into networkx", "Python trie", "LEMON MaxMatching"
CPP_TRIE = "C++ trie"
SLOW_PEERS = {BUCKETS, TRIE, "symspellpy", "rapidfuzz cdist"}
JOBS = {
    "wordkiln edges": ["symscan", BUCKETS, "symspellpy", "rapidfuzz cdist"],
    "wordkiln Wordiff": [LEMON],
    "wordkiln scores": [CPP_TRIE, TRIE],
    "wordkiln OLD20": ["rapidfuzz cdist, from a sample"],
}
WHOLE_BUILD = "whole build of this list"
OUR_REPEATS = 5
LONG_JOBS = {"wordkiln OLD20"}
FIRST_ROUND_ONLY = {"rapidfuzz cdist"}


def show(name, runs, remark=""):
    seconds, megabytes = median(run.seconds for run in runs), max(run.megabytes for run in runs)
    print(f"{name:<38}{seconds:>8.3f} s{megabytes:>6.0f} MB  {remark}".rstrip(), flush=True)


def contend(name, path, repeats):
    """A run whose output is the checksum of the answer."""
    run = run_python(Path(__file__).with_name("contenders.py"), name, path, repeats)
    result = json.loads(run.output)
    return Run(median(result["seconds"]), run.megabytes, result["answer"])


def has_lemon():
    if not shutil.which("c++"):
        return False
    probe = b"#include <lemon/matching.h>"
    found = subprocess.run(["c++", "-E", "-xc++", "-"], input=probe, capture_output=True)
    return found.returncode == 0


def play_rounds(path, folder, fastest_only, rounds):
    """The runs of each job and peer."""
    runs, skipped = defaultdict(list), set(SLOW_PEERS if fastest_only else ())
    if not shutil.which("c++"):
        print(f"{CPP_TRIE} is skipped: it needs a C++ compiler.")
        skipped.add(CPP_TRIE)
    if not has_lemon():
        print(f"{LEMON} is skipped: it needs a C++ compiler and liblemon-dev.")
        skipped.add(LEMON)
    unfiltered = ("--dictionary", path, "--common", "all", "--no-blocklist")
    for number in range(1, rounds + 1):
        print(f"round {number} of {rounds}", file=sys.stderr)
        for job, peers in JOBS.items():
            if job in LONG_JOBS and number > 1:
                continue
            runs[job].append(contend(job, path, 1 if job in LONG_JOBS else OUR_REPEATS))
            for peer in (peer for peer in peers if peer not in skipped):
                runs[peer].append(contend(peer, path, OUR_REPEATS if peer == "symscan" else 1))
                if runs[peer][-1].output != runs[job][-1].output:
                    sys.exit(f"{job} and {peer} gave different answers.")
        if not fastest_only:
            whole = run_wordkiln("build", *unfiltered, f"--out=a{number}", cwd=folder)
            runs[WHOLE_BUILD].append(whole)
        skipped |= FIRST_ROUND_ONLY
    return runs


def compare_jobs(runs):
    print(f"{'':<38}{'median':>10}{'peak':>9}  ratio in a round: median (range)")
    for job, peers in JOBS.items():
        show(job, runs[job])
        for peer in (peer for peer in peers if peer in runs):
            pairs = zip(runs[peer], runs[job], strict=False)
            ratios = [theirs.seconds / ours.seconds for theirs, ours in pairs]
            show(f"  {peer}", runs[peer], f"{spread(ratios, 1)} times as long, same answer")
    if WHOLE_BUILD not in runs:
        return
    rounds = zip(runs[WHOLE_BUILD], runs[BUCKETS], runs[TRIE], strict=True)
    shares = [ours.seconds / (buckets.seconds + trie.seconds) for ours, buckets, trie in rounds]
    show(WHOLE_BUILD, runs[WHOLE_BUILD], f"{spread(shares, 2)} of buckets and trie together")


def time_quick_commands(folder, rounds):
    for line in ("build", "route winter summer", "score rattlesnakes"):
        runs = [run_wordkiln(*line.split(), cwd=folder) for _ in range(rounds)]
        show("build with nothing to do" if line == "build" else line, runs)


def enable():
    if folder := os.environ.get("WORDKILN_WORDLISTS"):
        return Path(folder, "enable1.txt")
    from wordkiln import WordkilnError
    from wordkiln._base.settings import Settings
    from wordkiln._dictionary.sources import locate

    try:
        return locate("enable", Settings())
    except WordkilnError as error:
        sys.exit(str(error))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    lists = "lower-case ASCII words; else ENABLE, or with --release the bundled list"
    parser.add_argument("list", nargs="?", type=Path, help=lists)
    parser.add_argument("--fastest", action="store_true", help="only each job's fastest peer")
    parser.add_argument("--rounds", type=int, default=3, metavar="N", help="default: 3")
    against_release.add_flags(parser)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    print(f"{os.cpu_count()} cores\n")
    with TemporaryDirectory() as folder:
        if options.release:
            names = [name for name in options.only if name not in options.skip]
            against_release.compare(names, Path(folder), options)
            return
        path = (options.list or enable()).resolve()
        print(path.name)
        run_wordkiln("build", cwd=folder)  # It compiles any kernel that is not yet cached.
        compare_jobs(play_rounds(path, folder, options.fastest, options.rounds))
        time_quick_commands(folder, options.rounds)


if __name__ == "__main__":
    main()
