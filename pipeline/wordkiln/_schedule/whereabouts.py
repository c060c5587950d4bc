"""Stops a run that would use the wrong ledger, or a new one, because the project has moved."""

from pathlib import Path

from wordkiln._base.errors import BuildError
from wordkiln._base.files import checksum
from wordkiln._runner.config import Resolved
from wordkiln._runner.manifest import Manifest


def check_remembered_ledger(resolved: Resolved, last: Manifest) -> None:
    """A ledger that this run names itself is taken at its word."""
    path, record = resolved.settings.ledger, last.stages.get("schedule")
    if path is None or "ledger" not in resolved.inherited:
        return
    used = record and record.made_from["settings"].get("ledger")
    if not path.exists() and (not path.parent.is_dir() or (used and Path(used) != path)):
        cause = f"it is not there; it was {used}" if path.parent.is_dir() else "its folder has gone"
        raise BuildError(
            f"This build remembers the ledger {path}, but {cause}. Nothing was changed. Say with "
            "--ledger where it is now, or where a new schedule shall begin."
        )
    # A manifest that does not say where its project was cannot tell a copy from the original.
    twin = resolved.settings.out.absolute().parent / path.name
    is_twin = record and twin.resolve() != path.resolve() and checksum(twin) == record.user_file
    if last.project is None and is_twin:
        raise BuildError(
            f"This build remembers the ledger {path}, but has a copy of it in {twin}. Nothing was "
            "changed. Say once, with --ledger, which of them to go on with."
        )
