"""The texts to measure, from a file."""

from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._dictionary.readers.formats import Hints, read_entries
from wordkiln._languages.language import Language


def read_stimuli(path: Path, column: str | None, language: Language) -> list[str]:
    """Every entry in the file's order. None is cleaned away, as non-words are wanted too."""
    try:
        entries = read_entries(path, str(path), language.alphabet, Hints(column=column))
    except InputError as error:
        message = str(error).replace("--column", "--from-column")
        if "--format" in message or "--encoding" in message:
            message += " --from takes no format or encoding, so save it as UTF-8, a word a line."
        raise InputError(message) from error
    if texts := list(filter(None, entries.texts.to_pylist())):
        return texts
    raise InputError(f"{path} holds nothing to measure. Put one word on each line.")
