// The accepted words, and what is known about each.

import { standsFor } from "./accents.js";
import { plainShapes, splitLetters } from "./letters.js";

const KINDS = ["common", "uncommon", "sensitive"];

export function append(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

/** The words of a line. A number stands for so many characters of the word before: `chat 4on`. */
function unpacked(line) {
  let word = "";
  return line.split(" ").map((packed) => {
    const shared = parseInt(packed) || 0;
    return (word = word.slice(0, shared) + packed.slice(shared && String(shared).length));
  });
}

/** A word is {text, rarity, common, sensitive}, and there is one such object for each. */
export class WordList {
  #byKey = new Map();

  /** In `data`, each kind has a line of words for each grade of rarity, the best known first. */
  constructor(data) {
    let rarity = 0;
    for (const kind of KINDS) {
      const common = kind === "common";
      const sensitive = kind === "sensitive";
      for (const line of data[kind] ? data[kind].split("\n") : []) {
        rarity += 1;
        for (const text of unpacked(line)) {
          this.#byKey.set(plainShapes(text), { text, rarity, common, sensitive });
        }
      }
    }
  }

  /** The word with this folded spelling, or undefined. */
  find(text) {
    return this.#byKey.get(plainShapes(text));
  }

  get size() {
    return this.#byKey.size;
  }

  /** The words that folded text may mean: its own, then those with more accents. */
  meantBy(text, language) {
    const alike = [...this].filter((word) => standsFor(text, word.text, language));
    return [...new Set([this.find(text), ...alike])].filter(Boolean);
  }

  [Symbol.iterator]() {
    return this.#byKey.values();
  }
}

export const lettersOf = (word) => splitLetters(word.text);

/** What a word shares with its anagrams. */
export const classKey = (word) => lettersOf(word).sort().join(" ");

export const alphabetically = (one, other) => (one.text > other.text) - (one.text < other.text);

export const bestKnownFirst = (one, other) =>
  one.rarity - other.rarity || alphabetically(one, other);
