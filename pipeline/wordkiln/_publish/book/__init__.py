"""Puzzles in print: a book or a worksheet as a PDF, and a single card as artwork."""
