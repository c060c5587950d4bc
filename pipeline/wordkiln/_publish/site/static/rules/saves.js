// Games kept in the browser. Each has its own key, so two tabs cannot undo each other's work on
// different puzzles, and one damaged entry costs one game.

import { t } from "./text.js";

export const FORMAT_VERSION = 1;
const GAPS = "gaps";
const LONGEST = "longest";

const isTexts = (value) => Array.isArray(value) && value.every((each) => typeof each === "string");

const isCount = (value) => Number.isInteger(value) && value >= 0;

const isResult = (result) =>
  typeof result?.solved === "boolean" && isCount(result.score) && isCount(result.best);

const isPeak = ({ chain, result }) => isTexts(chain) && isResult(result);

const OPTIONAL = {
  told: isTexts,
  shown: isCount,
  tries: isCount,
  moved: isCount,
  counted: isCount,
  peak: isPeak,
  deadEnd: (deadEnd) => isPeak(deadEnd) && isCount(deadEnd.reached),
};

export const isSlot = (name) => /^\w+:[\w-]+:\w+$/.test(name);

export const isGap = (gap) => Array.isArray(gap) && gap.length === 2 && gap.every(isCount);

/** The record in what was stored, or null if it is damaged or of another version. */
export function recordIn(stored) {
  const { format_version: version, ...record } = stored ?? {};
  const { chain, hints, begun, finished, result, deadEnd } = record;
  const sound = version === FORMAT_VERSION && isTexts(chain) && isTexts(hints) && isCount(begun);
  const ended = result === null || (isResult(result) && isCount(finished));
  const fits = ([name, isSound]) => record[name] == null || isSound(record[name]);
  if (!sound || !ended || !Object.entries(OPTIONAL).every(fits)) return null;
  // Earlier releases saved none of these three, but at most a survival game's best `deadEnd`.
  const counted = deadEnd?.reached ?? (result?.solved ? finished : null);
  return { counted, peak: deadEnd ?? null, stuck: Boolean(deadEnd), ...record };
}

export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The name of a daily puzzle's save; or, without a day, of an extra one's. */
export const slotOf = (game, puzzle, day) => `${game}:${day?.date ?? "extra"}:${puzzle.id}`;

export class Saves {
  #unsaved = new Map();

  /** `storage()` gives localStorage, or throws. `path` is the page's, to keep sites apart. */
  constructor(storage, path) {
    this.storage = storage;
    this.prefix = `wordkiln:${path.replace(/[^/]*$/, "")}:`;
  }

  read(slot) {
    return recordIn(parse(this.#get(slot)));
  }

  /** Keep a record. Gives null, or the reason why it lasts only while the page is open. */
  write(slot, record) {
    const text = JSON.stringify({ format_version: FORMAT_VERSION, ...record });
    const old = this.#stored(slot);
    if (old !== null && !recordIn(parse(old))) {
      this.#unsaved.set(slot, text);
      return t(
        "This puzzle has a save that this page cannot read. It is left as it is, so this game is not being saved.",
      );
    }
    if (this.#set(slot, text)) return null;
    return t("This browser is not saving your game, so it lasts only while the page is open.");
  }

  /** [slot, record] for every game that can be read, or for those in the `wanted` slots. */
  all(wanted = isSlot) {
    const slots = [...new Set([...this.#unsaved.keys(), ...this.#storedNames()])].filter(wanted);
    return slots.map((slot) => [slot, this.read(slot)]).filter(([, record]) => record);
  }

  /** [from, to] for each time that the player came and found that the puzzles had run out. */
  get gaps() {
    const gaps = parse(this.#get(GAPS))?.gaps;
    return Array.isArray(gaps) ? gaps.filter(isGap) : [];
  }

  noteGap(from, to) {
    const gaps = new Map(this.gaps);
    gaps.set(from, Math.max(to, gaps.get(from) ?? 0));
    this.#set(GAPS, JSON.stringify({ format_version: FORMAT_VERSION, gaps: [...gaps] }));
  }

  /** The longest streak of each game that this browser has ever shown. */
  get longest() {
    return parse(this.#get(LONGEST))?.longest ?? {};
  }

  /** Keep a streak if it is the game's longest yet. Gives the longest. */
  noteStreak(game, days) {
    const before = isCount(this.longest[game]) ? this.longest[game] : 0;
    if (!isCount(days) || days <= before) return before;
    const longest = { ...this.longest, [game]: days };
    this.#set(LONGEST, JSON.stringify({ format_version: FORMAT_VERSION, longest }));
    return days;
  }

  #get(name) {
    return this.#unsaved.get(name) ?? this.#stored(name);
  }

  #set(name, text) {
    try {
      this.storage().setItem(this.prefix + name, text);
      this.#unsaved.delete(name);
      return true;
    } catch {
      this.#unsaved.set(name, text);
      return false;
    }
  }

  #stored(name) {
    try {
      return this.storage().getItem(this.prefix + name);
    } catch {
      return null;
    }
  }

  #storedNames() {
    try {
      const keys = Object.keys(this.storage()).filter((key) => key.startsWith(this.prefix));
      return keys.map((key) => key.slice(this.prefix.length));
    } catch {
      return [];
    }
  }
}
