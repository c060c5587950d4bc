import json

import pytest

from in_process import runner_in


@pytest.fixture
def cli(tmp_path):
    return runner_in(tmp_path)


@pytest.fixture
def pack(tmp_path):
    def write(game, *puzzles, **fields):
        path = tmp_path / f"{game}.json"
        content = {"format_version": 1, "game": game, "puzzles": puzzles, **fields}
        path.write_text(json.dumps(content), "utf-8")
        return path

    return write
