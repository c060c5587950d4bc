"""Where the ink is, and how large the type."""

import io
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from book.samples import RULES, duel, ladder, pdf_of, survival, wordiff

LONG = "A clue that goes on and on, " * 4
LARGE = {"large_print": True}


@pytest.fixture
def awkward(pack):
    """Packs of every game, with usual puzzles and with the widest and tallest."""
    wide = " ".join("w" * length for length in range(30, 24, -1))
    tall = " ".join("m" * 5 + letter for letter in "abcdefghijklmnopqrstuvwxyz")
    return [
        pack(
            "ladder",
            *[ladder("lead load goad gold", topic="Alchemy", clues=["Cargo", "Provoke"])] * 3,
            ladder(wide, topic="W" * 120, clues=[LONG, "W" * 120, LONG, "x"]),
            ladder("a b c d e f g h i", topic=LONG, clues=[LONG] * 7),
            ladder("a b c d e f g h i", "hard", topic=LONG, clues=[LONG] * 7),
            ladder(tall),
        ),
        pack("survival", survival("stop pots top"), survival(wide), survival(tall)),
        pack("wordiff", wordiff("ivy"), wordiff("zoo", "too"), wordiff("w" * 30)),
        pack("duel", duel("buy bug bud mud", "bay hay boy"), duel(wide, "x"), duel(tall, "x")),
    ]


@pytest.fixture
def ink(tmp_path):
    """Each page as an array with a cell for each point, true where it is not white."""
    if not shutil.which("pdftoppm"):
        pytest.skip("install poppler-utils")

    def render(pdf, first=1, last=0):
        command = [
            "pdftoppm",
            "-gray",
            "-r",
            "72",
            "-f",
            str(first),
            "-l",
            str(last),
            "-",
            tmp_path / "page",
        ]
        subprocess.run(command, input=pdf.content, check=True)
        return [np.asarray(Image.open(file)) < 230 for file in sorted(tmp_path.glob("page-*"))]

    return render


def margins(page):
    """Left, right, top and bottom."""
    across, down = (np.flatnonzero(page.any(axis)) for axis in (0, 1))
    return across[0], page.shape[1] - 1 - across[-1], down[0], page.shape[0] - 1 - down[-1]


@pytest.mark.parametrize(
    ("form", "margin", "gutter"),
    [
        ({}, 42, 0),
        ({"paper": "6x9", "gutter": 0.5}, 36, 36),
        ({"paper": "5x8", **LARGE}, 36, 18),
        ({"paper": "4x6", "clues": False}, 36, 18),
        ({"paper": "8.5x11", "per_page": 1}, 36, 18),
        ({"paper": "letter", "worksheet": True, **LARGE}, 42, 0),
    ],
)
def test_nothing_leaves_the_margins_which_are_mirrored(awkward, ink, form, margin, gutter):
    pages = ink(pdf_of(*awkward, title="W" * 100, author="M" * 100, **form))
    outermost = [], []
    for number, page in enumerate(pages, 1):
        if not page.any():
            continue
        left, right, top, bottom = margins(page)
        inner, outer = (left, right) if number % 2 else (right, left)
        # A stroke lies half outside its box, and a pixel is rounded.
        assert min(inner - gutter, outer, top, bottom) >= margin - 1.5, number
        outermost[number % 2].append(outer)
    assert max(map(min, outermost)) <= margin + 2


def drawn(pdf, pattern):
    """For each page, the numbers that a pattern finds among its drawing commands."""
    pages = PdfReader(io.BytesIO(pdf.content)).pages
    return [set(map(float, re.findall(pattern, page.get_contents().get_data()))) for page in pages]


def type_sizes(pdf):
    return set().union(*drawn(pdf, rb"([\d.]+) Tf [\d.]+ TL (?:[^\n(]*)\("))


@pytest.mark.parametrize("form", [{}, {"per_page": 2}, {"mix": True, "paper": "6x9"}])
def test_all_the_puzzles_boxes_have_one_size(pack, form):
    ladders = [ladder(" ".join("abcdefghij"[: 3 + at // 2])) for at in range(14)]
    paths = pack("ladder", *ladders), pack("survival", *[survival("w" * 17 + " w")] * 5)
    pages = drawn(pdf_of(*paths, **form), rb"([\d.]+) re B")
    in_examples = 5.5 * 72 / 25.4
    sides = {side for page in pages[RULES:] for side in page if abs(side - in_examples) > 0.01}
    assert len(sides) == 1


@pytest.mark.parametrize(
    "form", [{}, {"paper": "6x9", "per_page": 4}, {"worksheet": True, "clues": False}]
)
def test_nothing_in_large_print_is_under_16_points(awkward, form):
    assert min(type_sizes(pdf_of(*awkward, title="W" * 100, **LARGE, **form))) == 16


@pytest.mark.parametrize("form", [{}, {"paper": "6x9"}, LARGE, {"clues": False}, {"per_page": 4}])
def test_pages_are_filled_until_the_chapter_ends(pack, ink, form):
    routes = [" ".join(f"ab{end}" for end in "cdefghijk"[: 4 + at // 8]) for at in range(48)]
    puzzles = [ladder(route, clues=["A short clue"] * (route.count(" ") - 1)) for route in routes]
    pdf = pdf_of(pack("ladder", *puzzles), **form)
    pages = [page for page in ink(pdf, RULES + 2, pdf.first_answer_page - 1) if page.any()][:-1]
    assert len(pages) > 1
    above_footer = [page[:-70] for page in pages]
    assert max(margins(page)[3] / len(page) for page in above_footer) < 0.15
