"""The stems of a Hunspell `.dic`. Its `.aff` gives the encoding, and the flags of non-words."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags
from wordkiln._base.messages import log
from wordkiln._dictionary.readers.entries import Entries, Lines, flags, share, trimmed

_NOT_ALONE = ("FORBIDDENWORD", "NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND")


def declared_encoding(affixes: bytes | None) -> str | None:
    """None without an `.aff`. Hunspell's default is Latin-1."""
    if affixes is None:
        return None
    found = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+([\w-]+)", affixes)
    name = found[1].decode() if found else "ISO8859-1"
    return name.removeprefix("microsoft-").replace("TIS620-2533", "tis-620")


def is_hunspell(lines: Lines, suffix: str) -> bool:
    """A count on the first line, and either the name `.dic` or flags on many stems."""
    if not lines or not re.fullmatch(r"[0-9]+(\s+#.*)?", lines.sample()[0].strip()):
        return False
    return suffix == ".dic" or share(re.compile(r"\S+/\S").match, lines.sample()) >= 0.1


def read_stems(lines: Lines, affixes: str, name: str) -> Entries:
    log.warning(
        f"{name} is a Hunspell dictionary, and only its stems were read: plurals and other "
        "inflections are missing. For all forms, expand it first with Hunspell's unmunch."
    )
    if len(lines) and re.match(r"\s*[0-9]+\b", lines.texts[0].as_py()):
        lines = lines.after(1)
    kept = ~flags(pc.starts_with(lines.texts, "\t"))  # An indented line is a comment.
    lines = Lines(lines.texts.filter(kept), lines.numbers[kept])
    bare = pc.replace_substring_regex(lines.texts, r"(\t| +[a-z]{2}:| +#).*", "")
    parts = pc.extract_regex(bare, r"^(?P<stem>(?:\\/|[^/])*)/?(?P<flags>\S*)")
    entries = lines.entries(trimmed(parts.field("stem")), "Hunspell stems")
    return replace(entries, bound=_bound(parts.field("flags"), affixes))


def _bound(stem_flags: pa.Array, affixes: str) -> Flags:
    """Which stems are misspellings, or parts that occur only inside longer words."""
    rules = re.findall(r"(?m)^([A-Z]+)[ \t]+(\S+)", affixes)
    unfit = {value for rule, value in rules if rule in _NOT_ALONE}
    one_flag = {"long": "..", "num": "[0-9]+"}.get(dict(rules).get("FLAG", ""), ".")
    sets = [value for rule, value in rules if rule == "AF"]  # The first is their number.
    aliases = {str(number): value for number, value in enumerate(sets)}
    bound = [
        each
        for each in pc.unique(stem_flags).to_pylist()
        if unfit.intersection(re.findall(one_flag, aliases.get(each, each)))
    ]
    return flags(pc.is_in(stem_flags, pa.array(bound, pa.string())))
