"""A file that a stage extends but the user owns, which is to say the ledger."""

import hashlib
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from wordkiln._base.errors import BuildError
from wordkiln._base.files import checksum, replacing
from wordkiln._base.messages import log


@dataclass(frozen=True)
class UserFile:
    """The new contents of a file, and whether they take away anything that it holds."""

    path: Path
    checksum_when_read: str | None
    contents: bytes
    needs_backup: bool

    def save(self) -> None:
        if checksum(self.path) != self.checksum_when_read:
            raise BuildError(
                f"{self.path} changed during this run, so nothing was saved. Run again."
            )
        if hashlib.sha256(self.contents).hexdigest() == self.checksum_when_read:
            return
        if self.needs_backup:
            self._back_up()
        with replacing(self.path) as draft:
            draft.write_bytes(self.contents)

    def _back_up(self) -> None:
        """Backups are numbered, so that a second slip cannot overwrite what the first one lost."""
        names = (self.path.with_name(f"{self.path.name}.{number}.bak") for number in count(1))
        backup = next(name for name in names if not name.exists())
        with replacing(backup, like=self.path) as draft:
            draft.write_bytes(self.path.read_bytes())
        log.info(f"The previous {self.path.name} is kept as {backup}.")
