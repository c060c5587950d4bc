// The site's rules, on a list small enough to reason about. test_site_rules.py runs this.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  Calendar,
  countdown,
} from "../../pipeline/wordkiln/_publish/site/static/rules/calendar.js";
import { Duel } from "../../pipeline/wordkiln/_publish/site/static/rules/duel.js";
import { Extras } from "../../pipeline/wordkiln/_publish/site/static/rules/extras.js";
import {
  isPerfect,
  settleOpenGames,
  totals,
} from "../../pipeline/wordkiln/_publish/site/static/rules/history.js";
import { Ladder } from "../../pipeline/wordkiln/_publish/site/static/rules/ladder.js";
import { Language } from "../../pipeline/wordkiln/_publish/site/static/rules/letters.js";
import { EditGraph } from "../../pipeline/wordkiln/_publish/site/static/rules/routes.js";
import { recordIn, Saves } from "../../pipeline/wordkiln/_publish/site/static/rules/saves.js";
import { Session } from "../../pipeline/wordkiln/_publish/site/static/rules/session.js";
import { Survival } from "../../pipeline/wordkiln/_publish/site/static/rules/survival.js";
import { t, tn, useLanguage } from "../../pipeline/wordkiln/_publish/site/static/rules/text.js";
import { shareText } from "../../pipeline/wordkiln/_publish/site/static/rules/wording.js";
import { WordList } from "../../pipeline/wordkiln/_publish/site/static/rules/words.js";

const words = new WordList({
  common: "at bat car care cat cot dog race react tact",
  uncommon: "acre dot",
  sensitive: "arc cog",
});
const language = new Language({ code: "en" });

const RULES = {
  edit: { moves: ["replace", "insert", "delete"] },
  replace: { moves: ["replace"] },
  anagram: { moves: ["replace", "anagram"] },
};

function ladder({ moves = "edit", saved = null, start = "cat", end = "dog" } = {}) {
  const site = { words, language, graph: new EditGraph(words, RULES[moves]) };
  return new Session(new Ladder({ start, end, par: 3 }, site), saved, () => 7);
}

function survival(...played) {
  const puzzle = { start: "react", max_score: 5, common_score: 3 };
  const session = new Session(new Survival(puzzle, { words, language }), null, () => 7);
  for (const word of played) assert.deepEqual(session.play(word), {});
  return session;
}

function hint(session) {
  session.askForHint();
  return session.hint;
}

function browser(items = {}) {
  const storage = { getItem: (key) => items[key] ?? null, setItem: (key, to) => (items[key] = to) };
  return () => storage;
}

test("a refused word is explained and costs nothing", () => {
  const session = ladder({ moves: "replace" });
  assert.equal(session.play(" Xyz").refusal, "XYZ is not in the word list.");
  assert.equal(session.play("dog").refusal, "DOG is more than one change from CAT.");
  assert.match(session.play("at").refusal, /not the same length as CAT/);
  assert.deepEqual(session.record.chain, ["cat"]);
  assert.deepEqual(ladder().play("at"), {});
  assert.equal(survival().play("react").refusal, "REACT has been used already.");
  assert.equal(survival("care").play("cat").refusal, "CARE has no T for CAT.");
  assert.equal(survival().play("tact").refusal, "REACT has too few of the letter T for TACT.");
});

test("a ladder's hints start from where the player is, and go round a sensitive word", () => {
  const session = ladder();
  session.play("bat");
  assert.equal(hint(session).text, "Go back to CAT.");
  session.play("cat");
  assert.equal(hint(session).text, "3 moves to go. Change letter 2. To make par, you must undo.");
  session.undo();
  session.undo();
  session.play("cot");
  assert.equal(hint(session).text, "2 moves to go. Change letter 1.");
  assert.equal(hint(session).text, "2 moves to go. Try DOT.");
  hint(session);
  assert.equal(session.hints.length, 4);
});

test("no hint points to a sensitive word, even where no other serves", () => {
  const few = new WordList({ common: "cot dog", sensitive: "cog" });
  const site = { words: few, language, graph: new EditGraph(few, RULES.edit) };
  const session = new Session(new Ladder({ start: "cot", end: "dog" }, site), null, () => 7);
  assert.deepEqual([hint(session).text, session.hints], ["The rest you must find alone.", []]);
});

test("clues lead to unused common words, then to rare ones, and never to sensitive ones", () => {
  assert.deepEqual(hint(survival()).patterns, ["C_R_", "R_C_"]);
  assert.deepEqual(hint(survival("care")).patterns, ["R_C_"]);
  const stranded = survival("car");
  assert.deepEqual([hint(stranded).words, stranded.hints], [[], []]);
  const puzzle = { start: "care", max_score: 9 };
  const few = new WordList({ common: "care", uncommon: "acre" });
  const rules = new Survival(puzzle, { words: few, language });
  assert.deepEqual(rules.hints([rules.start])[0].patterns, ["A_R_"]);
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
  assert.deepEqual(
    [session.record.chain, session.lost],
    [
      ["cat", "cot"],
      ["con", "don"],
    ],
  );
});

