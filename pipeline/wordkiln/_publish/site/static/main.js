// Loads the data, and gives the page its clock and its storage.

import { Calendar } from "./rules/calendar.js";
import { Language } from "./rules/letters.js";
import { EditGraph } from "./rules/routes.js";
import { Saves } from "./rules/saves.js";
import { WordList } from "./rules/words.js";
import { Page } from "./views/page.js";

async function load(id) {
  const response = await fetch(document.getElementById(id).href);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return response.json();
}

async function start() {
  const [puzzles, list] = await Promise.all([load("puzzles"), load("words")]);
  const words = new WordList(list);
  new Page({
    title: document.querySelector("h1").textContent,
    address: location.origin + location.pathname,
    words,
    language: new Language(puzzles.language),
    graph: new EditGraph(words, puzzles.rule),
    calendar: new Calendar(puzzles.days),
    extras: new Map(Object.entries(puzzles.extras)),
    saves: new Saves(() => localStorage, location.pathname),
    now: () => Date.now(),
  }).open();
}

start().catch((error) => {
  document.getElementById("loading").textContent = "The puzzles could not be loaded.";
  console.error(error);
});
