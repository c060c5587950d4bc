"""A schedule or a pack of one game builds only that game's stages."""

import pytest

import wordkiln
from in_process import run_here
from release.support import STORED
from wordkiln._base.registry import GAMES

pytestmark = pytest.mark.usefixtures("small_pools")

WORDS = (STORED / "words.txt").read_text().split()
STAGES_OF = {
    "ladder": {"graph", "ladders"},
    "survival": {"anagrams", "survival", "starts"},
    "wordiff": {"graph", "wordiff", "starts"},
    "duel": {"graph", "duels"},
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("stage", "setting"), [("schedule", "daily"), ("packs", "game")])
def test_no_other_stage_runs_and_queries_still_answer(build_of, game, stage, setting):
    words = ["cat", "cot", "cog", "dog", "act", "at"]
    folder = build_of(words, stages=(stage,), moves="replace", **{setting: game}).folder
    assert set(folder.manifest.stages) == {"dictionary", "vocabulary", stage, *STAGES_OF[game]}
    run_here("verify", "--out", folder.out)
    build = wordkiln.open_build(folder.out)
    assert (build.route("cat", "dog").par, build.score("cat").max_score) == (3, 2)
    assert not build.edit_graph().has_edge("cat", "at")


def test_a_shared_stage_gains_the_other_games_pool_and_then_keeps_it(build_of):
    out = build_of(WORDS, stages=("packs",), game="survival", count=3).folder.out
    for game in ("wordiff", "survival"):
        wordkiln.build("packs", out=out, game=game, count=3)
        pools = {path.stem for path in (out / "starts").glob("*.parquet")}
        assert pools == {"survival", "wordiff"}


@pytest.fixture(scope="module")
def answers(build_of):
    """What the API tells of a build of these stages, other than its days."""

    def of(*stages, **settings):
        made = build_of(WORDS, stages=stages, moves="replace", days=1, **settings)
        build = wordkiln.open_build(made.folder.out)
        tables = ("graph/edges", "anagrams/edges", "survival/scores", "wordiff/outcomes")
        return [
            (build.route("cold", "warm").words, build.score("react").solution),
            [build.table(name).to_json() for name in tables],
            [build.words(game).to_json() for game in GAMES],
            [build.pack(game, count=3) for game in GAMES],
        ]

    return of


@pytest.mark.parametrize("game", ["ladder", "survival"])
def test_the_other_games_are_still_answered_for_as_if_they_had_been_built(answers, game):
    assert answers("packs", game=game, count=1) == answers("ladders", "starts", "duels")
