// What a game's address leads to: a round to play, or a notice that says why there is none.

import { dayName } from "../rules/calendar.js";
import { resultOf } from "../rules/history.js";
import { slotOf } from "../rules/saves.js";
import { t } from "../rules/text.js";
import { sizeName } from "../rules/wording.js";
import { button, el, heading, linkButton } from "./dom.js";

function notice(title, text, ...actions) {
  const links = el("div.actions", {}, actions);
  return { notice: el("section.card.empty", {}, heading(title), el("p.task", {}, text), links) };
}

const toArchive = () => linkButton(t("Open the archive"), "#archive", ".primary");

function noDay({ calendar }, now) {
  const next = calendar.next(now);
  const values = { date: dayName(next ?? calendar.days.at(-1)) };
  if (!next) {
    const text = t("The last one came out on {date}. You can still play them all.", values);
    const check = button(t("Check for new ones"), () => location.reload());
    return notice(t("No more puzzles"), text, toArchive(), check);
  }
  if (next === calendar.days[0]) {
    return notice(t("Not started yet"), t("The first puzzle comes out on {date}.", values));
  }
  return notice(t("No puzzle today"), t("The next one comes out on {date}.", values), toArchive());
}

/** Whether a day has a puzzle of this game that the player has yet to finish. */
export function isWaiting(site, game, day) {
  const puzzle = day?.puzzles[game];
  if (!puzzle || puzzle.withdrawn) return false;
  return !resultOf(site.saves.read(slotOf(game, puzzle, day)));
}

/** Where to go after a game: to today's if it was an old one, or else to the day's others. */
function onwardFrom(site, game, day) {
  const today = site.calendar.current(site.now());
  if (day !== today && isWaiting(site, game, today)) {
    return { label: t("Play today's puzzle"), href: `#${game}` };
  }
  const other = site.games.find((each) => each !== game && isWaiting(site, each, day));
  if (!other) return { label: t("Your results"), href: "#results" };
  const labels = { ladder: t("Play Ladder"), survival: t("Play Survival"), duel: t("Play Duel") };
  return { label: labels[other], href: day === today ? `#${other}` : `#${other}/${day.date}` };
}

/** The round of a date, or without one, of the present day. */
export function dailyRound(site, game, date) {
  const now = site.now();
  const day = date
    ? site.calendar.opened(now).find((each) => each.date === date)
    : site.calendar.current(now);
  if (!day && !date) return noDay(site, now);
  if (!day) {
    return notice(t("No such puzzle"), t("Nothing has come out for that day."), toArchive());
  }
  const puzzle = day.puzzles[game];
  if (puzzle?.withdrawn) {
    const text = t("The word list has changed, and this puzzle can no longer be played.");
    return notice(t("Withdrawn"), text, toArchive());
  }
  const onward = () => onwardFrom(site, game, day);
  if (!puzzle) {
    const { label, href } = onward();
    const text = t("This day has no puzzle of this game.");
    return notice(t("No puzzle"), text, linkButton(label, href, ".primary"));
  }
  const label = t("#{number}", day);
  const caption = `${label} · ${dayName(day)}`;
  return { round: { game, puzzle, day, label, caption, onward, address: `#${game}/${day.date}` } };
}

export const extraAddress = ({ size, id }) => `#extra/${size}/${id}`;

/** The extra game with an id; or else, of the unfinished of its size, the one played last. */
export function extraRound(site, size, id) {
  const puzzles = site.extras.all().filter((puzzle) => puzzle.size === size);
  const recordOf = (puzzle) => site.saves.read(slotOf("survival", puzzle));
  const open = puzzles.filter((puzzle) => !recordOf(puzzle)?.result && !recordOf(puzzle)?.stuck);
  const playedAt = (puzzle) => recordOf(puzzle)?.moved ?? recordOf(puzzle)?.begun ?? 0;
  const puzzle = id
    ? puzzles.find((each) => each.id === id)
    : [...open].sort((one, other) => playedAt(other) - playedAt(one))[0];
  if (!puzzle && id) {
    const another = linkButton(t("Play another"), `#extra/${size}`, ".primary");
    return notice(t("No such puzzle"), t("That extra game is no longer offered."), another);
  }
  if (!puzzle) {
    return notice(t("No more of this size"), t("Try another size, or a past day."), toArchive());
  }
  const place = puzzles.indexOf(puzzle);
  const others = [...puzzles.slice(place + 1), ...puzzles.slice(0, place)];
  const next = others.find((each) => open.includes(each));
  const caption = t("Extra game {number} · {size}", { number: place + 1, size: sizeName(size) });
  const swap = next && extraAddress(next);
  const onward = () => ({ label: t("Play another"), href: swap ?? `#extra/${size}` });
  const address = extraAddress(puzzle);
  return {
    round: { game: "survival", puzzle, label: `(${caption})`, caption, onward, address, swap },
  };
}
