// The rules of one game of Anagram Survival. A chain is the words so far, the start first.

import { accentNote, bare } from "./accents.js";
import { missingLetter, Plan, wordsInside } from "./chains.js";
import { patternOf } from "./patterns.js";
import { sentences, t, tn } from "./text.js";
import { lettersOf } from "./words.js";

const MOST_PATTERNS = 3;
const LEAST_WITH_KEY_LETTER = 3;

const PLAYABLE = {
  common: (word) => word.common,
  polite: (word) => !word.sensitive,
  all: () => true,
};

/** The steps to a result's best score, rising: {name, score}. Of equal ones the grander stays. */
export function goalsOf({ goals }, { best, common = best }) {
  const scores = Object.entries({ good: goals?.good, great: goals?.great, common, best });
  const steps = scores.map(([name, score]) => ({ name, score })).filter(({ score }) => score > 0);
  return steps.filter((step, at) => steps.slice(at + 1).every(({ score }) => step.score < score));
}

export class Survival {
  #inside;
  #plans = {};

  /** A `puzzle` that comes without its scores has them worked out. */
  constructor(puzzle, { words, language }) {
    Object.assign(this, { puzzle, words, language });
    this.start = words.find(puzzle.start);
    if (puzzle.max_score) return;
    const score = (kind) => this.#plan(kind).finish([this.start]).length;
    this.puzzle = { ...puzzle, max_score: score("all"), common_score: score("common") };
  }

  /** Why a word cannot come next, or null if it can. */
  refusal(chain, next) {
    const { language } = this;
    const [supply, letters] = [chain.at(-1), next].map(lettersOf);
    const [last, word] = [chain.at(-1), next].map((each) => language.show(each.text));
    if (chain.includes(next)) return t("{word} has been used already.", { word });
    const missing = missingLetter(letters, supply);
    if (!missing) return this.#keyLetterRefusal(next);
    const values = { last, word, letter: language.upper(missing) };
    return sentences(
      supply.includes(missing)
        ? t("{last} has too few of the letter {letter} for {word}.", values)
        : t("{last} has no {letter} for {word}.", values),
      !missingLetter(letters.map(bare), supply.map(bare)) &&
        accentNote([missing], supply, language),
    );
  }

  /** A lesser dead end does not end the game, since the player may undo. */
  isOver(chain) {
    return chain.length > this.puzzle.max_score;
  }

  isStuck(chain) {
    return !this.#moves(chain).length;
  }

  /** Whether the game counts as played although it goes on: at a goal, or at a dead end. */
  counts(chain) {
    const [lowest] = goalsOf(this.puzzle, this.result(chain));
    return chain.length > lowest.score || this.isStuck(chain);
  }

  status(chain) {
    return sentences(
      t("Score {score}.", { score: chain.length - 1 }),
      this.isStuck(chain)
        ? t("No word is left. This score counts, or you can undo to beat it.")
        : this.counts(chain) && t("It counts already."),
    );
  }

  /** Patterns of the best common words, or to rarer ones after those; then a word. */
  hints(chain) {
    const kind = ["common", "polite"].find((each) => this.#plan(each).goodMoves(chain).length);
    if (!kind) {
      const text = this.isStuck(chain) ? t("No word is left.") : t("The rest you must find alone.");
      return [{ kind: "note", words: [], text: sentences(text, this.#undoAdvice(chain)) }];
    }
    const moves = this.#plan(kind).goodMoves(chain);
    const more = this.#plan(kind).finish(chain).length;
    const text = sentences(
      kind === "common"
        ? tn("{count} more common word in reach.", "{count} more common words in reach.", more)
        : tn("{count} more rare word in reach.", "{count} more rare words in reach.", more),
      this.#undoAdvice(chain),
    );
    // A pattern must fit no word that is as likely a guess but loses, and no sensitive one.
    const misleads = (word) => word.sensitive || (PLAYABLE[kind](word) && !moves.includes(word));
    const rivals = this.#moves(chain).filter(misleads);
    const all = moves.map((move) => patternOf(move, rivals, this.language));
    const patterns = [...new Set(all)].slice(0, MOST_PATTERNS);
    const words = patterns.map((pattern) => moves[all.indexOf(pattern)].text);
    const word = this.language.show(words[0]);
    return [
      { kind: "pattern", words, patterns, text },
      patterns[0].includes("_") && {
        kind: "word",
        words: [words[0]],
        text: sentences(t("Try {word}.", { word }), text),
      },
    ].filter(Boolean);
  }

  result(chain) {
    const { max_score: best, common_score: common } = this.puzzle;
    return { solved: chain.length > 1, score: chain.length - 1, best, common };
  }

  solutions() {
    const solve = (kind) => [this.start, ...this.#plan(kind).finish([this.start])];
    const [common, best] = [solve("common"), solve("all")];
    const titles = [
      tn("Common best: {count} word", "Common best: {count} words", common.length - 1),
      tn("Best: {count} word", "Best: {count} words", best.length - 1),
    ];
    const both = [common, best].map((chain, at) => ({ title: titles[at], chain }));
    return common.length < best.length ? both : both.slice(1);
  }

  /** Names the lowest goal that this chain has put out of reach, if any. */
  #undoAdvice(chain) {
    const reach = (kind) => chain.length - 1 + this.#plan(kind).finish(chain).length;
    const [withCommon, withAll] = [reach("common"), reach("all")];
    const isLost = ({ score }) => score > (score > this.puzzle.common_score ? withAll : withCommon);
    const goal = goalsOf(this.puzzle, this.result(chain)).find(isLost);
    if (!goal) return null;
    return goal.score > withAll
      ? t("To reach {score}, you must undo.", goal)
      : t("To reach {score} with common words, you must undo.", goal);
  }

  #keyLetterRefusal(next) {
    const { language } = this;
    const key = this.puzzle.key_letter;
    if (!key) return null;
    const letters = lettersOf(next);
    const values = { word: language.show(next.text), letter: language.upper(key) };
    if (!letters.includes(key)) {
      const lacks = t("{word} lacks the key letter, {letter}.", values);
      return sentences(lacks, accentNote([key], letters, language));
    }
    if (letters.length >= LEAST_WITH_KEY_LETTER) return null;
    return t("{word} is too short: words need three letters or more.", values);
  }

  /** The words that this puzzle allows at all. */
  get #playable() {
    return (this.#inside ??= wordsInside(this.words, this.puzzle.start).filter(
      (word) => !this.#keyLetterRefusal(word),
    ));
  }

  /** The words that can come next. */
  #moves(chain) {
    const supply = lettersOf(chain.at(-1));
    const fits = (word) => !missingLetter(lettersOf(word), supply) && !chain.includes(word);
    return this.#playable.filter(fits);
  }

  #plan(kind) {
    return (this.#plans[kind] ??= new Plan(this.start, this.#playable.filter(PLAYABLE[kind])));
  }
}
