"""What the games share at the terminal."""
