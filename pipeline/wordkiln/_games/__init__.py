"""Exact best play for ladders, Wordiff and Anagram Survival."""
