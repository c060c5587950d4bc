"""The default site on a loopback server, a browser to play it in, and Node for its rules."""

import shutil
import subprocess
import threading
from datetime import datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from conftest import run_cli

TITLE = "<i>Tom</i> & Ann's"


@pytest.fixture(scope="session")
def node():
    """Run Node in this folder, and give what it printed."""
    program = shutil.which("node") or pytest.skip("Node is not installed")

    def run(*arguments, input=""):
        options = {"cwd": Path(__file__).parent, "capture_output": True, "encoding": "utf-8"}
        done = subprocess.run([program, *arguments], input=input, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def daily_site(default_build, tmp_path_factory):
    """The folder of a site for 1 to 5 January 2027, two levels below its host's root."""
    folder = tmp_path_factory.mktemp("host") / "games" / "daily"
    flags = ["--until", "2027-01-05", "--title", TITLE]
    run_cli("site", "--out", default_build, "--output", folder, *flags)
    return folder


@pytest.fixture(scope="session")
def address(daily_site):
    handler = partial(SimpleHTTPRequestHandler, directory=daily_site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/games/daily/"
        server.shutdown()


@pytest.fixture(scope="module")
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        flags = ["--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visit(chromium, address):
    """Open the site on a phone at a fixed UTC time. A script error or outside request fails."""
    faults = []

    def open_page(time, view="", script="", **options):
        phone = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce"}
        context = chromium.new_context(**phone, **options)
        context.add_init_script(script)
        context.clock.set_fixed_time(datetime.fromisoformat(f"{time}Z"))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page = context.new_page()
        page.goto(address + view)
        page.wait_for_selector("#view h2")
        return page

    yield open_page
    for context in chromium.contexts:
        context.close()
    assert not faults
