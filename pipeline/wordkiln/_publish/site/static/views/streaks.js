// Each game's streak, and its last few days as a row of lamps.

import { entries, totals } from "../rules/history.js";
import { GAME_NAMES, isPerfect } from "../rules/wording.js";
import { el } from "./dom.js";

const LAMPS = 7;

function lamp(entry) {
  const result = entry?.record?.result;
  return el(result?.solved ? (isPerfect(result) ? "span.perfect" : "span.lit") : "span");
}

export function streaks(site) {
  const now = site.now();
  return Object.entries(GAME_NAMES).map(([game, name]) => {
    const history = entries(game, site.calendar, site.saves, now);
    const lamps = Array.from({ length: LAMPS }, (_, at) => lamp(history.at(at - LAMPS)));
    const row = el("span.lamps", { "aria-hidden": true }, lamps);
    return el("li", {}, el("span", {}, name, row), " ", el("b", {}, totals(history, now).streak));
  });
}
