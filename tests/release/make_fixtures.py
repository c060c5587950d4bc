"""Write `stored/`: a small daily game, as a user of the release at commit 351a525 would keep it.

The fixtures are evidence of what that release wrote. Never make them again with later code, or
edit them to pass a test; give a later release a folder of its own.

    git worktree add ../released 351a525
    PYTHONPATH=../released/pipeline:tests python tests/release/make_fixtures.py

It needs Chromium, and the right to create the folder `support.HOME`, which it removes again.
The build and the site go into archives, which keeps them small and out of searches for code.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from contextlib import chdir
from pathlib import Path

from playwright.sync_api import sync_playwright

import wordkiln
from release import support
from release.support import DAYS, HOME, SALT, SITE_PATH, STORED, TODAY

RELEASE = "351a525"
COMMON = """
at an me we it in on no so to do go act are arm art ate bat bar can cap car cat cog cot dog dot ear
eat era hat hot lap let log man map mat met net not pan pea pet ran rat red sat sea set tap tea ten
top bear beat best boat cake came card care cart case coat cold cord date dear east eats fast gate
gold hear heat lake land lane last late lead leap made make meal mean meat name near neat part past
pear plan race rate read real sale same seat star take tale tape team tear ward warm wear word
cater crate react trace heart earth later alert alter least leapt petal plate pleat plane panel
plant slate stale steal steam stare tears rates smart start spare spear pears share shear beast
feast meant paste tapes scare cares races cream dream bread planet plates petals staple master
stream traces crates carpet parent hearts alerts planets plaster stapler carpets parents
"""
UNCOMMON = """
as am be he ant bed bet hen lot men oat pal pat pen pot ram rot tan tar bake band bare beam bean
belt bend bent bold bolt cane cape cast core dare deal fare fate gear hare heal hold lame male mane
mare mate melt mile mine more nest pale pane pest rent rest salt sand seal seam sent tame tent test
told west wore worm
"""
INPUTS = {
    "words.txt": "\n".join(sorted([*COMMON.split(), *UNCOMMON.split(), "turnip"])) + "\n",
    "common.txt": "\n".join(sorted(COMMON.split())) + "\n",
    "never.txt": "turnip\n",
    "pins.csv": f"date,game,word or pair\n{DAYS[2]},ladder,cat dog\n{DAYS[7]},ladder,cold warm\n",
    "wordkiln.toml": f"""format_version = 1
dictionary = ["words.txt"]
common = "common.txt"
block = ["never.txt"]
max-length = 12
start = {DAYS[0]}
days = 7
ledger = "ledger.jsonl"
pins = "pins.csv"
""",
}


def run(line):
    command = [sys.executable, "-m", "wordkiln", *line.split()]
    subprocess.run(command, check=True, env={**os.environ, "WORDKILN_SALT": SALT})


def make_project():
    for name, text in INPUTS.items():
        Path(name).write_text(text, "utf-8")
    run("schedule --today 2100-02-20")
    run(f"build --count 6 --today {TODAY}")
    run(f"today --publish published --today {TODAY}")
    run("packs --count 6 --seed 1 --output week-1")
    run(f"site --output {SITE_PATH} --until {DAYS[5]} --title Break")

    Path("bare.toml").write_text(f'dictionary = "words.txt"\nstart = {DAYS[0]}\n', "utf-8")
    terms = "--hours 12 --method universal-hash --top 40 --ledger twice-daily.jsonl"
    run(f"schedule --config bare.toml --out scratch {terms} --days 3 --today {DAYS[0]}")
    Path("bare.toml").unlink()
    shutil.rmtree("scratch")


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()


def play_site(page, address):
    """Leave, for each game: days 2 and 3 done, day 4 begun, and day 1 given up from the archive.

    Then finish one extra game and begin another.
    """
    days = support.ledger_days("ledger.jsonl")
    for game, hint, stop in [("ladder", "Hint", "Give up"), ("survival", "Clue", "Finish")]:
        words = [day["puzzles"][game]["solution"][1:] for day in days]
        for day in (1, 2):
            support.open_view(page, address, f"{game}/{DAYS[day]}", DAYS[day])
            support.type_words(page, words[day])
        support.open_view(page, address, f"{game}/{DAYS[0]}", TODAY)
        support.type_words(page, words[0][:1])
        press(page, stop, "Yes, end it")
        support.open_view(page, address, f"{game}/{TODAY}", TODAY)
        support.type_words(page, words[3][:2])
        press(page, hint)

    [puzzles] = Path(SITE_PATH).glob("data/*-puzzles.json")
    extras = support.read_json(puzzles)["extras"]["short"]
    for puzzle, end in zip(extras, [None, 3], strict=False):
        support.open_view(page, address, f"extra/short/{puzzle['id']}", TODAY)
        support.type_words(page, wordkiln.open_build().score(puzzle["start"]).solution[1:end])
    return support.local_storage(page)


def archive(folder):
    def anonymous(member):
        return member.replace(mtime=0, uid=0, gid=0, uname="", gname="", deep=False)

    with tarfile.open(f"{folder}.tar.xz", "w:xz") as packed:
        packed.add(folder, filter=anonymous)
    shutil.rmtree(folder)


def main():
    describe = ["git", "-C", Path(wordkiln.__file__).parent, "rev-parse", "HEAD"]
    if not subprocess.check_output(describe, text=True).startswith(RELEASE):
        sys.exit(f"wordkiln is not the release. Put a checkout of {RELEASE} on PYTHONPATH.")
    if STORED.exists():
        sys.exit(f"{STORED} is there already. Move it away first.")
    # The commands run in another folder, where a relative PYTHONPATH would miss the release.
    os.environ["PYTHONPATH"] = str(Path(wordkiln.__file__).resolve().parents[1])
    Path(HOME).mkdir()
    try:
        with chdir(HOME):
            make_project()
            with sync_playwright() as playwright, support.serving(HOME) as address:
                saves = play_site(support.launch_chromium(playwright).new_page(), address)
            Path("local-storage.json").write_text(json.dumps(saves, indent=1, sort_keys=True))
            archive("outputs")
            archive(SITE_PATH)
        shutil.copytree(HOME, STORED)
    finally:
        shutil.rmtree(HOME)


if __name__ == "__main__":
    main()
