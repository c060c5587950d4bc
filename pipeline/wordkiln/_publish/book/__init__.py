"""Packs as a PDF to print: a book, or a worksheet, with rules, puzzles and an answer key."""
