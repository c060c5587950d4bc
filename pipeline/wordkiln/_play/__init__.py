"""The three games, played in a terminal. The rules know nothing of input and output."""
