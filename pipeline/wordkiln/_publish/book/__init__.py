"""Packs as a PDF to print: rules, puzzles in letter boxes, and an answer key."""
