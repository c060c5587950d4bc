"""A build's words, as the site loads them and as `today --publish` writes them for other pages."""

import json
from os.path import commonprefix
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.arrays import Flags
from wordkiln._base.files import replacing
from wordkiln._base.messages import log
from wordkiln._dictionary.credits import renewed_credits
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.contract import all_games
from wordkiln._games.pool import open_pool

PACKED_FROM = 2_000_000
"""The site has a list of fewer characters than this as plain words, which are quicker to read."""
_OPENING = b'{"format_version":'


def word_files(build: StoredBuild) -> dict[str, bytes]:
    """`words.json` and `clues.json`. Each list of words has the best known first."""
    lexicon, is_built = build.lexicon, build.folder.manifest.is_current
    order, kinds = np.argsort(lexicon.rarity, kind="stable"), _kinds(lexicon)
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


def graded_words(lexicon: Lexicon) -> dict[str, Any]:
    """For the site, the words of each kind: a line for each grade of rarity, best known first.

    The order carries every mark that the browser needs, at no cost for each word.
    """
    texts = {kind: _lines(lexicon, chosen) for kind, chosen in _kinds(lexicon).items()}
    if sum(map(len, texts.values())) < PACKED_FROM:
        return texts
    texts = {kind: "\n".join(map(packed, text.split("\n"))) for kind, text in texts.items()}
    return {"format_version": 2, **texts}


def packed(line: str) -> str:
    """Put a count for the characters that a word shares with the one before it.

    >>> packed("chat chaton chatons chien")
    'chat 4on 6s 2ien'
    """
    words, parts = line.split(" "), []
    for before, word in zip(["", *words], words, strict=False):
        shared = commonprefix([before, word])  # noqa: RUF071
        # JavaScript counts in UTF-16.
        count = len(shared.encode("utf-16-le")) // 2
        parts.append(f"{count or ''}{word[len(shared) :]}")
    return " ".join(parts)


def _kinds(lexicon: Lexicon) -> dict[str, Flags]:
    return {
        "common": lexicon.common,
        "uncommon": ~lexicon.common & ~lexicon.sensitive,
        "sensitive": lexicon.sensitive,
    }


def _lines(lexicon: Lexicon, chosen: Flags) -> str:
    words = np.flatnonzero(chosen)
    words = words[np.argsort(lexicon.rarity[words], kind="stable")]
    _, firsts = np.unique(lexicon.rarity[words], return_index=True)
    texts = lexicon.column.take(words).cast(pa.string())
    grades = pa.ListArray.from_arrays(np.append(firsts, len(words)), texts)
    return "\n".join(pc.binary_join(grades, " ").to_pylist())
