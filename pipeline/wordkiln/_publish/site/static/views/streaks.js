// Each game's streak, and its last few days as a row of lamps.

import { entries, isPerfect, keepsStreak, totals } from "../rules/history.js";
import { gameName } from "../rules/wording.js";
import { el } from "./dom.js";

const LAMPS = 7;

function lamp(entry) {
  if (!entry || !keepsStreak(entry)) return el("span");
  return el(isPerfect(entry.record) ? "span.perfect" : "span.lit");
}

export function streaks(site) {
  return site.games.map((game) => {
    const history = entries(game, site);
    const days = history.filter((entry) => !entry.isExcused || keepsStreak(entry));
    const lamps = Array.from({ length: LAMPS }, (_, at) => lamp(days.at(at - LAMPS)));
    const row = el("span.lamps", { "aria-hidden": true }, lamps);
    const { streak } = totals(game, site);
    return el("li", {}, el("span", {}, gameName(game), row), " ", el("b", {}, streak));
  });
}
