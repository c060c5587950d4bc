"""Word graphs, exact best play, puzzle packs and daily schedules from any word list."""
