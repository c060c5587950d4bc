"""Pools of puzzles that are fit to publish, and the packs drawn from them."""
