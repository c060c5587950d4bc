"""Anagram Survival: choosing starting words, rating them, and drawing a pack."""
