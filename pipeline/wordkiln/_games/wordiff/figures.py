"""Figures on who wins Wordiff."""

from wordkiln._analysis.results import Chart, Groups, Results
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
    by_length = Groups(lexicon.lengths[in_play])
    results.add_summary(
        "wordiff_by_length",
        length=by_length.keys,
        first_player_wins=by_length.sum(wins[in_play]),
        second_player_wins=by_length.sum(~wins[in_play]),
    )
    results.charts["wordiff_by_length"] = Chart("shares", "Letters", "Per cent of words", _LEGEND)