test("a version 1 save is read, by its own site alone", () => {
  const storage = browser({
    "wordkiln:/games/:ladder:2027-01-01:ab12":
      '{"format_version":1,"chain":["cat","cot"],"hints":["cat"],"begun":1798761600000,' +
      '"finished":1798761660000,"result":{"solved":false,"score":1,"best":3}}',
  });
  const saved = new Saves(storage, "/games/index.html").read("ladder:2027-01-01:ab12");
  const { chain, hints, begun, finished, result } = ladder({ saved }).record;
  assert.deepEqual(
    { chain, hints, begun, finished, result },
    {
      chain: ["cat", "cot"],
      hints: ["cat"],
      begun: 1798761600000,
      finished: 1798761660000,
      result: { solved: false, score: 1, best: 3 },
    },
  );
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
  const won = (begun, finished) => ({
    begun,
    finished,
    result: { solved: true, score: 1, best: 1 },
  });
  const streak = (now, ...records) => {
    const saves = new Saves(browser(), "/");
    const days = records.map((record, at) => {
      if (record) saves.write(`duel:${at}:d`, { chain: [], hints: [], finished: 0, ...record });
      return { ...dayOf(at), date: at, puzzles: { duel: { id: "d" } } };
    });
    const all = totals("duel", { calendar: new Calendar(days), saves, now: () => now });
    return [all.streak, all.longest];
  };
  assert.deepEqual(streak(250, won(1, 2), won(199, 201), null), [2, 2]);
  assert.deepEqual(streak(350, won(1, 2), won(101, 102), null, won(301, 302)), [1, 2]);
  assert.deepEqual(streak(150, won(100, 101), won(102, 103)), [1, 1]);
  assert.deepEqual(streak(250, won(1, 200), won(102, 103), null), [1, 1]);
  assert.deepEqual(
    streak(150, won(1, 2), { begun: 101, result: { solved: false, score: 0, best: 1 } }),
    [0, 1],
  );
  assert.deepEqual(streak(250, won(1, 2), { begun: 199, result: null }, null), [1, 1]);
});

test("a shared result is counts and squares", () => {
  const result = { solved: true, score: 3, best: 4, common: 2 };
  const text = shareText({
    title: "T",
    label: "#2",
    game: "survival",
    record: { result, hints: ["react"] },
    link: "A",
  });
  assert.equal(text, "T: Anagram Survival #2\n3 of 4 words · 1 hint\n🟩🟩🟨⬜\nA");
});

test("a hint to add a letter says where, and counts on the last rung too", () => {
  for (const [start, end, where] of [
    ["at", "cat", "at the start"],
    ["car", "care", "at the end"],
    ["rat", "rant", "after letter 2"],
  ]) {
    const few = new WordList({ common: `${start} ${end}` });
    const site = { words: few, language, graph: new EditGraph(few, RULES.edit) };
    const session = new Session(new Ladder({ start, end, par: 1 }, site), null, () => 7);
    assert.equal(hint(session).text, `1 move to go. Add a letter ${where}.`);
    assert.deepEqual(session.hints, [start]);
  }
});

test("a pattern that was shown a move earlier costs nothing", () => {
  const session = survival();
  hint(session);
  session.play("care");
  assert.deepEqual([hint(session).patterns, session.hints], [["R_C_"], ["react"]]);
});

test("an anagram is a move only where the rule says so", () => {
  const session = ladder({ moves: "anagram", start: "care", end: "race" });
  assert.equal(hint(session).text, "1 move to go. Rearrange the letters.");
  assert.match(session.play("tact").refusal, /neither one change from CARE nor an anagram/);
  assert.deepEqual([session.play("race"), session.result.solved], [{}, true]);
  assert.match(ladder({ start: "care" }).play("race").refusal, /more than one change/);
  const duel = new Duel({ start: "care", board: ["race"] }, session.rules);
  assert.equal(duel.reply([duel.start]).text, "race");
});

test("accents may be left out, but not put in the wrong place", () => {
  const list = new WordList({ common: "élève élevé œuf maße año" });
  const meant = (typed) => list.meantBy(typed, language).map((word) => word.text);
  assert.deepEqual(["eleve", "elevé", "élévé", "oeuf", "masse", "ano"].map(meant), [
    ["élève", "élevé"],
    ["élevé"],
    [],
    ["œuf"],
    ["maße"],
    ["año"],
  ]);
});

test("the first release's verdicts stand, and so do the second's", () => {
  const [result, hints] = [{ solved: true, score: 3, best: 3 }, ["cat", "cat"]];
  const saved = recordIn({
    format_version: 1,
    chain: ["cat"],
    hints,
    begun: 1,
    finished: 2,
    result,
  });
  assert.ok(isPerfect(ladder({ saved }).record));
  assert.ok(!isPerfect(ladder({ saved: { ...saved, told: [] } }).record));
});

test("a release's save at a dead end counts for its day", () => {
  const puzzle = { id: "s1", start: "react", max_score: 5, common_score: 3 };
  const calendar = new Calendar([{ ...dayOf(1), date: "d", puzzles: { survival: puzzle } }]);
  const saves = new Saves(browser(), "/");
  saves.write("survival:d:s1", { chain: ["react", "at"], hints: [], begun: 150, result: null });
  const extras = new Extras({}, saves, words);
  const site = { games: ["survival"], calendar, saves, extras, words, language, now: () => 250 };
  assert.equal(totals("survival", site).played, 0);
  settleOpenGames(site);
  assert.equal(totals("survival", site).streak, 1);
});

test("plural forms follow the language, and a missing translation is English", (context) => {
  context.after(() => useLanguage("en"));
  const isFew = (count) => [2, 3, 4].includes(count % 10) && ![12, 13, 14].includes(count % 100);
  useLanguage("pl", {
    texts: { "{count} move": ["{count} ruch", "{count} ruchy", "{count} ruchów"] },
    formOf: Array.from({ length: 200 }, (_, count) => (count === 1 ? 0 : isFew(count) ? 1 : 2)),
  });
  const moves = [1, 3, 5, 301, 1022].map((count) => tn("{count} move", "{count} moves", count));
  assert.deepEqual(moves, ["1 ruch", "3 ruchy", "5 ruchów", "301 ruchów", "1022 ruchy"]);
  assert.equal(t("Try {word}.", { word: "$&{word}" }), "Try $&{word}.");
});
