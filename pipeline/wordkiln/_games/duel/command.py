"""`wordkiln play duel`."""

from wordkiln._games.play.host import Host


def play(host: Host) -> None:
    """Find the one winning move on a small board, against a perfect opponent."""
    from wordkiln._games.duel.dialogue import DuelDialogue

    host.check_choice({})
    DuelDialogue(host.analysis(), host.published()).run()
