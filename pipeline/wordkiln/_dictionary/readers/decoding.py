"""From bytes to text. An encoding is declared, certain, or guessed aloud."""

import codecs
import re
from collections import Counter
from itertools import islice, pairwise

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._languages.alphabets import Alphabet

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_FILES = {
    rb"%PDF-": "a PDF",
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Office file",
    rb"\{\\rtf": "rich text (RTF)",
    rb"PAR1\x15": "a Parquet file",
    rb"SQLite format 3": "a database",
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|(?s:.{257})ustar[\0 ]": "an archive of another kind",
    rb"version https://git-lfs": "a Git LFS pointer",
}
# Still written by spreadsheets, but seldom: these must fit better than the usual ones to be chosen.
_RARE_ENCODINGS = ("mac-roman", "cp850")
_PUNCTUATION = "‘’“”„–—…«»•°€£\xa0"
_SAMPLE = 1 << 16
_WEB_PAGE = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--|<(!doctype|html|head|body|meta|title|script|div|h1)\b)"
    r"|[45]\d\d:? [a-z]+ [a-z ]+\s*\Z",
    re.IGNORECASE,
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_DOUBLY_ENCODED = re.compile(r"\w{0,20}Ã[\xa1-\xbf]\w{0,20}")
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,30}[^\0-\x7f]\w{0,30}")


def is_web_page(text: str) -> bool:
    return _WEB_PAGE.match(text[:_SAMPLE]) is not None


def decode(data: bytes, name: str, alphabet: Alphabet, declared: str | None) -> tuple[str, str]:
    """The text, with `\\n` for every line end, and the name of its encoding."""
    for magic, kind in _OTHER_FILES.items():
        if re.match(magic, data):
            raise InputError(f"{name}: it is {kind}. Give the words as text, CSV, xlsx or JSON.")
    certain = declared or _evident_encoding(data)
    encoding = certain or _guess_one_byte(data, name, alphabet)
    text = _decode_as(data, encoding, name).removeprefix("\ufeff")
    _check_is_text(text[:_SAMPLE], name)
    if certain is None:
        log.warning(
            f"{name} is not UTF-8, and was read as {_label(encoding)}: {_examples(text)}. "
            "If these look wrong, name its encoding with --encoding."
        )
    elif garbled := _DOUBLY_ENCODED.search(text[:_SAMPLE]):
        log.warning(
            f"{name} holds {garbled[0]!r}, which looks like UTF-8 read in another encoding. "
            "Check --encoding, or export the list again."
        )
    return _with_newlines(text.removesuffix("\x1a")), _label(encoding)


def _with_newlines(text: str) -> str:
    for ending in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    return text


def _label(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    if name == "cp1252":
        return "Latin-1 (cp1252)"
    return name.upper() if name.startswith("utf") else name


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the high bytes, which are small for every alphabet's letters.
    for encoding, high in (("utf-16-le", data[1:_SAMPLE:2]), ("utf-16-be", data[:_SAMPLE:2])):
        if len(high) > 1 and 0 in high and sum(byte < 9 for byte in high) > 0.9 * len(high):
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8"


def _decode_as(data: bytes, encoding: str, name: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _with_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise InputError(
            f"{name}, line {line}: the text is not valid {_label(encoding)}. Mend that line, or "
            "name the file's encoding with --encoding."
        ) from error
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{name}: {encoding!r} is not a known encoding. Give --encoding one such as utf-8, "
            "latin-1 or cp1251."
        ) from error


def _check_is_text(sample: str, name: str) -> None:
    if is_web_page(sample):
        raise InputError(f"{name}: it is a web page, not a word list. Save the raw file instead.")
    if sample.lstrip().startswith("<?xml"):
        raise InputError(f"{name}: it is XML. Give the words as text, CSV, xlsx or JSON.")
    # Fixed-width exports pad their cells with NUL.
    unpadded = re.sub("(?<=[^\0])\0+(?=[\r\n,;\t]|$)", "", sample)
    if len(_CONTROL.findall(unpadded)) > len(sample) // 50:
        raise InputError(
            f"{name}: it is binary data, not a word list. If it is text, name its --encoding."
        )


def _guess_one_byte(data: bytes, name: str, alphabet: Alphabet) -> str:
    """The encoding, of those used for the language, that gives the most of its letters."""
    words = re.finditer(rb"[A-Za-z]?[\x80-\xff]+", data)
    sample = b" ".join(word[0][:64] for word in islice(words, _SAMPLE // 4))
    as_utf8 = sample.decode(errors="ignore")
    if 2 * (len(as_utf8.encode()) - len(as_utf8)) > len(sample) - len(as_utf8.encode()):
        _decode_as(data, "utf-8", name)  # It is UTF-8 with a damaged line, which this names.
    _check_is_text(data[:_SAMPLE].decode("latin-1"), name)
    foreign = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", data[:_SAMPLE])))
    if alphabet.latin and foreign > max(7, 0.3 * len(data[:_SAMPLE])):
        raise InputError(
            f"{name}: it is neither UTF-8 nor in the Latin alphabet. Name its --encoding (such as "
            "cp1251 or shift_jis), or its --language."
        )
    encodings = (*alphabet.encodings, *(_RARE_ENCODINGS if alphabet.latin else ()))
    readings = {each: sample.decode(each, "replace") for each in encodings}
    fits = {each: _fit(readings[each], alphabet, each in _RARE_ENCODINGS) for each in encodings}
    best = max(encodings, key=fits.__getitem__)
    for rival in alphabet.encodings:
        if fits[rival] == fits[best] and readings[rival] != readings[best]:
            first, second = (_examples(data.decode(each, "replace")) for each in (best, rival))
            raise InputError(
                f"{name}: it could be {best} ({first}) or {rival} ({second}). "
                "Name the right one with --encoding."
            )
    return best


def _fit(reading: str, alphabet: Alphabet, is_rare: bool) -> int:
    # Punctuation never speaks for a rare encoding: the É of cp1252 is the ellipsis of mac-roman.
    likely = alphabet.own + alphabet.usual + ("" if is_rare else _PUNCTUATION)
    points = 0
    for (before, character), count in Counter(pairwise(" " + reading)).items():
        if character.isascii():
            continue
        possible = character.isalpha() or character in _PUNCTUATION
        worth = 2 if character.lower()[0] in likely else 1 if possible else -2
        points += count * (-1 if before.islower() and character.isupper() else worth)
    return points


def _examples(text: str) -> str:
    return ", ".join(word[0] for word in islice(_ACCENTED_WORD.finditer(text), 5))
