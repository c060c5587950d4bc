"""What players read, in their language.

Every such text is a whole sentence or label in English, written out in a call of `t`, `t.plural`
or `translatable`, where Babel finds it. The site's `text.js` does the same in JavaScript.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wordkiln._base.messages import PLACEHOLDER, log
from wordkiln._languages.language import Language

CATALOGUE = "messages.po"


def translatable(text: str) -> str:
    """Mark a constant for Babel to find. It is translated later, by passing it to `t`."""
    return text


@dataclass(frozen=True)
class Translation:
    """A catalogue that has been read and checked. Its usual name is `t`.

    `texts` has the forms of each English text, or of its singular. `form_of` tells which of them
    goes with each count from 0 to 199. `source` is the file as it was read.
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
        """Split examples such as `cat cot, dog dot`. A catalogue gives its own language's words."""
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
    from wordkiln._languages.po_files import read_po_file, warn_of_gaps

    contents = read_po_file(path, language, is_shipped=own is None)
    warn_of_gaps(path, contents)
    return Translation(*contents)


def read_translation(path: Path, words: Language, is_shipped: bool = False) -> Translation:
    """A catalogue, with no warning about what it leaves out."""
    from wordkiln._languages.po_files import read_po_file

    return Translation(*read_po_file(path, words, is_shipped))


def shipped_catalogue(language: Language) -> Path | None:
    folder = language.profile.folder
    return folder / CATALOGUE if folder and (folder / CATALOGUE).exists() else None


def _filled(text: str, values: Mapping[str, object]) -> str:
    """Not `str.format`, which would take a translator's every brace for an instruction."""
    return PLACEHOLDER.sub(lambda mark: str(values.get(mark[1], mark[0])), text)
