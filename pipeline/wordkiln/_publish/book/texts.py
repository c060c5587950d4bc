"""Every text of the book's own that a reader sees. Each game's are in its `printed.py`."""

DIFFICULTIES = {"easy": "Easy", "medium": "Medium", "hard": "Hard"}

AUTHOR = "by {author}"
ONE_PUZZLE = "{game}: puzzle {first}"
PUZZLES = "{game}: puzzles {first} to {last}"
WITH_ANSWERS = "With answers at the back"

COPYRIGHT = "Copyright © {author}"
DATED_COPYRIGHT = "Copyright © {year} {author}"
MADE_WITH = "The puzzles were made with wordkiln, and are set in DejaVu Sans."
WORD_LIST = "They draw on a word list that has its own notice: {notice}."
SEE_CREDITS = "The full credits and licences are at the back of this book."

CONTENTS = "Contents"
HOW_TO_PLAY = "How to play"
EXAMPLE = "Example"
NAME = "Name"
PLAYER = "Player {number}"
CONTINUED = "Puzzle {number}, continued"
ANSWERS = "Answers"
CREDITS = "Credits"
