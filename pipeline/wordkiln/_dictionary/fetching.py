"""Checked downloads. pooch gives a file its name only when it is whole and right."""

import gzip
import io
import shutil
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import pooch
import requests

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary.limits import check_bytes
from wordkiln._dictionary.readers.unpacking import DAMAGE, OPENERS, packing_of

TIMEOUT_SECONDS = 20.0
PAUSES_SECONDS = (0.5, 2.0)
PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504})


def fetch(url: str, target: Path, sha256: str | None) -> None:
    """Download `url` to `target`, trying again after a temporary fault."""
    pooch.get_logger().setLevel("WARNING")
    was_there = target.exists()
    for pause in (*PAUSES_SECONDS, None):
        try:
            pooch.retrieve(
                url, sha256, target.name, target.parent, downloader=partial(_get, sha256)
            )
            break
        except (EOFError, *DAMAGE) as error:
            cause, may_pass = _diagnose(error, target)
            if pause is None or not may_pass:
                raise InputError(
                    f"{url}: {cause}. You can get the file another way and save it as {target}."
                ) from error
            log.warning(f"{url}: {cause}. Trying again.")
            time.sleep(pause)
    if was_there:
        log.warning(f"{target} had the wrong checksum, and was downloaded again.")


class _LimitedFile(io.BufferedRandom):
    """A new file that cannot grow beyond the size limit of a list."""

    def __init__(self, path: Path, url: str) -> None:
        path.unlink()  # pooch's temporary file can be read by its owner alone.
        super().__init__(io.FileIO(path, "x+"))
        self.url = url

    def write(self, chunk: Any) -> int:
        check_bytes(self.tell() + len(chunk), self.url)
        return super().write(chunk)


def _get(sha256: str | None, url: str, output: str, _: object) -> None:
    """Run pooch's downloader. Refuse an empty or cut-off file, even if there is no checksum."""
    path, is_encoded = Path(output), False

    def keep_gzip(response: requests.Response, **_: object) -> None:
        # requests would unpack it, and not notice if it were cut short.
        nonlocal is_encoded
        is_encoded = response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip")
        if is_encoded:
            del response.raw.headers["Content-Encoding"]

    download = pooch.HTTPDownloader(
        sys.stderr.isatty(), 1 << 16, timeout=TIMEOUT_SECONDS, hooks={"response": keep_gzip}
    )
    with _LimitedFile(path, url) as file:
        download(url, file, None)
    # Some servers call a .gz file encoded, when those bytes are the file itself.
    if is_encoded and not (pooch.file_hash(output) == sha256 if sha256 else url.endswith(".gz")):
        with gzip.open(io.BytesIO(path.read_bytes())) as plain, _LimitedFile(path, url) as file:
            shutil.copyfileobj(plain, file)
    _check_whole(path, url)


def _check_whole(path: Path, url: str) -> None:
    """Where a server gives no length, only an archive's own end shows that all of it came."""
    if not path.stat().st_size:
        raise InputError(f"{url}: the server sent an empty file. Check the address.")
    with path.open("rb") as file:
        packing = packing_of(file, url)
        if packing == "zip" and not is_zipfile(file):
            raise EOFError
        if packing in OPENERS:
            with OPENERS[packing](file) as plain:
                while plain.read(1 << 20):
                    check_bytes(plain.tell(), url)


def _diagnose(error: Exception, target: Path) -> tuple[str, bool]:
    """What went wrong, and whether trying again may help."""
    said = str(error)
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        return f"the server answered {status} {error.response.reason}", status in PASSING_STATUSES
    if isinstance(error, requests.exceptions.SSLError) or "CA certificate bundle" in said:
        advice = "Check the server's certificate, and any REQUESTS_CA_BUNDLE or CURL_CA_BUNDLE"
        return f"no secure connection could be made ({said}). {advice}", False
    if isinstance(error, requests.Timeout) or "timed out" in said:
        return f"the connection timed out after {TIMEOUT_SECONDS:g} seconds", True
    if isinstance(error, requests.exceptions.ChunkedEncodingError | EOFError) or "aborted" in said:
        return "the connection was cut before the file was complete", True
    if isinstance(error, requests.ConnectionError):
        return "the server cannot be reached; you may be offline", False
    if isinstance(error, PermissionError) or getattr(error, "strerror", None):
        return f"{target.parent} cannot be written ({said}). Name another --data-dir", False
    if "known hash" in said:
        return f"the checksum is wrong. {said.rstrip('.')}", False
    return f"the download failed ({said})", False
