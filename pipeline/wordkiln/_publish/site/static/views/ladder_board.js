// The ladder as it stands: the words so far above the entry, and the target below it.

import { splitLetters } from "../rules/letters.js";
import { sentences, t } from "../rules/text.js";
import { Controls } from "./controls.js";
import { el, figures, fill, spoken, tiles } from "./dom.js";

export function ladderBoard(view) {
  const { session } = view;
  const { language, puzzle, graph } = session.rules;
  const controls = new Controls(view, t("Hint"), t("Give up"));
  const [start, end] = [puzzle.start, puzzle.end].map((text) => language.upper(text));
  const score = el("div");
  const rungs = el("ol.rungs", { "aria-label": t("Your ladder") });
  const goal = el("span.step", {}, t("Goal"));
  const target = el("p.rung.target", {}, goal, spoken(": "), tiles(puzzle.end, language));

  function rung(word, at, chain) {
    const move = at ? graph.move(chain[at - 1], word) : null;
    const marked = move && move.kind !== "delete" ? move.place : -1;
    const style = word.text === puzzle.end ? ".reached" : at ? "" : ".first";
    const step = el("span.step", { "aria-hidden": true }, at || t("Start"));
    return el(`li.rung${style}`, {}, step, tiles(word.text, language, marked));
  }

  return {
    task: sentences(t("Turn {start} into {end}.", { start, end }), graph.instruction),
    input: controls.input,
    parts: [score, rungs, controls.entry, target, controls.below],
    draw() {
      const { chain, result, hints } = session;
      const [moves, par] = [chain.length - 1, result?.best ?? puzzle.par];
      fill(score, figures([t("Moves"), moves], [t("Par"), par], [t("Hints"), hints.length]));
      fill(rungs, chain.map(rung));
      const texts = [puzzle.end, ...chain.map((word) => word.text)];
      const longest = Math.max(...texts.map((text) => splitLetters(text).length));
      for (const part of [rungs, target]) part.style.setProperty("--letters", longest);
      target.hidden = Boolean(result?.solved);
      controls.draw();
    },
  };
}
