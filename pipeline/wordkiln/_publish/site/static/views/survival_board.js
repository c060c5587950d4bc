// Anagram Survival as it stands: the score and its goals, the rack, and the words so far.

import { goalsOf } from "../rules/survival.js";
import { sentences, t } from "../rules/text.js";
import { Controls } from "./controls.js";
import { el, figures, fill, spoken, wordList } from "./dom.js";
import { letterRack } from "./rack.js";

function meter({ score, best, common = best }) {
  const pip = (_, at) => el(`span${at < score ? ".lit" : ""}${at >= common ? ".rare" : ""}`);
  return el("div.meter", { "aria-hidden": true }, Array.from({ length: best }, pip));
}

/** The score, then each goal as a step: reached, next, or further off. */
function steps(puzzle, result) {
  const names = { good: t("Good"), great: t("Great"), common: t("Common best"), best: t("Best") };
  const goals = goalsOf(puzzle, result);
  const next = goals.find((goal) => goal.score > result.score);
  const step = (goal) => {
    if (goal.score > result.score) return [names[goal.name], goal.score, goal === next && "next"];
    return [names[goal.name], [goal.score, spoken(t("(reached)"))], "reached"];
  };
  return figures([t("Score"), result.score, "score"], ...goals.map(step));
}

export function survivalBoard(view) {
  const { session } = view;
  const { language, puzzle } = session.rules;
  const controls = new Controls(view, t("Finish"));
  const rack = letterRack(controls.input, language, puzzle);
  const score = el("div.goals");
  const played = el("div");
  const letter = puzzle.key_letter && language.upper(puzzle.key_letter);
  return {
    task: sentences(
      t("Spell each word from the letters of the last. Dropped letters are gone."),
      letter &&
        t("Every word needs the key letter, {letter}, and three letters or more.", { letter }),
    ),
    input: controls.input,
    score,
    stage: [played, controls.notes],
    controls: [rack.keys, controls.entry, controls.actions],
    draw() {
      const { chain, result, rules } = session;
      const standing = result ?? rules.result(chain);
      fill(played, wordList(chain, language, t("Your words")));
      fill(score, steps(puzzle, standing), meter(standing));
      rack.keys.hidden = Boolean(result);
      rack.show(chain.at(-1));
      controls.draw();
    },
  };
}
