"""Where a game's workflow installs wordkiln from, since the package is on no index."""

import json
import re
import subprocess
from importlib.metadata import distributions
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log

_REMOTE = re.compile(r"(?:git\+)?(?:(\w+)://)?(?:[^/@]+@)?([^/:@]+)(:\d+(?=/))?[:/](.+)")


def source_for(given: str | None) -> str | Path:
    """An address for pip, or a wheel to copy in. By default it is where this copy came from."""
    source = given or _recorded()
    if "${{" in source:
        raise InputError("--source may not hold ${{. Give a git address or a wheel.")
    address = source.removeprefix("git+")
    path = Path(url2pathname(urlsplit(address).path) if address.startswith("file:") else address)
    if path.suffix == ".whl" and path.is_file():
        return path
    if path.is_dir():
        commit = _git(path, "rev-parse", "HEAD")
        if commit:
            origin = _git(path, "config", "remote.origin.url") or path.resolve().as_uri()
            return _for_pip(f"{origin}@{commit}")
    elif re.match(r"\w+://|[\w.-]+@[\w.-]+:", address):
        return address if re.match(r"https?:.*\.whl$", address) else _for_pip(address)
    raise InputError(f"{source} is no git address, checkout or wheel. Give --source one of those.")


def _recorded() -> str:
    """pip keeps the address of whatever it did not take from an index."""
    texts = (each.read_text("direct_url.json") for each in distributions(name="wordkiln"))
    record = json.loads(next(filter(None, texts), "{}"))
    if "url" not in record:
        raise InputError(
            "It is not known where this copy of wordkiln came from. Give --source a git address "
            "or a wheel."
        )
    commit = record.get("vcs_info", {}).get("commit_id")
    return f"{record['url']}@{commit}" if commit else str(record["url"])


def _for_pip(address: str) -> str:
    """The workflow has no SSH key, and a password must not be committed."""
    remote = None if address.startswith(("file:", "/", ".")) else _REMOTE.fullmatch(address)
    if not remote:
        log.warning(
            f"{address} is on this machine, so GitHub cannot install from it. Change SOURCE in "
            "the workflow to a public address, or start again with a wheel as --source."
        )
        return f"git+{'file://' * address.startswith('/')}{address}"
    scheme, host, port, path = remote.groups()
    site = f"{scheme}://{host}{port or ''}" if scheme in ("http", "https") else f"https://{host}"
    return f"git+{site}/{path}"


def _git(checkout: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", "-C", checkout, *arguments], capture_output=True, text=True)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.strip()
