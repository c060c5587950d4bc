// The letters of a word as keys to tap, which spell into an entry.

import { standsFor } from "../rules/accents.js";
import { letterCount, splitLetters } from "../rules/letters.js";
import { t } from "../rules/text.js";
import { lettersOf } from "../rules/words.js";
import { TAP } from "./controls.js";
import { button, el, fill } from "./dom.js";

const LONGEST_ROW = 7;

const tool = (label, sign, onclick) =>
  button([el("span", { "aria-hidden": true }, sign), label], onclick, ".quiet");

/** It keeps the room that the `start` takes, and marks the puzzle's key letter if there is one. */
export function letterRack(input, language, { start, key_letter: keyLetter }) {
  const rack = el("div.rack", { role: "group", "aria-label": t("Your letters"), dir: "auto" });
  const tools = [tool(t("Shuffle"), "⇄", shuffle), tool(t("Delete"), "⌫", erase)];
  const rows = Math.ceil(letterCount(start) / LONGEST_ROW);
  rack.style.setProperty("--rows", rows);
  rack.style.setProperty("--letters", Math.ceil(letterCount(start) / rows));
  let racked = null;
  let keys = [];
  let tapped = [];

  const typed = () => splitLetters(language.fold(input.value));

  /** Dim a key for each typed letter; of two alike, the one that was tapped. */
  function dim() {
    const free = [...new Set([...tapped, ...keys])];
    tapped = typed().flatMap((letter) => {
      let place = free.findIndex((key) => key.value === letter);
      if (place < 0) place = free.findIndex((key) => standsFor(letter, key.value, language));
      return place < 0 ? [] : free.splice(place, 1);
    });
    for (const key of keys) key.setAttribute("aria-disabled", tapped.includes(key));
  }

  function enter(text) {
    input.value = text;
    input.dispatchEvent(new CustomEvent("input", { detail: TAP }));
  }

  function tap({ currentTarget: key }) {
    if (tapped.includes(key)) return;
    tapped.push(key);
    enter(input.value + key.value);
  }

  function erase() {
    enter(typed().slice(0, -1).join(""));
  }

  function shuffle() {
    const places = new Map(keys.map((key) => [key, Math.random()]));
    keys.sort((one, other) => places.get(one) - places.get(other));
    fill(rack, keys);
  }

  function keyFor(value) {
    const letter = language.upper(value);
    const label = value === keyLetter ? t("Key letter: {letter}", { letter }) : null;
    const attributes = { type: "button", lang: language.code, "aria-label": label, onclick: tap };
    return el(label ? "button.tile.key-letter" : "button.tile", { ...attributes, value }, letter);
  }

  function show(word) {
    if (word === racked) return;
    racked = word;
    keys = lettersOf(word).map(keyFor);
    tapped = [];
    fill(rack, keys);
    dim();
  }

  input.addEventListener("input", dim);
  return { keys: el("div.keys", {}, rack, el("div.actions", {}, tools)), show };
}
