"""Hints and clues, in Chromium."""

from itertools import islice, product

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

FIRST_HINT = "Clue A <i>baby's</i> bed3 moves to go."


def test_a_hint_stays_until_a_move_and_is_paid_for_once(visit):
    tab = visit()
    expect(tab(".task")).to_contain_text("Hint has clues")
    expect(tab(".for-ladder")).to_contain_text("Hint gives a clue to the next word")
    tab.button("Hint").dblclick()
    tab.type("xyz")
    expect(tab(".hint")).to_have_text(FIRST_HINT)
    assert tab(".clue").bounding_box()["y"] < tab(".entry").bounding_box()["y"]
    tab.reload()
    expect(tab(".hint")).to_have_text(FIRST_HINT)
    tab.type("bat")
    expect(tab(".hint")).to_be_empty()
    tab.press("Undo", "Hint")
    expect(tab.figure("Hints")).to_have_text("1")
    tab.press("Hint", "Hint", "Hint")
    expect(tab(".advice")).to_have_text("3 moves to go. Try COT.")
    tab.type("cot cog dog")
    expect(tab(".outcome h3")).to_have_text("You got there, with help")
    expect(tab("#summary")).to_have_text("3 moves, par 3 · 3 hints")
    tab.follow("Results")
    expect(tab.figure("Perfect").first).to_have_text("0")


def test_a_hint_on_the_last_rung_counts_like_any_other(visit):
    tab = visit()
    tab.type("cot cog")
    tab.press("Hint")
    tab.type("dog")
    expect(tab("#summary")).to_have_text("3 moves, par 3 · 1 hint")


@pytest.mark.parametrize("kind", ["rare", "sensitive"])
def test_hints_go_round_an_odd_word_and_say_what_that_costs(visit, site, kind):
    setattr(site, kind, ["cog"])
    site.words += ["lot", "log"]
    tab = visit()
    tab.type("cot")
    tab.press("Hint")
    cost = "This way costs 1 extra move, to avoid an odd word."
    expect(tab(".advice")).to_have_text(f"3 moves to go. Change letter 1. {cost}")
    tab.press("Hint")
    expect(tab(".advice")).to_contain_text("Try LOT.")


def test_where_only_a_sensitive_word_leads_on_a_hint_advises_an_undo(visit, site):
    site.words += ["bag", "bog", "bit", "big", "dig"]
    site.sensitive = ["bat", "bag", "bog", "bit"]
    tab = visit()
    tab.type("bat")
    tab.press("Hint")
    expect(tab(".advice")).to_have_text("Go back to CAT.")


def test_after_wrong_turns_one_hint_names_the_word_to_go_back_to(visit):
    tab = visit()
    tab.type("cot cat car care")
    tab.press("Hint", "Hint", "Hint")
    expect(tab(".hint")).to_have_text("Go back to COT.")
    expect(tab.figure("Hints")).to_have_text("1")


def test_a_hard_days_own_clues_are_free_and_its_hints_keep_to_their_route(visit, site):
    site.words.append("dot")
    site.data["clues"] |= {"cog": "Tooth on a wheel", "dot": "Small round mark"}
    tricky, plain = (
        ["Small crib?", "Point <b>taken</b>"],
        [site.data["clues"]["cot"], "Small round mark"],
    )
    site.puzzle("ladder").update(clue_level="hard", clues=tricky, plain_clues=plain)
    tab = visit()
    expect(tab(".clues h3")).to_contain_text("Tricky clues")
    expect(tab(".clues li")).to_have_text(tricky)
    expect(tab.figure("Hints")).to_have_text("0")
    tab.type("cot")
    tab.press("Hint")
    expect(tab(".hint .clue")).to_have_text("Small round mark")


def test_on_a_day_for_children_a_hint_gives_the_days_own_clue(visit, site):
    plain = [site.data["clues"]["cot"], None]
    site.puzzle("ladder").update(clue_level="child", clues=["Tiny bed", "Wheel"], plain_clues=plain)
    tab = visit()
    tab.press("Hint")
    expect(tab(".clue")).to_have_text(["Tiny bed"])


@pytest.mark.parametrize(
    ("rare", "sensitive", "pattern"),
    [([], [], "DOW_"), ([], ["dawn"], "DOW_"), (["dawn"], [], "D_W_")],
)
def test_a_pattern_fits_no_common_word_that_loses_and_no_sensitive_one(
    visit, site, rare, sensitive, pattern
):
    site.words += ["download", "down", "dawn", "now"]
    site.rare, site.sensitive = rare, sensitive
    site.puzzle("survival").update(start="download", max_score=2, common_score=2, goals=None)
    tab = visit("#survival")
    tab.press("Hint")
    expect(tab(".pattern [aria-hidden]")).to_have_text([pattern])


def test_a_large_list_is_packed_and_its_first_hint_shows_a_sign_of_work(visit, site):
    site.words += map("".join, islice(product("bdfghjklmnpqs", repeat=9), 210_000))
    tab = visit()
    assert next(site.folder.glob("data/*-words.json")).stat().st_size < 210_000 * 4
    # The work must wait until the page has been drawn, which the test holds back.
    tab.page.evaluate("() => { window.requestAnimationFrame = (draw) => (window.draw = draw) }")
    tab.press("Hint")
    expect(tab(".message")).to_have_text("Looking for a hint…")
    tab.page.evaluate("draw()")
    expect(tab(".hint")).to_have_text(FIRST_HINT)
    tab.type(site.words[-1])
    expect(tab(".refusal")).to_contain_text("is more than one change")
