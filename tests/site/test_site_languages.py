"""The site in other languages and scripts."""

import re

import pytest

from wordkiln._languages.language import Language
from wordkiln._languages.po_files import template
from wordkiln._languages.translation import Translation, translation_for

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

VIEWS = ("#ladder", "#survival", "#duel", "#archive", "#results", "#extra/short")
ALL_TEXT = """() => [
    document.body.textContent,
    document.querySelector("[name=description]").content,
    ...[...document.querySelectorAll("[aria-label], [placeholder]")].flatMap(
        (each) => [each.ariaLabel, each.placeholder]),
].join(" ")"""


def speak(site, code):
    site.language, site.translation = code, translation_for(Language(code))


def test_a_german_ladder_is_played_and_shared_in_german(visit, site):
    speak(site, "de")
    site.words += ["maße", "muße", "muß", "mut"]
    site.puzzle("ladder").update(start="maße", end="mut", par=3, topic="Tugenden")
    tab = visit(script="delete Navigator.prototype.clipboard")
    expect(tab("html")).to_have_attribute("lang", "de")
    expect(tab(".caption")).to_have_text(re.compile(r"Nr\.\s2 · Sa\., 2\. Jan\. 2027 Mittel"))
    expect(tab(".topic")).to_have_text("Thema: Tugenden")
    expect(tab(".for-ladder b")).to_have_text(["HEIM", "HELM", "HELD", "FELD", "Par"])
    tab(".entry input").fill("muße")
    tab.press("Spielen")
    expect(tab(".message")).to_have_text("Du hast MUẞE gespielt. Bisher 1 Zug.")
    tab(".entry input").fill("muß")
    tab.press("Spielen")
    expect(tab(".message")).to_have_text("Du hast MUẞ gespielt. Bisher 2 Züge.")
    tab.type("mut")
    tab.press("Ergebnis teilen")
    expect(tab("textarea")).to_have_value(re.compile(r"Wortleiter Nr\.\s2\n3 Züge, Par 3\n"))


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_each_translation_fits_a_phone_with_its_tabs_in_one_row(visit, site, code):
    speak(site, code)
    tab = visit()
    for view in VIEWS:
        assert tab.open(view).page.evaluate("document.documentElement.scrollWidth") == 360
    assert len({link.bounding_box()["y"] for link in tab("#sections a").all()}) == 1


def test_every_text_comes_from_the_catalogue_and_stays_text(visit, site):
    markup = "</script><img src=x>&amp;\"'"
    entries = (each.id if each.pluralizable else [each.id] for each in template() if each.id)
    texts = {forms[0]: [f"«{markup}{form}»" for form in forms] for forms in entries}
    site.translation = Translation(texts=texts, form_of=[int(count != 1) for count in range(200)])
    site.puzzle("ladder")["topic"] = None
    tab = visit()
    tab.type("cot cog dog")
    expect(tab("#summary")).to_have_text(f"«{markup}3 moves, par 3»")
    expect(tab("#sections")).to_have_attribute("aria-label", f"«{markup}Sections»")
    for view in VIEWS:
        text = tab.open(view).page.evaluate(ALL_TEXT)
        left = re.sub(r"«[^«»]*(«[^»]*»[^«»]*)*»|\w{3}, \d Jan|<i>Tom</i> & Ann's", " ", text)
        assert set(re.findall("[a-z]{2,}", left)) <= set(site.words)
        expect(tab("img")).to_have_count(1)


def test_a_failure_to_load_is_told_in_the_players_language(visit, site):
    speak(site, "fr")
    tab = visit()
    tab.page.route("**/*-puzzles.json", lambda route: route.abort())
    tab.page.reload()
    expect(tab("#loading")).to_have_text("Impossible de charger les jeux.")


def test_hebrew_words_keep_their_final_forms_on_an_english_page(visit, site):
    speak(site, "he")
    site.words += ["מלך", "הלך", "הלם", "מלכה", "כל"]
    site.puzzle("ladder").update(start="מלך", end="הלם", par=2)
    site.puzzle("survival").update(start="מלכה", max_score=2, common_score=2, goals=None)
    tab = visit()
    expect(tab("html")).to_have_attribute("lang", "en")
    expect(tab(".first .tiles[lang=he] .tile")).to_have_text(["מ", "ל", "ך"])
    expect(tab(".topic [lang=he]")).to_have_text("<b>Pets</b>")
    tab.open("#survival").press("Clue")
    expect(tab(".pattern [lang=he]")).to_contain_text(["מ_ך"])
    tab.press("מ", "ל", "כ", "Play")
    expect(tab(".words li")).to_have_text(["מלכה", "מלך"])
