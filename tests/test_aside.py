import json
import operator
import os
import sys
import time

import pytest

from wordkiln._base.aside import aside


@pytest.mark.parametrize("worthwhile", [True, False])
def test_only_worthwhile_work_runs_in_another_process(worthwhile):
    with aside(operator.call, os.getpid, worthwhile) as result:
        assert (result() != os.getpid()) == worthwhile


@pytest.mark.parametrize("python", ["/no/such/python", "/bin/false", ""])
def test_work_is_done_here_when_no_process_can_do_it(python, monkeypatch):
    monkeypatch.setattr(sys, "executable", python)
    with aside(sum, list(range(100_000)), worthwhile=True) as result:
        assert result() == 99_999 * 100_000 // 2


def test_a_fault_in_the_work_is_raised_as_itself():
    with aside(int, "cat", worthwhile=True) as result, pytest.raises(ValueError, match="cat"):
        result()


def test_leaving_early_ends_the_process(tmp_path):
    late = tmp_path / "late"
    with aside(exec, f"import time; time.sleep(1); open({str(late)!r}, 'w')", worthwhile=True):
        pass
    time.sleep(1.5)
    assert not late.exists()


def test_the_default_build_is_the_same_on_one_core(cli, default_build, tmp_path):
    # The list is large enough for a second process, and for searches that are planned ahead.
    cli("build", "--today", "2027-01-01", "--jobs", 1)
    one, many = (
        json.loads((out / "manifest.json").read_bytes())["stages"]
        for out in (tmp_path / "outputs", default_build)
    )
    assert {"ladders", "stats"} <= one.keys()
    assert [stage for stage in one if one[stage]["files"] != many[stage]["files"]] == []
