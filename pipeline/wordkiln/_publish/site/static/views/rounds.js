// What a game's address leads to: a round to play, or a notice that says why there is none.

import { dayName } from "../rules/calendar.js";
import { slotOf } from "../rules/saves.js";
import { capitalised, GAME_NAMES } from "../rules/wording.js";
import { button, el, heading, linkButton } from "./dom.js";

function notice(title, text, ...actions) {
  const links = el("div.actions", {}, actions);
  return { notice: el("section.card.empty", {}, heading(title), el("p.task", {}, text), links) };
}

const toArchive = () => linkButton("Open the archive", "#archive", ".primary");

function noDay({ calendar }, now) {
  const next = calendar.next(now);
  if (!next) {
    const text = `The last one came out on ${dayName(calendar.days.at(-1))}. You can still play them all.`;
    return notice(
      "No more puzzles",
      text,
      toArchive(),
      button("Check for new ones", () => location.reload()),
    );
  }
  if (next === calendar.days[0])
    return notice("Not started yet", `The first puzzle comes out on ${dayName(next)}.`);
  return notice("No puzzle today", `The next one comes out on ${dayName(next)}.`, toArchive());
}

function onwardFrom(site, game, day) {
  const other = game === "ladder" ? "survival" : "ladder";
  const puzzle = day.puzzles[other];
  if (!puzzle || puzzle.withdrawn || site.saves.read(slotOf(other, puzzle, day))?.result) {
    return { label: "Your results", href: "#results" };
  }
  const date = day === site.calendar.current(site.now()) ? "" : `/${day.date}`;
  return { label: `Play ${capitalised(other)}`, href: `#${other}${date}` };
}

/** The round of a date, or without one, of the present day. */
export function dailyRound(site, game, date) {
  const now = site.now();
  const day = date
    ? site.calendar.opened(now).find((each) => each.date === date)
    : site.calendar.current(now);
  if (!day && !date) return noDay(site, now);
  if (!day) return notice("No such puzzle", "Nothing has come out for that day.", toArchive());
  const puzzle = day.puzzles[game];
  if (puzzle?.withdrawn) {
    return notice(
      "Withdrawn",
      "The word list has changed, and this puzzle can no longer be played.",
      toArchive(),
    );
  }
  const onward = onwardFrom(site, game, day);
  if (!puzzle) {
    const link = linkButton(onward.label, onward.href, ".primary");
    return notice("No puzzle", `This day has no ${GAME_NAMES[game]}.`, link);
  }
  const label = `#${day.number}`;
  const caption = `${label} · ${dayName(day)}`;
  return { round: { game, puzzle, day, label, caption, onward } };
}

/** The extra game with an id, or else the first of its size that is not finished. */
export function extraRound(site, size, id) {
  const puzzles = site.extras.get(size) ?? [];
  const isOpen = (puzzle) => !site.saves.read(slotOf("survival", puzzle))?.result;
  const puzzle = puzzles.find((each) => each.id === id) ?? puzzles.find(isOpen);
  if (!puzzle)
    return notice("No more of this size", "Try another size, or a past day.", toArchive());
  const label = `(${size} extra ${puzzles.indexOf(puzzle) + 1})`;
  const caption = `Extra game · ${capitalised(size)}`;
  const onward = { label: "Play another", href: `#extra/${size}` };
  return {
    round: { game: "survival", puzzle, label, caption, onward },
    address: `#extra/${size}/${puzzle.id}`,
  };
}
