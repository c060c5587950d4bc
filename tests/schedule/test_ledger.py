"""The ledger's format, and its defences."""

import hashlib
from dataclasses import replace

import pytest

from wordkiln._base.errors import BuildError
from wordkiln._base.files import json_bytes
from wordkiln._schedule.day import Day
from wordkiln._schedule.ledger import Ledger, Terms, read_ledger

NEW_YEAR = 20819 * 24
LADDER = {
    "id": "a1",
    "start": "żar",
    "end": "dar",
    "par": 1,
    "difficulty": "easy",
    "solution": ["żar", "dar"],
}
LEDGER = Ledger(
    [Day(NEW_YEAR + 24 * n, 24, n + 1, "keyed-hash", {"ladder": LADDER}) for n in range(4)],
    Terms(24, "keyed-hash", None),
    begun=2,
    live=True,
)
LINES = LEDGER.to_bytes().splitlines(keepends=True)


@pytest.fixture
def read(tmp_path):
    def read(contents):
        (tmp_path / "ledger.jsonl").write_bytes(contents)
        return read_ledger(tmp_path / "ledger.jsonl")

    return read


def test_format_1_is_spelt_as_documented_for_ever(read):
    """Users' past days are made again from such lines, so these bytes must never change."""

    def sealed(text):
        return f'{text},"check":"{digest(text)}"}}'

    def digest(text):
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    day = sealed(
        '{"format_version":1,"date":"2027-01-01","number":1,"hours":24,"puzzles":{"ladder":'
        '{"id":"a1","start":"żar","end":"dar","par":1,"difficulty":"easy",'
        '"solution":["żar","dar"]}},"method":"keyed-hash"'
    )
    closing = sealed(
        '{"format_version":1,"days":1,"begun":1,"live":true,"hours":24,"method":"keyed-hash",'
        f'"salt_fingerprint":null,"contents":"{digest(day)}"'
    )
    contents = f"{day}\n{closing}\n".encode()
    ledger = read(contents)
    assert ledger.to_bytes() == contents
    assert json_bytes(ledger.days[0].public()).decode() == (
        '{\n "format_version": 1,\n "date": "2027-01-01",\n "number": 1,\n "hours": 24,\n'
        ' "puzzles": {\n  "ladder": {\n   "id": "a1",\n   "start": "żar",\n   "end": "dar",\n'
        '   "difficulty": "easy",\n   "par": 1\n  }\n }\n}\n'
    )


def test_windows_line_endings_and_a_byte_order_mark_are_no_damage(read):
    assert read(b"\xef\xbb\xbf" + b"".join(LINES).replace(b"\n", b"\r\n") + b"\r\n") == LEDGER


def test_a_cut_at_any_byte_is_noticed(read):
    contents = b"".join(LINES)
    for length in range(len(contents) - 1):
        with pytest.raises(BuildError, match="is damaged at line"):
            read(contents[:length])


def test_an_edit_of_any_byte_is_noticed(read):
    contents = b"".join(LINES)
    for place in range(len(contents) - 1):
        with pytest.raises(BuildError):
            read(contents[:place] + bytes([contents[place] ^ 1]) + contents[place + 1 :])


@pytest.mark.parametrize(
    ("order", "line"),
    [
        ("1234", 1),
        ("0134", 3),
        ("0124", 4),
        ("0123", 4),
        ("02134", 2),
        ("011234", 3),
        ("012344", 5),
    ],
)
def test_a_missing_moved_or_doubled_line_is_named(read, order, line):
    with pytest.raises(BuildError, match=rf"ledger\.jsonl is damaged at line {line}:.*Restore"):
        read(b"".join(LINES[int(place)] for place in order))


def test_a_line_merged_in_from_another_version_is_noticed(read):
    other = replace(LEDGER, days=[replace(LEDGER.days[0], puzzles={})]).to_bytes()
    with pytest.raises(BuildError, match="another version"):
        read(b"".join([other.splitlines(keepends=True)[0], *LINES[1:]]))


def test_a_newer_format_asks_for_an_upgrade(read):
    with pytest.raises(BuildError, match=r"format version 2.*Upgrade"):
        read(b"".join(LINES).replace(b'"format_version":1', b'"format_version":2'))


def test_a_moment_belongs_to_the_day_that_holds_it():
    days = (LEDGER.day_at(NEW_YEAR + hours) for hours in (-1, 0, 23, 24, 95, 96))
    assert [day and day.number for day in days] == [None, 1, 1, 2, 4, None]
