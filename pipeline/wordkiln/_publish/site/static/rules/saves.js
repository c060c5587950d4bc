// Games kept in the browser. Each has its own key, so two tabs cannot undo each other's work on
// different puzzles, and one damaged entry costs one game.

const FORMAT_VERSION = 1;

const isTexts = (value) => Array.isArray(value) && value.every((each) => typeof each === "string");

const isCount = (value) => Number.isInteger(value) && value >= 0;

function isResult(result) {
  return typeof result?.solved === "boolean" && isCount(result.score) && isCount(result.best);
}

/** The record in a stored text, or null if it is damaged or of another version. */
function parse(text) {
  try {
    const { format_version: version, chain, hints, begun, finished, result } = JSON.parse(text);
    const sound = version === FORMAT_VERSION && isTexts(chain) && isTexts(hints) && isCount(begun);
    const ended = result === null || (isResult(result) && isCount(finished));
    return sound && ended ? { chain, hints, begun, finished, result } : null;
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
    if (this.#unsaved.has(slot)) return this.#unsaved.get(slot);
    try {
      const text = this.storage().getItem(this.prefix + slot);
      return text === null ? null : parse(text);
    } catch {
      return null;
    }
  }

  /** Keep a record. Gives null, or the reason why it lasts only while the page is open. */
  write(slot, record) {
    const key = this.prefix + slot;
    this.#unsaved.set(slot, record);
    try {
      const old = this.storage().getItem(key);
      if (old !== null && !parse(old)) {
        return "This puzzle has a save that this page cannot read. It is left as it is, so this game is not being saved.";
      }
      this.storage().setItem(key, JSON.stringify({ format_version: FORMAT_VERSION, ...record }));
    } catch {
      return "This browser is not saving your game, so it lasts only while the page is open.";
    }
    this.#unsaved.delete(slot);
    return null;
  }
}
