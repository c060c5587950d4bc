// Results and streaks, worked out from the saved games.

import { openSession } from "./games.js";
import { slotOf } from "./saves.js";

/** What a game counts for: its result, or once an open game counts, the best score reached in it. */
export const resultOf = (record) =>
  record?.result ?? (record?.counted ? record.peak?.result : undefined);

/**
 * The first release saved no `told`, and let no hint spoil a perfect game, so its verdicts stand.
 * In a game that it left open, two hints at one word mean that the next word was named.
 */
const isHelped = ({ hints, told }) =>
  told && (told.length > 0 || new Set(hints).size < hints.length);

export const isBest = (result) => Boolean(result?.solved) && result.score === result.best;

export const isPerfect = (record) => isBest(resultOf(record)) && !isHelped(record);

/** A game begun on its day may run on into the next, and still count. */
const deadline = (day) => day.closes + (day.closes - day.opens);

export const keepsStreak = ({ day, record }) =>
  Boolean(record?.counted) && record.begun < day.closes && record.counted < deadline(day);

/** Whether a game left unfinished on its day can still count for the streak. */
export function isCarriedOver({ day, puzzle, record }, now) {
  if (!record || resultOf(record) || puzzle.withdrawn) return false;
  return record.begun < day.closes && day.closes <= now && now < deadline(day);
}

export const canStillCount = (entry, now) =>
  now < entry.day.closes ? !entry.record?.result : isCarriedOver(entry, now);

/**
 * {day, puzzle, slot, record, isExcused} for each day so far with a puzzle of this game, the oldest
 * first. A day is excused if it could not be played, through no fault of the player's.
 */
export function entries(game, { calendar, saves, now }) {
  const { gaps } = saves;
  const days = calendar.opened(now()).filter((day) => day.puzzles[game]);
  return days.map((day) => {
    const puzzle = day.puzzles[game];
    const slot = slotOf(game, puzzle, day);
    const wasMissing = gaps.some(([from, to]) => from <= day.opens && day.opens <= to);
    const isExcused = Boolean(puzzle.withdrawn || day.late || wasMissing);
    return { day, puzzle, slot, record: saves.read(slot), isExcused };
  });
}

export function tally(records) {
  return { played: records.filter(resultOf).length, perfect: records.filter(isPerfect).length };
}

/**
 * A game's totals. An excused day is passed over. A day that can still count ends no streak, but
 * joins the days before and after it only once it does count.
 */
export function totals(game, site) {
  const history = entries(game, site);
  let [run, streak, longest] = [0, 0, 0];
  for (const entry of history) {
    if (keepsStreak(entry)) run += 1;
    else if (!entry.isExcused) {
      run = 0;
      if (!canStillCount(entry, site.now())) streak = 0;
    }
    streak = Math.max(streak, run);
    longest = Math.max(longest, run);
  }
  // It is saved, as a later upload may have fewer days, or excuse fewer.
  longest = site.saves.noteStreak(game, longest);
  return { ...tally(history.map((entry) => entry.record)), streak, longest };
}

/** Save what open games have earned unawares: by a changed list, or under an earlier release. */
export function settleOpenGames(site) {
  const settle = (game, { puzzle, slot, record = site.saves.read(slot) }) => {
    if (!record || record.result || puzzle.withdrawn) return;
    if (record.peak?.result.score >= record.chain.length - 1 && !puzzle.revised) return;
    const { lost, counted, peak, finished, result } = openSession(site, game, puzzle, record);
    // A game that has lost words waits to be opened, so that the player is told of them.
    if (lost.length || !(peak || result)) return;
    site.saves.write(slot, { ...record, counted, peak, finished, result });
  };
  for (const game of site.games) for (const entry of entries(game, site)) settle(game, entry);
  for (const puzzle of site.extras.all()) {
    settle("survival", { puzzle, slot: slotOf("survival", puzzle) });
  }
}
