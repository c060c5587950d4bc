"""What the book says of Anagram Survival."""

RULES = (
    "Make a word from the letters of the word before it. Mix them as you like and leave some out "
    "if you must, but a letter left out is gone for good. Use no word twice. Each new word "
    "scores 1.",
    "The maximum is the most that anyone can score, with rare words too.",
)
BOXES = "The boxes show a way to the target with everyday words."
STEPS = "Good and great are scores to pass on the way."
OTHERS = "Other words may score just as much."
GOALS = {"good": "good {score}", "great": "great {score}"}
TARGET = "target {score}"
MAXIMUM = "maximum {score}"
STEP = "{after} is spelt from {before}."
SCORE = "That scores {score}."
