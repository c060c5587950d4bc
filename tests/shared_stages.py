"""Quick pools, for the tests of what is done with them: schedules, packs, sites and commands.

Many of those tests build the same list again, each in a folder of its own. Here a stage that only
follows from the words runs once for the same inputs, and later runs get a copy of its files.
"""

import json
import logging
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from logging.handlers import BufferingHandler
from unittest.mock import patch

from wordkiln._runner.config import to_json
from wordkiln._runner.project import without_folders
from wordkiln._stages import STAGES, executing

ALWAYS_RUN = ("dictionary", "schedule", "packs")
"""These read the user's own files, by their paths."""

_execute, _done = executing.execute, {}


@contextmanager
def smaller_pools(shared=True):
    """In this process, pools hold over a year of puzzles, and equal stages are `shared`."""
    with (
        patch("wordkiln._games.ladder.search.POOL_SHARE", 150),
        patch("wordkiln._games.ladder.search._LEAST_SOUGHT", 1_500),
        patch("wordkiln._games.duel.pool._WANTED", 150),
        patch.object(executing, "execute", _execute_once if shared else _execute),
    ):
        yield


def _execute_once(settings, task, child=None):
    if task.stage in ALWAYS_RUN or child:
        return _execute(settings, task, child)
    log, key = logging.getLogger("wordkiln"), _all_that_decides(settings, task)
    if key in _done:
        output, files, messages = _done[key]
        output = replace(deepcopy(output), folder=task.staging, _made=set())
        for name, contents in files.items():
            output.path(name, output.rows[name]).write_bytes(contents)
        for message in messages:
            log.handle(message)
        return output
    heard = BufferingHandler(capacity=1_000_000)
    with patch.object(log, "handlers", [*log.handlers, heard]):
        output = _execute(settings, task)
    files = {name: (output.folder / name).read_bytes() for name in output.rows}
    _done[key] = deepcopy(output), files, heard.buffer
    return output


def _all_that_decides(settings, task):
    """A stage's settings and inputs, and the settings and files of all the stages before it."""
    built = task.so_far.manifest.stages

    def described(name, values, inputs, files):
        own = without_folders({"settings": values, "inputs": inputs})
        earlier = [(need, built[need]) for need in STAGES[name].needs if need in built]
        return [name, own, files] + [
            described(need, each.made_from["settings"], each.made_from["inputs"], each.files)
            for need, each in earlier
        ]

    values = {name: to_json(getattr(settings, name)) for name in STAGES[task.stage].settings}
    return json.dumps(described(task.stage, values, task.inputs, None))
