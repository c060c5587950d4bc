"""The pages around the puzzles: the cover, the copyright page, the contents and the credits."""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse

from reportlab.platypus import Flowable, Indenter, PageBreak, Spacer

from wordkiln._games.cards import Card, Row
from wordkiln._languages.translation import translatable
from wordkiln._publish.book.cards import Setter
from wordkiln._publish.book.chapters import Chapter
from wordkiln._publish.book.design import Design
from wordkiln._publish.book.fonts import BOLD, tidy, wrap
from wordkiln._publish.book.pages import block
from wordkiln._publish.book.styles import Styles, paragraph
from wordkiln._publish.book.template import ContentsLine

# Translators: the cover's picture. A word of four letters turns into empty boxes, row by row.
_EMBLEM = translatable("WORD W_RD _AR_ ____")
_OWNER = re.compile(r"^\s*(Copyright \d.*?)\.?$", re.MULTILINE)
_TITLE_SIZES = (40, 32, 26, 20, 16)


class Matter:
    """`height` is that of a page's text."""

    def __init__(
        self, chapters: Sequence[Chapter], design: Design, styles: Styles, height: float
    ) -> None:
        self.chapters, self.design, self.styles, self.height = chapters, design, styles, height
        profiles = (chapter.language.profile for chapter in chapters)
        files = dict.fromkeys(each.printed_credits or each.credits for each in profiles)
        self._notices = [file.read_text("utf-8") for file in files if file]

    @property
    def has_credits(self) -> bool:
        return bool(self._notices or self.design.credits)

    def front(self) -> Iterator[Flowable]:
        yield from self._cover()
        yield PageBreak()
        yield from self._copyright()
        yield PageBreak()
        yield from self._contents()

    def credits(self) -> Iterator[Flowable]:
        """Each notice word for word, since licences ask for that."""
        yield paragraph(self.design.t("Credits"), self.styles.heading)
        for notice in (self.design.credits, *self._notices):
            yield from self._small_print(notice)

    def colophon(self) -> Iterator[Flowable]:
        """What a worksheet has for a copyright page. A notice's copyright line stands for it."""
        yield Spacer(0, self.styles.body.leading)
        yield paragraph("\n".join(self._imprint()), self.styles.small)
        for notice in (self.design.credits, *filterfalse(_OWNER.search, self._notices)):
            yield from self._small_print(notice)

    def _small_print(self, notice: str) -> Iterator[Flowable]:
        parts = filter(None, map(tidy, re.split(r"\n\s*\n", notice)))
        return (paragraph(part, self.styles.small) for part in parts)

    def _cover(self) -> Iterator[Flowable]:
        design, t, centred = self.design, self.design.t, self.styles.centred
        width, gap = design.paper.text_width, self.height / 20
        yield Spacer(0, 2 * gap)
        yield paragraph(design.title, self.styles.title(self._title_size()))
        if design.author:
            yield paragraph(t("by {author}", author=design.author), centred)
        yield Spacer(0, gap)
        box = max(design.sizes.box, self.height / 16)
        yield Indenter(max(0, width / 2 - 2 * box))
        rows = [Row(text, given=not place) for place, text in enumerate(t(_EMBLEM).split()[:4])]
        yield block(list(Setter(4 * box, box, design.sizes.text).body(Card((), rows))))
        yield Indenter(-max(0, width / 2 - 2 * box))
        yield Spacer(0, gap)
        for chapter in self.chapters:
            first, last = min(chapter.puzzles), max(chapter.puzzles)
            names = {"game": chapter.title(t), "first": first, "last": last}
            one = t("{game}: puzzle {first}", **names)
            many = t("{game}: puzzles {first} to {last}", **names)
            yield paragraph(one if first == last else many, centred)
        yield paragraph(t("With answers at the back"), centred)

    def _title_size(self) -> float:
        """The largest at which the title keeps its words whole, near the top of the page."""
        title = self.design.title
        for size in _TITLE_SIZES:
            lines = wrap(title, self.design.paper.text_width, size, BOLD)
            if " ".join(lines) == title and len(lines) * size <= self.height / 6:
                break
        return size

    def _imprint(self) -> Iterator[str]:
        t, author, year = self.design.t, self.design.author, self.design.year
        if author and year:
            yield t("Copyright © {year} {author}", year=year, author=author)
        elif author:
            yield t("Copyright © {author}", author=author)
        yield t("The puzzles were made with wordkiln, and are set in DejaVu Sans.")
        for notice in self._notices:
            if owner := _OWNER.search(notice):
                yield t(
                    "They draw on a word list that has its own notice: {notice}.", notice=owner[1]
                )

    def _copyright(self) -> Iterator[Flowable]:
        lines = [paragraph(self.design.title, self.styles.subheading)]
        pointer = self.design.t("The full credits and licences are at the back of this book.")
        sentences = [*self._imprint(), *[pointer] * self.has_credits]
        lines += [paragraph(sentence, self.styles.body) for sentence in sentences]
        width = self.design.paper.text_width
        needed = sum(line.wrap(width, self.height)[1] + line.style.leading for line in lines)
        yield Spacer(0, max(0, self.height - needed))
        yield from lines

    def _contents(self) -> Iterator[Flowable]:
        t = self.design.t
        yield paragraph(t("Contents"), self.styles.heading.clone("no part"))
        titles = [chapter.title(t) for chapter in self.chapters]
        for part, title in enumerate([*titles, t("Answers"), *[t("Credits")] * self.has_credits]):
            yield ContentsLine(
                part, title, self.design.paper.text_width, self.styles.centred.fontSize
            )
