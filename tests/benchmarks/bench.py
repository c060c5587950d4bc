"""Times each job beside its peers, each in a process of its own, and checks that they agree."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import run_python, run_wordkiln

BUCKETS, TRIE, LEMON = "Python buckets into networkx", "Python trie", "LEMON MaxMatching"
JOBS = {
    "wordkiln edges": [BUCKETS, "symspellpy", "rapidfuzz cdist"],
    "wordkiln scores": [TRIE],
    "wordkiln Wordiff": [LEMON],
}
OUR_RUNS, PEER_RUNS = 7, 3
RUN_ONCE = {TRIE, "rapidfuzz cdist"}


def show(name, times, megabytes, remark=""):
    print(f"{name:<40}{median(times):>9.3f} s{len(times):>5}{megabytes:>8.0f} MB  {remark}")
    sys.stdout.flush()
    return median(times)


def contend(name, path, runs):
    run = run_python(Path(__file__).with_name("contenders.py"), name, path, runs)
    result = json.loads(run.output)
    return result["seconds"], run.megabytes, result["answer"]


def has_lemon():
    if not shutil.which("c++"):
        return False
    probe = b"#include <lemon/matching.h>"
    found = subprocess.run(["c++", "-E", "-xc++", "-"], input=probe, capture_output=True)
    return found.returncode == 0


def compare_jobs(path):
    """Returns the median of each peer."""
    medians = {}
    for job, peers in JOBS.items():
        times, megabytes, answer = contend(job, path, OUR_RUNS)
        ours = show(job, times, megabytes)
        for peer in peers:
            if peer == LEMON and not has_lemon():
                print(f"  {peer} skipped: it needs a C++ compiler and liblemon-dev")
                continue
            times, megabytes, theirs = contend(peer, path, 1 if peer in RUN_ONCE else PEER_RUNS)
            if theirs != answer:
                sys.exit(f"{job} and {peer} gave different answers.")
            ratio = f"{median(times) / ours:.1f} times as long, same answer"
            medians[peer] = show(f"  {peer}", times, megabytes, ratio)
    return medians


def time_command(name, folder, *arguments, baseline=None):
    """`{run}` in an argument stands for the run's number, so that each run can start afresh."""
    runs = [
        run_wordkiln(*(str(each).replace("{run}", str(run)) for each in arguments), cwd=folder)
        for run in range(PEER_RUNS)
    ]
    times = [run.seconds for run in runs]
    remark = f"{median(times) / baseline:.2f} of buckets and trie together" if baseline else ""
    show(name, times, max(run.megabytes for run in runs), remark)


def time_commands(path, baseline, folder):
    no_cache = {**os.environ, "NUMBA_CACHE_DIR": str(Path(folder, "kernels"))}
    first = run_wordkiln("build", cwd=folder, env=no_cache)
    run_wordkiln("build", "--force", cwd=folder)
    unfiltered = ("--dictionary", path, "--common", "all", "--no-blocklist")
    time_command(
        "whole build of this list", folder, "build", *unfiltered, "--out=a{run}", baseline=baseline
    )
    time_command("default build", folder, "build", "--out=b{run}")
    show("default build, compiling the kernels", [first.seconds], first.megabytes)
    time_command("build with nothing to do", folder, "build")
    time_command("route", folder, "route", "winter", "summer")
    time_command("score", folder, "score", "rattlesnakes")
    ladders = ("--game=ladder", "--count=10000")
    time_command("pack of 10,000 ladders", folder, "packs", *ladders, "--out=b{run}")
    decade = ("--days=3650", "--ledger=ledger{run}.jsonl")
    time_command("schedule of 3,650 days", folder, "schedule", *decade, "--out=b{run}")


def enable():
    if folder := os.environ.get("WORDKILN_WORDLISTS"):
        return Path(folder, "enable1.txt")
    from wordkiln import WordkilnError
    from wordkiln._dictionary.sources import locate
    from wordkiln._settings import Settings

    try:
        return locate("enable", Settings())
    except WordkilnError as error:
        sys.exit(str(error))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", nargs="?", type=Path, help="lower-case ASCII words; else ENABLE")
    path = (parser.parse_args().list or enable()).resolve()
    print(f"{path.name}, {os.cpu_count()} cores")
    print(f"{'':<40}{'median':>11}{'runs':>5}{'peak':>11}")
    medians = compare_jobs(path)
    with TemporaryDirectory() as folder:
        time_commands(path, medians[BUCKETS] + medians[TRIE], folder)


if __name__ == "__main__":
    main()
