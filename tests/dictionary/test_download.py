"""Downloads, from a real HTTP server on loopback."""

import gzip
import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wordkiln._base.errors import InputError
from wordkiln._base.settings import Settings
from wordkiln._dictionary import fetching, limits
from wordkiln._dictionary.catalogue import CATALOGUE
from wordkiln._dictionary.loading import load
from wordkiln._dictionary.sources import data_folder, input_files, is_path, locate

BODY = b"cat\ndog\nhen\n"
SHA256 = hashlib.sha256(BODY).hexdigest()
PACKED = gzip.compress(BODY)
ENCODED = {"Content-Encoding": "gzip"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        is_first = self.server.paths.count(self.path) == 1
        if self.path == "/moved":
            self.answer(302, Location="/words.txt")
        elif self.path == "/missing":
            self.answer(404)
        elif self.path == "/down" or (self.path == "/busy" and is_first):
            self.answer(503)
        elif self.path == "/cut" or (self.path == "/cut-once" and is_first):
            self.answer(200, BODY[:4], length=len(BODY))
        elif self.path.startswith("/encoded"):
            self.answer(200, PACKED, **ENCODED)
        elif self.path == "/cut.gz":
            self.answer(200, PACKED[:-10], length=False)
        elif self.path == "/cut-encoded":
            self.answer(200, PACKED[:-10], length=False, **ENCODED)
        elif self.path == "/silent":
            self.server.closing.wait()
        else:
            bodies = {"/page": b"<!DOCTYPE html><p>Sign in", "/other/words.txt": b"emu", "/no": b""}
            self.answer(200, bodies.get(self.path, BODY))

    def answer(self, status, body=b"", length=None, **headers):
        self.send_response(status)
        if length is not False:
            headers["Content-Length"] = length or len(body)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(fetching, "PAUSES_SECONDS", (0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths, server.closing = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    def fetch(path, **settings):
        url = server.url + path
        return locate(url, Settings(dictionary=(url,), data_dir=tmp_path, **settings))

    return fetch


@pytest.mark.parametrize(
    ("path", "requests"), [("/words.txt", 1), ("/moved", 2), ("/busy", 2), ("/cut-once", 2)]
)
def test_a_download_survives_redirects_and_passing_faults(path, requests, fetch, server, tmp_path):
    file = fetch(path, sha256=SHA256.upper())
    assert file.read_bytes() == BODY
    assert list(tmp_path.iterdir()) == [file]
    assert len(server.paths) == requests


@pytest.mark.parametrize(
    ("path", "sha256", "cause", "requests"),
    [
        ("/missing", None, "404", 1),
        ("/down", None, "503", 3),
        ("/cut", None, "connection was cut", 3),
        ("/words.txt", "0" * 64, f"checksum is wrong.*expected 0000.* got {SHA256}", 1),
        ("/cut.gz", None, "connection was cut", 3),
        ("/cut-encoded", None, "connection was cut", 3),
        ("/words.txt", "abc", "64 hexadecimal digits", 0),
        ("/page", None, "a web page, not a word list", 1),
        ("/page", SHA256, "a web page, not a word list", 1),
        ("/no", None, "empty file", 1),
    ],
)
def test_a_failed_download_leaves_nothing(path, sha256, cause, requests, fetch, server, tmp_path):
    with pytest.raises(InputError, match=cause):
        fetch(path, sha256=sha256)
    assert list(tmp_path.iterdir()) == []
    assert len(server.paths) == requests


@pytest.mark.parametrize("is_checked", [True, False])
@pytest.mark.parametrize(
    ("path", "body"), [("/encoded.gz", PACKED), ("/encoded.txt", BODY)], ids=["gz", "txt"]
)
def test_a_file_sent_with_a_content_encoding_is_kept_as_published(path, body, is_checked, fetch):
    sha256 = hashlib.sha256(body).hexdigest() if is_checked else None
    assert fetch(path, sha256=sha256).read_bytes() == body


def test_a_download_has_the_permissions_of_any_new_file(fetch, save):
    assert fetch("/words.txt").stat().st_mode == save("cat").stat().st_mode


@pytest.mark.parametrize("name", ["missing.pem", "spoilt.pem"])
def test_a_bad_ca_bundle_is_named(name, server, save, tmp_path, monkeypatch):
    save("no certificate", "spoilt.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / name))
    url = server.url.replace("http:", "https:")
    with pytest.raises(InputError, match="REQUESTS_CA_BUNDLE") as failure:
        locate(url, Settings(dictionary=(url,), data_dir=tmp_path))
    assert "--data-dir" not in str(failure.value)


def test_a_folder_that_cannot_be_made_is_named(server, save):
    with pytest.raises(InputError, match="--data-dir"):
        locate(server.url, Settings(dictionary=(server.url,), data_dir=save("") / "lists"))


def test_a_silent_server_times_out(fetch, monkeypatch):
    monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.05)
    with pytest.raises(InputError, match="timed out"):
        fetch("/silent")


def test_a_download_stops_at_the_size_limit(fetch, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", len(BODY) - 1)
    with pytest.raises(InputError, match="1 GiB"):
        fetch("/words.txt")


def test_offline_the_message_says_where_to_put_the_file(fetch, server):
    file = fetch("/words.txt")
    file.unlink()
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match="offline") as failure:
        fetch("/words.txt")
    assert str(file) in str(failure.value)
    file.write_bytes(BODY)
    assert fetch("/words.txt", sha256=SHA256) == file


def test_addresses_that_end_alike_get_their_own_files(fetch):
    assert fetch("/words.txt").read_bytes() != fetch("/other/words.txt").read_bytes()


def test_a_catalogue_list_is_fetched_once_and_again_if_spoilt(server, tmp_path, monkeypatch):
    listing = replace(CATALOGUE["enable"], url=f"{server.url}/enable1.txt", sha256=SHA256)
    monkeypatch.setitem(CATALOGUE, "enable", listing)
    settings = Settings(dictionary=("enable",), data_dir=tmp_path)
    for _ in range(2):
        assert load(settings).lexicon.words == ["cat", "dog", "hen"]
    assert len(server.paths) == 1
    (tmp_path / "enable1.txt").write_text("cat")
    assert locate("enable", settings).read_bytes() == BODY


def test_a_hunspell_dictionary_comes_with_its_checked_aff(server, tmp_path, monkeypatch):
    settings = Settings(dictionary=("french",), data_dir=tmp_path)
    listing = replace(CATALOGUE["french"], url=f"{server.url}/fr/index.dic", sha256=SHA256)
    monkeypatch.setitem(CATALOGUE, "french", listing)
    with pytest.raises(InputError, match=r"index\.aff: the checksum is wrong"):
        locate("french", settings)
    monkeypatch.setitem(CATALOGUE, "french", replace(listing, beside=(("index.aff", SHA256),)))
    assert locate("french", settings) == tmp_path / "hunspell/fr/index.dic"
    assert (tmp_path / "hunspell/fr/index.aff").read_bytes() == BODY


def test_downloads_go_to_data_in_a_checkout_and_else_to_the_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert data_folder(Settings()).is_absolute()
    assert tmp_path not in data_folder(Settings()).parents
    (tmp_path / "pipeline/wordkiln").mkdir(parents=True)
    (tmp_path / "pyproject.toml").touch()
    assert data_folder(Settings()) == tmp_path / "data"


def test_only_local_files_are_paths():
    sources = ["english", "enable", "-", "https://example.org/a", "a.txt", "./enable", r"C:\a"]
    assert list(filter(is_path, sources)) == ["a.txt", "./enable", r"C:\a"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [("enabel", "Did you mean enable"), ("no/such.txt", "no such file")],
)
def test_a_source_that_is_not_there_is_explained(source, cause):
    with pytest.raises(InputError, match=cause):
        locate(source, Settings())


def test_every_file_that_shapes_the_dictionary_is_an_input(save):
    paths = [save("", name) for name in ("en.dic", "en.aff", "known", "block", "allow")]
    stems, _, known, block, allow = paths
    settings = Settings(dictionary=(str(stems),), common=str(known), block=(block,), allow=(allow,))
    assert set(input_files(settings).values()) == set(paths)


def test_the_command_prints_where_the_file_is(cli, server, tmp_path):
    done = cli("download", f"{server.url}/moved", "--sha256", SHA256, "--data-dir", "lists")
    assert (tmp_path / done.stdout.strip()).read_bytes() == BODY
    assert "404" in cli("download", f"{server.url}/missing", "--data-dir", ".", status=2).stderr


def test_the_command_lists_each_size_and_credit(cli):
    rows = {line.split()[0]: line for line in cli("download", "--list").stdout.splitlines() if line}
    assert {"popular", "enable", "unixdict", "dwyl"} <= rows.keys()
    assert all(fact in rows["enable"] for fact in ("172,823", "1,743 kB", "public domain"))
