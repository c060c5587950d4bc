"""The graphs as people meet them: with words for nodes, and as pictures."""
