"""From a word list as people save it to the accepted words."""
