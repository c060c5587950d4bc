"""The static daily site: its data, its page, and the folder that they are written to."""
