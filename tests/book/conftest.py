import json

import pytest


@pytest.fixture
def pack(tmp_path):
    def write(game, *puzzles, **fields):
        path = tmp_path / f"{game}.json"
        content = {"format_version": 1, "game": game, "puzzles": puzzles, **fields}
        path.write_text(json.dumps(content), "utf-8")
        return path

    return write
