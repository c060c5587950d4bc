"""Word ladders: from one word to another, a move at a time."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from wordkiln._base.settings import CHILD
from wordkiln._games import cards
from wordkiln._games.cards import Card, Example, Showing
from wordkiln._games.contract import (
    FIRM,
    LIGHT,
    POOL_CODE,
    SAME_WORD,
    STRONG,
    VOCABULARY,
    Game,
    Puzzle,
    Rest,
    Spell,
)
from wordkiln._games.fields import (
    FLAG,
    NUMBER,
    SHARED_FIELDS,
    TEXT,
    WORD,
    WORDS,
    Field,
    list_of,
    number_from,
    one_of,
    remark,
)
from wordkiln._games.ladder import forms
from wordkiln._graphs.moves import MoveRule
from wordkiln._languages.language import Language
from wordkiln._languages.translation import ENGLISH, Translation, translatable
from wordkiln._runner.stage import Stage

PAR, LOOSE_PAR, LENGTH = (3, 8), (3, 10), (3, 7)
PLAIN, HARD = "plain", "hard"
CLUE_LEVELS = (PLAIN, HARD, CHILD)
# Translators: do not translate these. Write shortest ladders of your own language, with commas
# between them. The book shows the first that its moves allow and that gives no puzzle away.
EXAMPLES = translatable(
    "ten net nest best, pot top stop step, salt last list fist, tap pat pet net, "
    "cat coat boat boa, bed bead beat eat, star tar tan ten, rain ran run runt, "
    "fog frog from prom, cat cot cog dog, pig big bag bat, sun bun bug bag, "
    "milk silk sill sell, fish wish wash wasp"
)
_AT_EACH_MOVE = {
    "edit": translatable("At each move, change, add or drop one letter to make a new word."),
    "replace": translatable("At each move, change one letter to make a new word."),
    "edit+anagram": translatable(
        "At each move, change, add or drop one letter, or rearrange the letters to make a new word."
    ),
    "replace+anagram": translatable(
        "At each move, change one letter or rearrange the letters to make a new word."
    ),
}
_MOVE_NOTES = {
    "replace": translatable("From {before} to {after}: swap {old} for {new}."),
    "insert": translatable("From {before} to {after}: add {new}."),
    "delete": translatable("From {before} to {after}: drop {old}."),
    "anagram": translatable("From {before} to {after}: rearrange the letters."),
}


class LadderGame(Game):
    name, short_title = "ladder", "Ladder"
    title, chapter_title = translatable("Word ladders"), translatable("Word Ladders")
    fields: ClassVar = {
        **SHARED_FIELDS,
        "end": Field(WORD, "The word to reach."),
        "par": Field(number_from(1), "The moves on a shortest route, over all accepted words."),
        "solution": Field(WORDS, "A shortest route, with both ends.", counted_by="par"),
        "shortest_routes": remark(number_from(1), "How many routes reach par."),
        "detour": remark(number_from(0), "Par minus the edit distance between the ends."),
        "effort": remark(NUMBER, "By a model of people's solving times; higher is harder."),
        "rarest_word": remark(WORD, "The least known word between the ends."),
        "topic": remark(TEXT, "What the two ends share; null if nothing."),
        "clues": remark(
            list_of(TEXT, "a list of clues"),
            "One for each rung between the ends; null if any is missing.",
        ),
        "clue_level": remark(one_of(*CLUE_LEVELS), "Which of its words' clues the ladder takes."),
        "unique_ends": remark(
            FLAG, "True if no other word of the topic is one move from the first or the last rung."
        ),
        "common_solution": remark(
            WORDS, "The shortest route on common words, if par needs an uncommon one."
        ),
    }
    public = ("id", "start", "end", "difficulty", "par", "topic", "clues")
    heading = ("start", "end")
    pool_stage = Stage(
        "ladders",
        POOL_CODE,
        "Gather a pool of ladders with their best routes.",
        ("graph", VOCABULARY.name),
        ("topic_file", "clue_file"),
    )
    filters = ("par", "topic", "end", "form")
    daily_filters = ("audience", "length", "par", "end")
    rests = (
        SAME_WORD,
        Rest("a topic", ("topic",), 14, FIRM),
        Rest("a run of four words", ("solution",), 30, FIRM, run=4),
        Rest("a run of four words", ("solution",), 365, STRONG, run=4),
        Rest("a clue", ("clues",), 40, STRONG),
        Rest("a clue's third use", ("clues",), 240, STRONG, free_returns=1),
        Rest("an end's third use", ("start", "end"), 300, STRONG, free_returns=1),
        Rest("a clue", ("clues",), 365, LIGHT),
        Rest("a topic", ("topic",), 75, LIGHT),
        Rest("a word of the route", ("solution",), 60, 2),
    )
    is_on_site = True
    # Translators: ladders of your own language for the site, in which each move changes a letter.
    site_examples = translatable("cat cot cog dog, pig big bag bat, milk silk sill sell")

    def contradictions(self, puzzle: Puzzle) -> Iterator[str]:
        yield from super().contradictions(puzzle)
        if puzzle["solution"][-1] != puzzle["end"]:
            yield "`solution` does not finish with `end`"
        if puzzle.get("clues") and len(puzzle["clues"]) != len(puzzle["solution"]) - 2:
            yield "`clues` does not have one for each rung between the ends"

    def rules(self, rule: MoveRule, t: Translation = ENGLISH) -> str:
        goal, par = (
            t("Turn the first word into the second."),
            t("Par is the fewest moves possible."),
        )
        return f"{goal} {t(_AT_EACH_MOVE[rule.name])} {par}"

    def printed_rules(self, rule: MoveRule, t: Translation = ENGLISH) -> list[str]:
        goal = t("Turn the top word into the bottom word, one move at a time.")
        return [
            " ".join([goal, cards.how_to_move(rule, t), t("Each move must make a word.")]),
            t("Par is the fewest moves possible."),
        ]

    def question(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> str:
        facts = {"start": spell(puzzle["start"]), "end": spell(puzzle["end"]), "par": puzzle["par"]}
        if topic := puzzle.get("topic"):
            return t("{start} to {end} (par {par}): {topic}", topic=topic, **facts)
        return t("{start} to {end} (par {par})", **facts)

    def hints(self, puzzle: Puzzle, spell: Spell, t: Translation = ENGLISH) -> list[str]:
        return [f"- {clue}" for clue in puzzle.get("clues") or ()]

    def in_form(
        self, puzzle: Puzzle, spell: Spell, form: str, t: Translation = ENGLISH
    ) -> tuple[list[str], str]:
        form, question = forms.form_of(puzzle, form), self.question(puzzle, spell, t)
        if form in ("ordered", "plain"):
            return [question, *self.hints(puzzle, spell, t) * (form == "ordered")], ""
        if form == "hidden":
            question = t("Topic: {topic}", topic=puzzle["topic"])
        clues = (f"- {clue}" for clue in forms.mixed_clues(puzzle))
        return [question, t(forms.MIXED), *clues], t(forms.GUIDES[form])

    def misfit(self, puzzle: Puzzle, form: str) -> str | None:
        return forms.why_not_hidden(puzzle) if form == "hidden" else None

    def _answer(self, puzzle: Puzzle, spell: Spell, with_hints: bool, t: Translation) -> list[str]:
        lines = [", ".join(map(spell, puzzle["solution"]))]
        if route := puzzle.get("common_solution"):
            moves, words = len(route) - 1, ", ".join(map(spell, route))
            lines.append(
                t.plural(
                    "With common words, in {count}: {words}",
                    "With common words, in {count}: {words}",
                    moves,
                    words=words,
                )
            )
        return lines

    def card(
        self, puzzle: Puzzle, language: Language, showing: Showing, t: Translation = ENGLISH
    ) -> Card:
        card = forms.card(puzzle, language, showing, t)
        return card._replace(key=self.answer(puzzle, language.upper, t=t))

    def examples(
        self, rule: MoveRule, puzzles: Sequence[Puzzle], t: Translation = ENGLISH, form: str = ""
    ) -> Iterator[Example]:
        routes = [set(puzzle["solution"]) for puzzle in puzzles]
        ends = [set(self.heading_words(puzzle)) for puzzle in puzzles]
        for words, reasons in [*forms.examples(form, t), *((w, []) for w in t.examples(EXAMPLES))]:
            # Examples with clues are few, so one of them may share a single move with a puzzle.
            shared = max((len(route.intersection(words)) for route in routes), default=0)
            spoils = shared > 1 + bool(reasons) or any(pair.issubset(words) for pair in ends)
            if cards.is_legal(words, rule) and not spoils:
                notes = list(cards.explained(words, rule, _MOVE_NOTES, t))
                done = t.plural(
                    "The ladder is done in {count} move.",
                    "The ladder is done in {count} moves.",
                    len(notes),
                )
                rows = cards.example_rows(words, t, words[0], words[-1])
                yield Example(words, rows, [*reasons, *notes, done])


def clue_level(difficulty: str) -> str:
    """Hard ladders take the harder clues."""
    return HARD if difficulty == HARD else PLAIN


GAME = LadderGame()
