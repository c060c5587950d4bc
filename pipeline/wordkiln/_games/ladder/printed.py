"""What the book says of ladders."""

RULES = (
    "Turn the top word into the bottom word, one move at a time. To move, {instruction}. "
    "{limit} Each move must make a word.",
    "Par is the fewest moves possible.",
)
CLUES = "Each clue gives the word for its row of boxes."
LINES = "Write one word on each line. Any words that make the moves are right."
OTHERS = "There may be other answers that are just as short."
PAR = "par {par}"
MOVES_MADE = "The ladder is done in {moves} moves."
MOVE = "From {before} to {after}: {move}."
