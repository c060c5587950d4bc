"""A module for each game, which `puzzles.GameChecks` describes."""
