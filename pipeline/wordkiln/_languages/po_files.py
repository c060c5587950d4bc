"""Message catalogues as gettext's .po files: reading and checking one, and starting a new one."""

import gettext
import io
import re
import unicodedata
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from babel import Locale
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser, read_po, write_po
from babel.numbers import get_group_symbol

from wordkiln._base.errors import InputError
from wordkiln._base.messages import PLACEHOLDER, counted, log
from wordkiln._languages.language import Language

TEMPLATE = Path(__file__).with_name("messages.pot")

_COUNTS = range(200)
"""In every language's plural rule, a larger number acts as 100 plus its last two digits."""
_TAG = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?\b", re.IGNORECASE | re.ASCII)
_BREAKING_SPACE = re.compile(r"[^\S\xa0\u202f]+")
_KEYWORD = re.compile(rb"\s*(msg\S*\s+)?(?=\")|\s*msg\S*\s*")
_STRING = re.compile(rb'"([^"\\]|\\.)*"\s*')
_REMEDY = "Correct it, or start afresh with `wordkiln messages`."


@cache
def template() -> Catalog:
    """Every text that players read."""
    return read_po(TEMPLATE.read_bytes().splitlines())


def texts_in(suffix: str) -> list[str]:
    found = (each for each in template() if any(at.endswith(suffix) for at, _ in each.locations))
    return [_forms(each.id)[0] for each in found]


class Contents(NamedTuple):
    """What a .po file holds. The fields are those of `Translation`, which explains them."""

    language: Language
    texts: dict[str, list[str]]
    form_of: list[int]
    thousands: str
    right_to_left: bool
    source: bytes


def read_po_file(path: Path, words: Language, is_shipped: bool) -> Contents:
    """Its language is that of the `words`, unless it is a user's file that names another."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check --messages.") from error
    catalogue = _parse(path, source)
    named = None if is_shipped else catalogue.locale_identifier
    try:
        language = Language(language_tag(named or words.code))
    except InputError as error:
        raise InputError(f"{path}, in its Language header: {error}") from error
    form_of, texts = _plural_forms(path, catalogue), {}
    for entry in _in_force(catalogue):
        english = template().get(_forms(entry.id)[0])
        forms = [_tidy(form) for form in _forms(entry.string or "")]
        # French and others have a form for millions, which no count of ours needs.
        needed = set(form_of) if entry.pluralizable else {0}
        filled = {place for place, form in enumerate(forms) if form}
        if english and needed <= filled and not entry.fuzzy:
            _check(f"{path}, line {entry.lineno}", english, entry, [*filter(None, forms)])
            texts[_forms(english.id)[0]] = forms
    locale = Catalog(language.code.replace("-", "_")).locale or Locale("en")
    thousands = get_group_symbol(locale)
    return Contents(language, texts, form_of, thousands, locale.text_direction == "rtl", source)


def warn_of_gaps(path: Path, contents: Contents) -> None:
    """Warn of missing and unknown entries. An English catalogue needs only those it rewords."""
    texts = [_forms(each.id)[0] for each in template() if each.id]
    gaps = [text for text in texts if text not in contents.texts]
    if gaps and contents.language.base != "en":
        log.warning(
            f"{path} leaves {counted(len(gaps), 'entry', 'entries')} of {len(texts)} missing, "
            f"empty or fuzzy, such as {gaps[0]!r}. Players get those in English."
        )
    catalogue = _parse(path, contents.source)
    if repeats := len(catalogue) - len(in_force := _in_force(catalogue)):
        log.warning(
            f"{path} has {counted(repeats, 'entry', 'entries')} with a msgctxt for a text that "
            "another entry translates. wordkiln has no contexts, so those are not used."
        )
    entries = (_forms(each.id)[0] for each in in_force)
    if unknown := [text for text in entries if text not in texts]:
        log.warning(
            f"{path} has {counted(len(unknown), 'entry', 'entries')} whose msgid is no text of "
            f"this wordkiln's, such as {unknown[0]!r}. Those are not used."
        )


def _in_force(catalogue: Catalog) -> list[Message]:
    """One entry for each text: the one without a msgctxt, or else the first that has one."""
    chosen: dict[str, Message] = {}
    for entry in sorted(catalogue, key=lambda each: each.context is not None):
        if entry.id:
            chosen.setdefault(_forms(entry.id)[0], entry)
    return list(chosen.values())


def language_tag(code: str) -> str:
    """A code as browsers and PDF readers take it: `pt-BR` for `pt_BR.UTF-8`."""
    if tag := _TAG.match(code.replace("_", "-")):
        return tag[0]
    raise InputError(f"{code!r} is not a language code. Write one such as nl or pt-BR.")


def blank_catalogue(code: str) -> bytes:
    """The template, with a language's own number of plural forms."""
    catalogue = Catalog(language_tag(code).replace("-", "_"), project="wordkiln", fuzzy=False)
    catalogue.header_comment = "# What the players of a wordkiln game read. Fill in each msgstr."
    catalogue.update(template())
    return po_bytes(catalogue)


