"""Words typed without their accents, at the terminal."""

import io

import pytest

import wordkiln
from wordkiln._games import terminal
from wordkiln._games.duel.terminal import DuelDialogue
from wordkiln._games.ladder.terminal import LadderDialogue, LadderPlay
from wordkiln._games.survival.play import SurvivalPlay
from wordkiln._games.survival.terminal import SurvivalDialogue
from wordkiln._games.wordiff.play import WordiffPlay
from wordkiln._games.wordiff.terminal import play_wordiff

WORDS = "berçât terçât cite cote côte côté ôté œuf maße"


@pytest.fixture(scope="module")
def french():
    return wordkiln.from_words(WORDS.split(), language="fr", common="all")._analysis


@pytest.fixture
def answer(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text.replace(" ", "\n")))


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("TERCAT", "terçât"),
        ("terçat", "terçât"),
        ("tércat", "tércat"),
        ("oeuf", "œuf"),
        ("masse", "maße"),
        ("cote", "cote"),
    ],
)
def test_accents_may_be_left_out_but_not_misplaced(french, answer, typed, word):
    answer("")
    assert terminal.intended(french.lexicon, typed, range(len(french.lexicon))) == word


def test_a_player_chooses_between_legal_spellings(french, answer, monkeypatch, capsys):
    monkeypatch.setattr(terminal, "is_interactive", lambda: True)
    answer("tercat cote 3 2 cote côté")
    LadderDialogue(LadderPlay(french, french.number("cite"), french.number("côté")), {}).run()
    text = capsys.readouterr().out
    assert "TERÇÂT is not one change away from CITE." in text
    assert "Which word do you mean? 1 COTE, 2 CÔTE" in text
    assert "Your route: CITE > CÔTE > CÔTÉ" in text


def test_survival_and_wordiff_take_the_one_legal_spelling(french, answer, capsys):
    answer("ote tercat")
    SurvivalDialogue(SurvivalPlay(french, french.number("côté"))).run()
    play_wordiff(WordiffPlay(french, french.number("berçât"), ["A", "B"], lambda: 0), None)
    text = capsys.readouterr().out
    assert "You scored 1." in text
    assert "There is no move left from TERÇÂT." in text


def test_a_duel_takes_the_one_legal_spelling(answer, capsys):
    board = ["bând", "bônd", "bône", "hârd", "hârm", "hind", "mind", "mint", "mist"]
    analysis = wordkiln.from_words(["hând", *board], language="fr", common="all")._analysis
    answer("band bone")
    DuelDialogue(analysis, {"start": "hând", "board": board}).run()
    assert "You win in 2 moves." in capsys.readouterr().out
