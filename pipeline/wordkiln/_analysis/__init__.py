"""One word list with all that follows from it, in memory or in a build."""
