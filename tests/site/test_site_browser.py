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


def test_accents_may_be_left_out_and_a_choice_is_offered_between_legal_words(visit, site):
    site.language = "fr"
    site.words += ["cite", "cote", "côte", "côté", "berçât", "terçât"]
    site.puzzle("ladder").update(start="cite", end="côté", par=2)
    site.puzzle("ladder", 1).update(start="berçât", end="terçât", par=1)
    site.puzzle("survival").update(start="côté")
    tab = visit()
    tab.type("tercat")
    expect(tab(".refusal")).to_have_text("TERÇÂT is more than one change from CITE.")
    tab.type("cote")
    expect(tab(".choices button")).to_have_text(["COTE", "CÔTE"])
    tab.press("CÔTE")
    tab.type("cote")
    tab.press("CÔTÉ")
    expect(tab(".outcome.perfect")).to_be_visible()

    tab.open("#ladder/2027-01-01").type("tercat")
    expect(tab(".outcome.perfect")).to_be_visible()
    tab.follow("Survival")
    tab.page.keyboard.type("oe")
    expect(tab(".rack [aria-disabled=true]")).to_have_text(["Ô", "É"])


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


def test_a_hint_stays_until_a_move_and_is_paid_for_once(visit):
    tab = visit()
    tab.button("Hint").dblclick()
    tab.type("xyz")
    expect(tab(".hint")).to_have_text("A <i>baby's</i> bed3 moves to go.")
    tab.reload()
    expect(tab(".hint")).to_have_text("A <i>baby's</i> bed3 moves to go.")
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


def test_survival_is_played_by_touch_towards_its_goals(visit):
    tab = visit("#survival", has_touch=True)
    expect(tab(".goals dt")).to_have_text(["Score", "Good", "Great", "Common best", "Best"])
    tab.press("Clue")
    expect(tab(".pattern [aria-hidden]")).to_have_text(["C_A_E", "T_A_E"])
    for letter in "CRATE":
        tab(".rack").get_by_role("button", name=letter).tap()
    tab.press("Play")
    tab.type("care race")
    expect(tab(".goals .reached dt")).to_have_text(["Good"])
    expect(tab(".goals .next dt")).to_have_text("Great")
    tab.press("Clue")
    expect(tab(".advice")).to_contain_text("To reach 6, you must undo.")


def test_a_duel_is_lost_tried_again_and_won(visit, site):
    tab = visit("#duel", permissions=CLIPBOARD)
    expect(tab(".word-card.open")).to_have_text(["BAND", "HARD", "HIND"])
    tab.press("MINT")
    expect(tab(".refusal")).to_have_text("MINT is more than one change from HAND.")
    tab.press("HARD")
    tab.reload()
    expect(tab(".message")).to_contain_text("played HARM. You have no move left")
    tab.press("Try again", "BAND", "BONE")
    expect(tab(".outcome h3")).to_have_text("You won!")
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
    expect(tab.open("#extra/short/care")("#view")).to_contain_text("no longer offered")
