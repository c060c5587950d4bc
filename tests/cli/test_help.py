"""Every command's help, so a new command is tested by being registered."""

import re
import shlex

import pytest
import typer

from in_process import run_here
from wordkiln._cli import make_app

TWO_SCREENS = 48
ROOT = typer.main.get_command(make_app())


def commands(command=ROOT, name="wordkiln"):
    yield name, command
    for word, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name} {word}")


COMMANDS = dict(commands())


@pytest.fixture
def shown(capsys):
    def show(name, flag):
        assert ROOT.main([*name.split()[1:], flag], "wordkiln", standalone_mode=False) == 0
        return capsys.readouterr().out

    return show


def flags_listed(text):
    rows = re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)", text, re.MULTILINE)
    return {flag for row in rows for flag in row.split(", ")}


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_short_and_help_all_has_every_flag(shown, name):
    short, whole = shown(name, "--help"), shown(name, "--help-all")
    assert len(short.splitlines()) <= TWO_SCREENS
    assert max(map(len, (short + whole).splitlines())) < 80
    assert not re.search(r"<\w+>|list\[|…|\w-\n", short + whole)
    if hasattr(COMMANDS[name], "commands"):
        for word in COMMANDS[name].commands:
            assert re.search(rf"(\n |,) {word}\b", short)
            assert f"\n  {word} " in whole
        return
    options = [each for each in COMMANDS[name].params if each.param_type_name == "option"]
    flags = {flag for each in options for flag in each.opts + each.secondary_opts} - {"--help-all"}
    assert flags_listed(whole) == flags
    assert ("--help-all" in flags_listed(short)) == (not flags <= flags_listed(short))
    assert ("-o" in flags) == ("--output" in flags)
    assert all(each.help for each in options if each.expose_value)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_the_command_accepts(shown, name):
    """Give a command examples as the last paragraph of its docstring."""
    examples = re.findall(rf"^  ({name}\b.*)", shown(name, "--help"), re.MULTILINE)
    assert examples
    for line in (each for each in examples if not each.endswith(("--help", "--version"))):
        called = max((each for each in COMMANDS if f"{line} ".startswith(f"{each} ")), key=len)
        COMMANDS[called].make_context(called, shlex.split(line.removeprefix(called)))


def test_help_leaves_out_the_settings_that_no_example_uses(shown):
    listed = flags_listed(shown("wordkiln build", "--help"))
    assert "--dictionary" in listed
    assert "--sha256" not in listed


def test_with_no_command_or_a_mistyped_one_the_commands_are_named():
    assert "\n  build " in run_here(status=2).stderr
    assert "Did you mean 'build'" in run_here("biuld", status=2).stderr
