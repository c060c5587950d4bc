"""The Python examples of the README and the docs, run beside a default build in `outputs`.

A block with `>>>` prompts must show what Python shows. Any other block must run, and must print the
`text` block that directly follows it, if there is one. The blocks of a page share their names.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from in_process import run_here

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLE = re.compile(r"^```(?:python|pycon)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.M | re.S)


@pytest.fixture
def beside_a_build(default_build, tmp_path, monkeypatch):
    shutil.copytree(default_build, tmp_path / "outputs")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("beside_a_build")
@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if EXAMPLE.search(text)])
def test_python_examples_show_what_the_page_says(page, capsys):
    text, names = PAGES[page], {}
    for example in EXAMPLE.finditer(text):
        code, printed = example.groups()
        if code.startswith(">>>"):
            line, faults = text.count("\n", 0, example.start(1)), []
            session = doctest.DocTestParser().get_doctest(code, names, page, page, line)
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
            runner.run(session, out=faults.append, clear_globs=False)
            assert not faults, "".join(faults)
            names = session.globs
        else:
            exec(compile(code, page, "exec"), names)
            output = capsys.readouterr().out
            assert printed is None or output.split() == printed.split()


@pytest.mark.usefixtures("beside_a_build")
def test_the_readme_shows_real_output():
    shown = re.findall(r"^\$ (wordkiln|grep) (.*)\n((?:[^$`].*\n)+)", PAGES["README.md"], re.M)
    assert {program for program, _, _ in shown} == {"wordkiln", "grep"}
    for program, arguments, output in shown:
        if program == "wordkiln":
            assert run_here(*shlex.split(arguments)).stdout == output
        else:  # The pack keeps clear of the schedule, so a puzzle's number depends on the day.
            pack = Path(arguments.split()[-1]).read_text("utf-8")
            assert output.partition(". ")[2] in pack


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), name
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.usefixtures("beside_a_build")
def test_export_examples_write_their_files(tmp_path):
    commands = re.findall(r"^wordkiln (export .*)", PAGES["docs/graph-analysis.md"], re.M)
    assert commands
    for arguments in map(shlex.split, commands):
        run_here(*arguments)
        assert (tmp_path / arguments[-1]).stat().st_size > 1000
