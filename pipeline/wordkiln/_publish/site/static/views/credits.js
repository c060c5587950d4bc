// The word list's notices and licences, set so that a phone can show them.

import { t } from "../rules/text.js";
import { el, fill, heading } from "./dom.js";

// The file's lines are broken at about 78 columns. A much shorter one ends on purpose.
const BROKEN_LINE = /(.{50})\n *(?=[a-z"(])/gi;

function paragraph(text) {
  return /^-+$/.test(text) ? el("hr") : el("p", {}, text.replace(BROKEN_LINE, "$1 ").trim());
}

export function credits(file) {
  const title = t("Word list credits");
  // The link stays if the file cannot be fetched.
  const notices = el("div.notices", { lang: "en", dir: "ltr" }, el("a", { href: file }, title));
  fetch(file)
    .then((response) => (response.ok ? response.text() : Promise.reject(response.status)))
    .then((text) => fill(notices, text.split(/\n\s*\n/).slice(1).map(paragraph)), console.error);
  return el("section.card", {}, heading(title), notices);
}
