// Loads the data, and gives the page its clock and its storage.

import { Calendar } from "./rules/calendar.js";
import { Extras } from "./rules/extras.js";
import { gamesIn } from "./rules/games.js";
import { settleOpenGames } from "./rules/history.js";
import { Language } from "./rules/letters.js";
import { EditGraph } from "./rules/routes.js";
import { Saves } from "./rules/saves.js";
import { t, useLanguage } from "./rules/text.js";
import { WordList } from "./rules/words.js";
import { Page } from "./views/page.js";

async function load(id) {
  const response = await fetch(document.getElementById(id).href);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return response.json();
}

async function start() {
  const puzzles = await load("puzzles");
  const words = new WordList(await load("words"));
  const saves = new Saves(() => localStorage, location.pathname);
  const site = {
    title: document.querySelector("h1").textContent,
    address: location.origin + location.pathname,
    words,
    language: new Language(puzzles.language),
    graph: new EditGraph(words, puzzles.rule),
    games: gamesIn(puzzles.days),
    clues: new Map(Object.entries(puzzles.clues)),
    calendar: new Calendar(puzzles.days),
    extras: new Extras(puzzles.extras, saves, words),
    saves,
    now: () => Date.now(),
  };
  const end = puzzles.days.at(-1).closes;
  if (end <= site.now()) saves.noteGap(end, site.now());
  settleOpenGames(site);
  new Page(site).open();
}

// They are in the page itself, so that a failure to load is told in the player's language.
const messages = document.getElementById("messages")?.textContent;
useLanguage(document.documentElement.lang, messages && JSON.parse(messages));

start().catch((error) => {
  document.getElementById("loading").textContent = t("The puzzles could not be loaded.");
  console.error(error);
});
