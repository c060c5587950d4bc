// The rules of one duel, and perfect play in it. A chain is the start, then the player's words and
// the opponent's in turn.

import { t } from "./text.js";

const isWin = (movesLeft) => movesLeft % 2 === 1;

/** The higher the better for whoever is to move: a quick win, a slow win, a slow loss, a quick. */
const worth = (movesLeft) => (isWin(movesLeft) ? 1 : -1) / (movesLeft + 1);

export class Duel {
  #cards;
  #near;
  #solved = new Map();

  constructor(puzzle, { words, language, graph }) {
    Object.assign(this, { puzzle, words, language, graph });
    this.start = words.find(puzzle.start);
    this.board = puzzle.board.map((text) => words.find(text));
    this.#cards = [this.start, ...this.board];
    const places = [...this.#cards.keys()];
    this.#near = this.#cards.map((word) =>
      places.filter((at) => graph.move(word, this.#cards[at])),
    );
  }

  /** Why a word cannot come next, or null if it can. */
  refusal(chain, word) {
    const values = { word: this.language.show(word.text) };
    if (chain.includes(word)) return t("{word} has been used already.", values);
    if (!this.board.includes(word)) return t("{word} is not on the board.", values);
    return this.graph.refusal(chain.at(-1), word, this.language);
  }

  /** The best next word for whoever is to move, or undefined if there is none. */
  reply(chain) {
    return this.#cards[this.#bestPlay(chain).next];
  }

  /** How many more moves of their own the player needs, or null if the opponent can stop them. */
  movesToWin(chain) {
    const { left } = this.#bestPlay(chain);
    return isWin(left) ? (left + 1) / 2 : null;
  }

  /** Only a win ends the game: after a loss the player may try again. */
  isOver(chain) {
    return chain.length % 2 === 0 && !this.reply(chain);
  }

  isLost(chain) {
    return chain.length % 2 === 1 && !this.reply(chain);
  }

  result(chain, tries) {
    return { solved: this.isOver(chain), score: tries, best: 1 };
  }

  solutions() {
    const chain = [this.start];
    for (let word; (word = this.reply(chain));) chain.push(word);
    return [{ title: t("The winning line"), chain }];
  }

  #bestPlay(chain) {
    const places = chain.map((word) => this.#cards.indexOf(word));
    const used = places.reduce((bits, place) => bits | (1 << place), 0);
    return this.#solve(places.at(-1), used);
  }

  /** Best play from the card at `last`: the `next` card, and the moves `left` to the end. */
  #solve(last, used) {
    const key = used * this.#cards.length + last;
    if (!this.#solved.has(key)) {
      let best = { left: 0 };
      for (const next of this.#near[last].filter((place) => !(used & (1 << place)))) {
        const left = 1 + this.#solve(next, used | (1 << next)).left;
        if (worth(left) > worth(best.left)) best = { next, left };
      }
      this.#solved.set(key, best);
    }
    return this.#solved.get(key);
  }
}
