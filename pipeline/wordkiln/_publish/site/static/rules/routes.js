// The edit graph, and the best route between two of its words.

import { accentNote, bare } from "./accents.js";
import { letterCount } from "./letters.js";
import { sentences, t } from "./text.js";
import { alphabetically, append, classKey, lettersOf } from "./words.js";

const SENSITIVE_COST = 1e6;

/** The letters as text, with `filler` in place of `count` of them from `place` on. */
const spliced = (letters, place, count, filler) =>
  letters.slice(0, place).join("") + filler + letters.slice(place + count).join("");

/** How one list of letters becomes another by one edit: {kind, place}, or null if it cannot. */
function letterMove(before, after) {
  const kind = { 0: "replace", 1: "insert", "-1": "delete" }[after.length - before.length];
  const longest = Math.max(before.length, after.length);
  let place = 0;
  while (place < longest && before[place] === after[place]) place += 1;
  if (!kind || place === longest) return null;
  const rest = (letters, changed) => letters.slice(place + changed).join("");
  return rest(before, kind !== "insert") === rest(after, kind !== "delete")
    ? { kind, place }
    : null;
}

export class EditGraph {
  #byLength = null;
  #byPattern = new Map();

  /** A `rule` has the kinds of its `moves`. */
  constructor(words, rule) {
    this.words = words;
    this.kinds = rule.moves;
    this.keepsLength = !rule.moves.includes("insert");
    this.hasAnagrams = rule.moves.includes("anagram");
  }

  get instruction() {
    if (this.keepsLength) {
      return this.hasAnagrams
        ? t("Each move changes one letter, or rearranges them all.")
        : t("Each move changes one letter.");
    }
    return this.hasAnagrams
      ? t("Each move changes, adds or drops one letter, or rearranges them all.")
      : t("Each move changes, adds or drops one letter.");
  }

  /** The move from one word to another: {kind, place}, or null if the rule has none. */
  move(from, to) {
    const edit = letterMove(lettersOf(from), lettersOf(to));
    if (edit) return this.kinds.includes(edit.kind) ? edit : null;
    const rearranges = this.hasAnagrams && from.text !== to.text && classKey(from) === classKey(to);
    return rearranges ? { kind: "anagram", place: -1 } : null;
  }

  /** Why there is no move from one word to another, or null if there is one. */
  refusal(from, to, language) {
    if (this.move(from, to)) return null;
    const values = { last: language.show(from.text), word: language.show(to.text) };
    if (this.keepsLength && lettersOf(from).length !== lettersOf(to).length) {
      return sentences(t("{word} is not the same length as {last}.", values), this.instruction);
    }
    const [before, after] = [from, to].map(({ text }) => ({ text: bare(text) }));
    const turnsOnAccent = before.text === after.text || this.move(before, after);
    return sentences(
      this.hasAnagrams
        ? t("{word} is neither one change from {last} nor an anagram of it.", values)
        : t("{word} is more than one change from {last}.", values),
      turnsOnAccent && accentNote(lettersOf(to), lettersOf(from), language),
    );
  }

  neighbours(word) {
    const letters = lettersOf(word);
    const size = letters.length;
    const found = letters.flatMap((_, place) =>
      this.#matching(size, spliced(letters, place, 1, "_")),
    );
    for (let place = 0; !this.keepsLength && place <= size; place += 1) {
      found.push(...this.#matching(size + 1, spliced(letters, place, 0, "_")));
      found.push(this.words.find(spliced(letters, place, 1, "")));
    }
    if (this.hasAnagrams) found.push(...this.#matching(size, classKey(word)));
    return [...new Set(found)].filter((other) => other && other !== word);
  }

  /**
   * A shortest route by way of words that are `allowed`, with both its ends; or null. Among those it
   * has the fewest sensitive words, then the least `dislike` of its words, then the best-known
   * rarest word, and then it is the alphabetically first.
   */
  bestRoute(start, end, dislike, allowed) {
    const layers = this.#layers(
      start,
      end,
      (word) => allowed(word) || word === start || word === end,
    );
    if (!layers) return null;
    const costOf = (word) => word.sensitive * SENSITIVE_COST + dislike(word);
    let ahead = new Map([[end, { word: end, cost: 0, rarest: 0, steps: [] }]]);
    for (const layer of layers.slice(0, -1).reverse()) {
      const rungs = layer.map((word) => this.#rung(word, costOf(word), ahead, word === start));
      ahead = new Map(rungs.filter(Boolean).map((rung) => [rung.word, rung]));
    }
    let rung = ahead.get(start);
    const { rarest } = rung;
    const route = [start];
    while ((rung = rung.steps.find((step) => step.rarest <= rarest))) route.push(rung.word);
    return route;
  }

  /** The best ways on from a word into the layer `ahead`, or null if there are none. */
  #rung(word, cost, ahead, isStart) {
    const near = this.neighbours(word).sort(alphabetically);
    const ways = near.map((other) => ahead.get(other)).filter(Boolean);
    if (!ways.length) return null;
    const least = Math.min(...ways.map((way) => way.cost));
    const steps = ways.filter((way) => way.cost === least);
    const rarestAhead = Math.min(...steps.map((step) => step.rarest));
    const rarest = isStart ? rarestAhead : Math.max(word.rarity, rarestAhead);
    return { word, cost: least + cost, rarest, steps };
  }

  /** Search from both ends until they meet. Every shortest route has one word in each layer. */
  #layers(start, end, allowed) {
    const sides = [start, end].map((word) => ({ layers: [[word]], seen: new Set([word]) }));
    const [forward, backward] = sides;
    while (!forward.layers.at(-1).some((word) => backward.seen.has(word))) {
      const side =
        forward.layers.at(-1).length <= backward.layers.at(-1).length ? forward : backward;
      const near = new Set(side.layers.at(-1).flatMap((word) => this.neighbours(word)));
      const layer = [...near].filter((word) => !side.seen.has(word) && allowed(word));
      if (!layer.length) return null;
      for (const word of layer) side.seen.add(word);
      side.layers.push(layer);
    }
    const middle = forward.layers.pop().filter((word) => backward.seen.has(word));
    return [...forward.layers, middle, ...backward.layers.reverse().slice(1)];
  }

  /** The words that fit a pattern such as c_t, or a class key. A length is indexed on demand. */
  #matching(length, pattern) {
    if (!this.#byLength) {
      this.#byLength = new Map();
      for (const word of this.words) append(this.#byLength, letterCount(word.text), word);
    }
    if (!this.#byPattern.has(length)) {
      const index = new Map();
      for (const word of this.#byLength.get(length) ?? []) {
        const letters = lettersOf(word);
        letters.forEach((_, place) => append(index, spliced(letters, place, 1, "_"), word));
        if (this.hasAnagrams) append(index, classKey(word), word);
      }
      this.#byPattern.set(length, index);
    }
    return this.#byPattern.get(length).get(pattern) ?? [];
  }
}
