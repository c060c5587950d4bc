"""From a file to its bytes: out of gzip, bzip2, xz or zip, and within the limits."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from wordkiln._base.errors import InputError
from wordkiln._dictionary import limits
from wordkiln._dictionary.sources import affix_file

_COMPRESSORS: dict[str, tuple[bytes, Any]] = {
    "gzip": (rb"\x1f\x8b", gzip),
    "bzip2": (rb"BZh\d(1AY&SY|\x17rE8P)", bz2),
    "xz": (rb"\xfd7zXZ\x00", lzma),
}
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_WORKBOOK = "xl/workbook.xml"
_MOST_LAYERS = 3
_TITLE_LINES = 1000
_NOT_A_LIST = re.compile(r"\.|(read_?me|licen[cs]e|copying|notice|changelog)\b", re.IGNORECASE)
_SEPARATORS = b"\n\r\t ,;"


@dataclass(frozen=True)
class Content:
    """The bytes of a list. `affixes` are those of its Hunspell `.aff`, if it has one."""

    data: bytes
    suffix: str
    archives: tuple[str, ...] = ()
    affixes: bytes | None = None

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(_ZIP)


def unpack(path: Path, name: str) -> Content:
    """Read a file, whose packing is told by its first bytes. `name` stands for it in messages."""
    try:
        with path.open("rb") as file:
            stream = file if file.seekable() else io.BytesIO(file.read(limits.MOST_BYTES + 1))
            beside = affix_file(path)
            return _peel(stream, path.name, name, (), beside.read_bytes() if beside else None)
    except EOFError as error:
        raise _ends_early(name) from error
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, ValueError, OverflowError) as error:
        raise _damaged(name, error) from error
    except RuntimeError as error:
        raise InputError(
            f"{name}: the archive needs a password or an unusual method. Unpack it first."
        ) from error
    except OSError as error:
        if error.strerror is None:
            raise _damaged(name, error) from error
        raise InputError(f"{name}: it cannot be read ({error.strerror}). Check it.") from error


def _peel(
    stream: IO[bytes], file_name: str, name: str, archives: tuple[str, ...], affixes: bytes | None
) -> Content:
    if len(archives) > _MOST_LAYERS:
        raise InputError(f"{name}: it is archives within archives. Unpack it first.")
    head = stream.read(16)
    stream.seek(0)
    inner = PurePosixPath(file_name)
    for kind, (magic, module) in _COMPRESSORS.items():
        if re.match(magic, head):
            with module.open(stream) as plain:
                return _peel(plain, inner.stem, name, (*archives, kind), affixes)
    if not head.startswith(_ZIP):
        return Content(_read_checked(stream, name), inner.suffix.lower(), archives, affixes)
    if archives:
        stream = io.BytesIO(_read_checked(stream, name))
    if not zipfile.is_zipfile(stream):
        raise _ends_early(name)
    with zipfile.ZipFile(stream) as archive:
        limits.check_bytes(sum(member.file_size for member in archive.infolist()), name)
        if _WORKBOOK in archive.namelist():
            stream.seek(0)
            return Content(stream.read(), ".xlsx", archives)
        member = _the_list_in(archive.namelist(), name)
        beside = member.removesuffix(".dic") + ".aff"
        affixes = archive.read(beside) if beside in archive.namelist() else None
        with archive.open(member) as plain:
            return _peel(plain, member, name, (*archives, "zip"), affixes)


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
            "Unpack it, and give each list with --dictionary."
        )
    return lists[0]


def _read_checked(stream: IO[bytes], name: str) -> bytes:
    """Measure first and keep nothing, so that a bomb is refused in a mebibyte of memory."""
    size = lines = line_length = entry_length = entries = 0
    is_json = False
    while chunk := stream.read(limits.MEBIBYTE):
        is_json = is_json or (size == 0 and re.search(rb"[\[{]", chunk[:1000]) is not None)
        size += len(chunk)
        ends = chunk.count(b"\n") or chunk.count(b"\r")
        lines += ends
        entries += 0 if is_json else _fewest_entries(chunk, ends)
        line_length = 0 if ends else line_length + len(chunk)
        is_broken = any(separator in chunk for separator in _SEPARATORS)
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


def _ends_early(name: str) -> InputError:
    return InputError(f"{name}: the archive ends early. Download or copy it again.")


def _damaged(name: str, error: Exception) -> InputError:
    return InputError(f"{name}: the archive is damaged ({error}). Download or copy it again.")
