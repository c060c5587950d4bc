"""Each game, played in Chromium on a fixed clock."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def shared(tab):
    tab.press("Share result")
    expect(tab(".report")).to_contain_text("Copied")
    return tab.page.evaluate("navigator.clipboard.readText()").splitlines()


def test_a_shared_result_names_no_word_and_links_to_its_own_puzzle(visit, site):
    tab = visit(permissions=CLIPBOARD)
    tab.type("cot cog dog")
    *lines, link = shared(tab)
    assert lines == ["<i>Tom</i> & Ann's: Word Ladder #2", "3 moves, par 3", "🟩🟩🟩"]
    friend = visit(link.removeprefix(site.address), "2027-01-03T09:00:00")
    expect(friend(".caption")).to_contain_text("#2 ·")

    tab.open("#extra/short/care").type("race car")
    assert shared(tab)[-1] == f"{site.address}#extra/short/care"


def test_titles_topics_clues_and_typed_words_stay_text(visit):
    tab = visit()
    expect(tab("h1")).to_have_text("<i>Tom</i> & Ann's")
    expect(tab(".topic")).to_have_text("Topic: <b>Pets</b>")
    tab.press("Hint")
    expect(tab(".clue")).to_have_text("A <i>baby's</i> bed")
    tab.type("x<b>{word}")
    expect(tab(".refusal")).to_have_text("X<B>{WORD} is not in the word list.")


@pytest.mark.parametrize(
    ("game", "label", "width"),
    [("ladder", "Give up", 390), ("survival", "Finish", 412), ("duel", "Give up", 1280)],
)
def test_a_double_tap_or_key_press_cannot_end_a_game(visit, game, label, width):
    tab = visit(f"#{game}", viewport={"width": width, "height": 800}, has_touch=True)
    tab.button(label).scroll_into_view_if_needed()
    box = tab.button(label).bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tab.page.touchscreen.tap(*spot)
    tab.page.touchscreen.tap(*spot)
    expect(tab.button("End the game")).to_be_enabled()
    tab.page.mouse.dblclick(*spot)
    tab.press("Cancel")
    tab.button(label).press("Enter")
    tab.page.keyboard.press("Enter")
    expect(tab("dialog")).to_have_count(0)
    expect(tab(".outcome")).to_have_count(0)
    tab.press(label, "End the game")
    expect(tab(".outcome h3")).to_be_focused()


def test_survival_is_played_by_touch_towards_its_goals(visit):
    tab = visit("#survival", has_touch=True)
    expect(tab(".goals dt")).to_have_text(["Score", "Good", "Great", "Common best", "Best"])
    tab.press("Hint")
    expect(tab(".pattern [aria-hidden]")).to_have_text(["C_A_E", "T_A_E"])
    for letter in "CRATE":
        tab(".rack").get_by_role("button", name=letter).tap()
    tab.press("Play")
    tab.type("care race")
    expect(tab(".goals .reached dt")).to_have_text(["Good"])
    expect(tab(".goals .next dt")).to_have_text("Great")
    tab.press("Hint")
    expect(tab(".advice")).to_contain_text("To reach 6, you must undo.")


def test_a_duel_is_lost_tried_again_and_won(visit, site):
    tab = visit("#duel", permissions=CLIPBOARD)
    expect(tab(".word-card.open")).to_have_text(["BAND", "HARD", "HIND"])
    tab.press("MINT")
    expect(tab(".refusal")).to_have_text("MINT is more than one change from HAND.")
    expect(tab("#view dd")).to_have_text(["2 moves", "#1"])
    tab.press("HARD")
    expect(tab.figure("To win")).to_have_text("Out of reach")
    tab.reload()
    expect(tab(".message")).to_contain_text("played HARM. You have no move left")
    tab.press("Try again", "BAND")
    expect(tab("#view dd")).to_have_text(["1 move", "#2"])
    expect(tab(".for-duel b")).to_have_text(["gold cards", "To win", "Try"])
    tab.press("BONE")
    expect(tab(".outcome h3")).to_have_text("You won!")
    expect(tab(".outcome")).to_contain_text(
        "opponent is stuck: no card is left that can follow BONE"
    )
    expect(tab(".words li")).to_have_text(["HAND", "BAND", "BOND", "BONE"])
    assert shared(tab)[1:] == ["Won in 2 tries", "🟥🟩", f"{site.address}#duel/2027-01-02"]
    expect(tab.streak("Duel")).to_have_text("1")
    tab.follow("Archive")
    tab.follow("Duel 1: Play")
    tab.press("BAND", "BONE")
    expect(tab(".outcome.perfect")).to_be_visible()


def test_days_from_a_release_show_no_duel_topic_or_lesser_goals(visit, site):
    for day in site.data["days"]:
        puzzles = day["puzzles"]
        del puzzles["duel"], puzzles["ladder"]["topic"], puzzles["survival"]["goals"]
    site.data["clues"] = {}
    tab = visit()
    expect(tab("#sections a")).to_have_text(["Ladder", "Survival", "Archive", "Results"])
    expect(tab(".topic")).to_have_count(0)
    tab.press("Hint")
    expect(tab(".hint")).to_have_text("3 moves to go. Change letter 2.")
    tab.follow("Survival")
    expect(tab(".goals dt")).to_have_text(["Score", "Common best", "Best"])


def test_extra_games_are_at_hand_can_be_swapped_and_leave_a_record(visit, site):
    tab = visit("#survival")
    expect(tab.page.get_by_role("link", name="Short")).to_be_in_viewport()
    tab.follow("Short")
    expect(tab(".words li")).to_have_text(["RATE"])
    expect(tab.page.get_by_role("link", name="Swap")).to_be_in_viewport()
    tab.follow("Swap for another game")
    tab.type("race car")
    tab.follow("Play another")
    expect(tab(".words li")).to_have_text(["TEA"])

    del site.data["extras"]["short"][1]
    site.upload()
    tab.open("#results")
    expect(tab(".extras li")).to_have_text(["CARE: 2 of 2 words"])
    expect(tab.open("#extra/short/race")("#view")).to_contain_text("no longer offered")


@pytest.mark.parametrize(
    ("sheet", "report"),
    [("", ""), ("AbortError", ""), ("NotAllowedError", "Copy this to share it")],
)
def test_a_phone_shares_by_its_own_sheet_or_shows_the_text_if_that_fails(
    visit, site, sheet, report
):
    script = f"""navigator.share = async (data) => {{
        window.shared = data;
        if ("{sheet}") throw new DOMException("No", "{sheet}");
    }}"""
    tab = visit(script=script, has_touch=True, is_mobile=True)
    tab.type("cot cog dog")
    tab.button("Share result").tap()
    text = tab.page.wait_for_function("window.shared").json_value()["text"]
    assert text.splitlines()[1:] == [
        "3 moves, par 3",
        "🟩🟩🟩",
        f"{site.address}#ladder/2027-01-02",
    ]
    assert tab(".report").text_content().partition(":")[0] == report


def test_a_dead_end_has_a_verdict_to_share_and_a_way_on_but_no_solution(visit):
    tab = visit("#survival", permissions=CLIPBOARD)
    tab.type("rate tea at")
    expect(tab(".outcome h3")).to_have_text("A good run!")
    for part in (".message", ".outcome h3", ".outcome a"):
        expect(tab(part)).to_be_in_viewport(ratio=0.99)
    expect(tab(".outcome a")).to_have_text("Play Ladder")
    expect(tab(".outcome h4")).to_have_count(0)
    assert shared(tab)[1] == "3 of 9 words"
    tab.press("Undo")
    expect(tab(".outcome")).to_have_count(0)


def test_a_key_letter_is_marked_needed_and_shared_beside_plain_days(visit, site):
    # Of the words inside REACT, only CRATE, TRACE, CARE, RACE, CAR and CAT hold a C.
    site.puzzle("survival").update(key_letter="c", max_score=5, common_score=5, goals=None)
    site.words.append("ac")
    tab = visit("#survival", permissions=CLIPBOARD)
    expect(tab(".rack .key-letter")).to_have_accessible_name("Key letter: C")
    expect(tab(".task")).to_contain_text("needs the key letter, C, and three letters or more")
    expect(tab(".for-survival")).to_contain_text("key letter")
    tab.type("crate trace rate")
    expect(tab(".refusal")).to_have_text("RATE lacks the key letter, C.")
    tab.type("ac")
    expect(tab(".refusal")).to_have_text("AC is too short: words need three letters or more.")
    tab.press("Hint")
    expect(tab(".pattern [aria-hidden]")).to_have_text(["C_R_", "R_C_"])
    tab.type("cat")
    expect(tab(".message")).to_contain_text("No word is left")
    tab.press("Undo")
    tab.type("care race car")
    assert shared(tab)[1:3] == ["Key letter: C", "5 of 5 words · 1 hint"]

    tab.open("#survival/2027-01-01").type("rate")
    expect(tab(".words li")).to_have_text(["REACT", "RATE"])
    expect(tab(".key-letter")).to_have_count(0)


def test_back_from_an_archive_game_returns_to_its_place_in_the_list(visit):
    tab = visit("#archive", "2027-01-05T12:00:00", viewport={"width": 360, "height": 400})
    link = tab.page.get_by_role("link", name="Survival 1:")
    link.scroll_into_view_if_needed()
    place = link.bounding_box()["y"]
    assert tab.page.evaluate("scrollY") > 100
    tab.follow("Survival 1: Play")
    assert tab.page.evaluate("scrollY") == 0
    tab.page.go_back()
    expect(link).to_be_focused()
    assert link.bounding_box()["y"] == place
