"""What the book says of duels."""

RULES = (
    "You and an opponent take turns to play a card, starting from the shaded word. To move, "
    "{instruction}. {limit} Each card may be played once, and whoever cannot move loses. "
    "You go first, and only one first move wins. Find it.",
    "Your opponent never slips. “Win in 3” means that you need three moves of your own against "
    "the best defence.",
)
LINE = "Each line begins with the shaded word. Your moves and the best defence then take turns."
WIN_IN = "win in {moves}"
PROMPT = "Winning move"
NOTES = (
    "From {start} you can play {slip} or {first}.",
    "{slip} loses: your opponent plays {refutation}, and you are stuck.",
    "{first} wins in 2: your opponent must play {reply}, you play {last}, and no card can follow.",
)
