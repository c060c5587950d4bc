"""Small puzzles, and ways to print them and read them back."""

import io

from pypdf import PdfReader

from wordkiln._publish.book.chapters import read_chapters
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


def pdf_of(*paths, title="Book", paper="a4", gutter=None, **choices):
    design = Design(title, Paper.named(paper, gutter), **choices)
    return typeset(read_chapters(paths, [], [], None), design, set())


def pages_of(content):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


def printed(*paths, **choices):
    return pages_of(pdf_of(*paths, **choices).content)
