"""From bytes to text, in the encoding that the user names or that chardet finds."""

import codecs
import re
from itertools import islice

import chardet

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LABELS = {"ascii": "UTF-8", "utf-8-sig": "UTF-8", "cp1252": "Latin-1 (cp1252)"}
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,30}[^\0-\x7f]\w{0,30}")


def decode(
    data: bytes, name: str, code_pages: tuple[str, ...], declared: str | None = None
) -> tuple[str, str]:
    """The text, with `\\n` for every line end, and the name of its encoding."""
    encoding = declared or _detect(data, code_pages)
    try:
        text = data.decode(encoding).removeprefix("\ufeff").removesuffix("\x1a")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].decode(encoding, "replace").splitlines())
        raise InputError(
            f"{name}, line {line}: the text is not valid {_label(encoding)}. Check that it is "
            "text and mend that line, or name its encoding with --encoding."
        ) from error
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{name}: {encoding!r} is not a known encoding. Give --encoding one such as utf-8, "
            "latin-1 or cp1251."
        ) from error
    if not declared and encoding not in _UNICODE:
        shown = ", ".join(word[0] for word in islice(_ACCENTED_WORD.finditer(text), 5))
        log.warning(
            f"{name} is not UTF-8, and was read as {_label(encoding)}: {shown}. "
            "If these look wrong, name its encoding with --encoding, or its --language. "
            "It may also be UTF-8 with a damaged line, which --encoding utf-8 will name."
        )
    for ending in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    return text, _label(encoding)


def _detect(data: bytes, code_pages: tuple[str, ...]) -> str:
    # A sorted list may have its first accent near the end, so chardet is shown all of it.
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + code_pages, compat_names=False
    )
    # It names none for a list that starts as a binary format does, with BMW or OTTO.
    return found["encoding"] or "utf-8"


def _label(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _LABELS.get(name, name.upper() if name.startswith("utf") else name)