def po_bytes(catalogue: Catalog) -> bytes:
    """Without line numbers, dates or blanks for names, which would only go out of date."""
    file = io.BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False)
    idle = rb'"(Project-Id|Report-|POT?-|Last-|Language-Team|Generated-By).*\n'
    return re.sub(idle, b"", file.getvalue()).rstrip() + b"\n"


class _Unrepeated(Catalog):
    """A catalogue that refuses two entries for one text. Babel would silently drop the second."""

    def __setitem__(self, text: Any, entry: Message) -> None:
        if first := self.get(text, entry.context):
            raise ValueError(f"lines {first.lineno} and {entry.lineno} are both for {text!r}")
        super().__setitem__(text, entry)


def _parse(path: Path, source: bytes) -> Catalog:
    if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InputError(f"{path} is UTF-16 text. Save it as UTF-8.")
    lines = source.removeprefix(BOM_UTF8).splitlines()
    # Babel takes a string's first and last characters for its quotes, whatever they are.
    for number, line in enumerate(lines, 1):
        if (keyword := _KEYWORD.match(line)) and not _STRING.fullmatch(line, keyword.end()):
            raise InputError(
                f"{path}, line {number}: {line.decode(errors='replace')!r} must have one text in "
                'straight quotes, with any quote inside it written \\". Correct it.'
            )
    catalogue = _Unrepeated()
    try:
        PoFileParser(catalogue, ignore_obsolete=True, abort_invalid=True).parse(lines)
    except PoFileError as error:
        cause = str(error).removesuffix(f" on {error.lineno}")
        shown = f" in {error.line[:60]!r}" if error.line else ""
        raise InputError(f"{path}, line {error.lineno + 1}: {cause}{shown}. {_REMEDY}") from error
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not {error.encoding} text, at {error.object[:60]!r}. Save it as UTF-8, or "
            "name its charset in its header. A compiled .mo file cannot be read."
        ) from error
    except (ValueError, LookupError, AssertionError) as error:
        raise InputError(f"{path} cannot be read as a .po file: {error}. {_REMEDY}") from error
    if not catalogue:
        raise InputError(f"{path} has no entries. Start one with `wordkiln messages`.")
    return catalogue


def _check(place: str, english: Message, entry: Message, forms: Sequence[str]) -> None:
    """A plural form may spell out its number, as in `one move`."""
    text = _forms(english.id)[-1]
    if entry.pluralizable != english.pluralizable:
        needs = "a msgid_plural and each plural form" if english.pluralizable else "one msgstr"
        raise InputError(f"{place}: the entry for {text!r} must have {needs}. {_REMEDY}")
    wanted = set(PLACEHOLDER.findall(text))
    for form in forms:
        found = set(PLACEHOLDER.findall(form))
        flaws = [f"lacks {{{name}}}" for name in sorted(wanted - found - {"count"})]
        flaws += [f"has an unknown {{{name}}}" for name in sorted(found - wanted)]
        if "count" in wanted and not any("{count}" in each for each in forms):
            flaws.append("lacks {count}")
        if flaws:
            raise InputError(
                f"{place}: the translation of {text!r} {' and '.join(flaws)}. "
                "Copy the names in braces as they are."
            )


def _plural_forms(path: Path, catalogue: Catalog) -> list[int]:
    try:
        forms = [*map(gettext.c2py(catalogue.plural_expr), _COUNTS)]
        if not set(forms) <= set(range(catalogue.num_plurals)):
            raise ValueError("it gives a form beyond nplurals")
    except (ValueError, ZeroDivisionError) as error:
        raise InputError(f"{path}: Plural-Forms cannot be used: {error}. {_REMEDY}") from error
    return forms


def _forms(text: str | Sequence[str]) -> Sequence[str]:
    return [text] if isinstance(text, str) else text


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _BREAKING_SPACE.sub(" ", text).strip())
