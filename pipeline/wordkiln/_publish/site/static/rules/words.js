// The accepted words, and what is known about each.

import { splitLetters } from "./letters.js";

const KINDS = ["common", "uncommon", "sensitive"];

const keyOf = (text) => text.replaceAll("ς", "σ");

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
        for (const text of line.split(" ")) {
          this.#byKey.set(keyOf(text), { text, rarity, common, sensitive });
        }
      }
    }
  }

  /** The word with this folded spelling, or undefined. */
  find(text) {
    return this.#byKey.get(keyOf(text));
  }

  [Symbol.iterator]() {
    return this.#byKey.values();
  }
}

export const lettersOf = (word) => splitLetters(word.text);

export const alphabetically = (one, other) => (one.text > other.text) - (one.text < other.text);

export const bestKnownFirst = (one, other) =>
  one.rarity - other.rarity || alphabetically(one, other);
