// Results and streaks, worked out from the saved games.

import { openSession } from "./games.js";
import { slotOf } from "./saves.js";

/** What a game counts for: its result, or until it has one, its best dead end. */
export const resultOf = (record) => record?.result ?? record?.deadEnd?.result;

/** A save without `told` was promised no penalty, so only a hint that named a word mars it. */
const isHelped = ({ hints, told }) => told?.length > 0 || new Set(hints).size < hints.length;

export const isBest = (result) => Boolean(result?.solved) && result.score === result.best;

export const isPerfect = (record) => isBest(resultOf(record)) && !isHelped(record);

/** A game begun on its day may run on into the next, and still count. */
const deadline = (day) => day.closes + (day.closes - day.opens);

export function keepsStreak({ day, record }) {
  if (!resultOf(record)?.solved) return false;
  return record.begun < day.closes && (record.deadEnd?.reached ?? record.finished) < deadline(day);
}

/** Whether a game left unfinished on its day can still count for the streak. */
export function isCarriedOver({ day, puzzle, record }, now) {
  if (!record || resultOf(record) || puzzle.withdrawn) return false;
  return record.begun < day.closes && day.closes <= now && now < deadline(day);
}

/**
 * {day, puzzle, record, isExcused} for each day so far with a puzzle of this game, the oldest first.
 * A day is excused if it could not be played, through no fault of the player's.
 */
export function entries(game, { calendar, saves, now }) {
  const { gaps } = saves;
  const days = calendar.opened(now()).filter((day) => day.puzzles[game]);
  return days.map((day) => {
    const puzzle = day.puzzles[game];
    const wasMissing = gaps.some(([from, to]) => from <= day.opens && day.opens <= to);
    const isExcused = Boolean(puzzle.withdrawn || day.late || wasMissing);
    return { day, puzzle, record: saves.read(slotOf(game, puzzle, day)), isExcused };
  });
}

export function tally(records) {
  return { played: records.filter(resultOf).length, perfect: records.filter(isPerfect).length };
}

/** The totals over some entries. A day that is excused, or still to be played, breaks no streak. */
export function totals(history, now) {
  let streak = 0;
  let longest = 0;
  for (const entry of history) {
    const isOpen = now < entry.day.closes ? !entry.record?.result : isCarriedOver(entry, now);
    if (keepsStreak(entry)) streak += 1;
    else if (!isOpen && !entry.isExcused) streak = 0;
    longest = Math.max(longest, streak);
  }
  return { ...tally(history.map((entry) => entry.record)), streak, longest };
}

/** Save what open games have earned unawares: by a changed list, or at a dead end never noted. */
export function settleOpenGames(site) {
  for (const game of site.games) {
    for (const { day, puzzle, record } of entries(game, site)) {
      if (!record || record.result || puzzle.withdrawn) continue;
      if (record.moved && !puzzle.revised) continue;
      const session = openSession(site, game, puzzle, record);
      if (session.wasCutShort || !resultOf(session.record)) continue;
      site.saves.write(slotOf(game, puzzle, day), session.record);
    }
  }
}
