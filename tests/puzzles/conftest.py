"""Small builds for the tests of pools and packs."""

import itertools
import json
import random

import pytest

import wordkiln
from shared_stages import smaller_pools
from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.settings import Settings
from wordkiln._languages.en import WORDS_PATH
from wordkiln._puzzles.packs import write_packs
from wordkiln._runner.folder import BuildFolder
from wordkiln._runner.output import Output
from wordkiln._stages.packs import avoided_in


@pytest.fixture(scope="session")
def build_of(tmp_path_factory):
    """Builds the pools of some words. `known` lists the common ones; by default all are."""

    def build(words, known=None, stages=("starts",), **settings):
        folder = tmp_path_factory.mktemp("pools")
        for name, lines in (("words.txt", words), ("known.txt", known or words)):
            (folder / name).write_text("\n".join(lines), "utf-8")
        settings.setdefault("common", folder / "known.txt")
        wordkiln.build(*stages, dictionary=folder / "words.txt", out=folder / "out", **settings)
        return StoredBuild(BuildFolder.open(folder / "out"))

    return build


@pytest.fixture(scope="session")
def random_words():
    """A seeded list dense enough to have ladders and chains, and the common part of it."""

    def choose(seed, letters="abcd", lengths=(3, 4, 5), size=170):
        chance = random.Random(seed)
        every = ["".join(each) for n in lengths for each in itertools.product(letters, repeat=n)]
        words = sorted(chance.sample(every, size))
        return words, sorted(chance.sample(words, size * 3 // 4))

    return choose


def build_english(folder):
    words = (line.split("\t")[0] for line in WORDS_PATH.read_text("utf-8").splitlines())
    kept = [word for word in words if set(word) <= set("acdeilnoprst")]
    (folder / "words.txt").write_text("\n".join(kept), "utf-8")
    wordkiln.build("packs", dictionary=folder / "words.txt", out=folder / "out")
    return StoredBuild(BuildFolder.open(folder / "out"))


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    """The bundled words that are spelt with twelve frequent letters, with their own commonness."""
    return build_english(tmp_path_factory.mktemp("english"))


@pytest.fixture(scope="session")
def quick_english(tmp_path_factory):
    """The same with smaller pools. A test that searches it again needs `small_pools` too."""
    with smaller_pools():
        return build_english(tmp_path_factory.mktemp("quick-english"))


@pytest.fixture
def draw(tmp_path):
    """Draws one game's pack from a build. Gives its puzzles and its summary."""

    def pack(build, game, **settings):
        output = Output(tmp_path / "packs")
        chosen = Settings(game=(game,), **settings)
        write_packs(build, chosen, output, avoided_in(build, chosen))
        written = json.loads((output.folder / f"{game}.json").read_text("utf-8"))
        return written["puzzles"], "\n".join(output.notes + output.details)

    return pack
