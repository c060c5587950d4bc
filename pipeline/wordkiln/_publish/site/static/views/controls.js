// What the games of typed words share: the entry, its messages, the hint and the buttons.

import { splitLetters } from "../rules/letters.js";
import { sentences, t } from "../rules/text.js";
import { button, el, fill, reveal, spoken } from "./dom.js";

/** The `detail` of an input event that comes from a rack. */
export const TAP = "tap";

// In a list of more words, a first hint keeps a phone busy for long enough to need a sign.
const LARGE_LIST = 200_000;

const ENTRY = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "none",
  spellcheck: "false",
  enterkeyhint: "go",
  maxlength: 200,
  dir: "auto",
};

function pattern(clue, lang) {
  // Translators: what a screen reader says for a missing letter.
  const aloud = splitLetters(clue).map((letter) => (letter === "_" ? t("blank") : letter));
  const shown = el("span", { "aria-hidden": true, dir: "auto", lang }, clue);
  return el("span.pattern", {}, shown, spoken(`${aloud.join(" ")}.`));
}

export class Controls {
  /** Letters tapped on a rack have their accents; typed ones may lack them. */
  #isTapped = true;

  constructor(view, stopLabel) {
    this.view = view;
    this.session = view.session;
    this.language = view.site.language;
    this.input = el("input", {
      ...ENTRY,
      "aria-label": t("Your next word"),
      placeholder: t("Next word"),
      lang: this.language.code,
      oninput: (event) => {
        this.session.touch();
        this.#isTapped &&= event.detail === TAP;
        if (this.objection.querySelector(".choices")) fill(this.objection);
      },
    });
    const onsubmit = (event) => {
      event.preventDefault();
      this.#play(this.input.value, this.#isTapped);
    };
    const play = el("button.button.primary", {}, t("Play"));
    this.entry = el("form.entry", { onsubmit }, this.input, play);
    this.message = el("p.message", { role: "status" });
    this.hint = el("p.hint", { role: "status" });
    this.objection = el("div.objection", { role: "status" });
    /** For the foot of the stage, where a phone's keyboard cannot cover them. */
    this.notes = el("div.notes", {}, this.message, this.hint, this.objection);
    const undo = button(t("Undo"), () => this.#undo());
    const ask = button(t("Hint"), () => this.#askForHint());
    this.actions = el("div.actions", {}, undo, ask, view.stopButton(stopLabel));
    const { rules, chain, result } = this.session;
    if (!result && chain.length > 1) fill(this.message, rules.status(chain));
  }

  draw() {
    const { hint, result } = this.session;
    const lang = this.language.code;
    const parts = hint && [
      hint.clue &&
        el("span", {}, el("span.badge", {}, t("Clue")), " ", el("bdi.clue", { lang }, hint.clue)),
      hint.patterns?.map((clue) => pattern(clue, lang)),
      el("span.advice", {}, hint.text),
    ];
    // A live region that is filled again is read out again.
    if (el("p", {}, parts).textContent !== this.hint.textContent) fill(this.hint, parts);
    for (const part of [this.entry, this.notes, this.actions]) part.hidden = Boolean(result);
  }

  #play(text, isExact) {
    const { session, input } = this;
    const { refusal, choices } = session.play(text, isExact);
    input.value = "";
    input.dispatchEvent(new CustomEvent("input", { detail: TAP }));
    this.#isTapped = true;
    if (choices) return this.#offer(choices, text);
    if (refusal) return this.#refuse(refusal);
    const played = t("You played {word}.", { word: this.#show(session.chain.at(-1)) });
    this.#report(sentences(!session.stuck && played, session.rules.status(session.chain)));
    this.view.element.querySelector(".rungs, .words").lastChild.classList.add("fresh");
  }

  /** A letter that is typed now starts a new word, and Backspace goes on with the `typed` one. */
  #offer(choices, typed) {
    const choice = (word) =>
      button(this.#show(word), () => {
        this.input.focus();
        this.#play(word.text, true);
      });
    const onkeydown = ({ key }) => key === "Backspace" && (this.input.value = typed);
    const buttons = choices.map(choice);
    const row = el("div.actions.choices", { lang: this.language.code, onkeydown }, buttons);
    this.#say(null, [el("p", {}, t("Which word do you mean?")), row]);
    buttons[0].focus();
  }

  #undo() {
    const word = this.session.undo();
    if (!word) return this.#refuse(t("There is nothing to undo."));
    const values = { word: this.#show(word), last: this.#show(this.session.chain.at(-1)) };
    this.#report(t("Took back {word}. You are on {last}.", values));
  }

  async #askForHint() {
    const { session } = this;
    if (!session.shown && session.rules.words.size > LARGE_LIST) {
      this.#say(t("Looking for a hint…"));
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    }
    const before = session.shown;
    session.askForHint();
    this.#report(session.shown === before && t("There is no plainer hint."));
  }

  #refuse(reason) {
    this.#say(null, el("p.refusal", {}, reason));
  }

  #report(text) {
    this.view.changed();
    this.#say(text);
  }

  #say(message, objection) {
    fill(this.message, message);
    fill(this.objection, objection);
    if (this.session.result) return;
    reveal(this.notes);
    if (document.activeElement === this.input) reveal(this.entry);
  }

  #show(word) {
    return this.language.show(word.text);
  }
}
