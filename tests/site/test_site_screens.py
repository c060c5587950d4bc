"""How the screens look and read: on small phones, to axe-core, and in Firefox."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

FIND_AXE = "try { console.log(require.resolve('axe-core')) } catch {}"
VIOLATIONS = """async () => (await axe.run()).violations.flatMap(
    ({ id, nodes }) => nodes.map(({ html }) => id + ": " + html))"""
LINES_OF_EACH = """(links) => links.map((link) => {
    const range = new Range();
    range.selectNodeContents(link);
    return range.getClientRects().length;
})"""
# Firefox sends whatever it would fetch from elsewhere to the test's own server, which refuses it.
FIREFOX_SETTINGS = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", PORT);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", PORT);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.dns.disabled", true);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("browser.dom.window.dump.enabled", true);
"""


def screens(tab):
    """Walk through every screen, and pause at each."""
    tab.type("cot")
    tab.press("Hint")
    yield tab.type("xyz")
    tab.press("Give up")
    expect(tab.button("End the game")).to_be_enabled()
    yield
    tab.press("Cancel")
    yield tab.type("cog dog")
    tab.follow("Survival")
    tab.type("crate trace rate")
    yield tab.press("Clue")
    tab.follow("Short")
    yield tab.type("tear tare ate eat tea at")
    tab.follow("Duel")
    yield tab.press("HARD")
    yield tab.press("Try again", "BAND", "BONE")
    yield tab.follow("Archive")
    yield tab.follow("Ladder 1: Play")
    yield tab.follow("Results")
    yield tab.open("#ladder/2027-01-05")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_fits_a_phone_and_passes_axe_core(visit, node, scheme):
    axe = node("-e", FIND_AXE).strip() or pytest.skip("axe-core is not on NODE_PATH")
    tab = visit(color_scheme=scheme, script=Path(axe).read_text("utf-8"))
    for _ in screens(tab):
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
        assert tab.page.evaluate(VIOLATIONS) == []


def test_tab_names_stay_whole_at_twice_the_text_size(visit):
    tab = visit("#survival")
    tab.page.add_style_tag(content="html { font-size: 200% }")
    assert set(tab("nav a").evaluate_all(LINES_OF_EACH)) == {1}
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_refusal_is_in_sight_with_the_keyboard_up(visit):
    tab = visit(viewport={"width": 360, "height": 300})
    for view in ("#ladder", "#survival"):
        tab.open(view)
        tab(".entry").evaluate("(entry) => entry.scrollIntoView(false)")
        tab.type("xyz")
        expect(tab(".refusal")).to_be_in_viewport(ratio=1)
        expect(tab(".entry input")).to_be_in_viewport(ratio=0.9)


def test_tiles_keep_their_size_in_a_browser_without_container_units(visit, site):
    tab = visit()
    for path in site.folder.rglob("*.css"):
        path.write_text(path.read_text("utf-8").replace("cqi", "unknown"), "utf-8")
    for view in ("#ladder", "#survival"):
        box = tab.open(view)(".tile").first.bounding_box()
        assert 44 <= box["width"] == box["height"] <= 60


def test_each_game_is_won_in_firefox(site, tmp_path):
    program = shutil.which("firefox-esr") or pytest.skip("firefox-esr is not installed")
    site.upload()
    # Playwright drives only its own build of Firefox, so here the page plays itself.
    shutil.copy(Path(__file__).with_name("smoke.js"), site.folder)
    index = site.folder / "index.html"
    index.write_bytes(
        index.read_bytes().replace(b"</title>", b'</title><script src="smoke.js"></script>')
    )
    (profile := tmp_path / "profile").mkdir()
    port = re.search(r":(\d+)/", site.address)[1]
    (profile / "user.js").write_text(FIREFOX_SETTINGS.replace("PORT", port))
    command = ["timeout", "120", program, "--headless", "--profile", profile, site.address]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={"HOME": tmp_path}
    ) as run:
        report = next((line for line in run.stdout if line.startswith("smoke:")), "no report")
        run.terminate()
    assert report.strip() == "smoke: On par. Perfect! | A good run! | First try. Perfect! | 1 1 1"
