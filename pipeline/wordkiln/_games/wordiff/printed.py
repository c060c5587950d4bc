"""What the book says of Wordiff."""

RULES = (
    "A game for two. Player 1 starts from the word in the boxes, and you take turns to make a new "
    "word from the last one. To move, {instruction}. {limit} Words need 3 letters or more, and "
    "none may be used twice. If you cannot move, you lose.",
    "The answers tell who wins when both play perfectly.",
)
OTHERS = "Where the first player wins, other first moves may win too."
TURN = "Player {player} plays {after}: {move}."
PLAY_ON = "Play on until someone is stuck."
