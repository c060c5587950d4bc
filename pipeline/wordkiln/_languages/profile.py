"""The record of all that differs by language, and reading the lists in a language's folder."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from wordkiln._base.registry import LANGUAGES
from wordkiln._languages import offensive
from wordkiln._languages.alphabets import ALPHABETS, Alphabet


@dataclass(frozen=True)
class Profile:
    """All that differs by language. Most languages have an alphabet and little more.

    `folder` holds the language's lists. `graded_words` tells which words of any dictionary are
    common, and `credits` is the notice to publish with anything made from the language's data.
    `forms` names the module whose `forms_in(column, accents)` tells which words are inflections.
    `plural` matches a base form, a space and its plain plural, without accents: `casa casas`.
    """

    alphabet: Alphabet
    folder: Path | None = None
    graded_words: Path | None = None
    credits: Path | None = None
    forms: str = f"{__package__}.lemmas"
    plural: str = r"(?i)(.+) \1..?"
    printed_credits: Path | None = None
    """The parts of `credits` that state a copyright or a condition, for a book."""

    def listed(self, name: str) -> frozenset[str]:
        """The words of a list in the folder, such as `blocked`. Empty if there is none."""
        return _words_in(self.folder / f"{name}.txt") if self.folder else frozenset()

    def lines(self, name: str) -> list[str]:
        """The lines of a file in the folder, without comments. Empty if there is none."""
        if not self.folder or not (self.folder / name).exists():
            return []
        lines = (self.folder / name).read_text("utf-8").splitlines()
        return [line for line in lines if line.strip() and not line.startswith("#")]

    def topic_words(self) -> set[str]:
        lines = [*self.lines("topics.txt"), *self.lines("pairs.txt")]
        return {word for line in lines for word in line.split(":")[1].replace("-", " ").split()}

    def named_words(self) -> set[str]:
        """The words that have a topic or a clue."""
        return self.topic_words() | {line.split("\t")[0] for line in self.lines("clues.tsv")}

    def short_words(self, *labels: str) -> frozenset[str]:
        """The reviewed words of two and three letters that are `common`, or `accepted`."""
        lines = map(str.split, self.lines("short.txt"))
        return frozenset(word for label, *words in lines if label in labels for word in words)


@cache
def profile_of(code: str) -> Profile:
    if code in LANGUAGES:
        profile: Profile = import_module(f"{__package__}.{code}").PROFILE
        return profile
    credits = offensive.CREDITS if offensive.list_for(code) else None
    return Profile(ALPHABETS.get(code, Alphabet()), credits=credits)


def data_lines(path: Path) -> list[list[str]]:
    """The words on each line of a data file, without `#` comments and blank lines."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [words for line in lines if (words := line.partition("#")[0].split())]


@cache
def _words_in(path: Path) -> frozenset[str]:
    return frozenset(word for line in (data_lines(path) if path.exists() else ()) for word in line)
