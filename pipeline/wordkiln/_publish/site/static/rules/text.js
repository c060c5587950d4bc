// Every sentence that a player reads passes through here, whole and as a literal string, so that
// Babel can extract it. It does not look inside template literals. The twin of
// _languages/translation.py.

let messages = new Map();
let formOf = [];
let locale = "en-GB";

/** `texts` has the forms of each English text, and `formOf` the one for each count below 200. */
export function useLanguage(code, translation = { texts: {}, formOf: [] }) {
  messages = new Map(Object.entries(translation.texts));
  formOf = translation.formOf;
  // The page's English is British, and so are its dates.
  locale = code === "en" ? "en-GB" : code;
}

const filled = (text, values) => text.replace(/\{(\w+)\}/g, (mark, name) => values[name] ?? mark);

export function t(text, values = {}) {
  return filled(messages.get(text)?.[0] ?? text, values);
}

/** A sentence that depends on `count`. Its translations are filed under the singular. */
export function tn(singular, plural, count, values = {}) {
  const translated = messages.get(singular)?.[formOf[Math.min(count, 100 + (count % 100))]];
  return filled(translated ?? (count === 1 ? singular : plural), { count, ...values });
}

/** Whole sentences in a row, without those that are absent. */
export const sentences = (...each) => each.filter(Boolean).join(" ");

/** A moment's date in UTC, and if asked its time. */
export function dateText(moment, withTime) {
  const date = { weekday: "short", day: "numeric", month: "short", year: "numeric" };
  const time = withTime && { hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  return new Intl.DateTimeFormat(locale, { ...date, ...time, timeZone: "UTC" }).format(moment);
}
