"""Packs of any game: drawing them, and their files."""
