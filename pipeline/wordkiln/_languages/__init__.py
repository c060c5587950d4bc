"""One record for each language, with its data beside it."""
