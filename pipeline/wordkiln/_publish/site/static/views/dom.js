// Making elements. Text always goes in as text, never as markup.

import { shownLetters } from "../rules/letters.js";

/** An element, from a name such as "p.note". Attributes called on... are listeners. */
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== null) element.setAttribute(key, value);
  }
  fill(element, ...children);
  return element;
}

/** Replace what an element holds. Lists are flattened, and null and false left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((each) => each || each === 0));
}

export const button = (label, onclick, style = "") =>
  el(`button.button${style}`, { type: "button", onclick }, label);

export const linkButton = (label, href, style = "") => el(`a.button${style}`, { href }, label);

/** A view's heading, which takes the focus when the view opens. */
export const heading = (text) => el("h2", { tabindex: -1 }, text);

/** Text for screen readers only. */
export const spoken = (text, lang = null) => el("span.spoken", { lang }, text);

/** A word as letter tiles, the one at `marked` picked out. A screen reader gets the word whole. */
export function tiles(text, language, marked = -1) {
  const letters = shownLetters(language.upper(text)).map((letter, place) =>
    el(place === marked ? "span.tile.marked" : "span.tile", {}, letter),
  );
  const row = el("span.tiles", { "aria-hidden": true, dir: "auto", lang: language.code }, letters);
  return [row, spoken(language.spell(text), language.code)];
}

/** Some words in a row that wraps. */
export function wordList(chain, language, label) {
  const item = (word) => el("li", { lang: language.code }, language.show(word.text));
  return el("ol.words", { "aria-label": label }, chain.map(item));
}

/** Labelled numbers. Each is [label, value], or [label, value, class]. */
export function figures(...each) {
  const figure = ([label, value, style]) =>
    el(style ? `div.${style}` : "div", {}, el("dt", {}, label), el("dd", {}, value));
  return el("dl.figures", {}, each.map(figure));
}

/** Scroll the page, but only if this is out of sight. */
export const reveal = (element) => element.scrollIntoView({ block: "nearest" });
