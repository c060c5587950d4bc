"""Reading a table of pins, and setting them."""

from datetime import datetime

import openpyxl
import pytest

import wordkiln
from wordkiln._base.errors import InputError
from wordkiln._schedule.periods import name_of
from wordkiln._schedule.pins import read_pins, typed_moment


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2027-03-04", "2027-03-04T00"),
        ("2027/3/4", "2027-03-04T00"),
        ("2027-03-04 00:00:00", "2027-03-04T00"),
        ("2027-03-04T06", "2027-03-04T06"),
        ("3/25/2027 6:00", "2027-03-25T06"),
        ("25.03.2027", "2027-03-25T00"),
        ("3/25/27", "2027-03-25T00"),
        ("04/04/2027", "2027-04-04T00"),
        ("14-Mar-27", "2027-03-14T00"),
        ("March 4, 2027", "2027-03-04T00"),
    ],
)
def test_a_date_with_one_reading_is_read(text, meant):
    assert name_of(typed_moment(text), 1) == meant


@pytest.mark.parametrize("text", ["03/04/2027", "3.4.2027", "25/03/27"])
def test_a_date_with_two_readings_is_refused(text):
    with pytest.raises(ValueError, match=r"could be \S+ or "):
        typed_moment(text)


@pytest.mark.parametrize("text", ["2027-02-29", "2027-13-01", "46450", "", "2027-03-04T06:30"])
def test_what_is_no_date_is_refused(text):
    with pytest.raises(ValueError, match="is not a date"):
        typed_moment(text)


def rows_in(path):
    pins = read_pins(path, wordkiln.from_words(["love", "hate", "café"])._analysis)
    return [(name_of(pin.moment, 24), pin.game, *pin.words) for pin in pins]


ROWS = [("2027-02-14", "ladder", "love", "hate"), ("2027-02-15", "survival", "café")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("2027-02-14,ladder,love,hate\n2027-02-15,survival,café\n", "utf-8"),
        (
            "Date;Game;Word\r\n14.02.2027;Ladder;LOVE HATE\r\n15.02.2027;Survival;Café\r\n;;",
            "cp1252",
        ),
        (
            'date,game,word or pair\n2027-02-14,ladder,"love,hate"\n2027-02-15,survival,café',
            "utf-8-sig",
        ),
        ("date\tgame\tword\n2027-02-14\tladder\tlove\thate\n2027-02-15\tsurvival\tcafé", "utf-16"),
        ("# Holidays\n2027-02-14 ladder love -> hate\n2027-02-15 survival café\n", "utf-8"),
        (
            "game,date,puzzle_id,start,end,note\n"
            "ladder,2027-02-14,a1,love,hate,for fun\nsurvival,2027-02-15,a2,café,,\n",
            "utf-8",
        ),
    ],
)
def test_pins_are_read_as_spreadsheets_save_them(tmp_path, text, encoding):
    (tmp_path / "pins.csv").write_bytes(text.encode(encoding))
    assert rows_in(tmp_path / "pins.csv") == ROWS


def test_pins_are_read_from_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for date, *rest in ROWS:
        book.active.append([datetime.fromisoformat(date), *rest])
    book.save(tmp_path / "pins.xlsx")
    assert rows_in(tmp_path / "pins.xlsx") == ROWS


def test_a_pin_sets_its_day_and_moves_no_other(game, caplog):
    before = game.run(days=60).slots()
    game.run(pins=game.write("pins.csv", "2027-01-20,ladder,CAT,DOG"))
    assert game.changed_since(before) == {("2027-01-20", "ladder")}
    pinned = game.slots()["2027-01-20", "ladder"]
    assert (pinned["start"], pinned["end"], pinned["par"]) == ("cat", "dog", 3)
    assert "-> cat to dog (pinned)" in caplog.text


def test_a_pin_stays_valid_once_its_day_has_passed(game):
    before = game.run(days=10, pins=game.write("pins.csv", "2027-01-05,survival,react")).slots()
    assert before["2027-01-05", "survival"]["start"] == "react"
    assert not game.run("2027-01-09").changed_since(before)


def test_draws_keep_clear_of_a_pin_beyond_the_last_day(new_game):
    word = new_game("plain").run(days=10).slots()["2027-01-05", "wordiff"]["start"]
    stepwise, at_once = new_game("stepwise"), new_game("at-once")
    pins = stepwise.write("pins.csv", f"2027-03-01,wordiff,{word}")
    slots = stepwise.run(days=10, pins=pins).run(days=70).slots()
    dates = [
        date for (date, game), each in slots.items() if (game, each["start"]) == ("wordiff", word)
    ]
    assert dates == ["2027-03-01"]
    assert stepwise.files() == at_once.run(days=70, pins=pins).files()


def test_a_pin_that_repeats_another_day_is_warned_of(game, caplog):
    word = game.run(days=10).slots()["2027-01-05", "wordiff"]["start"]
    game.run(pins=game.write("pins.csv", f"2027-01-08,wordiff,{word}"))
    assert f"line 1: {word} is scheduled on another day as well" in caplog.text


def test_a_bad_pin_is_refused_by_its_line_and_changes_nothing(game):
    before = game.run(days=10).ledger.read_bytes()
    for row, cause in {
        "2027-01-02,survival,react": "has begun somewhere",
        "2026-12-01,survival,react": "before the schedule's first day",
        "01/05/2027,survival,react": "could be 2027-01-05 or 2027-05-01",
        "2027-01-05,survivl,react": "survivl",
        "2027-01-05,ladder,cat": "2 words",
        "2027-01-05,ladder,cat,dgo": "'dgo' is not in the dictionary",
        "2028-01-05,ladder,cat,onion": "route",
        "2027-01-05,wordiff": "takes 1 word, not 0",
        "2027-01-09,wordiff,dog": "already has the wordiff pin cat",
    }.items():
        pins = game.write("pins.csv", f"2027-01-09,wordiff,cat\n{row}\n")
        with pytest.raises(InputError, match=rf"pins\.csv, line 2: .*{cause}"):
            game.run(pins=pins)
    assert game.ledger.read_bytes() == before
