// The page round the views: addresses, the countdown, other tabs, and the turn of the day.
//
// Addresses: #GAME, #GAME/DATE, #extra/SIZE, #extra/SIZE/ID, #archive, #results and #credits.

import { accentRules } from "../rules/accents.js";
import { countdown } from "../rules/calendar.js";
import { sentences, t } from "../rules/text.js";
import { shortName, sizeName } from "../rules/wording.js";
import { archive } from "./archive.js";
import { banner } from "./banner.js";
import { credits } from "./credits.js";
import { el, fill } from "./dom.js";
import { GameView } from "./game.js";
import { results } from "./results.js";
import { dailyRound, extraRound } from "./rounds.js";
import { streaks } from "./streaks.js";
import { ignoreSecondTaps } from "./taps.js";

const TICK_MILLISECONDS = 500;

const part = (id) => document.getElementById(id);

const link = (label, href) => el("a", { href }, label);

export class Page {
  #game = null;
  #day = null;
  #next = null;

  constructor(site) {
    this.site = site;
  }

  open() {
    const { games, extras, graph } = this.site;
    part("sections").prepend(...games.map((game) => link(shortName(game), `#${game}`)));
    part("sizes").append(...extras.sizes.map((size) => link(sizeName(size), `#extra/${size}`)));
    for (const each of document.querySelectorAll(".move-rule")) fill(each, graph.instruction);
    const accents = sentences(...accentRules(this.site));
    for (const each of document.querySelectorAll(".accent-rule")) fill(each, accents);
    this.#show();
    part("side").hidden = part("sections").hidden = false;
    ignoreSecondTaps();
    // The Back button returns to the link that was followed, at the same place on the screen.
    history.scrollRestoration = "manual";
    addEventListener("click", ({ target }) => {
      const followed = target.closest("#view a")?.hash;
      if (followed) history.replaceState({ followed, top: scrollY }, "");
    });
    addEventListener("hashchange", () => {
      const { followed, top = 0 } = history.state ?? {};
      this.#show();
      const links = [...part("view").querySelectorAll("a")];
      const again = links.find(({ hash }) => hash === followed);
      (again ?? part("view").querySelector("h2")).focus({ preventScroll: true });
      scrollTo(0, top);
    });
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.site.saves.prefix)) this.#catchUp();
    });
    // A page that the Back button revives has missed those events.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#catchUp());
    addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      // Typing goes to the entry, even after a press on Undo or a tile.
      const isTyping = /^(\p{L}|Dead|Backspace)$/u.test(key) && !(ctrlKey || metaKey || altKey);
      if (isTyping) this.#game?.board.input?.focus();
    });
    setInterval(() => this.#tick(), TICK_MILLISECONDS);
  }

  #show() {
    const { site } = this;
    const [name, ...rest] = location.hash.slice(1).split("/");
    const tabs = [...site.games, "archive", "results", "extra", part("credits-link") && "credits"];
    const tab = tabs.includes(name) ? name : tabs[0];
    this.#readCalendar();
    this.#game = null;
    fill(part("view"), this.#view(tab, rest));
    const section = tab === "extra" ? "survival" : tab;
    document.body.dataset.tab = section;
    document.title = `${part("view").querySelector("h2").textContent} · ${site.title}`;
    part("sizes").hidden = section !== "survival" || !site.extras.sizes.length;
    const current = {
      sections: `#${section}`,
      sizes: tab === "extra" ? `#extra/${rest[0]}` : `#${tab}`,
    };
    for (const [id, hash] of Object.entries(current)) {
      for (const each of part(id).children)
        each.setAttribute("aria-current", each.hash === hash && "page");
    }
    this.#drawAround();
    this.#tick();
  }

  /** Follow what another tab has saved, and keep a half-typed word if the game is unchanged. */
  #catchUp() {
    if (!this.#game || this.#game.isStale) return this.#show();
    this.#game.draw();
    this.#drawAround();
  }

  #readCalendar() {
    const now = this.site.now();
    this.#day = this.site.calendar.current(now);
    this.#next = this.site.calendar.next(now);
  }

  #view(tab, rest) {
    const { site } = this;
    const onChange = () => this.#drawAround();
    if (tab === "archive") return archive(site);
    if (tab === "results") return results(site, onChange);
    if (tab === "credits") return credits(part("credits-link").dataset.file);
    const found = tab === "extra" ? extraRound(site, ...rest) : dailyRound(site, tab, rest[0]);
    if (found.notice) return found.notice;
    if (tab === "extra") history.replaceState(null, "", found.round.address);
    this.#game = new GameView(site, found.round, onChange);
    return this.#game.element;
  }

  #drawAround() {
    fill(part("streaks"), streaks(this.site));
    const offer = this.#game && banner(this.site, this.#game.round);
    // The banner is a live region: filling it again would have it read out after every move.
    if (part("banner").textContent !== (offer?.textContent ?? "")) fill(part("banner"), offer);
  }

  #tick() {
    const now = this.site.now();
    const { calendar } = this.site;
    const next = calendar.next(now);
    const until = next?.opens ?? calendar.current(now)?.closes;
    const label = next
      ? t("Next puzzles in")
      : until
        ? t("The last puzzles end in")
        : t("No more puzzles are planned");
    if (part("until").textContent !== label) fill(part("until"), label);
    fill(part("countdown"), until && countdown(until - now));
    if (calendar.current(now) !== this.#day || next !== this.#next) this.#turnDay();
  }

  /** A game that has begun stays, under its dated address so that a reload keeps it too. */
  #turnDay() {
    if (!this.#game || this.#game.isUntouched) {
      const hadFocus = part("view").contains(document.activeElement);
      this.#show();
      if (hadFocus) part("view").querySelector("h2").focus();
      return;
    }
    history.replaceState(null, "", this.#game.round.address);
    this.#readCalendar();
    this.#game.keep();
    this.#catchUp();
  }
}
