"""One measurement: `contenders.py NAME LIST RUNS` prints its times and its answer's checksum.

A contender takes the words, as a Python list, and gives the seconds and an answer that can be
compared. Putting the answer in that form is not timed, and nor is compiling.
"""

import hashlib
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import baselines
import numpy as np

OLD20_STEP = 40


def timed(function, *arguments):
    started = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - started, result


def analysis_of(words):
    import pyarrow as pa

    from wordkiln._analysis.analysis import InMemory
    from wordkiln._base.workers import Workers
    from wordkiln._dictionary.lexicon import Lexicon
    from wordkiln._languages.language import Language

    column = pa.array(words, pa.string())
    lengths = np.diff(np.frombuffer(column.buffers()[1], np.int32)[: len(words) + 1])
    common = np.ones(len(words), np.bool_)
    lexicon = Lexicon(column, lengths, np.zeros_like(lengths), common, ~common, Language())
    return InMemory(lexicon, "edit", Workers())


def pairs(edges):
    return sorted({tuple(sorted(edge)) for edge in edges})


def our_edges(words):
    seconds, graph = timed(lambda: analysis_of(words).graph)
    return seconds, pairs((words[one], words[other]) for one, other in graph.edges)


def peer_edges(find):
    def contender(words):
        seconds, edges = timed(find, words)
        return seconds, pairs(edges)

    return contender


def our_scores(words):
    from wordkiln._games.survival.plan import best_plan

    seconds, scores = timed(lambda: best_plan(analysis_of(words)).scores)
    return seconds, scores.tolist()


def wordiff_graph(words):
    analysis = analysis_of([word for word in words if len(word) >= 3])
    return analysis, analysis.adjacency


def our_wordiff(words):
    from wordkiln._games.wordiff.solver import solve_wordiff

    seconds, solution = timed(solve_wordiff, wordiff_graph(words)[0])
    return seconds, np.flatnonzero(solution.wins).tolist()


def lemon(words):
    graph = wordiff_graph(words)[1]
    lines = [len(graph), *(f"{one} {other}" for one, other in zip(*graph.edges(), strict=True))]
    return run_cpp("lemon_matching.cpp", lines)


def run_cpp(name, lines):
    """Compile and run a peer that prints its seconds, and then whole numbers."""
    with TemporaryDirectory() as folder:
        source, program = Path(__file__).with_name(name), Path(folder, "peer")
        subprocess.run(["c++", "-O3", "-march=native", "-w", source, "-o", program], check=True)
        output = subprocess.check_output(program, input="\n".join(map(str, lines)), text=True)
    seconds, *numbers = output.split()
    return float(seconds), list(map(int, numbers))


def symscan_edges(words):
    import symscan

    seconds, (ones, others, _) = timed(symscan.get_neighbors_within, words)
    return seconds, pairs(
        (words[one], words[other]) for one, other in zip(ones, others, strict=True)
    )


def our_old20(words):
    from wordkiln._base.workers import Workers
    from wordkiln._statistics.neighbourhoods import Words, count_nearest

    def measure():
        lexicon = analysis_of(words).lexicon
        return count_nearest(Words.accepted(lexicon), lexicon, Workers())

    seconds, table = timed(measure)
    return seconds, table["old20"].to_pylist()[::OLD20_STEP]


def sampled_old20(words):
    """Its time for a sample, scaled up to the whole list."""
    sample = words[::OLD20_STEP]
    seconds, means = baselines.rapidfuzz_old20(sample, words)
    return seconds * len(words) / len(sample), means


CONTENDERS = {
    "wordkiln edges": our_edges,
    "Python buckets into networkx": peer_edges(baselines.buckets_into_networkx),
    "rapidfuzz cdist": peer_edges(baselines.rapidfuzz_by_length),
    "symspellpy": peer_edges(baselines.symspell_lookups),
    "symscan": symscan_edges,
    "wordkiln scores": our_scores,
    "C++ trie": lambda words: run_cpp("trie_scores.cpp", words),
    "Python trie": lambda words: timed(baselines.memoised_trie, words),
    "wordkiln Wordiff": our_wordiff,
    "LEMON MaxMatching": lemon,
    "wordkiln OLD20": our_old20,
    "rapidfuzz cdist, from a sample": sampled_old20,
}


def main(name, path, runs):
    words = sorted({word for word in Path(path).read_text("ascii").split() if len(word) > 1})
    if name.startswith("wordkiln"):
        CONTENDERS[name](words[:5000])
    times = []
    for _ in range(int(runs)):
        seconds, answer = CONTENDERS[name](words)
        times.append(seconds)
        checksum = hashlib.sha256(repr(answer).encode()).hexdigest()
        del answer
    print(json.dumps({"seconds": times, "answer": checksum}))


if __name__ == "__main__":
    main(*sys.argv[1:])
