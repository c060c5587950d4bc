"""The book from cover to credits, or a worksheet."""

import io
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from reportlab.platypus import Flowable, HRFlowable, NextPageTemplate, PageBreak, Spacer, Table

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._games.cards import Card, Example
from wordkiln._languages.translation import Translation
from wordkiln._publish.book.cards import Setter
from wordkiln._publish.book.chapters import Chapter
from wordkiln._publish.book.design import Design
from wordkiln._publish.book.fonts import BOLD, REGULAR, load_fonts, text_width, tidy, unprintable
from wordkiln._publish.book.marks import RULE
from wordkiln._publish.book.matter import Matter
from wordkiln._publish.book.pages import Entry, Paginator, Puzzles, block
from wordkiln._publish.book.styles import Styles, paragraph
from wordkiln._publish.book.template import BACK, PUZZLES, Template

_NARROWEST_NOTES = 12
"""In ems."""
_MARK = "*"

Cards = Mapping[int, Card]


class Pdf(NamedTuple):
    content: bytes
    pages: int
    first_answer_page: int


def typeset(chapters: Sequence[Chapter], design: Design, blocked: Set[str]) -> Pdf:
    """The whole book. No worked example shows a `blocked` word."""
    load_fonts()
    t = design.t
    parts = [(chapter, chapter.cards(design.clues, t)) for chapter in chapters]
    _check_design(design)
    for chapter, cards in parts:
        _check_chapter(chapter, cards)
    file, styles = io.BytesIO(), Styles(design.sizes)
    template = Template(file, design, styles)
    matter = Matter(chapters, design, styles, template.text_height)
    paginator = Paginator(design, template.puzzle_height)

    story = [] if design.worksheet else list(matter.front())
    for chapter, cards in parts:
        story += [NextPageTemplate(PUZZLES), PageBreak()] if story else []
        story += _introduction(chapter, cards, design, styles, blocked)
        entries = [Entry(n, chapter.puzzles[n]["difficulty"], card) for n, card in cards.items()]
        story.append(Puzzles(entries, paginator))
    story += [NextPageTemplate(BACK), PageBreak(), paragraph(t("Answers"), styles.heading)]
    for chapter, cards in parts:
        story += _key(chapter, cards, styles, t)
    if design.worksheet:
        story += matter.colophon()
    elif matter.has_credits:
        story += [PageBreak(), *matter.credits()]
    template.build(story)

    if paginator.crowded:
        log.warning(
            f"{design.per_page} puzzles do not fit on {counted(paginator.crowded, 'page')}, so "
            "fewer stand there. Choose a smaller --per-page or a larger --paper."
        )
    return Pdf(file.getvalue(), template.page, template.starts[len(chapters)][1])


def _check_design(design: Design) -> None:
    for english, forms in design.t.used_in(".py").items():
        if reason := unprintable("".join(forms)):
            raise InputError(
                f"Cannot print the translation of {english!r}: {reason}. Write it another way."
            )
    given = {"--title": design.title, "--author": design.author, "--credits": design.credits}
    for flag, text in given.items():
        if reason := unprintable(tidy(text or "")):
            raise InputError(f"Cannot print {flag}: {reason}. Write it another way.")


def _check_chapter(chapter: Chapter, cards: Cards) -> None:
    for number, puzzle in chapter.puzzles.items():
        for word in chapter.game.shown_words(puzzle):
            if reason := unprintable(chapter.language.upper(word)):
                raise InputError(
                    f"Cannot print {word!r} of {chapter.source}: {reason}. "
                    "Print the pack's .txt file with a word processor instead."
                )
        card = cards[number]
        for text in (card.topic, *(row.clue for row in card.column)):
            if reason := unprintable(tidy(text)):
                raise InputError(
                    f"Cannot print {text!r}, of {chapter.game.label(puzzle)} in {chapter.source}: "
                    f"{reason}. Write it another way."
                )


def _introduction(
    chapter: Chapter, cards: Cards, design: Design, styles: Styles, blocked: Set[str]
) -> Iterator[Flowable]:
    """The rules, and in a book a worked example."""
    t = design.t
    yield paragraph(chapter.title(t), styles.heading)
    rules = chapter.game.printed_rules(chapter.rule, t)
    guides = dict.fromkeys(guide for card in cards.values() for guide in card.guides)
    if design.worksheet:
        yield paragraph(" ".join([rules[0], *guides]), styles.body)
    else:
        yield paragraph(t("How to play"), styles.subheading)
        yield paragraph(rules[0], styles.body)
        yield paragraph(" ".join([*rules[1:], *guides]), styles.body)
        if worked := chapter.example(blocked, t):
            yield paragraph(t("Example"), styles.lead_in)
            yield from _example(worked, design, styles)
        else:
            log.warning(
                f"{chapter.game.chapter_title} has no worked example, as each one would give away "
                "a puzzle, show a blocked word or break the rules. A smaller --count may leave "
                "room for one, or --messages can add others."
            )
    yield HRFlowable(width="100%", thickness=0.75, color=RULE, spaceBefore=6, spaceAfter=10)


def _example(worked: Example, design: Design, styles: Styles) -> Sequence[Flowable]:
    """The words, with the notes beside them if there is room."""
    sizes, page = design.sizes, design.paper.text_width
    width = min(page, (8 if worked.tiles else 6) * sizes.least_box)
    card = Card((), worked.rows, tiles=worked.tiles)
    words = block(list(Setter(width, sizes.least_box, sizes.text).body(card)))
    notes = [paragraph(line, styles.note) for line in worked.notes]
    if page - width < _NARROWEST_NOTES * sizes.text:
        return [words, Spacer(0, sizes.text / 2), *notes]
    style: list[Any] = [
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LEFTPADDING", (0, 0), (0, 0), 0),
        ("LEFTPADDING", (1, 0), (1, 0), sizes.text),
        ("RIGHTPADDING", (0, 0), (-1, -1), 0),
    ]
    return [Table([[[words], notes]], [width, page - width], style=style)]


def _key(chapter: Chapter, cards: Cards, styles: Styles, t: Translation) -> Iterator[Flowable]:
    """A caveat is printed once. If it is not true of every answer, a mark shows of which."""
    yield paragraph(chapter.title(t), styles.lead_in)
    caveats = list(dict.fromkeys(card.caveat for card in cards.values()))
    mark = _MARK if "" in caveats else ""
    for caveat in filter(None, caveats):
        yield paragraph(f"{mark} {caveat}", styles.note.clone("caveat", keepWithNext=True))
    indent = text_width(f"{max(cards)}{_MARK} ", styles.answer.fontSize, BOLD)
    style = styles.answer.clone("indented", leftIndent=indent)
    for number, puzzle in chapter.puzzles.items():
        lines = chapter.game.answer(puzzle, chapter.language.upper, t=t)
        yield paragraph("\n".join(lines), style, f"{number}{mark * bool(cards[number].caveat)}")
