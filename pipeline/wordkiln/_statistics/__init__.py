"""Figures on the graphs, the games and each word, with their pictures and the report."""
