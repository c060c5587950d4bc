"""The site, played in Chromium on a fixed clock."""

import json
import re
from datetime import datetime

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

NOON = "2027-01-02T12:00:00"
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError"); } })"""
# The lowest contrast, by the WCAG formula, between any visible text and what is behind it.
LOWEST_CONTRAST = """() => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
    const behind = (element) => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
    };
    const hasText = (element) => element.checkVisibility() &&
        [...element.childNodes].some((node) => node.data?.trim());
    return Math.min(...[...document.querySelectorAll("body *")].filter(hasText).map((element) => {
        const ratio = light(getComputedStyle(element).color) / light(behind(element));
        return Math.max(ratio, 1 / ratio);
    }));
}"""


@pytest.fixture
def solution(default_build):
    def words(game, day=2):
        path = default_build / "schedule" / "solutions" / f"2027-01-{day:02}.json"
        return json.loads(path.read_bytes())["puzzles"][game]["solution"]

    return words


def play(page, words):
    """Type words, by the keyboard alone."""
    for word in words:
        page.keyboard.type(f"{word}\n")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def set_clock(page, time):
    page.clock.set_fixed_time(datetime.fromisoformat(f"{time}Z"))


def reload(page):
    page.reload()
    page.wait_for_selector("#view h2")


def expect_day(page, number):
    expect(page.locator(".caption")).to_contain_text(f"#{number} ·")


@pytest.mark.parametrize(("game", "streak"), [("ladder", 0), ("survival", 1)])
def test_a_game_is_played_to_its_best_across_midnight_and_a_reload(visit, solution, game, streak):
    page = visit("2027-01-02T23:59:30", f"#{game}", timezone_id="Pacific/Kiritimati")
    expect(page.get_by_role("timer")).to_have_text("00:00:30")
    words = solution(game)
    play(page, words[1:3])

    set_clock(page, "2027-01-03T00:00:10")
    expect(page.locator("#banner")).to_contain_text("A newer puzzle is out")
    reload(page)
    expect_day(page, 2)
    play(page, words[3:])
    expect(page.locator(".outcome.perfect h3")).to_be_focused()
    expect(page.locator(".outcome ol").last.locator("li")).to_have_count(len(words))

    page.get_by_role("link", name="Play #3").click()
    expect_day(page, 3)
    play(page, solution(game, 3)[1:])
    reload(page)
    expect(page.locator("#streaks b").nth(streak)).to_have_text("2")
    page.get_by_role("link", name="Results", exact=True).click()
    expect(page.locator(".past.perfect")).to_have_count(2)


def test_an_untouched_puzzle_gives_way_at_midnight_and_a_begun_one_is_offered(visit, solution):
    page = visit("2027-01-02T23:59:59", timezone_id="America/Los_Angeles")
    play(page, solution("ladder")[1:2])
    page.get_by_role("link", name="Survival").click()
    expect(page.locator(".game.survival .caption")).to_contain_text("#2 ·")
    set_clock(page, "2027-01-03T00:00:00")
    expect_day(page, 3)
    page.get_by_role("link", name="Ladder").click()
    page.get_by_role("link", name="Finish #2").click()
    expect(page.locator(".rungs li")).to_have_count(2)


def test_it_says_when_it_has_not_begun_and_when_it_has_ended(visit):
    page = visit("2026-12-30T23:00:00")
    expect(page.locator("#view")).to_contain_text("The first puzzle comes out on Fri 1 Jan 2027")
    expect(page.get_by_role("timer")).to_have_text("1d 01:00:00")
    set_clock(page, "2027-01-06T00:00:00")
    expect(page.locator("#view")).to_contain_text("The last one came out on Tue 5 Jan 2027")
    page.get_by_role("link", name="Open the archive").click()
    expect(page.locator(".days li")).to_have_count(5)


def test_the_archive_opens_past_days_but_no_address_opens_a_future_one(visit, solution):
    page = visit(NOON, "#ladder/2027-01-03")
    expect(page.locator("#view h2")).to_have_text("No such puzzle")
    page.get_by_role("link", name="Archive", exact=True).click()
    page.get_by_role("link", name="Ladder 1: Play").click()
    expect(page.get_by_role("heading", name="Word Ladder")).to_be_focused()
    play(page, solution("ladder", 1)[1:])
    expect(page.locator(".outcome.perfect")).to_be_visible()
    expect(page.locator("#streaks b").first).to_have_text("0")


def test_an_extra_game_is_played_by_touch_from_its_clues(visit):
    page = visit(NOON, has_touch=True)
    page.get_by_role("link", name="Long").tap()
    press(page, "Clue")
    pattern = page.locator(".pattern [aria-hidden]").first.inner_text()
    press(page, "Clue")
    word = re.search(r"Try (\w+)", page.locator(".message").inner_text())[1]
    assert word[::2] == pattern[::2]
    for letter in word:
        page.locator(".rack").get_by_role("button", name=letter, disabled=False).first.tap()
    press(page, "Play")
    reload(page)
    expect(page.locator(".words li").last).to_have_text(word)

    first = page.locator(".words li").first.inner_text()
    press(page, "Finish")
    press(page, "Yes, end it")
    page.get_by_role("link", name="Play another").tap()
    expect(page.locator(".words li")).to_have_count(1)
    expect(page.locator(".words li")).not_to_have_text(first)


def test_the_shared_result_names_no_word_and_the_title_stays_text(visit, solution, address):
    page = visit(NOON, permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("h1")).to_have_text("<i>Tom</i> & Ann's")
    play(page, ["x<b>x"])
    expect(page.locator(".message")).to_have_text("X<B>X is not in the word list.")
    play(page, solution("ladder")[1:])
    press(page, "Share result")
    expect(page.locator(".report")).to_contain_text("Copied")
    par = len(solution("ladder")) - 1
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "<i>Tom</i> & Ann's: Word Ladder #2",
        f"{par} moves, par {par}",
        "🟩" * par,
        address,
    ]


def test_a_game_goes_on_when_storage_is_refused(visit, solution):
    page = visit(NOON, script=REFUSE_STORAGE)
    play(page, solution("ladder")[1:])
    expect(page.locator(".notice")).to_contain_text("not saving your game")
    expect(page.locator("#streaks b").first).to_have_text("1")


def test_a_second_tab_follows_the_first(visit, solution, address):
    page = visit(NOON)
    other = page.context.new_page()
    other.goto(address)
    expect(other.locator(".rungs li")).to_have_count(1)
    play(page, solution("ladder")[1:3])
    expect(other.locator(".rungs li")).to_have_count(3)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_fits_a_phone_with_enough_contrast(visit, solution, scheme):
    def check():
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5

    page = visit(NOON, color_scheme=scheme)
    play(page, solution("ladder")[1:2])
    press(page, "Hint")
    check()
    play(page, solution("ladder")[2:])
    check()
    for link, title in [("Long", "Survival"), ("Archive", "Archive"), ("Results", "results")]:
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.locator("#view h2")).to_contain_text(title)
        check()
