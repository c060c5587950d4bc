"""From a file to its bytes: out of gzip, bzip2, xz or zip, and within the limits."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from wordkiln._base.errors import InputError
from wordkiln._dictionary import limits

OPENERS: dict[str, Any] = {"gzip": gzip.open, "bzip2": bz2.open, "xz": lzma.open}
DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, OSError, ValueError, OverflowError)
_NOT_A_LIST = re.compile(
    r"\.|(read_?me|licen[cs]e|copying|notice|changelog)\b|(thumbs\.db|desktop\.ini|~\$.*)$",
    re.IGNORECASE,
)
_PACKING = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh\d(1AY&SY|\x17rE8P))|(?P<xz>\xfd7zXZ)|(?P<zip>PK[\x03\x05])"
)
_OTHER_FILES = {
    rb"(?i)\s*(<\?xml[^>]*>\s*)?<(!--|(!doctype|html|head|body|meta|title|script|div|h1)\b)": (
        "a web page"
    ),
    rb"(?i)[45]\d\d:? [a-z]+ [a-z ]+\s*\Z": "a web page",
    rb"\s*<\?xml": "XML",
    rb"%PDF-": "a PDF",
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Office file",
    rb"\{\\rtf": "rich text (RTF)",
    rb"version https://git-lfs": "a Git LFS pointer",
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|(?s:.{257})ustar[\0 ]": "an archive of another kind",
    rb"SQLite format 3|\x89PNG|\xff\xd8\xff|GIF8[79]a|\x7fELF": "binary data",
}
_PARQUET = b"PAR1\x15"
_MOST_LAYERS = 3
_TITLE_LINES = 1000


@dataclass(frozen=True)
class Content:
    """The bytes of a list. `affixes` are those of its Hunspell `.aff`, if it has one."""

    data: bytes
    suffix: str
    archives: list[str]
    affixes: bytes | None = None
    binary: str | None = None
    """`xlsx` or `parquet`, or None for text."""


def unpack(path: Path, name: str) -> Content:
    """Read a file, whose packing is told by its first bytes. `name` stands for it in messages."""
    try:
        with ExitStack() as stack:
            return _peel(path, name, stack)
    except EOFError as error:
        raise InputError(f"{name}: the archive ends early. Download or copy it again.") from error
    except RuntimeError as error:
        cause = "the archive needs a password or an unusual method. Unpack it first"
        raise InputError(f"{name}: {cause}.") from error
    except DAMAGE as error:
        cause = f"the archive is damaged ({error}). Download or copy it again"
        if isinstance(error, OSError) and error.strerror:
            cause = f"it cannot be read ({error.strerror}). Check it"
        raise InputError(f"{name}: {cause}.") from error


def lists_in(folder: Path) -> list[Path]:
    """The files of a folder, except hidden ones and those such as README, LICENSE or `.aff`."""
    try:
        files = sorted(filter(Path.is_file, folder.iterdir()), key=lambda file: file.name)
    except OSError as error:
        raise InputError(f"{folder}: it cannot be read ({error.strerror}). Check it.") from error
    lists = [file for file in files if not _NOT_A_LIST.match(file.name) and file.suffix != ".aff"]
    if not lists:
        raise InputError(f"{folder}: the folder holds no word list. Check the path.")
    return lists


def affix_file(path: Path) -> Path | None:
    """The Hunspell `.aff` beside a `.dic`."""
    if path.suffix.lower() != ".dic":
        return None
    return next(filter(Path.is_file, map(path.with_suffix, (".aff", ".AFF"))), None)


def packing_of(stream: IO[bytes], name: str) -> str | None:
    """`gzip`, `bzip2`, `xz`, `zip` or None. A file of a kind that holds no list is refused."""
    head = stream.read(4096)
    stream.seek(0)
    if found := _PACKING.match(head):
        return found.lastgroup
    narrow = head.lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\0", b"")  # Markup may be in UTF-16.
    for start, kind in _OTHER_FILES.items():
        if re.match(start, head) or re.match(start, narrow):
            raise InputError(
                f"{name}: it is {kind}, not a word list. Give the words as a raw text, CSV, xlsx "
                "or JSON file."
            )
    return None


def _peel(path: Path, name: str, stack: ExitStack) -> Content:
    stream: IO[bytes] = stack.enter_context(path.open("rb"))
    if not stream.seekable():
        stream = io.BytesIO(stream.read(limits.MOST_BYTES + 1))
    affixes = beside.read_bytes() if (beside := affix_file(path)) else None
    inner = PurePosixPath(path.name)
    archives: list[str] = []
    while packing := packing_of(stream, name):
        if packing == "zip":
            stream = io.BytesIO(_read_checked(stream, name)) if archives else stream
            if not is_zipfile(stream):
                raise EOFError
            archive = ZipFile(stream)
            limits.check_bytes(sum(member.file_size for member in archive.infolist()), name)
            if "xl/workbook.xml" in (members := archive.namelist()):
                stream.seek(0)
                return Content(stream.read(), ".xlsx", archives, binary="xlsx")
            member = _the_list_in(members, name)
            aff = member.removesuffix(".dic") + ".aff"
            affixes = archive.read(aff) if aff in members else None
            stream, inner = stack.enter_context(archive.open(member)), PurePosixPath(member)
        else:
            stream, inner = stack.enter_context(OPENERS[packing](stream)), PurePosixPath(inner.stem)
        archives.append(packing)
        if len(archives) > _MOST_LAYERS:
            raise InputError(f"{name}: it is archives within archives. Unpack it first.")
    is_parquet = stream.read(len(_PARQUET)) == _PARQUET
    stream.seek(0)
    if is_parquet:
        return Content(_read_checked(stream, name), ".parquet", archives, binary="parquet")
    return Content(_read_checked(stream, name), inner.suffix.lower(), archives, affixes)


def _the_list_in(members: list[str], name: str) -> str:
    if "[Content_Types].xml" in members or "content.xml" in members:
        raise InputError(f"{name}: it is an office document. Save it as text, CSV or xlsx.")
    files = [each for each in members if not each.endswith("/") and "__MACOSX" not in each]
    stems = [each for each in files if each.removesuffix(".dic") + ".aff" in files]
    lists = stems or [each for each in files if not _NOT_A_LIST.match(PurePosixPath(each).name)]
    if not lists:
        raise InputError(f"{name}: the archive holds no word list. Check that it is the right one.")
    if len(lists) > 1:
        raise InputError(
            f"{name}: the archive holds {len(lists)} files ({', '.join(lists[:5])}). "
            "Unpack it, and give one list, or their folder, with --dictionary."
        )
    return lists[0]


def _read_checked(stream: IO[bytes], name: str) -> bytes:
    """Measure first and keep nothing, so that a zip bomb is refused without using memory."""
    size = lines = line_length = entry_length = entries = 0
    is_json = False
    while chunk := stream.read(limits.MEBIBYTE):
        is_json = is_json or (size == 0 and re.search(rb"[\[{]", chunk[:1000]) is not None)
        size += len(chunk)
        ends = chunk.count(b"\n") or chunk.count(b"\r")
        lines += ends
        entries += 0 if is_json else _fewest_entries(chunk, ends)
        line_length = 0 if ends else line_length + len(chunk)
        is_broken = any(separator in chunk for separator in b"\n\r\t ,;")
        entry_length = 0 if is_broken else entry_length + len(chunk)
        limits.check_bytes(size, name)
        limits.check_words(entries - _TITLE_LINES, name)
        limits.check_pieces(lines, name)
        if line_length > limits.LONGEST_LINE or entry_length > limits.LONGEST_ENTRY:
            raise InputError(
                f"{name}, line {lines + 1}: the line is too long. The limits are 256 MiB for a "
                "line, 16 MiB for an entry and 1 GiB for a file. Put one word on each line."
            )
    stream.seek(0)
    return stream.read()


def _fewest_entries(chunk: bytes, ends: int) -> int:
    """A quick lower bound: the lines that are not blank, or the words of one long line."""
    if ends:
        return max(0, ends - 2 * (chunk.count(b"\n\n") + chunk.count(b"\n\r")))
    return max(chunk.count(b","), chunk.count(b" ") - 2 * chunk.count(b"  "))
