// What a letter is, and how each language cases its letters: the twin of _languages/language.py.

const INVISIBLE = /[\xad\u200b\u200e\u200f\u2060\ufeff\u0640]/g;
const TYPESET = /[ĳĲŀĿ\ufb00-\ufb06\ufb50-\ufbff\ufe80-\ufefc\uff66-\uff9f]/g;
// Accents, Hebrew points and Arabic vowel marks. The vowel signs of Indic scripts are not accents.
const ACCENT = /[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]/g;
const UNDECOMPOSED = { ø: "o", ł: "l", đ: "d", ħ: "h", æ: "ae", œ: "oe" };

const ORDINARY = { ς: "σ", ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ", "\u200c": "" };
const FINAL = { σ: "ς", כ: "ך", מ: "ם", נ: "ן", צ: "ץ" };
const IDLE_NON_JOINERS = /^\u200c+|\u200c+(?=\u200c|$)/g;
const WORD_END = "[\u0591-\u05bd\u05c1\u05c2]*$";
const EARLY_FINAL = new RegExp(`[ςךםןץ]|ף(?!${WORD_END})`, "g");
// Loanwords end in an ordinary פ, so that letter stays as it was written.
const LAST_LETTER = new RegExp(`(.)([σכמנצ])(?=${WORD_END})`, "u");

/** The characters that a word may hold although they are not among its letters. */
export const SHAPES = Object.keys(ORDINARY).join("");
const SHAPE = new RegExp(`[${SHAPES}]`, "g");
// Without any of these, each of a word's UTF-16 units is a letter.
const COMPLEX = new RegExp(`[\\p{M}·${SHAPES}\\u{10000}-\\u{10ffff}]`, "u");

const eachCharacter = (text, change) => [...text].map(change).join("");

/** Folded text as letters alone: with no final forms, and no non-joiners. */
export const plainShapes = (text) => text.replace(SHAPE, (shape) => ORDINARY[shape]);

/** The letters of a folded word as they are written: base characters, each with its marks. */
export function shownLetters(word) {
  return word.replaceAll("\u200c", "").match(/.[\p{M}·]*/gsu) ?? [];
}

/** The letters of a folded word. A final form, such as ς, is its ordinary letter. */
export function splitLetters(word) {
  return COMPLEX.test(word) ? shownLetters(plainShapes(word)) : word.split("");
}

export const letterCount = (word) => (COMPLEX.test(word) ? splitLetters(word) : word).length;

function shaped(text) {
  return text
    .replace(IDLE_NON_JOINERS, "")
    .replace(EARLY_FINAL, (final) => ORDINARY[final])
    .replace(LAST_LETTER, (_, before, last) => before + FINAL[last]);
}

function withoutAccents(character, own) {
  if (own.includes(character)) return character;
  const parts = character.normalize("NFD");
  const bare = parts.replace(ACCENT, "").normalize();
  // Vietnamese ậ loses its tone but stays the letter â.
  const oneAccent = (parts.match(ACCENT) ?? []).map((accent) => (bare + accent).normalize());
  const kept = [...oneAccent, bare].find((letter) => bare && own.includes(letter));
  return kept ?? UNDECOMPOSED[bare] ?? bare;
}

/** The capital, unless it would turn one letter into two, or a mark into a letter. */
function capital(character) {
  const upper = character.toUpperCase().normalize();
  const sameSize = splitLetters(`a${upper}`).length === splitLetters(`a${character}`).length;
  return sameSize ? upper : character;
}

export class Language {
  constructor({
    code,
    fold_accents: foldAccents,
    own,
    dotless_i: dotlessI,
    variants = {},
    plain = {},
    written = "",
  }) {
    Object.assign(this, { code, foldAccents, own, dotlessI, variants, plain });
    this.written = new Map(written.match(/\S+/g)?.map((word) => [this.fold(word), word]));
  }

  /** Typed text as the dictionary spells it. */
  fold(typed) {
    let text = typed.replace(INVISIBLE, "").trim();
    text = text.replace(TYPESET, (typeset) => typeset.normalize("NFKC"));
    text = text.normalize().replaceAll("İ", "i");
    if (this.dotlessI) text = text.replaceAll("I", "ı");
    text = text.toLowerCase().normalize();
    text = eachCharacter(text, (each) => this.variants[each] ?? each);
    if (this.foldAccents) {
      text = eachCharacter(text, (each) => withoutAccents(each, this.own)).normalize();
    }
    return shaped(text);
  }

  /** Text in capitals, with as many letters as it had. */
  upper(word) {
    const dotted = this.dotlessI ? word.replaceAll("i", "İ") : word;
    return eachCharacter(dotted.replaceAll("ß", "ẞ"), capital);
  }

  /** A word of the list with any accents that the game folds away. Letter tiles go without. */
  spell(word) {
    return this.written.get(word) ?? word;
  }

  /** The same in capitals. */
  show(word) {
    return this.upper(this.spell(word));
  }
}
