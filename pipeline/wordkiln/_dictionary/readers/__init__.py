"""A small reader for each format that a word list comes in."""
