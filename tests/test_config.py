import os
from datetime import date
from pathlib import Path

import pytest

from wordkiln import InputError
from wordkiln._runner.config import Request, copying_pipes, project_settings

FILE_SETTINGS = """dictionary common block sensitive allow topic_file clue_file veto messages theme
exclude from_ pins"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def after(first, second):
    """The second run's settings, in a folder that the first run built."""
    return Request.of(second).resolve(Request.of(first).resolve({}).remembered())


def test_a_flag_beats_the_file_which_beats_the_build_which_beats_the_default():
    remembered = {"days": 1, "hours": 1, "min_length": 1}
    Path("wordkiln.toml").write_text("format_version = 1\ndays = 2\nhours = 2\n")
    resolved = Request.of({"days": 3}).resolve(remembered)
    settings = resolved.settings
    assert (settings.days, settings.hours, settings.min_length, settings.top) == (3, 2, 1, 2000)
    assert resolved.inherited == ("min_length",)


def test_only_what_defines_the_game_is_remembered():
    game = {"dictionary": "enable", "moves": "replace", "start": "2027-01-01"}
    passing = {"par": "4-6", "count": 5, "today": "2027-01-01", "redo_from": "2027-02-01"}
    resolved = after({**game, **passing, "force": True, "dry_run": True}, {})
    assert set(resolved.inherited) == set(game)
    assert resolved.settings.start == date(2027, 1, 1)
    assert after(game, {"reset": True}).inherited == ()


def test_how_to_read_one_file_is_not_carried_over_to_another():
    first = {"dictionary": "a.csv", "column": "2", "encoding": "cp1252", "language": "fr"}
    assert after(first, {"dictionary": "a.csv"}).settings.column == "2"
    assert after(first, {"dictionary": "b.txt"}).inherited == ("language",)


def test_an_empty_path_takes_back_a_remembered_one():
    settings = after({"pins": "p.csv", "block": ["b.txt"]}, {"pins": "", "block": [""]}).settings
    assert (settings.pins, settings.block) == (None, ())


def test_paths_in_a_config_file_count_from_that_file(tmp_path):
    Path("game").mkdir()
    Path("game/my.toml").write_text('dictionary = ["a.txt", "enable"]\nno-blocklist = true\n')
    settings = Request.of({"config": "game/my.toml"}).resolve({}).settings
    assert settings.dictionary == (str(tmp_path / "game/a.txt"), "enable")
    assert settings.no_blocklist


def test_the_example_file_is_valid():
    example = Path(__file__).parents[1] / "data/wordkiln.toml"
    assert Request.of({"config": example}).resolve({}).settings.dictionary == ("english",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_lenght = 3", "'min_lenght' is not a setting. Did you mean 'min_length'"),
        ('days = "many"', "days must be a whole number"),
        ("days = true", "days must be a whole number"),
        ("top = 0", "top must be a whole number from 1"),
        ('moves = "swap"', "moves must be edit or replace"),
        ('start = "01/02/2027"', "start must be a real date"),
        ('par = "6-4"', "par must be .* rising range"),
        ("days =", "line 1"),
        ("format_version = 2", "Upgrade wordkiln"),
    ],
)
def test_a_fault_in_the_file_is_named(text, message):
    Path("wordkiln.toml").write_text(text + "\n")
    with pytest.raises(InputError, match=f"wordkiln.toml.*{message}"):
        Request.of({})


@pytest.fixture
def pipe_of():
    """Makes a pipe that holds some bytes, and names it as a shell's `<(...)` does."""
    if os.name == "nt":
        pytest.skip("the system gives pipes no names")
    reading, writing = os.pipe()

    def fill(data):
        os.write(writing, data)
        os.close(writing)
        return f"/dev/fd/{reading}"

    yield fill
    os.close(reading)


@pytest.mark.parametrize("name", FILE_SETTINGS.split())
def test_every_setting_that_names_a_file_may_name_a_pipe(name, pipe_of, tmp_path):
    with copying_pipes(project_settings({name: pipe_of(b"cog\n")}), tmp_path) as settings:
        value = getattr(settings, name)
    path = Path(value[0] if isinstance(value, tuple) else value)
    assert path.read_text() == path.read_text() == "cog\n"


def test_the_config_file_may_be_a_pipe_though_a_command_reads_it_twice(pipe_of, tmp_path):
    given = {"config": pipe_of(b'pins = "pins.csv"')}
    assert project_settings(given).pins == project_settings(given).pins == tmp_path / "pins.csv"
