// One player's go at one puzzle, under the rules of any game. docs/site.md describes its record.

import { bare } from "./accents.js";
import { sentences, t } from "./text.js";

const textsOf = (chain) => chain.map((word) => word.text);

export class Session {
  #touched = null;

  /** `saved` is an earlier `record`, or null; `now()` gives the time in milliseconds. */
  constructor(rules, saved, now) {
    this.rules = rules;
    this.now = now;
    this.hints = [...(saved?.hints ?? [])];
    // A game that ended without `told` keeps the verdict that it had; see history.js.
    this.told = saved?.result ? saved.told : [...(saved?.told ?? [])];
    this.tries = saved?.tries ?? 1;
    this.begun = saved?.begun ?? null;
    this.moved = saved?.moved ?? this.begun;
    this.finished = saved?.finished ?? null;
    this.result = saved?.result ?? null;
    this.counted = saved?.counted ?? null;
    this.peak = saved?.peak ?? null;
    this.chain = [rules.start];
    const played = saved?.chain.slice(1) ?? [];
    /** The saved words that a changed word list no longer allows. */
    this.lost = [];
    if (this.result) this.chain.push(...played.map((text) => ({ text })));
    else this.#replay(played);
    // A save without `shown` has only the words at which hints were taken.
    const taken = this.hints.filter((text) => text === this.chain.at(-1).text).length;
    this.shown = this.lost.length ? 0 : (saved?.shown ?? taken);
    if (saved && !this.result) this.#settle();
  }

  get record() {
    const { hints, told, shown, tries, begun, moved, counted, finished, result, peak, stuck } =
      this;
    const chain = textsOf(this.chain);
    return {
      chain,
      hints,
      told,
      shown,
      tries,
      begun,
      moved,
      counted,
      finished,
      result,
      peak,
      stuck,
    };
  }

  /** Whether an open game is at a dead end. */
  get stuck() {
    return !this.result && Boolean(this.rules.isStuck?.(this.chain));
  }

  /** The player is at work. Should the game begin, it begins from the first such moment. */
  touch() {
    this.#touched ??= this.now();
  }

  begin() {
    this.begun ??= this.#touched ?? this.now();
  }

  /**
   * Play typed text, which may lack its accents unless `isExact`. Gives {} if it is played; or, at
   * no cost, the `refusal`, or the `choices` if it could be several legal words.
   */
  play(typed, isExact = false) {
    const { language, words } = this.rules;
    const text = language.fold(typed);
    if (!text) return { refusal: t("Type a word first.") };
    const meant = isExact ? [words.find(text)].filter(Boolean) : words.meantBy(text, language);
    if (!meant.length) {
      const unknown = t("{word} is not in the word list.", { word: language.upper(text) });
      const isNear = words.meantBy(bare(text), language).length > 0;
      return { refusal: sentences(unknown, isNear && t("Check its accents.")) };
    }
    const legal = meant.filter((word) => !this.rules.refusal(this.chain, word));
    if (!legal.length) return { refusal: this.rules.refusal(this.chain, meant[0]) };
    if (legal.length > 1) return { choices: legal };
    this.chain.push(legal[0]);
    const reply = this.rules.reply?.(this.chain);
    if (reply) this.chain.push(reply);
    this.#move();
    return {};
  }

  /** Take back the last word, and give it; or null at the start. */
  undo() {
    if (this.chain.length === 1) return null;
    const word = this.chain.pop();
    this.#move();
    return word;
  }

  tryAgain() {
    this.tries += 1;
    this.chain = [this.rules.start];
    this.#move();
  }

  /** The hint on show, or undefined. It stays until the player moves. */
  get hint() {
    if (!this.shown || this.result) return undefined;
    return this.rules.hints(this.chain).slice(0, this.shown).at(-1);
  }

  /** Show a plainer hint, if there is one. It counts only if it tells something new. */
  askForHint() {
    const hints = this.rules.hints(this.chain);
    if (this.shown >= hints.length) return;
    const hint = hints[this.shown];
    this.shown += 1;
    this.begin();
    const isTold = (word) =>
      [hint.kind, "word"].some((kind) => this.told.includes(`${kind}:${word}`));
    const news = hint.words.filter((word) => !isTold(word));
    this.told.push(...news.map((word) => `${hint.kind}:${word}`));
    if (news.length) this.hints.push(this.chain.at(-1).text);
  }

  /** End the game. If it had scored more before an undo, that is its result. */
  finish(moment = this.now()) {
    const { rules, peak } = this;
    this.begin();
    this.finished = moment;
    this.result = rules.result(this.chain, this.tries);
    if (peak?.result.score > this.result.score && !rules.isOver(this.chain)) {
      this.result = peak.result;
      this.chain = peak.chain.map((text) => ({ text }));
    }
    if (this.result.solved) this.counted ??= moment;
  }

  #move() {
    this.begin();
    this.moved = this.now();
    this.shown = 0;
    this.#settle();
  }

  /** Note what the last move has earned. A changed word list can make an old move the last. */
  #settle() {
    const { rules, chain, peak } = this;
    if (rules.isOver(chain)) return this.finish(this.moved);
    if (!rules.counts || chain.length === 1) return;
    const result = rules.result(chain);
    if (!peak || result.score > peak.result.score) this.peak = { chain: textsOf(chain), result };
    this.counted ??= rules.counts(chain) ? this.moved : null;
  }

  #replay(played) {
    for (const text of played) {
      const word = this.rules.words.find(text);
      if (word && !this.rules.refusal(this.chain, word)) this.chain.push(word);
      else this.lost.push(text);
    }
  }
}
