"""The forms in which a ladder is printed: ordered, shuffled, hidden and plain.

A shortest route has no shortcut, so two of its words are one move apart only if they are next to
each other. Its words therefore fit in one order only, or in that order upside down.
"""

import hashlib
from collections.abc import Iterator

from wordkiln._games import cards
from wordkiln._games.cards import Card, Row, Showing
from wordkiln._games.contract import Puzzle
from wordkiln._languages.language import Language, shown_letters
from wordkiln._languages.translation import Translation, translatable

MIXED = translatable("Clues in mixed order")
_TITLES = {
    "ordered": translatable("Clues in order"),
    "shuffled": MIXED,
    "hidden": translatable("Mixed clues, hidden ends"),
    "plain": translatable("Without clues"),
}
GUIDES = {
    "ordered": translatable("Each clue gives the word for its row of boxes."),
    "shuffled": translatable(
        "Where the clues are mixed, solve them and then find the one order in which their words "
        "join the two ends. The number after a clue counts its letters."
    ),
    "hidden": translatable(
        "Here both ends are hidden, and the clues are mixed. Solve the clues and put their words "
        "in a chain, each one move from the next. Then add a word of the topic at each end. The "
        "number after a clue counts its letters, and either way up is right."
    ),
    "plain": translatable("Write one word on each line. Any words that make the moves are right."),
}
# Translators: do not translate these. Write shortest ladders of your own language, with semicolons
# between them. Each has four words, the topic of its two ends, and clues for the other two words.
CLUED_EXAMPLES = translatable(
    "cat act ace ape | Animals | Part of a play | Top playing card; "
    "sun son soon moon | In the sky | Male child | Before long; "
    "lead load goad gold | Metals | Cargo | Urge on; "
    "cat cot dot dog | Pets | Small bed | Tiny round mark"
)


def form_of(puzzle: Puzzle, asked: str) -> str:
    """The form that a ladder gets. One that has no clues can only be plain."""
    if not puzzle.get("clues"):
        return "plain"
    if asked in _TITLES:
        return asked
    return "ordered" if puzzle["difficulty"] == "easy" else "shuffled"


def why_not_hidden(puzzle: Puzzle) -> str | None:
    if not (puzzle.get("topic") and puzzle.get("clues")):
        return "it has no clues" if puzzle.get("topic") else "it has no topic"
    if puzzle.get("unique_ends") is None:
        return "its pack does not say, in `unique_ends`, that no other ends would fit"
    return (
        None if puzzle["unique_ends"] else "its ends are not the only words of its topic that fit"
    )


def mixed_clues(puzzle: Puzzle) -> list[str]:
    """The clues, each with its word's length, shuffled by a hash of the ladder.

    They never run from top to bottom, nor from bottom to top if there are three or more.
    """
    rungs = puzzle["solution"][1:-1]
    places = list(range(len(rungs)))
    order = sorted(
        places, key=lambda at: hashlib.sha256(f"{at} {' '.join(rungs)}".encode()).digest()
    )
    if order == places or (len(order) > 2 and order == places[::-1]):
        order = order[1:] + order[:1]
    return [f"{puzzle['clues'][at]} ({len(shown_letters(rungs[at]))})" for at in order]


def card(puzzle: Puzzle, language: Language, showing: Showing, t: Translation) -> Card:
    """Only ordered rungs have a box for each letter, as lengths would give a mixed order away."""
    form = form_of(puzzle, showing.form if showing.clues else "plain")
    start, *between, end = map(language.upper, puzzle["solution"])
    topic, clues = puzzle.get("topic") or "", list[str]()
    if showing.solved:
        rungs = [Row(word) for word in between]
    elif form == "ordered":
        clued = zip(between, puzzle["clues"], strict=True)
        rungs = [Row(cards.blanks(word), clue=clue) for word, clue in clued]
    else:
        rungs, clues = [cards.SLOT] * len(between), [] if form == "plain" else mixed_clues(puzzle)
        if form == "hidden":
            start, end, topic = "", "", t("Topic: {topic}", topic=topic)
    caveat = t("There may be other answers that are just as short.") * (form == "plain")
    notes = cards.spelling_notes(puzzle, puzzle["solution"], language) + [caveat] * bool(caveat)
    return Card(
        [t("par {par}", par=puzzle["par"])],
        [Row(start, given=True), *rungs, Row(end, given=True)],
        clues=clues,
        topic=topic,
        form=form,
        form_title=t(_TITLES[form]),
        guides=[t(GUIDES[form])],
        notes=notes * showing.solved,
        caveat=caveat,
    )


def examples(form: str, t: Translation) -> Iterator[tuple[list[str], list[str]]]:
    """Ladders of four words, each with the reasoning that finds them in this form."""
    if form in ("", "plain"):
        return
    for example in t(CLUED_EXAMPLES).split(";"):
        route, *texts = map(str.strip, example.split("|"))
        words = [t.language.fold(word) for word in route.split()]
        if len(set(words)) != 4 or len(words) != 4 or len(texts) != 3:
            continue
        topic, *clues = texts
        start, first, last, end = map(t.language.upper, words)
        solved = [
            t("“{clue}” is {word}.", clue=clue, word=word)
            for clue, word in zip(clues, (first, last), strict=True)
        ]
        names = {"topic": topic, "start": start, "first": first, "last": last, "end": end}
        placed = {
            "shuffled": t("Only {first} is one move from {start}, so it comes first.", **names),
            "hidden": t(
                "The topic is “{topic}”, so {start} goes beside {first}, and {end} beside {last}.",
                **names,
            ),
        }
        yield words, [*solved[::-1], placed[form]] if form in placed else solved
