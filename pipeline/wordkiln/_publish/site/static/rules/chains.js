// Best play in Anagram Survival.

import { SHAPES, splitLetters } from "./letters.js";
import { bestKnownFirst, classKey, lettersOf } from "./words.js";

// Far enough apart that no sum of lesser costs along a chain outweighs one greater cost.
const SENSITIVE_COST = 1e6;
const UNCOMMON_COST = 1e3;

const costOf = (word) =>
  word.sensitive * SENSITIVE_COST + !word.common * UNCOMMON_COST + Math.log(word.rarity) / 20;

const strongestFirst = (one, other) => other.best - one.best || one.cost - other.cost;

/** The first of `letters` that `supply` cannot provide, or undefined if they all fit. */
export function missingLetter(letters, supply) {
  const left = [...supply];
  return letters.find((letter) => {
    const place = left.indexOf(letter);
    if (place >= 0) left[place] = null;
    return place < 0;
  });
}

/** The words that can be spelt from a text, the best known first. */
export function wordsInside(words, text) {
  const supply = splitLetters(text);
  // Words hold only letters and marks, and none of those means anything in a character class.
  const likely = new RegExp(`^[${supply.join("")}${SHAPES}]+$`, "u");
  const fits = (word) => likely.test(word.text) && !missingLetter(lettersOf(word), supply);
  return [...words].filter(fits).sort(bestKnownFirst);
}

/**
 * Best play with the `playable` words, which all fit inside `start`.
 *
 * It uses up a letter class and then moves to the strongest class that fits inside. Of equally
 * long chains it takes the fewest sensitive words, then the fewest uncommon, then the best known.
 */
export class Plan {
  #alphabet;
  #classes = new Map();
  #ranked = [];

  constructor(start, playable) {
    this.#alphabet = [...new Set(lettersOf(start))];
    for (const word of playable) {
      const key = classKey(word);
      if (!this.#classes.has(key)) this.#classes.set(key, { ...this.#shape(word), words: [] });
      this.#classes.get(key).words.push(word);
    }
    const classes = [...this.#classes.values()];
    for (let size = 1; size <= lettersOf(start).length; size += 1) {
      const level = classes.filter((each) => each.size === size);
      for (const each of level) this.#score(each);
      this.#ranked = [...this.#ranked, ...level].sort(strongestFirst);
    }
  }

  /** The longest run of words that can still follow a chain. */
  finish(chain) {
    const rest = this.#unusedAnagrams(chain);
    let next = this.#classesInside(chain.at(-1))[0];
    for (; next; next = next.follow) rest.push(...next.words);
    return rest;
  }

  /** Every next word that keeps the best score in reach, the best known first. */
  goodMoves(chain) {
    const anagrams = this.#unusedAnagrams(chain);
    if (anagrams.length) return anagrams;
    const inside = this.#classesInside(chain.at(-1));
    const strongest = inside.filter((each) => each.best === inside[0].best);
    return strongest.flatMap((each) => each.words).sort(bestKnownFirst);
  }

  #score(outer) {
    outer.follow = this.#ranked.find((inner) => fitsInside(inner, outer));
    outer.best = outer.words.length + (outer.follow?.best ?? 0);
    outer.cost = outer.words.reduce((sum, word) => sum + costOf(word), outer.follow?.cost ?? 0);
  }

  #shape(word) {
    const letters = lettersOf(word);
    const counts = this.#alphabet.map((letter) => letters.filter((each) => each === letter).length);
    return { size: letters.length, counts };
  }

  #classesInside(word) {
    const outer = this.#shape(word);
    return this.#ranked.filter((inner) => fitsInside(inner, outer));
  }

  /** Words never grow, so the only used ones that still fit are anagrams of the last. */
  #unusedAnagrams(chain) {
    const anagrams = this.#classes.get(classKey(chain.at(-1)))?.words ?? [];
    return anagrams.filter((word) => !chain.includes(word));
  }
}

function fitsInside(inner, outer) {
  return inner.size < outer.size && inner.counts.every((count, at) => count <= outer.counts[at]);
}
