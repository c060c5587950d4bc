// The rules of one game of Anagram Survival. A chain is the words so far, the start first.

import { missingLetter, Plan, wordsInside } from "./chains.js";
import { counted } from "./wording.js";
import { lettersOf } from "./words.js";

const MOST_CLUES = 3;

const PLAYABLE = {
  common: (word) => word.common,
  polite: (word) => !word.sensitive,
  all: () => true,
};

export class Survival {
  #inside;
  #plans = {};

  constructor(puzzle, { words, language }) {
    Object.assign(this, { puzzle, words, language });
    this.start = words.find(puzzle.start);
    this.#inside = wordsInside(words, puzzle.start);
  }

  /** Why a word cannot come next, or null if it can. */
  refusal(chain, word) {
    const supply = lettersOf(chain.at(-1));
    const [before, after] = [chain.at(-1), word].map((each) => this.language.upper(each.text));
    if (chain.includes(word)) return `${after} has been used already.`;
    const missing = missingLetter(lettersOf(word), supply);
    if (!missing) return null;
    const shortage = supply.includes(missing) ? "too few of the letter" : "no";
    return `${before} has ${shortage} ${this.language.upper(missing)} for ${after}.`;
  }

  /** A lesser dead end does not end the game, since the player may undo. */
  isOver(chain) {
    return chain.length > this.puzzle.max_score;
  }

  isStuck(chain) {
    const supply = lettersOf(chain.at(-1));
    const fits = (word) => !missingLetter(lettersOf(word), supply) && !chain.includes(word);
    return !this.#inside.some(fits);
  }

  status(chain) {
    const stuck = this.isStuck(chain) ? " No word is left: undo, or finish here." : "";
    return `Score ${chain.length - 1}.${stuck}`;
  }

  /** Hangman clues to the best common words, or rarer ones after those; if `plainer`, a word. */
  hint(chain, plainer) {
    const kind = ["common", "polite"].find((each) => this.#plan(each).goodMoves(chain).length);
    if (!kind) {
      const text = this.isStuck(chain) ? this.status(chain) : "What is left, you must find alone.";
      return { text, patterns: [], free: true };
    }
    const moves = this.#plan(kind).goodMoves(chain);
    const more = this.#plan(kind).finish(chain).length;
    const reach = `${counted(more, `more ${kind === "common" ? "common" : "rare"} word`)} in reach.`;
    if (plainer)
      return { text: `Try ${this.language.upper(moves[0].text)}. ${reach}`, patterns: [] };
    const patterns = [...new Set(moves.map((word) => this.language.clue(word.text)))];
    return { text: reach, patterns: patterns.slice(0, MOST_CLUES) };
  }

  result(chain) {
    const { max_score: best, common_score: common } = this.puzzle;
    return { solved: chain.length > 1, score: chain.length - 1, best, common };
  }

  solutions() {
    const solve = (kind) => [this.start, ...this.#plan(kind).finish([this.start])];
    const best = { title: "Best", chain: solve("all") };
    const common = { title: "Common best", chain: solve("common") };
    return common.chain.length < best.chain.length ? [common, best] : [best];
  }

  #plan(kind) {
    return (this.#plans[kind] ??= new Plan(this.start, this.#inside.filter(PLAYABLE[kind])));
  }
}
