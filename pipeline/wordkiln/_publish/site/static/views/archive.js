// The days so far, with the player's result for each.

import { dayName } from "../rules/calendar.js";
import { isPerfect, resultOf } from "../rules/history.js";
import { slotOf } from "../rules/saves.js";
import { t } from "../rules/text.js";
import { shortName, summary } from "../rules/wording.js";
import { button, el, heading, spoken } from "./dom.js";

const ROWS_AT_ONCE = 30;

// By list, so that one which another tab's move redraws keeps its length.
const rowsShown = new Map();

/** A game's name and how it stands. Without an `href` it cannot be opened. */
export function gameTile(game, name, record, href) {
  const result = resultOf(record);
  const offer = !href ? t("Withdrawn") : record ? t("Continue") : t("Play");
  const style = result ? (isPerfect(record) ? ".perfect" : ".done") : href ? "" : ".none";
  const state = result ? summary(game, result) : offer;
  return el(`${href ? "a" : "span"}.past${style}`, { href }, name, state);
}

function dayTile(site, game, day) {
  const puzzle = day.puzzles[game];
  const name = el("b", {}, shortName(game));
  if (!puzzle) return el("span.past.none", {}, name, t("None"));
  const record = site.saves.read(slotOf(game, puzzle, day));
  const href = puzzle.withdrawn ? null : `#${game}/${day.date}`;
  return gameTile(game, [name, spoken(` ${day.number}: `)], record, href);
}

/** A list, named as for `el`, of a `row` for each item. It grows on request. */
export function growingList(name, items, row, moreLabel) {
  const list = el(name);
  const extend = (count) => {
    const rows = items.slice(list.children.length, count).map(row);
    list.append(...rows);
    rowsShown.set(name, count);
    more.hidden = count >= items.length;
    return rows;
  };
  const more = button(moreLabel, () => {
    const [first] = extend(list.children.length + ROWS_AT_ONCE);
    first.querySelector("a")?.focus();
  });
  extend(rowsShown.get(name) ?? ROWS_AT_ONCE);
  return [list, more];
}

/** A list of days, the latest first. */
export function dayList(site, days) {
  const row = (day) =>
    el(
      "li",
      {},
      el("p", {}, el("b", {}, t("#{number}", day)), ` ${dayName(day)}`),
      site.games.map((game) => dayTile(site, game, day)),
    );
  return growingList("ol.days", [...days].reverse(), row, t("Earlier days"));
}

export function archive(site) {
  const days = site.calendar.opened(site.now());
  const about = days.length
    ? t("Play any day so far. Only a puzzle begun on its own day adds to a streak.")
    : t("No puzzle has come out yet.");
  const task = el("p.task", {}, about);
  return el("section.card", {}, heading(t("Archive")), task, dayList(site, days));
}
