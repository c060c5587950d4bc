"""Figures on the pool of ladders."""

import numpy as np
import pyarrow as pa

from wordkiln._analysis.results import Chart, Groups, Results
from wordkiln._base.settings import DIFFICULTIES


def count_ladders(pool: pa.Table, results: Results) -> None:
    by_par = Groups(np.array(pool["par"].to_pylist(), np.int32))
    difficulties = np.array(pool["difficulty"].to_pylist(), str)
    counts = {name: by_par.sum(difficulties == name) for name in DIFFICULTIES}
    results.add_summary("ladders_by_par", par=by_par.keys, **counts)
    legend = {name: name for name in DIFFICULTIES}
    results.charts["ladders_by_par"] = Chart("bars", "Par", "Ladders", legend)
