// One player's go at one puzzle, under the rules of either game.

export class Session {
  /** `saved` is an earlier `record`, or null; `now()` gives the time in milliseconds. */
  constructor(rules, saved, now) {
    this.rules = rules;
    this.now = now;
    this.hints = saved?.hints ?? [];
    this.begun = saved?.begun ?? null;
    this.finished = saved?.finished ?? null;
    this.result = saved?.result ?? null;
    this.chain = [rules.start];
    const played = saved?.chain.slice(1) ?? [];
    if (this.result) this.chain.push(...played.map((text) => ({ text })));
    else this.#replay(played);
    /** Whether the word list has lost a word of the saved game. */
    this.wasCutShort = this.chain.length <= played.length;
  }

  get record() {
    const { hints, begun, finished, result } = this;
    return { chain: this.chain.map((word) => word.text), hints, begun, finished, result };
  }

  /** Play typed text. Gives the reason if it is refused, which costs nothing, and else null. */
  play(typed) {
    const { language, words } = this.rules;
    const text = language.fold(typed);
    if (!text) return "Type a word first.";
    const word = words.find(text);
    if (!word) return `${language.upper(text)} is not in the word list.`;
    const refusal = this.rules.refusal(this.chain, word);
    if (refusal) return refusal;
    this.begun ??= this.now();
    this.chain.push(word);
    if (this.rules.isOver(this.chain)) this.finish();
    return null;
  }

  /** Take back the last word, and give it; or null at the start. */
  undo() {
    return this.chain.length > 1 ? this.chain.pop() : null;
  }

  /** The second hint on one word is plainer than the first. Later ones are not counted. */
  hint() {
    const here = this.chain.at(-1).text;
    const asked = this.hints.filter((text) => text === here).length;
    const hint = this.rules.hint(this.chain, asked > 0);
    this.begun ??= this.now();
    if (asked < 2 && !hint.free) this.hints.push(here);
    return hint;
  }

  finish() {
    this.finished = this.now();
    this.begun ??= this.finished;
    this.result = this.rules.result(this.chain);
  }

  #replay(played) {
    for (const text of played) {
      const word = this.rules.words.find(text);
      if (!word || this.rules.refusal(this.chain, word)) break;
      this.chain.push(word);
    }
    if (this.rules.isOver(this.chain)) this.finish();
  }
}
