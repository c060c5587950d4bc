import json
import signal
import subprocess
import sys
from datetime import date

import pytest

import wordkiln
from conftest import run_cli

WORDS = "at cat bat hat cot cog dog dot mint hint react crate trace rate tear ate eat"


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Plays on a small build, with one answer a line, and returns the finished command."""
    folder = tmp_path_factory.mktemp("play")
    (folder / "list.txt").write_text(WORDS.replace(" ", "\n"))
    (folder / "common.txt").write_text(WORDS.replace(" trace", "").replace(" ", "\n"))
    settings = {"dictionary": [str(folder / "list.txt")], "common": str(folder / "common.txt")}
    wordkiln.build("survival", "graph", out=folder / "outputs", **settings)

    def run(arguments, *answers, status=0):
        lines = "".join(f"{answer}\n" for answer in answers)
        return run_cli("play", *arguments.split(), input=lines, cwd=folder, status=status)

    run.folder = folder
    return run


def test_wordiff_asks_for_names_and_a_time_limit_and_shows_the_averages(play):
    text = play("wordiff --start-word cat", "Ann", "Ann", "Bob", "soon", "1e-9", "", "cot").stdout
    assert "Two players are called 'Ann'" in text
    assert "'soon' is not a time limit" in text
    assert "Time is up" in text
    assert "Average times: Ann 0." in text
    assert text.endswith("Ann loses after 1 move. Bob wins.\n")


def test_the_perfect_bot_plays_a_won_game_to_its_end(play):
    # After COT, either COG or DOT leaves Ann only DOG, and the bot has the other.
    text = play("wordiff --players Ann --bot perfect --start-word cat", "cot", "dog").stdout
    assert "There is no move left" in text
    assert text.endswith("Ann loses after 4 moves. Computer wins.\n")


def test_a_seed_repeats_the_start_and_the_easy_bot(play):
    one, other = (play("wordiff --players Ann --bot easy --bot-first --seed 3") for _ in range(2))
    assert "Computer, after" in one.stdout
    assert one.stdout == other.stdout


def test_a_ladder_explains_undoes_hints_and_ends_against_par(play):
    text = play(
        "ladder cat dog", "dog", "bat", "/hint", "undo", "cot", "cat", "cot", "dot", "dog"
    ).stdout
    assert "DOG is not one change away from CAT." in text
    assert "Try CAT. The shortest way from here takes 4 moves." in text
    assert "Took back BAT." in text
    assert "Solved in 5 moves, 2 over par (3)." in text
    assert "A solution: CAT > COT > COG > DOG" in text


def test_a_command_word_is_a_move_where_it_is_legal(play):
    assert "Solved in 1 move, which is par" in play("ladder mint hint", "hint").stdout


def test_survival_gives_clues_and_ends_against_both_best_scores(play):
    text = play("survival react", "crate", "/hint", "at", "/undo", "rate", "at").stdout
    assert "R_T_  T_A_  (to reach 6 with common words)\nT_A_E  (to reach 7 with any words)" in text
    assert "You scored 3. The best score is 7, and with common words 6." in text
    assert "A best chain: REACT, CRATE, TRACE, RATE, TEAR, ATE, EAT, AT" in text


def test_the_end_of_input_leaves_without_giving_the_answer_away(play):
    done = play("ladder cat dog", "bat")
    assert done.stdout.endswith("You left the game.\n")
    assert "COT" not in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_cleanly(play):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "wordkiln", "play", "survival", "--size", "short"],
        cwd=play.folder,
        # A test run in the background inherits a disposition that ignores the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as game:
        assert game.stdout.readline().startswith(b"Anagram Survival from")
        game.send_signal(signal.SIGINT)
        assert game.wait() == 0
        assert game.stdout.read().endswith(b"You left the game.\n")
        assert game.stderr.read() == b""


def test_a_puzzle_of_another_pack_is_found_by_id_and_its_wrong_par_is_flagged(play):
    puzzle = {
        "id": "abc",
        "start": "cat",
        "end": "dog",
        "difficulty": "easy",
        "par": 4,
        "solution": ["cat"],
    }
    pack = {"format_version": 1, "game": "ladder", "puzzles": [puzzle]}
    (play.folder / "pack.json").write_text(json.dumps(pack))
    done = play("ladder --pack pack.json --id ab", "/quit")
    assert "Turn CAT into DOG. Par is 3." in done.stdout
    assert "gives par 4, but on this list it is 3" in done.stderr
    assert "no puzzle with the id 'x'" in play("ladder --pack pack.json --id x", status=2).stderr


def test_the_days_ladder_and_a_packs_survival_puzzle_play_to_their_best(default_build):
    out = ["--out", default_build]
    day = json.loads((default_build / "schedule/solutions/2027-01-02.json").read_bytes())
    route = day["puzzles"]["ladder"]["solution"]
    text = run_cli(
        "play", "ladder", *out, "--today", date(2027, 1, 2), input="\n".join(route[1:])
    ).stdout
    assert text.startswith("No. 2, 2027-01-02")
    assert f"Solved in {len(route) - 1} moves, which is par" in text
    puzzle = json.loads((default_build / "packs/survival.json").read_bytes())["puzzles"][-1]
    done = run_cli(
        "play", "survival", *out, "--id", puzzle["id"], input="\n".join(puzzle["solution"][1:])
    )
    assert f"You scored {puzzle['max_score']}. Nobody can do better." in done.stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("ladder cat mint", 1, "No route joins"),
        ("ladder", 2, "There is no schedule"),
        ("survival react --size short", 2, "Give only one"),
        ("wordiff --players Ann", 2, "needs two players"),
    ],
)
def test_a_game_that_cannot_start_says_why(play, arguments, status, message):
    done = play(arguments, status=status)
    assert message in done.stdout + done.stderr
