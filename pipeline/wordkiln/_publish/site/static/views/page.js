// The page round the views: addresses, the countdown, and the turn of the day.
//
// Addresses: #ladder, #survival, #GAME/DATE, #extra/SIZE, #extra/SIZE/ID, #archive and #results.

import { countdown } from "../rules/calendar.js";
import { entries, isCarriedOver } from "../rules/history.js";
import { archive, results } from "./archive.js";
import { el, fill } from "./dom.js";
import { GameView } from "./game.js";
import { dailyRound, extraRound } from "./rounds.js";
import { streaks } from "./streaks.js";

const TICK_MILLISECONDS = 500;

const part = (id) => document.getElementById(id);

export class Page {
  #game = null;
  #day = null;
  #next = null;

  constructor(site) {
    this.site = site;
  }

  open() {
    this.#show();
    part("side").hidden = false;
    addEventListener("hashchange", () => {
      this.#show();
      part("view").querySelector("h2").focus({ preventScroll: true });
      scrollTo(0, 0);
    });
    addEventListener("storage", ({ key }) => {
      // Another tab has moved in this game, and a move here would overwrite that.
      if (key === this.site.saves.prefix + this.#game?.slot) this.#show();
    });
    addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      // Typing goes to the entry, even after a press on Undo or a tile.
      if (/^\p{L}$/u.test(key) && !(ctrlKey || metaKey || altKey)) this.#game?.input.focus();
    });
    setInterval(() => this.#tick(), TICK_MILLISECONDS);
  }

  #show() {
    const { site } = this;
    const [name, ...rest] = location.hash.slice(1).split("/");
    const tab = ["survival", "extra", "archive", "results"].includes(name) ? name : "ladder";
    this.#readCalendar();
    this.#game = null;
    fill(part("view"), this.#view(tab, rest));
    document.body.dataset.tab = tab;
    document.title = `${part("view").querySelector("h2").textContent} · ${site.title}`;
    for (const link of document.querySelectorAll("nav a")) {
      const here = link.hash === (tab === "extra" ? `#extra/${rest[0]}` : `#${tab}`);
      link.setAttribute("aria-current", here && "page");
    }
    this.#drawAround();
    this.#tick();
  }

  #readCalendar() {
    const now = this.site.now();
    this.#day = this.site.calendar.current(now);
    this.#next = this.site.calendar.next(now);
  }

  #view(tab, rest) {
    const { site } = this;
    if (tab === "archive") return archive(site);
    if (tab === "results") return results(site);
    const found = tab === "extra" ? extraRound(site, ...rest) : dailyRound(site, tab, rest[0]);
    if (found.address) history.replaceState(null, "", found.address);
    if (found.notice) return found.notice;
    this.#game = new GameView(site, found.round, () => this.#drawAround());
    return this.#game.element;
  }

  #drawAround() {
    fill(part("streaks"), streaks(this.site));
    const offer = this.#offer();
    // The banner is a live region: filling it again would have it read out after every move.
    if (part("banner").textContent !== (offer?.textContent ?? "")) fill(part("banner"), offer);
  }

  /** A way from an older game to the present one, or back to one that midnight interrupted. */
  #offer() {
    const { calendar, saves, now } = this.site;
    const { game, day } = this.#game?.round ?? {};
    if (!day) return null;
    const offer = (text, label, href) => el("p", {}, `${text} `, el("a", { href }, label));
    if (!this.#day) return offer("There are no more puzzles.", "Open the archive", "#archive");
    if (!this.#day.puzzles[game]) return null;
    if (day !== this.#day)
      return offer("A newer puzzle is out.", `Play #${this.#day.number}`, `#${game}`);
    const left = entries(game, calendar, saves, now()).find((entry) => isCarriedOver(entry, now()));
    if (!left) return null;
    return offer(
      "Your last game can still count.",
      `Finish #${left.day.number}`,
      `#${game}/${left.day.date}`,
    );
  }

  #tick() {
    const now = this.site.now();
    const { calendar } = this.site;
    const next = calendar.next(now);
    const until = next?.opens ?? calendar.current(now)?.closes;
    const label = next
      ? "Next puzzles in"
      : until
        ? "The last puzzles end in"
        : "No more puzzles are planned";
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
    const { round } = this.#game;
    if (round.day) history.replaceState(null, "", `#${round.game}/${round.day.date}`);
    this.#readCalendar();
    this.#drawAround();
  }
}
