// Hints that show some of a word's letters.

import { shownLetters } from "./letters.js";
import { lettersOf } from "./words.js";

/**
 * A word with every second letter hidden, such as C_A_E, and then as many more shown as it takes
 * for none of the `rivals` to fit: beside DAWN, DOWN is DOW_.
 */
export function patternOf(word, rivals, language) {
  const letters = lettersOf(word);
  const hidden = new Set([...letters.keys()].filter((at) => at % 2));
  const fits = (other) =>
    other.length === letters.length &&
    other.every((each, at) => hidden.has(at) || each === letters[at]);
  let fitting = rivals.map(lettersOf);
  while ((fitting = fitting.filter(fits)).length) {
    const sharing = (at) => fitting.filter((other) => other[at] === letters[at]).length;
    hidden.delete([...hidden].sort((one, other) => sharing(one) - sharing(other))[0]);
  }
  const shown = shownLetters(language.upper(word.text));
  return shown.map((letter, at) => (hidden.has(at) ? "_" : letter)).join("");
}
