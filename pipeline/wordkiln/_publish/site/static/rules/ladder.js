// The rules of one ladder. A chain is the words so far, the start first.

import { sentences, t, tn } from "./text.js";
import { lettersOf } from "./words.js";

// More moves than any route has.
const RARE_WORD_COST = 1000;

const isCommon = (word) => word.common;
const isPolite = (word) => !word.sensitive;
const isAny = () => true;

function whereToMove({ kind, place }, length) {
  if (kind === "anagram") return t("Rearrange the letters.");
  if (kind === "replace") return t("Change letter {number}.", { number: place + 1 });
  if (kind === "delete") return t("Drop letter {number}.", { number: place + 1 });
  if (place === 0) return t("Add a letter at the start.");
  if (place === length) return t("Add a letter at the end.");
  return t("Add a letter after letter {number}.", { number: place });
}

export class Ladder {
  #routes = new Map();

  constructor(puzzle, { words, language, graph, clues }) {
    Object.assign(this, { puzzle, words, language, graph, clues });
    this.start = words.find(puzzle.start);
    this.end = words.find(puzzle.end);
  }

  /** Why a word cannot come next, or null if it can. */
  refusal(chain, word) {
    const { graph, language } = this;
    if (word !== chain.at(-1)) return graph.refusal(chain.at(-1), word, language);
    return t("You are on {word} already.", { word: language.show(word.text) });
  }

  isOver(chain) {
    return chain.at(-1) === this.end;
  }

  status(chain) {
    return tn("{count} move so far.", "{count} moves so far.", chain.length - 1);
  }

  /** The next word's clue, then where to change the last word, then into what; or a way back. */
  hints(chain) {
    const shortest = this.#route(chain.at(-1), isAny);
    const from = this.#bestPlace(chain);
    const way = this.#way(chain[from]);
    if (!way) {
      const text = shortest
        ? t("The rest you must find alone.")
        : t("There is no way on from here.");
      return [{ kind: "note", words: [], text }];
    }
    const [last, next] = way;
    const left = way.length - 1;
    const fewest = chain.length - 1 + shortest.length - 1;
    const extra = from + left - fewest;
    const cost =
      extra > 0 &&
      tn(
        "This way costs {count} extra move, to avoid an odd word.",
        "This way costs {count} extra moves, to avoid odd words.",
        extra,
      );
    if (from < chain.length - 1) {
      const back = t("Go back to {word}.", { word: this.language.show(last.text) });
      return [{ kind: "back", words: [last.text], text: sentences(back, cost) }];
    }
    const clue = next !== this.end && this.#clueFor(next);
    const hint = (kind, advice) => ({
      kind,
      words: [next.text],
      clue,
      text: sentences(
        tn("{count} move to go.", "{count} moves to go.", left),
        advice,
        cost,
        fewest > this.puzzle.par && t("To make par, you must undo."),
      ),
    });
    return [
      clue && hint("clue"),
      hint(`from ${last.text}`, whereToMove(this.graph.move(last, next), lettersOf(last).length)),
      hint("word", t("Try {word}.", { word: this.language.show(next.text) })),
    ].filter(Boolean);
  }

  result(chain) {
    return { solved: this.isOver(chain), score: chain.length - 1, best: this.puzzle.par };
  }

  solutions() {
    const chain = this.#route(this.start, isAny);
    const moves = chain?.length - 1;
    const title = tn("A shortest route: {count} move", "A shortest route: {count} moves", moves);
    return [{ title, chain }];
  }

  /** A word's plain clue; but on a ladder for children, the one that was chosen for them. */
  #clueFor(word) {
    const { clues, plain_clues: plain, clue_level: level } = this.puzzle;
    const clue = this.clues?.get(word.text);
    return (level === "child" && clues[plain.indexOf(clue)]) || clue;
  }

  /** Where in the chain to go on from: its end, unless an earlier word was nearer to the goal. */
  #bestPlace(chain) {
    const distances = chain.map((word, at) => {
      const way = this.#way(word);
      if (!way || (word.sensitive && at < chain.length - 1)) return Infinity;
      return way.length + RARE_WORD_COST * !way.slice(1, -1).every(isCommon);
    });
    const totals = distances.map((each, at) => (each < distances.at(-1) ? at + each : Infinity));
    return totals.lastIndexOf(Math.min(...totals));
  }

  /** The route that hints take: on common words if it can, and never through a sensitive one. */
  #way(word) {
    return this.#route(word, isCommon) ?? this.#route(word, isPolite);
  }

  /** It keeps to the setter's route, known by its plain clues, or else to words that have a clue. */
  #route(word, allowed) {
    const { clues, plain_clues: own = clues } = this.puzzle;
    const dislike = ({ text }) => {
      const clue = this.clues?.get(text);
      return !clue ? 2 : own?.includes(clue) ? 0 : 1;
    };
    if (!this.#routes.has(allowed)) this.#routes.set(allowed, new Map());
    const known = this.#routes.get(allowed);
    if (!known.has(word)) known.set(word, this.graph.bestRoute(word, this.end, dislike, allowed));
    return known.get(word);
  }
}
