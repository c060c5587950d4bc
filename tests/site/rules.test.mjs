// The site's rules, on a list small enough to reason about. test_site_rules.py runs this.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Calendar, countdown } from "../../pipeline/wordkiln/_publish/site/static/rules/calendar.js";
import { totals } from "../../pipeline/wordkiln/_publish/site/static/rules/history.js";
import { Ladder } from "../../pipeline/wordkiln/_publish/site/static/rules/ladder.js";
import { Language } from "../../pipeline/wordkiln/_publish/site/static/rules/letters.js";
import { EditGraph } from "../../pipeline/wordkiln/_publish/site/static/rules/routes.js";
import { Saves } from "../../pipeline/wordkiln/_publish/site/static/rules/saves.js";
import { Session } from "../../pipeline/wordkiln/_publish/site/static/rules/session.js";
import { Survival } from "../../pipeline/wordkiln/_publish/site/static/rules/survival.js";
import { shareText } from "../../pipeline/wordkiln/_publish/site/static/rules/wording.js";
import { WordList } from "../../pipeline/wordkiln/_publish/site/static/rules/words.js";

const words = new WordList({
  common: "at bat car care cat cot dog race react tact",
  uncommon: "acre dot",
  sensitive: "arc cog",
});
const language = new Language({ code: "en" });

const RULES = {
  edit: { moves: ["replace", "insert", "delete"], instruction: "change, add or drop one letter" },
  replace: { moves: ["replace"], instruction: "change one letter" },
};

function ladder({ moves = "edit", saved = null, end = "dog" } = {}) {
  const site = { words, language, graph: new EditGraph(words, RULES[moves]) };
  return new Session(new Ladder({ start: "cat", end, par: 3 }, site), saved, () => 7);
}

function survival(...played) {
  const puzzle = { start: "react", max_score: 5, common_score: 3 };
  const session = new Session(new Survival(puzzle, { words, language }), null, () => 7);
  for (const word of played) assert.equal(session.play(word), null);
  return session;
}

function browser(items = {}) {
  const storage = { getItem: (key) => items[key] ?? null, setItem: (key, to) => (items[key] = to) };
  return () => storage;
}

test("a refused word is explained and costs nothing", () => {
  const session = ladder({ moves: "replace" });
  assert.equal(session.play(" Xyz"), "XYZ is not in the word list.");
  assert.equal(session.play("dog"), "DOG is more than one change from CAT.");
  assert.match(session.play("at"), /not as long as CAT/);
  assert.deepEqual(session.record.chain, ["cat"]);
  assert.equal(ladder().play("at"), null);
  assert.equal(survival().play("react"), "REACT has been used already.");
  assert.equal(survival("care").play("cat"), "CARE has no T for CAT.");
  assert.equal(survival().play("tact"), "REACT has too few of the letter T for TACT.");
});

test("a ladder's hints start from where the player is, and go round a sensitive word", () => {
  const session = ladder();
  session.play("bat");
  assert.equal(session.hint().text, "4 moves to go. Change letter 1. To make par, you must undo.");
  session.undo();
  session.play("cot");
  assert.equal(session.hint().text, "2 moves to go. Change letter 1.");
  assert.equal(session.hint().text, "2 moves to go. Try DOT.");
  session.hint();
  assert.equal(session.hints.length, 3);
});

test("a hint does not spell a sensitive word even where no other serves", () => {
  const { rules } = ladder({ end: "cog" });
  assert.equal(rules.hint([words.find("cot")], true).text, "1 move to go. Change letter 3.");
});

test("clues lead to unused common words, then to rare ones, and never to sensitive ones", () => {
  assert.deepEqual(survival().hint().patterns, ["C_R_", "R_C_"]);
  assert.deepEqual(survival("care").hint().patterns, ["R_C_"]);
  const stranded = survival("car");
  assert.deepEqual([stranded.hint().patterns, stranded.hints], [[], []]);
  const puzzle = { start: "care", max_score: 9 };
  const few = new WordList({ common: "care", uncommon: "acre" });
  const rules = new Survival(puzzle, { words: few, language });
  assert.deepEqual(rules.hint([rules.start], false).patterns, ["A_R_"]);
});

