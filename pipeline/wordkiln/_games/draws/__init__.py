"""What the games' pools and packs are drawn with."""
