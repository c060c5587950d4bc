"""Short lists of sensitive words, for languages that have no reviewed lists of their own.

Each file is named after a language code. Spelling out every form of a Polish or Finnish word would
take thousands of lines, so the files have a small notation:

    -o: -i -a    A rule. A listed word that ends in -o also has the forms in -i and -a.
    porco        This word, and the forms that the rules give it: porci, porca.
    =pesce       This word alone. Its forms are everyday words.
    *cazz*       Any word that fits, where * stands for any letters or none.
    !porcini     Not this word, whatever the other lines say. It may have a * too.
"""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
CREDITS = FOLDER / "credits.txt"

_FILED_UNDER = {"nb": "no", "nn": "no", "tl": "fil"}


class Patterns(NamedTuple):
    """Words, not yet folded, in which * stands for any letters."""

    sensitive: list[str]
    harmless: list[str]


def list_for(code: str) -> Path | None:
    """The file for a code such as `pt-BR`: the region's own, else the language's, else None."""
    tag = code.lower().replace("_", "-")
    base = tag.partition("-")[0]
    files = {path.stem: path for path in FOLDER.glob("*.txt")}
    return files.get(tag) or files.get(_FILED_UNDER.get(base, base))


def read_patterns(path: Path) -> Patterns:
    """A file's words with all their forms. Most made-up forms are no words, which does no harm."""
    lines = [line.partition("#")[0] for line in path.read_text("utf-8").splitlines()]
    rules = [line.removeprefix("-").split(":") for line in lines if line.startswith("-")]
    found = Patterns([], [])
    for word in " ".join(line for line in lines if not line.startswith("-")).split():
        if word.startswith("!"):
            found.harmless.append(word[1:])
            continue
        found.sensitive.append(word.removeprefix("="))
        if word.startswith("=") or "*" in word:
            continue
        for ending, forms in rules:
            if word.endswith(ending):
                found.sensitive.extend(forms.replace("-", word.removesuffix(ending)).split())
    return found
