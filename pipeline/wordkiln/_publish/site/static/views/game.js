// A game being played: the entry, the buttons and the messages that both boards share.

import { Ladder } from "../rules/ladder.js";
import { splitLetters } from "../rules/letters.js";
import { slotOf } from "../rules/saves.js";
import { Session } from "../rules/session.js";
import { Survival } from "../rules/survival.js";
import { capitalised, GAME_NAMES } from "../rules/wording.js";
import { button, el, fill, heading, spoken } from "./dom.js";
import { ladderBoard } from "./ladder_board.js";
import { outcome } from "./outcome.js";
import { survivalBoard } from "./survival_board.js";

const GAMES = {
  ladder: { Rules: Ladder, makeBoard: ladderBoard },
  survival: { Rules: Survival, makeBoard: survivalBoard },
};

const REVISED =
  "The word list has changed since this puzzle came out. Its targets are for the present list.";
const CUT_SHORT =
  "The word list has changed, so your game has gone back to its last accepted word.";

const ENTRY = {
  "aria-label": "Your next word",
  placeholder: "Next word",
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "none",
  spellcheck: "false",
  enterkeyhint: "go",
  maxlength: 200,
  dir: "auto",
};

function pattern(clue) {
  const aloud = splitLetters(clue).map((letter) => (letter === "_" ? "blank" : letter));
  const shown = el("span", { "aria-hidden": true, dir: "auto" }, clue);
  return el("span.pattern", {}, shown, spoken(`${aloud.join(" ")}.`));
}

export class GameView {
  /** `round` is {game, puzzle, day, label, caption, onward}; an extra game has no day. */
  constructor(site, round, onChange) {
    Object.assign(this, { site, round, onChange });
    const { game, puzzle, day } = round;
    const { Rules, makeBoard } = GAMES[game];
    this.slot = slotOf(game, puzzle, day);
    this.session = new Session(new Rules(puzzle, site), site.saves.read(this.slot), site.now);
    this.input = el("input", { ...ENTRY, lang: site.language.code });
    this.board = makeBoard(this.session, this.input);
    this.message = el("p.message", { role: "status" });
    this.notice = el("p.notice", { role: "status" });
    this.ending = el("div");
    this.stopButton = button(this.board.stopLabel, () => this.#stop());
    this.element = this.#layOut();
    fill(this.notice, this.session.wasCutShort ? CUT_SHORT : puzzle.revised && REVISED);
    this.#draw();
  }

  /** Whether the player would lose nothing if another puzzle took this one's place. */
  get isUntouched() {
    return this.session.begun === null && !this.input.value;
  }

  #layOut() {
    const { round, board } = this;
    const onsubmit = (event) => {
      event.preventDefault();
      this.#play();
    };
    // The entry keeps the focus, or a phone would put its keyboard away after every word.
    const play = el(
      "button.button.primary",
      { onmousedown: (event) => event.preventDefault() },
      "Play",
    );
    const entry = el("form.entry", { onsubmit }, this.input, play);
    const undo = button("Undo", () => this.#undo());
    const hint = button(board.hintLabel, () => this.#hint());
    const actions = el("div.actions", {}, undo, hint, this.stopButton);
    const level = el("span.badge", {}, capitalised(round.puzzle.difficulty));
    const task = el("p.task", {}, board.task);
    this.controls = [task, entry, this.message, actions];
    return el(
      `section.card.game.${round.game}`,
      {},
      el("p.caption", {}, round.caption, " ", level),
      heading(GAME_NAMES[round.game]),
      [task, this.notice, board.above, entry, board.below, this.message, actions],
      [board.after, this.ending],
    );
  }

  #play() {
    const { session, input } = this;
    const refusal = session.play(input.value);
    if (refusal) {
      this.#say("refusal", refusal);
      if (document.activeElement === input) input.select();
      return;
    }
    input.value = "";
    this.#say(
      "played",
      `${this.#upper(session.chain.at(-1))}. ${session.rules.status(session.chain)}`,
    );
    this.#changed();
    this.element.querySelector(".rungs, .words").lastChild.classList.add("fresh");
    if (!session.result) this.message.scrollIntoView({ block: "nearest" });
  }

  #undo() {
    const word = this.session.undo();
    if (!word) return this.#say("refusal", "There is nothing to undo.");
    this.#say(
      "played",
      `Took back ${this.#upper(word)}. You are on ${this.#upper(this.session.chain.at(-1))}.`,
    );
    this.#changed();
  }

  #hint() {
    const { text, patterns } = this.session.hint();
    this.#say("hint", patterns.map(pattern), el("span.advice", {}, text));
    this.#changed();
  }

  /** Ending is final, so it takes a second press, unless no move is left anyway. */
  #stop() {
    const { rules, chain } = this.session;
    if (this.isStopping || rules.isStuck?.(chain)) {
      this.session.finish();
      return this.#changed();
    }
    this.#say("hint", "This ends the game and shows the solution. Press again if you are sure.");
    this.#askToStop(true);
  }

  #askToStop(asking) {
    this.isStopping = asking;
    fill(this.stopButton, asking ? "Yes, end it" : this.board.stopLabel);
  }

  #say(kind, ...content) {
    this.#askToStop(false);
    fill(this.message, el(`span.${kind}`, {}, content));
  }

  #changed() {
    const trouble = this.site.saves.write(this.slot, this.session.record);
    if (trouble && trouble !== this.notice.textContent) fill(this.notice, trouble);
    this.#draw();
    this.onChange();
    this.ending.querySelector("h3")?.focus();
  }

  #draw() {
    this.board.draw();
    if (!this.session.result) return;
    for (const control of this.controls) control.hidden = true;
    fill(this.ending, outcome(this.site, this.round, this.session));
  }

  #upper(word) {
    return this.site.language.upper(word.text);
  }
}
