"""Drawing puzzles from the pools: the picker, packs, and the tables that an editor writes."""
