"""Ladders: finding good ones, rating them, and drawing a pack."""
