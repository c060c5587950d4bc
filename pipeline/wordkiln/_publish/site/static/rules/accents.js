// Words typed without their accents: terminal play reads them in the same way.

import { Language } from "./letters.js";
import { t } from "./text.js";

const ACCENTS_SAMPLED = 500;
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

const isAccented = (letter) => bare(letter) !== letter && bare(letter).length === 1;

/**
 * Whether typed text is the word with any of its accents left out, or spelt as the language does
 * without them: German `wäre` is `ware` or `waere`. A wrong accent is no match.
 */
export function standsFor(typed, text, language) {
  if (!text) return !typed;
  if (text < "\x80" && text[0] !== typed[0]) return false;
  const [character] = text;
  const forms = new Set([character, bareForm(character), language.plain[character] ?? character]);
  const rest = text.slice(character.length);
  return [...forms].some(
    (form) => typed.startsWith(form) && standsFor(typed.slice(form.length), rest, language),
  );
}

/** A sentence on one of `letters` that only its accent sets apart from one of the `others`. */
export function accentNote(letters, others, language) {
  const twinOf = (letter) => others.find((each) => each !== letter && bare(each) === bare(letter));
  const letter = letters.filter(twinOf).sort((a, b) => others.includes(a) - others.includes(b))[0];
  if (!letter) return null;
  const [one, other] = [letter, twinOf(letter)].map((each) => language.upper(each));
  return t("Accents count: {one} and {other} are different letters.", { one, other });
}

/** The accented letter that comes most often in the best-known words that have one, if any do. */
function usualAccent(words) {
  const found = [];
  for (const { text } of words) {
    if (found.length > ACCENTS_SAMPLED) break;
    if (bare(text) !== text) found.push(...[...text].filter(isAccented));
  }
  const count = (letter) => found.filter((each) => each === letter).length;
  return [...new Set(found)].sort((one, other) => count(other) - count(one))[0];
}

/** What the rules say of accents, with examples from the language and from its best-known words. */
export function accentRules({ words, language }) {
  const pair = (letter) => ({ one: language.upper(letter), other: language.upper(bare(letter)) });
  const kept = usualAccent(words);
  const folded = [..."éèê"].find((letter) => language.fold(letter) !== letter);
  const [letters, spellings] = [Object.keys, Object.values].map((part) =>
    language.upper(part(language.plain).join(", ")),
  );
  return [
    folded && t("Accents may be left out, and {one} is the same letter as {other}.", pair(folded)),
    kept &&
      t(
        "You may leave out accents as you type, but {one} and {other} are different letters.",
        pair(kept),
      ),
    letters && t("You may type {spellings} for {letters}.", { letters, spellings }),
  ];
}
