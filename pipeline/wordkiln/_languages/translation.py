"""What players read, in their language.

Every such text is a whole sentence or label in English, written out in a call of `t`, `t.plural`
or `translatable`, where Babel finds it. The site's `text.js` is the twin of this module.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wordkiln._base.messages import log
from wordkiln._languages.language import Language

CATALOGUE = "messages.po"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
COUNTS = range(200)
"""Plural rules tell no larger number from the one between 100 and 199 that ends like it."""


def translatable(text: str) -> str:
    """Mark a constant, which `t` is given later."""
    return text


@dataclass(frozen=True)
class Translation:
    """A catalogue that has been read and checked. Its usual name is `t`.

    `texts` has the forms of each English text, or of its singular. `form_of` tells which of them
    goes with each of COUNTS. `source` is the file as it was read.
    """

    language: Language = field(default_factory=Language)
    texts: Mapping[str, Sequence[str]] = field(default_factory=dict)
    form_of: Sequence[int] = ()
    thousands: str = ","
    right_to_left: bool = False
    source: bytes = b""

    def __call__(self, text: str, /, **values: object) -> str:
        return _filled(self.texts.get(text, [text])[0], values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """A text that depends on its `{count}`."""
        if one in self.texts:
            text = self.texts[one][self.form_of[min(count, 100 + count % 100)]]
        else:
            text = one if count == 1 else many
        return _filled(text, {"count": f"{count:,}".replace(",", self.thousands), **values})

    def examples(self, runs: str) -> list[list[str]]:
        """Runs of words with commas between them. A catalogue has its own language's instead."""
        folded = ([*map(self.language.fold, run.split())] for run in self(runs).split(","))
        return [words for words in folded if len(set(words)) == len(words) > 1]

    def used_in(self, suffix: str) -> dict[str, Sequence[str]]:
        """The texts of one kind of source file, such as `.js`."""
        if not self.texts:
            return {}
        from wordkiln._languages.po_files import texts_in

        return {text: self.texts[text] for text in texts_in(suffix) if text in self.texts}


ENGLISH = Translation()


def translation_for(language: Language, own: Path | None = None) -> Translation:
    """The catalogue of `--messages`; else the one for the words' language; else English."""
    path = own or shipped_catalogue(language)
    if path is None:
        if language.base != ENGLISH.language.base:
            log.info(
                f"There is no translation for language {language.code}, so players get English "
                f"text. `wordkiln messages {language.code}` writes a file to fill in, for "
                "--messages."
            )
        return ENGLISH
    from wordkiln._languages.po_files import read_translation, warn_of_gaps

    translation = read_translation(path, language, is_shipped=own is None)
    warn_of_gaps(path, translation)
    return translation


def shipped_catalogue(language: Language) -> Path | None:
    folder = language.profile.folder
    return folder / CATALOGUE if folder and (folder / CATALOGUE).exists() else None


def _filled(text: str, values: Mapping[str, object]) -> str:
    """Not `str.format`, which would take a translator's every brace for an instruction."""
    return PLACEHOLDER.sub(lambda mark: str(values.get(mark[1], mark[0])), text)
