"""What the schedule depends on besides its settings. Every build reads this, so it stays light."""

import re
from pathlib import Path

from wordkiln._base.settings import Settings
from wordkiln._schedule import periods, salt
from wordkiln._schedule.ledger import ledger_bytes


def ledger_path(settings: Settings) -> Path:
    return settings.ledger or settings.out / "schedule" / "ledger.jsonl"


def changing_inputs(settings: Settings) -> dict[str, str]:
    """The salt's fingerprint; whether the ledger is live; and the machine's clock, if it counts.

    It counts without `--today`, and where that would turn back the clock of a live ledger.
    """
    inputs, now, today = {"salt": salt.fingerprint() or ""}, periods.now(), settings.today
    # A glance is enough here: the stage reads the ledger properly, and refuses a damaged one.
    ledger = ledger_bytes(ledger_path(settings)) or b""
    if today and today >= periods.date_of(now):
        return {**inputs, "live": "yes"}
    if today and b'"live":true' not in ledger:
        return inputs
    lengths = {settings.hours, *map(int, re.findall(rb'"hours":([1-9]\d{0,3})', ledger))}
    return {**inputs, "live": "yes", "clock": periods.name_of(_last_event(now, lengths), hours=1)}


def _last_event(moment: int, lengths: set[int]) -> int:
    """When the UTC date last changed, or a period of one of these lengths last began anywhere."""
    lead = periods.EARLIEST_ZONE
    beginnings = (periods.floor(moment + lead, hours) - lead for hours in lengths)
    return max(periods.floor(moment, periods.DAY), *beginnings)
