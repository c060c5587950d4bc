"""How large a list may be. Each limit is checked before the memory is spent."""

from wordkiln._base.errors import InputError

MEBIBYTE = 1 << 20
MOST_BYTES = 1024 * MEBIBYTE
LONGEST_LINE = 256 * MEBIBYTE
LONGEST_ENTRY = 16 * MEBIBYTE
MOST_WORDS = 10_000_000
# Lines of indented JSON, or cells of a table: several for each word.
MOST_PIECES = 5 * MOST_WORDS


def check_bytes(count: int, name: str) -> None:
    if count > MOST_BYTES:
        raise InputError(
            f"{name}: it holds more than 1 GiB after decompression, which is the limit. "
            "Give a smaller list."
        )


def check_words(count: int, name: str) -> None:
    if count > MOST_WORDS:
        raise InputError(
            f"{name}: it holds more than 10 million words, which is the limit. Give a smaller list."
        )


def check_pieces(count: int, name: str) -> None:
    if count > MOST_PIECES:
        raise InputError(
            f"{name}: it holds more than 50 million lines or cells, too many for the limit of "
            "10 million words. Give a smaller list, or only its column of words."
        )