test("a dead end can be undone, and the best score ends the game", () => {
  const stuck = survival("at");
  assert.match(stuck.rules.status(stuck.chain), /No word is left/);
  assert.equal(stuck.result, null);
  const { result } = survival("care", "race", "acre", "car", "arc");
  assert.deepEqual(result, { solved: true, score: 5, best: 5, common: 3 });
});

test("a saved game goes back to its last word that the list still accepts", () => {
  const saved = { chain: ["cat", "cot", "con", "don"], hints: [], begun: 1, result: null };
  const session = ladder({ saved });
  assert.deepEqual([session.record.chain, session.wasCutShort], [["cat", "cot"], true]);
});

test("a version 1 save is read, by its own site alone", () => {
  const storage = browser({
    "wordkiln:/games/:ladder:2027-01-01:ab12":
      '{"format_version":1,"chain":["cat","cot"],"hints":["cat"],"begun":1798761600000,' +
      '"finished":1798761660000,"result":{"solved":false,"score":1,"best":3}}',
  });
  const saved = new Saves(storage, "/games/index.html").read("ladder:2027-01-01:ab12");
  assert.deepEqual(ladder({ saved }).record, {
    chain: ["cat", "cot"],
    hints: ["cat"],
    begun: 1798761600000,
    finished: 1798761660000,
    result: { solved: false, score: 1, best: 3 },
  });
  assert.equal(new Saves(storage, "/games/other/").read("ladder:2027-01-01:ab12"), null);
});

test("a newer or damaged save is left as it is, and play goes on", () => {
  const record = survival("care").record;
  const newer = JSON.stringify({ format_version: 2, ...record });
  for (const text of [newer, '{"format_version":1,"chain":7}', '{"form', "null", ""]) {
    const items = { "wordkiln:/:slot": text };
    const saves = new Saves(browser(items), "/");
    assert.equal(saves.read("slot"), null);
    assert.match(saves.write("slot", record), /not being saved/);
    assert.deepEqual([items, saves.read("slot")], [{ "wordkiln:/:slot": text }, record]);
  }
});

const dayOf = (number) => ({ number, opens: number * 100, closes: number * 100 + 100 });

test("a day holds its first moment and not its last", () => {
  const calendar = new Calendar([dayOf(1), dayOf(2)]);
  const numbers = [99, 100, 199, 200, 300].map((now) => calendar.current(now)?.number);
  assert.deepEqual(numbers, [undefined, 1, 1, 2, undefined]);
  assert.deepEqual([1, 3_661_000, 90_000_000].map(countdown), [
    "00:00:01",
    "01:01:01",
    "1d 01:00:00",
  ]);
});

test("a streak is of games begun on their day and solved by the end of the next", () => {
  const won = (begun, finished) => ({ begun, finished, result: { solved: true } });
  const streak = (now, ...records) => {
    const history = records.map((record, at) => ({ day: dayOf(at), puzzle: {}, record }));
    const { streak: present, longest } = totals(history, now);
    return [present, longest];
  };
  assert.deepEqual(streak(250, won(1, 2), won(199, 201), null), [2, 2]);
  assert.deepEqual(streak(350, won(1, 2), won(101, 102), null, won(301, 302)), [1, 2]);
  assert.deepEqual(streak(150, won(100, 101), won(102, 103)), [1, 1]);
  assert.deepEqual(streak(250, won(1, 200), won(102, 103), null), [1, 1]);
  assert.deepEqual(streak(150, won(1, 2), { begun: 101, result: { solved: false } }), [0, 1]);
  assert.deepEqual(streak(250, won(1, 2), { begun: 199, result: null }, null), [1, 1]);
});

test("a shared result is counts and squares", () => {
  const result = { solved: true, score: 3, best: 4, common: 2 };
  const text = shareText({
    title: "T",
    label: "#2",
    game: "survival",
    result,
    hints: 1,
    address: "A",
  });
  assert.equal(text, "T: Anagram Survival #2\n3 of 4 words, 1 hint\n🟩🟩🟨⬜\nA");
});
