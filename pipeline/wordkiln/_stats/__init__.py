"""Figures on the two graphs and the three games, and the report that tells of them."""
