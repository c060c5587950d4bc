// The ladder as it stands: the words so far above the entry, and the target below it.

import { letterCount } from "../rules/letters.js";
import { sentences, t } from "../rules/text.js";
import { Controls } from "./controls.js";
import { el, figures, fill, spoken, tiles } from "./dom.js";

/** A hard day's own clues are part of the puzzle, and free. Its hints give the plain ones. */
function trickyClues({ clues, clue_level: level }, lang) {
  if (level !== "hard") return null;
  const items = clues.map((clue) => el("li", {}, el("bdi.clue", { lang }, clue)));
  const title = el("h3", {}, t("Tricky clues to one shortest route"));
  return el("div.clues", {}, title, el("ol", {}, items));
}

export function ladderBoard(view) {
  const { session } = view;
  const { language, puzzle, graph, clues } = session.rules;
  const controls = new Controls(view, t("Give up"));
  const [start, end] = [puzzle.start, puzzle.end].map((text) => language.show(text));
  const score = el("div");
  const rungs = el("ol.rungs", { "aria-label": t("Your ladder") });
  const goal = el("span.step", {}, t("Goal"));
  const target = el("p.rung.target", {}, goal, spoken(": "), tiles(puzzle.end, language));
  const tricky = trickyClues(puzzle, language.code);
  const help = tricky
    ? t("There are free clues below.")
    : clues.size > 0 && t("Stuck? Hint has clues.");

  function rung(word, at, chain) {
    const move = at ? graph.move(chain[at - 1], word) : null;
    const marked = move && move.kind !== "delete" ? move.place : -1;
    const style = word.text === puzzle.end ? ".reached" : at ? "" : ".first";
    const step = el("span.step", { "aria-hidden": true }, at || t("Start"));
    return el(`li.rung${style}`, {}, step, tiles(word.text, language, marked));
  }

  return {
    task: sentences(t("Turn {start} into {end}.", { start, end }), graph.instruction, help),
    input: controls.input,
    score,
    stage: [rungs, controls.notes],
    controls: [controls.entry, target, controls.actions, tricky],
    draw() {
      const { chain, result, hints } = session;
      const [moves, par] = [chain.length - 1, result?.best ?? puzzle.par];
      fill(score, figures([t("Moves"), moves], [t("Par"), par], [t("Hints"), hints.length]));
      fill(rungs, chain.map(rung));
      const longest = Math.max(...[puzzle.end, ...chain.map((word) => word.text)].map(letterCount));
      for (const part of [rungs, target]) part.style.setProperty("--letters", longest);
      target.hidden = Boolean(result?.solved);
      controls.draw();
    },
  };
}
