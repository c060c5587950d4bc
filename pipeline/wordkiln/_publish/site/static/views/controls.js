// What the games of typed words share: the entry, its messages, the hint and the buttons.

import { splitLetters } from "../rules/letters.js";
import { sentences, t } from "../rules/text.js";
import { button, el, fill, once, spoken } from "./dom.js";

/** The `detail` of an input event that comes from a rack. */
export const TAP = "tap";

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

  constructor(view, hintLabel, stopLabel) {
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
      },
    });
    const onsubmit = (event) => {
      event.preventDefault();
      this.#play(this.input.value, this.#isTapped);
    };
    // The entry keeps the focus, or a phone would put its keyboard away after every word.
    const onmousedown = (event) => event.preventDefault();
    const play = el("button.button.primary", { onmousedown }, t("Play"));
    // Above the entry, where a phone's keyboard cannot cover it.
    this.objection = el("div.objection", { role: "status" });
    const form = el("form.entry", { onsubmit }, this.input, play);
    this.entry = el("div.asking", {}, this.objection, form);
    this.message = el("p.message", { role: "status" });
    this.hint = el("p.hint", { role: "status" });
    const ask = once(() => this.#askForHint());
    const undo = button(t("Undo"), () => this.#undo());
    const actions = el("div.actions", {}, undo, button(hintLabel, ask), view.stopButton(stopLabel));
    this.below = [this.message, this.hint, actions];
    const { rules, chain, result } = this.session;
    if (!result && chain.length > 1) fill(this.message, rules.status(chain));
  }

  draw() {
    const { hint, result } = this.session;
    const lang = this.language.code;
    const parts = hint && [
      hint.clue && el("span.clue", { dir: "auto", lang }, hint.clue),
      hint.patterns?.map((clue) => pattern(clue, lang)),
      el("span.advice", {}, hint.text),
    ];
    // A live region that is filled again is read out again.
    if (el("p", {}, parts).textContent !== this.hint.textContent) fill(this.hint, parts);
    for (const part of [this.entry, ...this.below]) part.hidden = Boolean(result);
  }

  #play(text, isExact) {
    const { session, input } = this;
    const { refusal, choices } = session.play(text, isExact);
    if (choices) return this.#offer(choices);
    if (refusal) {
      if (document.activeElement === input) input.select();
      return this.#refuse(refusal);
    }
    input.value = "";
    this.#isTapped = true;
    const played = t("You played {word}.", { word: this.#upper(session.chain.at(-1)) });
    this.#report(sentences(played, session.rules.status(session.chain)));
    this.view.element.querySelector(".rungs, .words").lastChild.classList.add("fresh");
    if (!session.result) this.message.scrollIntoView({ block: "nearest" });
  }

  #offer(choices) {
    const choice = (word) =>
      button(this.#upper(word), () => {
        this.input.focus();
        this.#play(word.text, true);
      });
    const buttons = choices.map(choice);
    const row = el("div.actions.choices", { lang: this.language.code }, buttons);
    this.#object(el("p", {}, t("Which word do you mean?")), row);
    buttons[0].focus();
  }

  #undo() {
    const word = this.session.undo();
    if (!word) return this.#refuse(t("There is nothing to undo."));
    const values = { word: this.#upper(word), last: this.#upper(this.session.chain.at(-1)) };
    this.#report(t("Took back {word}. You are on {last}.", values));
  }

  #askForHint() {
    const { session } = this;
    const before = session.shown;
    session.askForHint();
    this.#report(session.shown === before && t("There is no plainer hint."));
    this.hint.scrollIntoView({ block: "nearest" });
  }

  #refuse(reason) {
    this.#object(el("p.refusal", {}, reason));
  }

  #object(...content) {
    fill(this.objection, content);
    this.entry.scrollIntoView({ block: "nearest" });
  }

  #report(text) {
    fill(this.objection);
    fill(this.message, text);
    this.view.changed();
  }

  #upper(word) {
    return this.language.upper(word.text);
  }
}
