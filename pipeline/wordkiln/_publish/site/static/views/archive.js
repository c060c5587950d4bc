// The days so far, with the player's result for each, and the totals of both games.

import { dayName } from "../rules/calendar.js";
import { entries, totals } from "../rules/history.js";
import { slotOf } from "../rules/saves.js";
import { capitalised, GAME_NAMES, isPerfect, summary } from "../rules/wording.js";
import { button, el, figures, heading, spoken } from "./dom.js";

const DAYS_AT_ONCE = 30;
const GAMES = Object.keys(GAME_NAMES);

function gameLink(site, game, day) {
  const puzzle = day.puzzles[game];
  const name = el("b", {}, capitalised(game));
  if (!puzzle) return el("span.past.none", {}, name, "None");
  const record = site.saves.read(slotOf(game, puzzle, day));
  const result = record?.result;
  const offer = puzzle.withdrawn ? "Withdrawn" : record ? "Continue" : "Play";
  const state = result ? summary(game, result) : offer;
  const style = result ? (isPerfect(result) ? ".perfect" : ".done") : "";
  const href = `#${game}/${day.date}`;
  return el(`a.past${style}`, { href }, name, spoken(` ${day.number}: `), state);
}

/** A list of days, the latest first, that grows on request. */
function dayList(site, days) {
  const waiting = [...days].reverse();
  const list = el("ol.days");
  const row = (day) =>
    el(
      "li",
      {},
      el("p", {}, el("b", {}, `#${day.number}`), ` ${dayName(day)}`),
      GAMES.map((game) => gameLink(site, game, day)),
    );
  const extend = () => {
    const rows = waiting.splice(0, DAYS_AT_ONCE).map(row);
    list.append(...rows);
    more.hidden = !waiting.length;
    return rows;
  };
  const more = button("Earlier days", () => extend()[0].querySelector("a")?.focus());
  extend();
  return [list, more];
}

export function archive(site) {
  const days = site.calendar.opened(site.now());
  const about = days.length
    ? "Play any day so far. Only a puzzle begun on its own day adds to a streak."
    : "No puzzle has come out yet.";
  return el("section.card", {}, heading("Archive"), el("p.task", {}, about), dayList(site, days));
}

export function results(site) {
  const now = site.now();
  const histories = GAMES.map((game) => entries(game, site.calendar, site.saves, now));
  const tables = histories.map((history, at) => {
    const { played, perfect, streak, longest } = totals(history, now);
    const values = { Played: played, Perfect: perfect, Streak: streak, Longest: longest };
    return [el("h3", {}, GAME_NAMES[GAMES[at]]), figures(values)];
  });
  const played = new Set(
    histories
      .flat()
      .filter(({ record }) => record?.result)
      .map(({ day }) => day),
  );
  const days = site.calendar.days.filter((day) => played.has(day));
  const about = el("p.task", {}, "Kept in this browser, and sent nowhere.");
  return el("section.card", {}, heading("Your results"), about, tables, dayList(site, days));
}
