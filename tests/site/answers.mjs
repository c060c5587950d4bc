// Answers each line of questions on standard input with the site's own rules, for the tests to check.

import { createInterface } from "node:readline";

import { Duel } from "../../pipeline/wordkiln/_publish/site/static/rules/duel.js";
import { Ladder } from "../../pipeline/wordkiln/_publish/site/static/rules/ladder.js";
import {
  Language,
  splitLetters,
} from "../../pipeline/wordkiln/_publish/site/static/rules/letters.js";
import { patternOf } from "../../pipeline/wordkiln/_publish/site/static/rules/patterns.js";
import { EditGraph } from "../../pipeline/wordkiln/_publish/site/static/rules/routes.js";
import { Session } from "../../pipeline/wordkiln/_publish/site/static/rules/session.js";
import { Survival } from "../../pipeline/wordkiln/_publish/site/static/rules/survival.js";
import { WordList } from "../../pipeline/wordkiln/_publish/site/static/rules/words.js";

const texts = (chain) => chain?.map((word) => word.text) ?? null;

/** The chain of a player who types whatever the plainest hint names, while there is one. */
function followHints(rules) {
  const session = new Session(rules, null, () => 0);
  while (!session.result) {
    const { text, patterns } = rules.hints(session.chain).at(-1);
    // A pattern is the last hint only if it has no blank left.
    const word = patterns?.[0] ?? text.match(/Try ([^.]+)\./)?.[1];
    if (!word) break;
    const { refusal } = session.play(word, true);
    if (refusal) throw new Error(refusal);
  }
  return texts(session.chain);
}

function ladder(puzzle, site) {
  const rules = new Ladder(puzzle, site);
  const solution = texts(rules.solutions()[0].chain);
  return { solution, hinted: solution && followHints(rules) };
}

function survival(puzzle, site) {
  const rules = new Survival(puzzle, site);
  const solutions = rules.solutions().map(({ chain }) => texts(chain));
  const { patterns = [] } = rules.hints([rules.start])[0];
  return { best: solutions.at(-1), common: solutions[0], hinted: followHints(rules), patterns };
}

const duel = (puzzle, site) => texts(new Duel(puzzle, site).solutions()[0].chain);

function spelling(typed, { language }) {
  const word = language.fold(typed);
  return [word, splitLetters(word), language.upper(word), patternOf({ text: word }, [], language)];
}

for await (const line of createInterface({ input: process.stdin })) {
  const asked = JSON.parse(line);
  const words = new WordList(asked.words ?? {});
  const language = new Language(asked.language);
  const clues = new Map(Object.entries(asked.clues ?? {}));
  const site = { words, language, clues, graph: asked.rule && new EditGraph(words, asked.rule) };
  const answers = (questions, answer) => questions?.map((each) => answer(each, site));
  console.log(
    JSON.stringify({
      ladders: answers(asked.ladders, ladder),
      survivals: answers(asked.survivals, survival),
      duels: answers(asked.duels, duel),
      spellings: answers(asked.typed, spelling),
    }),
  );
}
