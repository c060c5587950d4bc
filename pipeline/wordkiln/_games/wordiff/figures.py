"""Figures on who wins Wordiff."""

import pandas as pd

from wordkiln._analysis.results import Chart, Results
from wordkiln._base.arrays import Flags
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.wordiff.solver import may_start, playable

_LEGEND = {"first_player_wins": "first player", "second_player_wins": "second player"}


def count_winners(lexicon: Lexicon, wins: Flags, results: Results) -> None:
    in_play, starts = playable(lexicon), may_start(lexicon)
    results.figures["wordiff"] = {
        "words": int(in_play.sum()),
        "first_player_wins": int(wins.sum()),
        "starts": int(starts.sum()),
        "starts_first_player_wins": int(wins[starts].sum()),
    }
    words = pd.DataFrame(
        {"length": lexicon.lengths, "first_player_wins": wins, "second_player_wins": ~wins}
    )
    results.add_frame("wordiff_by_length", words[in_play].groupby("length").sum().reset_index())
    results.charts["wordiff_by_length"] = Chart("shares", "Letters", "Per cent of words", _LEGEND)
