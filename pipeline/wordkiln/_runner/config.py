"""Where a setting comes from: the caller, the config file, the last build, or the default."""

import os
import re
import sys
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from difflib import get_close_matches
from functools import cache
from keyword import iskeyword
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from wordkiln._base.errors import InputError
from wordkiln._base.files import checksum
from wordkiln._base.settings import RULES, Rule, Settings, flag_of
from wordkiln._dictionary.catalogue import implied_language
from wordkiln._dictionary.limits import check_bytes
from wordkiln._dictionary.sources import is_path, is_shadowed
from wordkiln._runner.manifest import Manifest

CONFIG_FORMAT_VERSION = 1
DEFAULT_CONFIG = Path("wordkiln.toml")

# When the setting on the left changes, those on the right are forgotten: `--column 2` describes one
# particular file, and would be wrong for the next.
_BOUND_TO = {
    "dictionary": (
        *("sha256", "format", "encoding", "column", "count_column", "inflect"),
        *("symbols", "spelling_column", "ignore_stress"),
    ),
    "symbols": ("spelling_column", "ignore_stress"),
    "common": ("common_top", "count_column"),
    "language": ("messages",),
}


@dataclass(frozen=True)
class Resolved:
    """The settings of a run, and the names of those that it took from the last build."""

    settings: Settings
    inherited: tuple[str, ...]

    def remembered(self) -> dict[str, Any]:
        names = (name for name, rule in RULES.items() if rule.remembered)
        return {name: to_json(getattr(self.settings, name)) for name in names}


@dataclass(frozen=True)
class Request:
    """The settings that the caller and the config file gave, checked."""

    values: dict[str, Any]
    reset: bool = False

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Request":
        """Read the caller's settings, among which `config` and `reset`. None means not given."""
        flags = {name: value for name, value in given.items() if value is not None}
        config, reset = flags.pop("config", None), flags.pop("reset", False)
        values = (
            _read_config(Path(config or DEFAULT_CONFIG))
            if config or DEFAULT_CONFIG.exists()
            else {}
        )
        return cls(_overlay(values, checked(flags)), reset)

    @property
    def out(self) -> Path:
        return Path(self.values.get("out", Settings.out))

    def resolve(self, remembered: Mapping[str, Any] | None = None) -> Resolved:
        """Fill in what was not given from `remembered`: by default, what the build remembers."""
        if remembered is None:
            remembered = {} if self.reset else Manifest.read(self.out).settings
        kept = {name: value for name, value in remembered.items() if value is not None}
        earlier = {} if self.reset else checked(kept, self.out / "manifest.json")
        given = self._language_to_suit(earlier) | self.values
        values = _overlay(earlier, given)
        inherited = tuple(
            name
            for name, value in values.items()
            if name not in given and value != getattr(Settings, name)
        )
        return Resolved(Settings(**values), inherited)

    def _language_to_suit(self, earlier: dict[str, Any]) -> dict[str, str]:
        """`--dictionary german` sets the language to de. Another list after it resets that."""
        before, now = earlier.get("dictionary", ()), self.values.get("dictionary")
        if now in (None, before):
            return {}
        if language := implied_language(now or ()):
            return {"language": language}
        return {"language": Settings.language} if implied_language(before) else {}


def project_settings(given: Mapping[str, Any]) -> Settings:
    """The settings of a command: those `given`, else the config file's, else the last build's."""
    return Request.of(given).resolve().settings


@contextmanager
def copying_pipes(settings: Settings, folder: Path) -> Iterator[Settings]:
    """Copy each input that can be read only once into `folder`, and yield settings that name it.

    That is standard input, or a pipe such as `<(echo cog)`. If the block fails, new copies go.
    """
    with ExitStack() as undo:

        @cache
        def copied(source: Any) -> Any:
            if isinstance(source, tuple):
                return tuple(map(copied, source))
            if source == "-":
                return str(_copy(sys.stdin.buffer, folder, undo))
            if source and _is_stream(Path(source)):
                with Path(source).open("rb") as stream:
                    return type(source)(_copy(stream, folder, undo))
            return source

        inputs = (name for name, rule in RULES.items() if rule.is_input)
        try:
            yield replace(settings, **{name: copied(getattr(settings, name)) for name in inputs})
        except KeyboardInterrupt:
            undo.pop_all()  # The build may have been published already, and may remember them.
            raise
        undo.pop_all()


def checked(values: Mapping[str, Any], file: Path | None = None) -> dict[str, Any]:
    """Check values and convert them. Paths are relative to `file`, or else the working folder."""
    result = {}
    for key, value in values.items():
        name = key.replace("-", "_") + "_" * iskeyword(key)
        if name not in RULES:
            near = get_close_matches(name, RULES, n=1)
            hint = f"Did you mean {near[0]!r}?" if near else "`wordkiln build --help-all` has them."
            raise InputError(f"{f'{file}: ' if file else ''}{key!r} is not a setting. {hint}")
        rule, base = RULES[name], file.parent if file else Path()
        try:
            if rule.many:
                items = value if isinstance(value, list | tuple) else [value]
                converted = (_convert(name, rule, item, base) for item in items)
                result[name] = tuple(item for item in converted if item is not None)
            else:
                result[name] = _convert(name, rule, value, base)
        except ValueError as error:
            where = f"{file}: {key}" if file else flag_of(name)
            raise InputError(f"{where} must be {error}, not {value!r}.") from error
    return result


