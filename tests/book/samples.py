"""Small puzzles, and ways to print them and read them back."""

import io

from pypdf import PdfReader

from wordkiln._games.cards import Showing
from wordkiln._publish.book.chapters import select
from wordkiln._publish.book.design import Design, Paper
from wordkiln._publish.book.document import typeset


def ladder(route, difficulty="easy", **changes):
    words = route.split()
    ends = {"start": words[0], "end": words[-1], "par": len(words) - 1}
    return {"id": route, "difficulty": difficulty, "solution": words, **ends, **changes}


def survival(chain, best=None):
    words, top = chain.split(), (best or chain).split()
    common = {"common_solution": words, "common_score": len(words) - 1, "clues": []}
    maximum = {"solution": top, "max_score": len(top) - 1}
    return {"id": chain, "start": words[0], "difficulty": "hard", "size": "long"} | common | maximum


def wordiff(start, move=None):
    outcome = {"first_player_wins": move is not None, "winning_move": move}
    return {"id": start, "start": start, "difficulty": "medium", **outcome}


def duel(line, others):
    words = line.split()
    outcome = {"winning_move": words[1], "moves_to_win": len(words) // 2, "solution": words}
    board = sorted(words[1:] + others.split())
    return {"id": line, "start": words[0], "difficulty": "easy", "board": board, **outcome}


CLUED = ladder("lead load goad gold", topic="Alchemy", clues=["Cargo", "Provoke"])


def pdf_of(*paths, title="Book", paper="a4", gutter=None, clues=True, form="", **choices):
    """Every game of these packs, Wordiff too."""
    showing = Showing(form, clues, maximum=choices.pop("maximum", False))
    selections = select(paths, [path.stem for path in paths], showing=showing)
    return typeset(selections, Design(title, Paper.named(paper, gutter), **choices), set())


class Pages:
    """The text of a PDF's pages, which is slow to read and so is read when it is asked for."""

    def __init__(self, content):
        self.pages = PdfReader(io.BytesIO(content)).pages

    def __len__(self):
        return len(self.pages)

    def __getitem__(self, at):
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        return " ".join(self.pages[at].extract_text().split())


RULES = 4
"""The place of a book's first chapter. The contents have a blank page after them."""


def printed(*paths, **choices):
    return Pages(pdf_of(*paths, **choices).content)


def sheet_and_key(*paths, **choices):
    """The text of a worksheet of one page, and of its key."""
    return printed(*paths, worksheet=True, **choices)[:]
