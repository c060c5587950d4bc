// The rules of one ladder. A chain is the words so far, the start first.

import { sentences, t, tn } from "./text.js";
import { lettersOf } from "./words.js";

function whereToMove({ kind, place }, length) {
  if (kind === "anagram") return t("Rearrange the letters.");
  if (kind === "replace") return t("Change letter {number}.", { number: place + 1 });
  if (kind === "delete") return t("Drop letter {number}.", { number: place + 1 });
  if (place === 0) return t("Add a letter at the start.");
  if (place === length) return t("Add a letter at the end.");
  return t("Add a letter after letter {number}.", { number: place });
}

export class Ladder {
  constructor(puzzle, { words, language, graph, clues }) {
    Object.assign(this, { puzzle, words, language, graph, clues });
    this.start = words.find(puzzle.start);
    this.end = words.find(puzzle.end);
  }

  /** Why a word cannot come next, or null if it can. */
  refusal(chain, word) {
    const { graph, language } = this;
    if (word !== chain.at(-1)) return graph.refusal(chain.at(-1), word, language);
    return t("You are on {word} already.", { word: language.upper(word.text) });
  }

  isOver(chain) {
    return chain.at(-1) === this.end;
  }

  status(chain) {
    return tn("{count} move so far.", "{count} moves so far.", chain.length - 1);
  }

  /** The next word's clue, then where to change the last word, then into what. */
  hints(chain) {
    const route = this.#routeFrom(chain.at(-1));
    if (!route) return [{ kind: "note", words: [], text: t("There is no way on from here.") }];
    const [last, next] = route;
    const left = route.length - 1;
    const isLate = chain.length - 1 + left > this.puzzle.par;
    const clue = next !== this.end && this.clues?.get(next.text);
    const hint = (kind, advice) => ({
      kind,
      // The goal is in plain sight, so a hint about it tells nothing.
      words: next === this.end ? [] : [next.text],
      clue,
      text: sentences(
        tn("{count} move to go.", "{count} moves to go.", left),
        advice,
        isLate && t("To make par, you must undo."),
      ),
    });
    const where = whereToMove(this.graph.move(last, next), lettersOf(last).length);
    const word = this.language.upper(next.text);
    return [
      clue && hint("clue"),
      hint(`from ${last.text}`, where),
      !next.sensitive && hint("word", t("Try {word}.", { word })),
    ].filter(Boolean);
  }

  result(chain) {
    return { solved: this.isOver(chain), score: chain.length - 1, best: this.puzzle.par };
  }

  solutions() {
    const chain = this.#routeFrom(this.start);
    const moves = chain?.length - 1;
    const title = tn("A shortest route: {count} move", "A shortest route: {count} moves", moves);
    return [{ title, chain }];
  }

  /** It keeps to the setter's route, known by its clues, or else to words that have a clue. */
  #routeFrom(word) {
    const dislike = ({ text }) => {
      const clue = this.clues?.get(text);
      return !clue ? 2 : this.puzzle.clues?.includes(clue) ? 0 : 1;
    };
    return this.graph.bestRoute(word, this.end, dislike);
  }
}
