"""A lexicon whose words are transcriptions, each with the spellings that are said that way."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.messages import ONCE, counted, log
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.spelling import Spelling
from wordkiln._languages.language import Language
from wordkiln._languages.symbols import Notation


@dataclass(frozen=True, kw_only=True)
class TranscribedLexicon(Lexicon):
    """Words stay as they are written, such as `K AE T`, so that every output shows them so.

    Only `spelling`, which is what the kernels read, turns each symbol into a single number.
    """

    language: Notation
    spellings: pa.Array
    """For each word, a list of its spellings. It is empty if the dictionary gives none."""
    first_for: pa.Array
    """Those of the spellings for which the dictionary gave this transcription first."""

    @cached_property
    def spelling(self) -> Spelling:
        if self.language.symbols == "spaces":
            return Spelling.of_rows(pc.split_pattern(self.column, " "))
        return Spelling.of_rows(pa.array(map(self.language.split, self.words)))

    @property
    def has_spellings(self) -> bool:
        return len(self.spellings.flatten()) > 0

    def spellings_of(self, number: int) -> tuple[str, ...]:
        return tuple(self.spellings[number].as_py())

    def find(self, word: str) -> int | None:
        return self._find_spelling(word)

    def transcribe(self, texts: Sequence[str | Sequence[str]]) -> list[str]:
        """Fold each text, and replace a spelling by its first transcription.

        `sit` may be both a spelling and a transcription (of "seat"). Such a text is read as most
        of the other texts are, and else as a transcription. `<sit>` and `/sit/` leave no doubt.
        """
        folded = list(map(self.language.fold, texts))
        spellings = pa.array(map(self._as_spelling, texts), pa.string())
        owners = pc.list_parent_indices(self.first_for)
        numbers = owners.take(pc.index_in(spellings, self.first_for.flatten()))
        said = self.column.take(numbers).to_pylist()
        is_spelt = np.array([each is not None for each in said], np.bool_)
        is_listed = np.array([self.find(each) is not None for each in folded], np.bool_)
        prefers_spellings = (is_spelt & ~is_listed).sum() > (is_listed & ~is_spelt).sum()
        if both := [at for at in np.flatnonzero(is_spelt & is_listed) if said[at] != folded[at]]:
            kind = "spelling" if prefers_spellings else "transcription"
            log.warning(
                f"{_some([folded[at] for at in both])} could be a spelling or a transcription, and "
                f"was read as a {kind}. Write <a spelling> or /a transcription/ to choose.",
                extra=ONCE,
            )
        is_spelt &= prefers_spellings | ~is_listed
        self._warn_of_variants(spellings.filter(is_spelt))
        return [said[at] if is_spelt[at] else folded[at] for at in range(len(folded))]

    def _as_spelling(self, text: str | Sequence[str]) -> str | None:
        if not isinstance(text, str):
            return None
        return self.language.fold_spelling(text).removeprefix("<").removesuffix(">")

    def _warn_of_variants(self, spellings: pa.Array) -> None:
        listed = self.spellings.flatten()
        tally = pc.value_counts(listed.filter(pc.is_in(listed, spellings))).to_pylist()
        if several := [each["values"] for each in tally if each["counts"] > 1]:
            log.warning(
                f"The dictionary has several transcriptions for {_some(several)}, and its first "
                "was used. Give a transcription to choose another.",
                extra=ONCE,
            )

    def to_table(self) -> pa.Table:
        table = super().to_table().append_column("spellings", self.spellings)
        return table.append_column("first_for", self.first_for)

    @classmethod
    def from_table(cls, table: pa.Table, language: Language) -> Self:
        plain = Lexicon.from_table(table, language)
        return cls(
            **{field.name: getattr(plain, field.name) for field in fields(plain)},
            spellings=table["spellings"].combine_chunks(),
            first_for=table["first_for"].combine_chunks(),
        )


def _some(texts: list[str]) -> str:
    more = f" and {counted(len(texts) - 1, 'other')}" if len(texts) > 1 else ""
    return f"{texts[0]!r}{more}"
