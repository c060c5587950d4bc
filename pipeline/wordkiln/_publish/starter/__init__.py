"""The first files of a daily game's repository, which `wordkiln init` writes."""

import json
import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.settings import Settings
from wordkiln._dictionary import sources
from wordkiln._dictionary.catalogue import implied_language
from wordkiln._dictionary.readers.unpacking import affix_file, lists_in
from wordkiln._languages.language import Language

_FOLDER = Path(__file__).parent
_IGNORED = ("/.venv/", "/downloads/", "/outputs/", "/public/", "/trial/", "/ledger.jsonl.*")

Files = dict[str, bytes]


def starter_files(
    folder: Path, settings: Settings, title: str, source: str | Path, today: date
) -> Files:
    """Each file's contents, by its path in `folder`. A `source` that is a path is a wheel."""
    if not title.strip() or not title.isprintable() or "${{" in title:
        raise InputError("--title must be one line of text, without ${{. Give another.")
    files: Files = {}
    lists = [_brought_in(each, folder, files) for each in settings.dictionary]
    if isinstance(source, Path):
        files[source.name], source = source.read_bytes(), f"./{source.name}"
    workflow = (_FOLDER / "daily.yml").read_text("utf-8").replace("<SOURCE>", _quoted(source))
    readme = (_FOLDER / "README.txt").read_text("utf-8").replace("<TODAY>", str(today))
    texts = {
        "wordkiln.toml": _config(settings, lists),
        ".gitignore": "\n".join(_IGNORED) + "\n",
        "README.md": readme.replace("<TITLE>", title.strip()),
        ".github/workflows/daily.yml": workflow.replace("<TITLE>", _quoted(title.strip())),
    }
    return {name: text.encode() for name, text in texts.items()} | files


def write_new(folder: Path, files: Files) -> None:
    """If one of the files exists, none is written."""
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise InputError(
            f"{folder} already has {', '.join(taken)}, so nothing was written. Name another "
            "folder, or move what is in the way."
        )
    try:
        for name, contents in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from error


def _config(settings: Settings, lists: Sequence[str]) -> str:
    implied = implied_language(settings.dictionary) or Settings.language
    lines = [
        "# Any flag of `wordkiln schedule --help-all` may stand here.",
        f"dictionary = {_quoted(lists)}",
        *[f"language = {_quoted(settings.language)}"] * (settings.language != implied),
        *["fold-accents = true  # As in French crosswords, É is E, and Œ is OE."]
        * (Language(settings.language).base == "fr"),
        'daily = ["ladder", "survival", "duel"]',
        "daily-key-letter = true",
        'ledger = "ledger.jsonl"',
        *[f"start = {settings.start}"] * bool(settings.start),
    ]
    return "\n".join(lines) + "\n"


def _brought_in(source: str, folder: Path, files: Files) -> str:
    """A list's name in the new repository. One from outside it is added to `files`."""
    if source == "-":
        raise InputError("The workflow cannot read standard input. Save the list as a file.")
    if not sources.is_path(source):
        return source
    path = Path(source).resolve()
    if not path.exists():
        sources.locate(path.name if path.parent == Path.cwd().resolve() else source, Settings())
    if path.is_relative_to(folder.resolve()):
        return path.relative_to(folder.resolve()).as_posix()
    for file in lists_in(path) if path.is_dir() else [path]:
        for each in filter(None, (file, affix_file(file))):
            name, contents = f"lists/{each.relative_to(path.parent).as_posix()}", each.read_bytes()
            if files.setdefault(name, contents) != contents:
                raise InputError(f"Two lists are named {each.name}. Rename one.")
    return f"lists/{path.name}"


def _quoted(value: object) -> str:
    """JSON's strings and lists are TOML's and YAML's too."""
    return json.dumps(value, ensure_ascii=False)
