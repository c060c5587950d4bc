"""Checked downloads. A file appears under its name only when it is whole and right."""

import shutil
import tempfile
import time
from pathlib import Path

import pooch
import requests
from tqdm import tqdm

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._dictionary.limits import check_bytes
from wordkiln._dictionary.readers.decoding import is_web_page

TIMEOUT_SECONDS = 20.0
PAUSES_SECONDS = (0.5, 2.0)
PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504})
CHUNK_BYTES = 1 << 16


def fetch(url: str, target: Path, sha256: str | None) -> None:
    """Download `url` to `target`, trying again after a fault that may pass."""
    for pause in (*PAUSES_SECONDS, None):
        try:
            return _retrieve(url, target, sha256)
        except requests.RequestException as error:
            cause, may_pass = _diagnose(error)
            if pause is None or not may_pass:
                raise InputError(
                    f"{url}: {cause}. Get the file another way and save it as {target}."
                ) from error
            log.warning(f"{url}: {cause}. Trying again.")
            time.sleep(pause)
        except OSError as error:
            raise InputError(
                f"{target}: it cannot be written ({error.strerror}). Name another --data-dir."
            ) from error
    return None


def _retrieve(url: str, target: Path, sha256: str | None) -> None:
    pooch.get_logger().setLevel("WARNING")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".download-", dir=target.parent) as folder:
        arrived = pooch.retrieve(url, None, "list", folder, downloader=_stream)
        found = pooch.file_hash(arrived)
        if sha256 not in (None, found):
            raise InputError(
                f"{url}: its SHA-256 checksum is {found}, not {sha256}. The file has changed, or "
                f"was altered on the way. Check the checksum, or save a good copy as {target}."
            )
        if target.exists():
            log.warning(f"{target} had the wrong checksum, and was downloaded again.")
        # A copy, as pooch's temporary file can be read by its owner alone.
        whole = Path(folder, "whole")
        shutil.copyfile(arrived, whole)
        whole.replace(target)


def _stream(url: str, output_file: str, _: object) -> None:
    """A pooch downloader that stops at the size limit, and takes no web page for a list."""
    with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        length = response.headers.get("Content-Length", "")
        total = int(length) if length.isdecimal() else None
        check_bytes(total or 0, url)
        label = url.rpartition("/")[2]
        bar = tqdm(desc=label, total=total, unit="B", unit_scale=True, leave=False, disable=None)
        with bar, Path(output_file).open("w+b") as file:
            for chunk in response.iter_content(CHUNK_BYTES):
                bar.update(file.write(chunk))
                check_bytes(file.tell(), url)
            file.seek(0)
            head = file.read(CHUNK_BYTES).decode("utf-8-sig", "replace")
    if not head:
        raise InputError(f"{url}: the server sent an empty file. Check the address.")
    if is_web_page(head):
        raise InputError(
            f"{url}: it is a web page, not a word list. Give the address of the raw file, and "
            "check that the network does not ask you to sign in."
        )


def _diagnose(error: requests.RequestException) -> tuple[str, bool]:
    """What went wrong, and whether it may pass."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        return f"the server answered {status} {error.response.reason}", status in PASSING_STATUSES
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made; check the server's certificate", False
    if isinstance(error, requests.Timeout) or "timed out" in str(error):
        return f"the connection timed out after {TIMEOUT_SECONDS:g} seconds", True
    if isinstance(error, requests.exceptions.ChunkedEncodingError) or "aborted" in str(error):
        return "the connection was cut before the file was complete", True
    if isinstance(error, requests.ConnectionError):
        return "the server cannot be reached; you may be offline", False
    return f"the download failed ({error})", False
