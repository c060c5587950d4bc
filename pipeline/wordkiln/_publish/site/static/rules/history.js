// Results and streaks, worked out from the saved games.

import { slotOf } from "./saves.js";
import { isPerfect } from "./wording.js";

/** A game begun on its day may run on into the next, and still count. */
function keepsStreak({ day, record }) {
  const deadline = day.closes + (day.closes - day.opens);
  return Boolean(record?.result?.solved) && record.begun < day.closes && record.finished < deadline;
}

/** Whether a game left unfinished on its day can still count for the streak. */
export function isCarriedOver({ day, record }, now) {
  if (!record || record.result || now < day.closes) return false;
  return keepsStreak({ day, record: { ...record, finished: now, result: { solved: true } } });
}

/** {day, puzzle, record} for each day so far that has a puzzle of this game, the oldest first. */
export function entries(game, calendar, saves, now) {
  const days = calendar.opened(now).filter((day) => day.puzzles[game]);
  return days.map((day) => {
    const puzzle = day.puzzles[game];
    return { day, puzzle, record: saves.read(slotOf(game, puzzle, day)) };
  });
}

/** The totals over some entries. A day still to be played, or withdrawn, breaks no streak. */
export function totals(history, now) {
  let streak = 0;
  let longest = 0;
  for (const entry of history) {
    const open = now < entry.day.closes || isCarriedOver(entry, now);
    if (keepsStreak(entry)) streak += 1;
    else if (entry.record?.result || !(open || entry.puzzle.withdrawn)) streak = 0;
    longest = Math.max(longest, streak);
  }
  const results = history.map((entry) => entry.record?.result).filter(Boolean);
  return { played: results.length, perfect: results.filter(isPerfect).length, streak, longest };
}
