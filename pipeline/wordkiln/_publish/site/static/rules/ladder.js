// The rules of one ladder. A chain is the words so far, the start first.

import { moveBetween } from "./routes.js";
import { counted } from "./wording.js";
import { lettersOf } from "./words.js";

export class Ladder {
  constructor(puzzle, { words, language, graph }) {
    Object.assign(this, { puzzle, words, language, graph });
    this.start = words.find(puzzle.start);
    this.end = words.find(puzzle.end);
  }

  /** Why a word cannot come next, or null if it can. */
  refusal(chain, word) {
    const last = chain.at(-1);
    const [before, after] = [last, word].map((each) => this.language.upper(each.text));
    if (word === last) return `You are on ${after} already.`;
    if (this.graph.keepsLength && lettersOf(last).length !== lettersOf(word).length) {
      return `${after} is not as long as ${before}. ${this.graph.instruction}.`;
    }
    const move = moveBetween(lettersOf(last), lettersOf(word));
    return move ? null : `${after} is more than one change from ${before}.`;
  }

  isOver(chain) {
    return chain.at(-1) === this.end;
  }

  status(chain) {
    return `${counted(chain.length - 1, "move")} so far.`;
  }

  /** Where to change the last word; or, if `plainer`, into what. */
  hint(chain, plainer) {
    const route = this.graph.bestRoute(chain.at(-1), this.end);
    const next = route[1];
    const { kind, place } = moveBetween(lettersOf(route[0]), lettersOf(next));
    const where = { replace: `Change letter ${place + 1}.`, delete: `Drop letter ${place + 1}.` };
    const spelt = plainer && !next.sensitive;
    const advice = spelt
      ? `Try ${this.language.upper(next.text)}.`
      : (where[kind] ?? "Add a letter.");
    const left = route.length - 1;
    const warning = chain.length - 1 + left > this.puzzle.par ? " To make par, you must undo." : "";
    return { text: `${counted(left, "move")} to go. ${advice}${warning}`, patterns: [] };
  }

  result(chain) {
    return { solved: this.isOver(chain), score: chain.length - 1, best: this.puzzle.par };
  }

  solutions() {
    return [{ title: "A shortest route", chain: this.graph.bestRoute(this.start, this.end) }];
  }
}
