"""Writing a site beside files that are not its own."""

import json

import pytest

import wordkiln
from wordkiln._base.errors import BuildError, InputError
from wordkiln._publish.site import page
from wordkiln._publish.site.page import RECORD
from wordkiln._publish.site.previous import mark_late_days
from wordkiln._runner.owned_folder import OwnedFolder

OLD = {"app/old/main.js": b"old", "index.html": b"one"}
NEW = {"app/new/main.js": b"new", "index.html": b"two"}


def write_site(folder, files):
    OwnedFolder(folder, RECORD).replace(files, is_obsolete=lambda _: True)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rerun_replaces_its_own_files_and_keeps_all_others(tmp_path):
    write_site(tmp_path, OLD)
    (tmp_path / "app" / "mine.js").write_bytes(b"mine")
    write_site(tmp_path, NEW)
    assert contents(tmp_path) == {**NEW, "app/mine.js": b"mine"}
    assert not (tmp_path / "app" / "old").exists()


@pytest.mark.parametrize("earlier", [{}, OLD])
def test_a_page_that_someone_wrote_or_edited_stops_the_run(tmp_path, earlier):
    write_site(tmp_path, earlier)
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"index\.html is in the way"):
        write_site(tmp_path, NEW)
    assert contents(tmp_path) == {**earlier, "index.html": b"mine"}


def test_an_edited_file_that_is_no_longer_used_stays_with_a_warning(tmp_path, caplog):
    write_site(tmp_path, OLD)
    (tmp_path / "app/old/main.js").write_bytes(b"mine")
    write_site(tmp_path, NEW)
    assert contents(tmp_path) == {**NEW, "app/old/main.js": b"mine"}
    assert "main.js is no longer used" in caplog.text


def test_the_files_of_an_interrupted_run_are_cleared_by_the_next(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    write_site(tmp_path, OLD)
    with monkeypatch.context() as patch:
        patch.setattr(OwnedFolder, "_remove", interrupt)
        with pytest.raises(KeyboardInterrupt):
            write_site(tmp_path, NEW)
    write_site(tmp_path, {"index.html": b"three"})
    assert contents(tmp_path) == {"index.html": b"three"}


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "is damaged"),
        ({"format_version": 1, "files": {"../notes.txt": []}}, "is damaged"),
        ({"format_version": 2}, "newer wordkiln"),
    ],
)
def test_an_unusable_record_stops_the_run(tmp_path, record, cause):
    (tmp_path / RECORD).write_text(json.dumps(record))
    with pytest.raises(InputError, match=cause):
        write_site(tmp_path, NEW)
    assert not contents(tmp_path)


def test_a_file_in_place_of_the_folder_is_left_alone(tmp_path):
    (tmp_path / "site").write_bytes(b"mine")
    with pytest.raises(BuildError, match="Cannot write"):
        write_site(tmp_path / "site", NEW)
    assert contents(tmp_path) == {"site": b"mine"}


def test_days_that_ended_after_the_last_site_ran_out_are_late_for_good(tmp_path, caplog):
    def late_days(count, now):
        days = [{"date": f"day {day}", "closes": day * 1000} for day in range(1, count + 1)]
        mark_late_days(days, tmp_path, now)
        write_site(tmp_path, {f"data/{now}-puzzles.json": json.dumps({"days": days}).encode()})
        return [day["date"] for day in days if day.get("late")]

    assert late_days(2, now=1.5) == late_days(3, now=2.5) == []
    assert late_days(7, now=5.5) == late_days(9, now=6.5) == ["day 4", "day 5"]
    assert caplog.text.count("ran out before day 4, so 2 days could not be played") == 1


def files_for(*words):
    lexicon = wordkiln.from_words(words)._analysis.lexicon
    return page.site_files("Title", lexicon, {})


def test_only_the_page_can_change_without_changing_its_name():
    one, other = files_for("cat"), files_for("cat", "cot")
    assert [name for name in one if other.get(name, one[name]) != one[name]] == ["index.html"]


def test_a_list_too_large_for_a_phone_is_warned_of(monkeypatch, caplog):
    files_for("cat", "cot")
    assert "phones" not in caplog.text
    monkeypatch.setattr(page, "PHONE_BYTES", 10)
    files_for("cat", "cot")
    assert "too much for many phones" in caplog.text
