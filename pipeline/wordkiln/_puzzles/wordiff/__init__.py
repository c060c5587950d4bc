"""Wordiff: rating starting words, and drawing a pack."""
