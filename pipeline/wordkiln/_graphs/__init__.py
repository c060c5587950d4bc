"""The edit graph and the anagram graph."""
