// Words typed without their accents: the twin of _games/play/accents.py.

import { Language } from "./letters.js";

const PLAINEST = new Language({ fold_accents: true, own: "" });
const bareForms = new Map([
  ["ß", "ss"],
  ["ı", "i"],
]);

function bareForm(character) {
  if (!bareForms.has(character)) bareForms.set(character, PLAINEST.fold(character));
  return bareForms.get(character);
}

export const bare = (text) => text.replace(/[^\0-\x7f]/gu, bareForm);

/** Whether typed text is the word with any of its accents left out. A wrong accent is no match. */
export function standsFor(typed, text) {
  let rest = typed;
  for (const character of text) {
    const form = rest.startsWith(character) ? character : bare(character);
    if (!rest.startsWith(form)) return false;
    rest = rest.slice(form.length);
  }
  return !rest;
}
