"""The games, a folder each, and what they share. Other code knows a game only by its record."""
