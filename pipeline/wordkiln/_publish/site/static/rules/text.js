// Every sentence that a player reads passes through here, whole and as a literal string, so that
// Babel can extract it with `-k t -k tn:1,2`. It does not look inside template literals.

let messages = new Map();
let locale = "en-GB";

/** `translations` maps English text to its translation, or to its forms by plural category. */
export function useLanguage(code, translations = {}) {
  messages = new Map(Object.entries(translations));
  // The page's English is British, and so are its dates.
  locale = code === "en" ? "en-GB" : code;
}

const filled = (text, values) => text.replace(/\{(\w+)\}/g, (mark, name) => values[name] ?? mark);

export function t(text, values = {}) {
  return filled(messages.get(text) || text, values);
}

/** A sentence that depends on `count`. Its translations are filed under the singular. */
export function tn(singular, plural, count, values = {}) {
  const forms = messages.get(singular);
  const translated = forms?.[new Intl.PluralRules(locale).select(count)] || forms?.other;
  return filled(translated || (count === 1 ? singular : plural), { count, ...values });
}

/** Whole sentences in a row, without those that are absent. */
export const sentences = (...each) => each.filter(Boolean).join(" ");

/** A moment's date in UTC, and if asked its time. */
export function dateText(moment, withTime) {
  const date = { weekday: "short", day: "numeric", month: "short", year: "numeric" };
  const time = withTime && { hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  return new Intl.DateTimeFormat(locale, { ...date, ...time, timeZone: "UTC" }).format(moment);
}
