"""How the screens look and read: on small phones, to axe-core, and in other browsers."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from wordkiln._languages.language import Language
from wordkiln._languages.translation import translation_for

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

KEYBOARD_HEIGHT = 300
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
user_pref("devtools.console.stdout.content", true);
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
    yield tab.press("Hint")
    yield tab.type("at")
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


@pytest.mark.parametrize(("view", "last"), [("#ladder", ".rungs li"), ("#survival", ".rack")])
def test_the_last_word_a_hint_and_a_refusal_are_in_sight_with_the_keyboard_up(visit, view, last):
    tab = visit(view)
    tab(".entry input").focus()
    tab.page.set_viewport_size({"width": 360, "height": 640 - KEYBOARD_HEIGHT})
    tab(".entry").evaluate("(entry) => entry.scrollIntoView(false)")
    tab.type("cat")
    tab.type("xyz")
    for part in (".refusal", ".entry input", last):
        expect(tab(part).last).to_be_in_viewport(ratio=0.99)
    tab.press("Undo", "Hint")
    expect(tab(".entry input")).to_be_focused()
    expect(tab(".hint")).to_be_in_viewport(ratio=0.99)


def places(tab):
    buttons = tab(".game > :not(.stage) .button, .game > .button, .word-card")
    return buttons.evaluate_all("(all) => all.map((each) => each.getBoundingClientRect().toJSON())")


@pytest.mark.parametrize(
    ("view", "steps"),
    [
        ("#ladder", "Undo Hint xyz Hint bat eat tea ate at cat cot Hint Undo Undo"),
        ("#survival", "Hint xyz Hint crate trace rate tear ate at Hint Undo Undo"),
        ("#survival/2027-01-01", "Hint react at Undo Undo"),
        ("#duel", "MINT HARD Try_again HIND MINT Try_again"),
    ],
)
def test_no_button_moves_during_a_game(visit, site, view, steps):
    site.words.append("recreation")
    site.puzzle("survival", 1)["start"] = "recreation"
    tab = visit(view)
    tab(".game > .actions, .game > .button").evaluate("(last) => last.scrollIntoView(false)")
    before = places(tab)
    assert len(before) >= 4
    for step in steps.split():
        (tab.type if step.islower() else tab.press)(step.replace("_", " "))
        assert places(tab) == before, step


def test_a_double_tap_is_one_tap_except_on_the_rack(visit):
    tab = visit(has_touch=True)
    tab.type("bat cat cot")
    tab.double_tap(tab.button("Undo"))
    expect(tab.figure("Moves")).to_have_text("2")
    tab.type("cot cog")
    tab.page.keyboard.type("dog")
    tab.double_tap(tab.button("Play"))
    expect(tab(".outcome h3")).to_be_focused()

    tab.open("#survival").page.keyboard.type("crate")
    tab.double_tap(tab.button("Delete"))
    expect(tab(".entry input")).to_have_value("cra")
    tab.double_tap(tab.button("Play"))
    expect(tab(".refusal")).to_have_text("CRA is not in the word list.")
    expect(tab(".entry input")).to_have_value("")
    expect(tab(".rack [aria-disabled=true]")).to_have_count(0)

    tab.open("#duel").press("HARD")
    tab.double_tap(tab.button("Try again"))
    expect(tab.figure("Try")).to_have_text("#2")
    expect(tab("dialog, .word-card.mine")).to_have_count(0)


@pytest.mark.parametrize("code", ["en", "de", "fr"])
def test_a_lost_duel_shows_its_message_and_the_next_try_its_start(visit, site, code):
    site.translation = translation_for(Language(code))
    site.puzzle("duel")["board"] = [*site.puzzle("duel")["board"], *site.words[:8]]
    tab = visit("#duel")
    tab(".word-card").last.scroll_into_view_if_needed()
    tab.press("HARD")
    for part in (".last", ".message", ".notes button"):
        expect(tab(part)).to_be_in_viewport(ratio=0.99)
    tab(".notes button").click()
    expect(tab(".last .spoken")).to_have_text("hand")
    expect(tab(".last")).to_be_in_viewport(ratio=0.99)


def test_a_rack_of_two_rows_leaves_its_entry_in_sight_on_a_small_phone(visit, site):
    site.words.append("recreation")
    site.puzzle("survival")["start"] = "recreation"
    expect(visit("#survival").button("Play")).to_be_in_viewport(ratio=0.99)


def test_the_credits_are_set_for_a_phone_and_stay_text(visit, site):
    first, second = "Permission is granted to use, copy and modify these word", "lists, José."
    site.credits = f"Title\n\n{'-' * 78}\n\n  {first}\n  {second}\n\nAnn\n<ann@example.org>\n"
    tab = visit(is_mobile=True)
    tab.follow("Word list credits")
    expect(tab(".notices p")).to_have_count(2)
    assert tab(".notices p").all_inner_texts() == [f"{first} {second}", "Ann\n<ann@example.org>"]
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360


def test_labels_can_be_read_and_tabs_can_be_hit(visit):
    tab = visit("#survival")
    sizes = tab("dt").evaluate_all("(all) => all.map((each) => getComputedStyle(each).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 12
    assert min(each.bounding_box()["height"] for each in tab("nav a, .button").all()) >= 44


def test_tiles_keep_their_size_in_a_browser_without_container_units(visit, site):
    tab = visit()
    for path in site.folder.rglob("*.css"):
        path.write_text(path.read_text("utf-8").replace("cqi", "unknown"), "utf-8")
    for view in ("#ladder", "#survival"):
        box = tab.open(view)(".tile").first.bounding_box()
        assert 44 <= box["width"] == box["height"] <= 60


def check_smoke_test(site, command, home):
    """Playwright drives only its own builds of other browsers, so here the page plays itself."""
    site.upload()
    shutil.copy(Path(__file__).with_name("smoke.js"), site.folder)
    index = site.folder / "index.html"
    index.write_bytes(
        index.read_bytes().replace(b"</title>", b'</title><script src="smoke.js"></script>')
    )
    with subprocess.Popen(
        ["timeout", "240", *command, site.address],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env={"HOME": home, "PATH": os.environ["PATH"]},
        start_new_session=True,
    ) as run:
        report = next((line for line in run.stdout if "smoke:" in line), "no report")
        os.killpg(run.pid, signal.SIGTERM)
    assert "smoke: On par. Perfect! | A good run! | First try. Perfect! | 1 1 1" in report


@pytest.mark.slow
def test_each_game_is_won_in_firefox(site, tmp_path):
    program = shutil.which("firefox-esr") or pytest.skip("firefox-esr is not installed")
    (profile := tmp_path / "profile").mkdir()
    port = re.search(r":(\d+)/", site.address)[1]
    (profile / "user.js").write_text(FIREFOX_SETTINGS.replace("PORT", port))
    check_smoke_test(site, [program, "--headless", "--profile", profile], tmp_path)


@pytest.mark.slow
def test_each_game_is_won_in_webkit(site, tmp_path):
    programs = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    if not programs or not shutil.which("xvfb-run"):
        pytest.skip("webkit2gtk-driver or xvfb is not installed")
    flags = ["--enable-write-console-messages-to-stdout=true"]
    check_smoke_test(site, ["xvfb-run", "-a", programs[0], *flags], tmp_path)
