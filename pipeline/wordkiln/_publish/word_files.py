"""`words.json` and `clues.json`, which `today --publish` writes for a front end of one's own."""

import json
from pathlib import Path

import numpy as np

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.files import replacing
from wordkiln._base.messages import log
from wordkiln._dictionary.credits import renewed_credits
from wordkiln._games.contract import all_games
from wordkiln._games.pool import open_pool

_OPENING = b'{"format_version":'


def word_files(build: StoredBuild) -> dict[str, bytes]:
    """Each list of words has the best known first."""
    lexicon, is_built = build.lexicon, build.folder.manifest.is_current
    order = np.argsort(lexicon.rarity, kind="stable")
    kinds = {
        "common": lexicon.common,
        "uncommon": ~lexicon.common & ~lexicon.sensitive,
        "sensitive": lexicon.sensitive,
    }
    words = {kind: lexicon.column.take(order[of[order]]).to_pylist() for kind, of in kinds.items()}
    if lexicon.accents.written:
        words["written"] = lexicon.accents.written
    pools = (open_pool(game, build) for game in all_games() if is_built(game.pool_stage.name))
    documents = {
        "words.json": {**words, "credits": renewed_credits(build.credits, build.folder.settings)},
        "clues.json": {"clues": dict(each for pool in pools for each in pool.clues().items())},
    }
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    return {
        name: f"{encode({'format_version': 1, **each})}\n".encode()
        for name, each in documents.items()
    }


def write_unless_foreign(path: Path, contents: bytes) -> None:
    """A game that is older than these files may have its own of the same name."""
    old = path.read_bytes() if path.is_file() else _OPENING
    if not old.startswith(_OPENING):
        log.warning(f"{path} stays, as wordkiln did not write it. Move it to get wordkiln's.")
    elif old != contents:
        with replacing(path) as draft:
            draft.write_bytes(contents)
