// The accepted words, and what is known about each.

import { bare, standsFor } from "./accents.js";
import { plainShapes, splitLetters } from "./letters.js";

const KINDS = ["common", "uncommon", "sensitive"];

export function append(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

/** A word is {text, rarity, common, sensitive}, and there is one such object for each. */
export class WordList {
  #byKey = new Map();
  #byBareForm = null;

  /** In `data`, each kind has a line of words for each grade of rarity, the best known first. */
  constructor(data) {
    let rarity = 0;
    for (const kind of KINDS) {
      const common = kind === "common";
      const sensitive = kind === "sensitive";
      for (const line of data[kind] ? data[kind].split("\n") : []) {
        rarity += 1;
        for (const text of line.split(" ")) {
          this.#byKey.set(plainShapes(text), { text, rarity, common, sensitive });
        }
      }
    }
  }

  /** The word with this folded spelling, or undefined. */
  find(text) {
    return this.#byKey.get(plainShapes(text));
  }

  /** The words that folded text may mean: its own, then those with more accents. */
  spellings(text) {
    if (!this.#byBareForm) {
      this.#byBareForm = new Map();
      for (const word of this) {
        const form = bare(word.text);
        if (form !== word.text) append(this.#byBareForm, form, word);
      }
    }
    const alike = this.#byBareForm.get(bare(text)) ?? [];
    const meant = [this.find(text), ...alike.filter((word) => standsFor(text, word.text))];
    return [...new Set(meant)].filter(Boolean);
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
