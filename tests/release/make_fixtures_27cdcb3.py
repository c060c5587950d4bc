"""Write `stored-27cdcb3/`: the game of `make_fixtures.py`, as the release at 27cdcb3 kept it.

It adds what that release added: duels, an editor's files, catalogues and exported results. The
rules and needs in `make_fixtures.py` hold here too.

    git worktree add ../released 27cdcb3
    PYTHONPATH=../released/pipeline:tests python tests/release/make_fixtures_27cdcb3.py
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import typer
from playwright.sync_api import sync_playwright

import wordkiln
from release import make_fixtures as first
from release import support
from release.make_fixtures import archive, press, run
from release.support import DAYS, HOME, LATEST, SITE_PATH, TODAY

OWN_FILES = {
    "shy.txt": "worm\n",
    "veto.txt": "cream    # every puzzle that starts from it\n",
    "clues.csv": "word,clue\ncot,Bed with bars for a baby\ndot,Short signal in Morse\n",
    "topics.csv": "topic,word\nAt the pottery,plate heat\nAt the pottery,cold hot\n",
    "mine.csv": "game,start,end,topic\nladder,cold,warm,Thaw\nladder,cat,dog,\nsurvival,trace,,\n",
}
SETTINGS = """sensitive = ["shy.txt"]
veto = "veto.txt"
clue-file = "clues.csv"
topic-file = "topics.csv"
messages = "catalogues/house.po"
"""


def make_catalogues():
    """A blank catalogue with one entry filled in, and a whole one."""
    Path("catalogues").mkdir()
    run("messages de --output catalogues/de.po")
    run("messages en --output catalogues/house.po")
    house, entry = Path("catalogues/house.po"), 'msgid "Answers"\nmsgstr "{}"'
    text = house.read_text("utf-8").replace(entry.format(""), entry.format("Spoilers"))
    house.write_text(text, "utf-8")


def make_project():
    make_catalogues()
    first.INPUTS.update(OWN_FILES)
    first.INPUTS["wordkiln.toml"] += SETTINGS
    first.make_project()
    run("packs --from mine.csv --output final")

    Path("bare.toml").write_text(f'dictionary = "words.txt"\nstart = {DAYS[0]}\n', "utf-8")
    terms = "--daily ladder --daily-length 4 --ledger ladders-only.jsonl"
    run(f"schedule --config bare.toml --out scratch {terms} --days 4 --today {DAYS[0]}")
    Path("bare.toml").unlink()
    shutil.rmtree("scratch")

    # Not yet applied: it names one future puzzle in each of the three ways.
    days = [day["puzzles"] for day in support.ledger_days("ledger.jsonl")]
    duel, survival, ladder = days[6]["duel"], days[8]["survival"], days[9]["ladder"]
    vetoes = f"{duel['id']}\n{survival['start']}\n{ladder['end']} {ladder['start']}\n"
    Path("next-veto.txt").write_text(vetoes, "utf-8")


def flags_of(command, name=()):
    """Each command's flags. One that takes a value ends in `=`."""
    if hasattr(command, "commands"):
        for word, each in command.commands.items():
            yield from flags_of(each, (*name, word))
        return
    options = [each for each in command.params if each.param_type_name == "option"]
    flags = [
        flag + "=" * (not each.is_flag)
        for each in options
        for flag in each.opts + each.secondary_opts
    ]
    yield " ".join(name), " ".join(flags)


def play_site(page, address):
    """Play as `make_fixtures.play_site` does, and the duels likewise. Then export the results."""
    days = support.ledger_days("ledger.jsonl")

    def play(game, day, today, words=None):
        support.open_view(page, address, f"{game}/{DAYS[day]}", today)
        solution = days[day]["puzzles"][game]["solution"]
        if game == "duel":
            press(page, *(word.upper() for word in solution[1::2][:words]))
        else:
            support.type_words(page, solution[1:][:words])

    for game, hint, stop in [
        ("ladder", "Hint", "Give up"),
        ("survival", "Clue", "Finish"),
        ("duel", None, "Give up"),
    ]:
        for day in (1, 2):
            play(game, day, DAYS[day])
        play(game, 0, TODAY, words=1)
        press(page, stop, "End the game")
        play(game, 3, TODAY, words=2 if hint else 1)
        if hint:
            press(page, hint)

    [puzzles] = Path(SITE_PATH).glob("data/*-puzzles.json")
    extras = support.read_json(puzzles)["extras"]["short"]
    for puzzle, end in zip(extras, [None, 3], strict=False):
        support.open_view(page, address, f"extra/short/{puzzle['id']}", TODAY)
        support.type_words(page, wordkiln.open_build().score(puzzle["start"]).solution[1:end])

    support.open_view(page, address, "results", TODAY)
    with page.expect_download() as download:
        press(page, "Export results")
    download.value.save_as("results.json")
    return support.local_storage(page)


def main():
    from wordkiln._cli import app

    source = Path(wordkiln.__file__).resolve().parents[1]
    compare = ["git", f"--work-tree={source.parent}", "diff", "--quiet", LATEST.commit, "pipeline"]
    if subprocess.run(compare).returncode:
        sys.exit(f"wordkiln is not the release. Put a checkout of {LATEST.commit} on PYTHONPATH.")
    if LATEST.folder.exists():
        sys.exit(f"{LATEST.folder} is there already. Move it away first.")
    # The commands run in another folder, where a relative PYTHONPATH would miss the release.
    os.environ["PYTHONPATH"] = str(source)
    Path(HOME).mkdir()
    try:
        with chdir(HOME):
            make_project()
            with sync_playwright() as playwright, support.serving(HOME) as address:
                saves = play_site(support.launch_chromium(playwright).new_page(), address)
            Path("local-storage.json").write_text(json.dumps(saves, indent=1, sort_keys=True))
            flags = dict(flags_of(typer.main.get_command(app)))
            Path("flags.json").write_text(json.dumps(flags, indent=1))
            for folder in ("outputs", SITE_PATH, "published", "week-1", "final", "catalogues"):
                archive(folder)
        shutil.copytree(HOME, LATEST.folder)
    finally:
        shutil.rmtree(HOME)


if __name__ == "__main__":
    main()
