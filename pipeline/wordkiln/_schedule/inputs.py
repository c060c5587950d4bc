"""What the schedule depends on besides its settings. Every build reads this, so it stays light."""

import re
from pathlib import Path

from wordkiln._schedule import periods, salt
from wordkiln._schedule.ledger import ledger_bytes
from wordkiln._settings import Settings


def ledger_path(settings: Settings) -> Path:
    return settings.ledger or settings.out / "schedule" / "ledger.jsonl"


def changing_inputs(settings: Settings) -> dict[str, str]:
    """The salt's fingerprint, and the machine's clock unless `--today` wholly stands in for it."""
    inputs = {"salt": salt.fingerprint() or ""}
    # A glance is enough here: the stage reads the ledger properly, and refuses a damaged one.
    ledger = ledger_bytes(ledger_path(settings)) or b""
    if settings.today is None or b'"real_clock":true' in ledger:
        lengths = {settings.hours, *map(int, re.findall(rb'"hours":([1-9]\d{0,3})', ledger))}
        inputs["clock"] = periods.name_of(_last_event(periods.now(), lengths), hours=1)
    return inputs


def _last_event(moment: int, lengths: set[int]) -> int:
    """When the UTC date last changed, or a period of one of these lengths last began anywhere."""
    lead = periods.EARLIEST_ZONE
    beginnings = (periods.floor(moment + lead, hours) - lead for hours in lengths)
    return max(periods.floor(moment, periods.DAY), *beginnings)
