"""The site in other languages and scripts."""

import re

import pytest

from wordkiln._languages.language import Language
from wordkiln._languages.po_files import template
from wordkiln._languages.translation import Translation, translation_for
from wordkiln._publish.site.puzzle_file import language_rules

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
    expect(tab(".for-ladder b")).to_contain_text(["HEIM", "HELM", "HELD", "FELD", "Par", "Tipp"])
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


def french_ladder(visit, site):
    site.language = "fr"
    site.words += ["cite", "cote", "côte", "côté", "berçât", "terçât", "été", "fée", "ôte"]
    site.puzzle("ladder").update(start="cite", end="côté", par=2)
    site.puzzle("ladder", 1).update(start="berçât", end="terçât", par=1)
    site.puzzle("survival").update(start="côté")
    return visit()


def test_accents_may_be_left_out_and_a_choice_is_offered_between_legal_words(visit, site):
    tab = french_ladder(visit, site)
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


@pytest.mark.parametrize(("key", "entry"), [("Backspace", "cot"), ("m", "m")])
def test_typing_closes_the_choice_of_accents(visit, site, key, entry):
    tab = french_ladder(visit, site)
    tab.type("cote")
    tab.page.keyboard.press(key)
    expect(tab(".entry input")).to_have_value(entry)
    expect(tab(".choices")).to_have_count(0)


def test_the_rules_and_refusals_say_when_an_accent_matters(visit, site):
    tab = french_ladder(visit, site)
    expect(tab(".for-ladder")).to_contain_text("leave out accents as you type, but É and E are")
    tab.type("côté")
    expect(tab(".refusal")).to_contain_text("CITE. Accents count: É and E are different letters.")
    tab.type("cîte")
    expect(tab(".refusal")).to_have_text("CÎTE is not in the word list. Check its accents.")
    tab.open("#survival")
    tab(".entry input").fill("ôte")  # Playwright presses no key for Ô.
    tab.press("Play")
    expect(tab(".refusal")).to_contain_text("no E for ÔTE. Accents count: E and É are different")


def test_the_rules_say_that_folded_accents_make_no_difference(visit, site):
    expect(visit()(".for-ladder .accent-rule")).to_be_empty()
    site.data["language"] = language_rules(Language("es", fold_accents=True))
    site.words.append("año")
    expect(visit()(".for-ladder .accent-rule")).to_have_text(
        re.compile(r"É is the same letter as E\. .* Ñ and N are different letters")
    )


@pytest.mark.parametrize(
    ("code", "start", "end", "typed"),
    [
        ("de", "wäge", "wäre", "waere"),
        ("de", "bügel", "zügel", "ZUEGEL"),
        ("de", "grüße", "größe", "groesse"),
        ("da", "bål", "mål", "maal"),
        ("is", "að", "það", "thad"),
    ],
)
def test_a_languages_usual_plain_spellings_are_played(visit, site, code, start, end, typed):
    site.language = code
    site.words += [start, end]
    site.puzzle("ladder").update(start=start, end=end, par=1)
    tab = visit()
    expect(tab(".for-ladder")).to_contain_text("You may type AE, OE, ")
    tab.type(typed)
    expect(tab(".outcome.perfect")).to_be_visible()


def test_a_game_that_folds_accents_shows_them_in_words_but_not_on_tiles(visit, site):
    site.data["language"] = language_rules(Language("fr", fold_accents=True))
    site.data["language"]["written"] = "vœu vécu"
    site.words += ["voeu", "veu", "vecu"]
    site.puzzle("ladder").update(start="voeu", end="vecu", par=2)
    tab = visit()
    expect(tab(".first .tiles .tile")).to_have_text(["V", "O", "E", "U"])
    expect(tab("#view")).to_contain_text("Turn VŒU into VÉCU.")
    tab.press("Give up", "End the game")
    expect(tab(".words li")).to_have_text(["VŒU", "VEU", "VÉCU"])


def test_hebrew_words_keep_their_final_forms_on_an_english_page(visit, site):
    speak(site, "he")
    site.words += ["מלך", "הלך", "הלם", "מלכה", "כל"]
    site.puzzle("ladder").update(start="מלך", end="הלם", par=2)
    site.puzzle("survival").update(start="מלכה", max_score=2, common_score=2, goals=None)
    tab = visit()
    expect(tab("html")).to_have_attribute("lang", "en")
    expect(tab(".first .tiles[lang=he] .tile")).to_have_text(["מ", "ל", "ך"])
    expect(tab(".topic [lang=he]")).to_have_text("<b>Pets</b>")
    tab.open("#survival").press("Hint")
    expect(tab(".pattern [lang=he]")).to_contain_text(["מ_ך"])
    tab.press("מ", "ל", "כ", "Play")
    expect(tab(".words li")).to_have_text(["מלכה", "מלך"])
