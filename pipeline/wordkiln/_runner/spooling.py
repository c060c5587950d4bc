"""Keeping a list that can be read only once, from standard input or a pipe."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from wordkiln._base.files import checksum
from wordkiln._base.settings import Settings
from wordkiln._dictionary.limits import check_bytes


@contextmanager
def spool_streams(settings: Settings, folder: Path) -> Iterator[Settings]:
    """Yield settings that name a copy of each stream. New copies stay only after a real success."""
    with ExitStack() as undo:

        def copy_of(source: str) -> str:
            if source == "-":
                return str(_keep(sys.stdin.buffer, folder, undo))
            if Path(source).is_fifo() or source == "/dev/stdin":
                with Path(source).open("rb") as pipe:
                    return str(_keep(pipe, folder, undo))
            return source

        yield replace(
            settings,
            dictionary=tuple(map(copy_of, settings.dictionary)),
            common=settings.common and copy_of(settings.common),
            block=tuple(Path(copy_of(str(path))) for path in settings.block),
            allow=tuple(Path(copy_of(str(path))) for path in settings.allow),
            theme=settings.theme and Path(copy_of(str(settings.theme))),
        )
        if not settings.dry_run:
            undo.pop_all()


def _keep(stream: BinaryIO, folder: Path, undo: ExitStack) -> Path:
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder) as hidden:
        draft = Path(hidden, "draft")
        with draft.open("wb") as copy:
            while block := stream.read(1 << 20):
                copy.write(block)
                check_bytes(copy.tell(), "standard input")
        path = (folder / f"stdin-{str(checksum(draft))[:12]}").absolute()
        if not path.exists():
            undo.callback(path.unlink)
        return draft.replace(path)
