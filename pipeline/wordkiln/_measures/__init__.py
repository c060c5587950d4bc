"""Figures on the neighbourhood of each word, as reading research uses them."""