def to_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    return str(value) if isinstance(value, Path | date) else value


def parse_date(value: Any) -> date:
    """Raises ValueError with what a date must look like."""
    if isinstance(value, date) and not isinstance(value, datetime):
        return value
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", str(value)):
            return date.fromisoformat(value)
    except ValueError:
        pass
    raise ValueError("a real date in the form 2027-01-31")


def parse_span(name: str, value: Any) -> tuple[int, int]:
    """Read `5` or `4-6` for a flag that is not a setting, such as `words --score`."""
    try:
        return _span(0, value)
    except ValueError as error:
        raise InputError(f"{flag_of(name)} must be {error}, not {value!r}.") from error


def _overlay(below: dict[str, Any], above: dict[str, Any]) -> dict[str, Any]:
    stale = {
        name
        for source, names in _BOUND_TO.items()
        if source in above and source in below and above[source] != below[source]
        for name in names
    }
    return {name: value for name, value in below.items() if name not in stale} | above


def _read_config(path: Path) -> dict[str, Any]:
    try:
        is_pipe = _is_descriptor(path)
        text = _read_once(path, path.stat().st_ino) if is_pipe else path.read_text("utf-8-sig")
        values = tomllib.loads(text)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check --config.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid UTF-8 TOML: {error}. Correct it.") from error
    version = values.pop("format_version", CONFIG_FORMAT_VERSION)
    if version != CONFIG_FORMAT_VERSION:
        raise InputError(
            f"{path} has format_version {version!r}, and this wordkiln reads "
            f"{CONFIG_FORMAT_VERSION}. Upgrade wordkiln."
        )
    # A pipe is in no folder, so the paths in it are relative to the working folder.
    return checked(values, Path("--config") if is_pipe else path)


@cache
def _read_once(pipe: Path, inode: int) -> str:
    """A command may read its settings twice. The `inode` tells one `/dev/fd/63` from the next."""
    return pipe.read_text("utf-8-sig")


def _convert(name: str, rule: Rule, value: Any, base: Path) -> Any:
    """Raises ValueError with what the value must be."""
    if value == "" and name != "out" and getattr(Settings, name) in (None, ()):
        return None  # An empty value takes back one that the build remembers.
    match rule.kind:
        case "flag":
            if not isinstance(value, bool):
                raise ValueError("true or false")
            return value
        case "number":
            if type(value) is not int or not rule.least <= value <= (rule.most or value):
                bounds = f"to {rule.most:,}" if rule.most else "up"
                raise ValueError(f"a whole number from {rule.least} {bounds}")
            return value
        case "date":
            return parse_date(value)
        case "span":
            return _span(rule.least, value)
        case "text":
            if type(value) not in (str, int) or (rule.choices and value not in rule.choices):
                raise ValueError(" or ".join(rule.choices) or "text")
            return str(value)
    if value == "" and name != "out":
        return None
    if not isinstance(value, str | os.PathLike) or not value:
        raise ValueError("a path")
    named = isinstance(value, str) and (not is_path(value) or (name, value) == ("common", "all"))
    if rule.kind == "source" and named and not is_shadowed(str(value), base):
        return value
    path = base / Path(value).expanduser()
    path = path if name == "out" else Path(os.path.normpath(path.absolute()))
    return str(path) if rule.kind == "source" else path


def _span(least: int, value: Any) -> tuple[int, int]:
    text = "-".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    match = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", text)
    if not match or not least <= int(match[1]) <= int(match[2] or match[1]):
        raise ValueError(f"a number from {least} up, or a rising range such as 4-6")
    return int(match[1]), int(match[2] or match[1])


def _is_stream(path: Path) -> bool:
    with suppress(OSError):  # Whatever reads the file will say what is wrong with it.
        return path.is_fifo() or (_is_descriptor(path) and path.exists())
    return False


def _is_descriptor(path: Path) -> bool:
    return path == Path("/dev/stdin") or path.parent == Path("/dev/fd")


def _copy(stream: BinaryIO, folder: Path, undo: ExitStack) -> Path:
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder) as hidden:
        draft = Path(hidden, "draft")
        with draft.open("wb") as copy:
            while block := stream.read(1 << 20):
                copy.write(block)
                check_bytes(copy.tell(), "standard input")
        path = (folder / f"stdin-{str(checksum(draft))[:12]}").absolute()
        if not path.exists():
            undo.callback(path.unlink)
        return draft.replace(path)
