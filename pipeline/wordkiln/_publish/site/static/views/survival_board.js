// Anagram Survival as it stands: the score, the words so far, and a rack of letters to tap.

import { splitLetters } from "../rules/letters.js";
import { lettersOf } from "../rules/words.js";
import { el, figures, fill, wordList } from "./dom.js";

const LONGEST_ROW = 7;

function meter(score, best, common) {
  const pip = (_, at) => el(`span${at < score ? ".lit" : ""}${at >= common ? ".rare" : ""}`);
  return el("div.meter", { "aria-hidden": true }, Array.from({ length: best }, pip));
}

export function survivalBoard(session, input) {
  const { language } = session.rules;
  const score = el("div");
  const played = el("div");
  const rack = el("div.rack", { role: "group", "aria-label": "Your letters", dir: "auto" });
  const rackKey = (label, sign, onclick) =>
    el(
      "button.button.quiet",
      { type: "button", onclick },
      el("span", { "aria-hidden": true }, sign),
      label,
    );
  const tools = el(
    "div.actions",
    {},
    rackKey("Shuffle", "⇄", shuffle),
    rackKey("Delete", "⌫", erase),
  );
  let racked = null;
  let keys = [];
  let tapped = [];

  const typed = () => splitLetters(language.fold(input.value));

  /** Dim a key for each typed letter; of two alike, the one that was tapped. */
  function dim() {
    const free = [...new Set([...tapped, ...keys])];
    tapped = typed().flatMap((letter) => {
      const place = free.findIndex((key) => key.value === letter);
      return place < 0 ? [] : free.splice(place, 1);
    });
    for (const key of keys) key.setAttribute("aria-disabled", tapped.includes(key));
  }

  function tap({ currentTarget: key }) {
    if (tapped.includes(key)) return;
    tapped.push(key);
    input.value += key.value;
    dim();
  }

  function erase() {
    input.value = typed().slice(0, -1).join("");
    dim();
  }

  function shuffle() {
    const places = new Map(keys.map((key) => [key, Math.random()]));
    fill(
      rack,
      keys.sort((one, other) => places.get(one) - places.get(other)),
    );
  }

  function drawRack() {
    const key = (value) =>
      el(
        "button.tile",
        { type: "button", value, lang: language.code, onclick: tap },
        language.upper(value),
      );
    racked = session.chain.at(-1);
    keys = lettersOf(racked).map(key);
    tapped = [];
    rack.style.setProperty(
      "--letters",
      Math.ceil(keys.length / Math.ceil(keys.length / LONGEST_ROW)),
    );
    fill(rack, keys);
    dim();
  }

  input.addEventListener("input", dim);
  return {
    task: "Spell each word from the letters of the last. Dropped letters are gone.",
    hintLabel: "Clue",
    stopLabel: "Finish",
    above: [score, rack, tools],
    below: null,
    after: played,
    draw() {
      const { chain, result, rules } = session;
      const { score: points, best, common = best } = result ?? rules.result(chain);
      const targets = common < best ? { "Common best": common, Best: best } : { Best: best };
      fill(played, wordList(chain, language, "Your words"));
      fill(score, figures({ Score: points, ...targets }), meter(points, best, common));
      rack.hidden = tools.hidden = Boolean(result);
      if (chain.at(-1) !== racked) drawRack();
    },
  };
}
