// The ladder as it stands: the words so far above the entry, and the target below it.

import { splitLetters } from "../rules/letters.js";
import { moveBetween } from "../rules/routes.js";
import { el, figures, fill, spoken, tiles } from "./dom.js";

export function ladderBoard(session) {
  const { language, puzzle, graph } = session.rules;
  const change = graph.instruction;
  const [start, end] = [puzzle.start, puzzle.end].map((text) => language.upper(text));
  const score = el("div");
  const rungs = el("ol.rungs", { "aria-label": "Your ladder" });
  const target = el(
    "p.rung.target",
    {},
    el("span.step", {}, "Goal"),
    spoken(": "),
    tiles(puzzle.end, language),
  );

  function rung(word, at, chain) {
    const move = at ? moveBetween(splitLetters(chain[at - 1].text), splitLetters(word.text)) : null;
    const marked = move && move.kind !== "delete" ? move.place : -1;
    const style = word.text === puzzle.end ? ".reached" : at ? "" : ".first";
    const step = el("span.step", { "aria-hidden": true }, at || "Start");
    return el(`li.rung${style}`, {}, step, tiles(word.text, language, marked));
  }

  return {
    task: `Turn ${start} into ${end}. ${change} at a time.`,
    hintLabel: "Hint",
    stopLabel: "Give up",
    above: [score, rungs],
    below: target,
    after: null,
    draw() {
      const { chain, result, hints } = session;
      fill(
        score,
        figures({ Moves: chain.length - 1, Par: result?.best ?? puzzle.par, Hints: hints.length }),
      );
      fill(rungs, chain.map(rung));
      const texts = [puzzle.end, ...chain.map((word) => word.text)];
      const longest = Math.max(...texts.map((text) => splitLetters(text).length));
      for (const part of [rungs, target]) part.style.setProperty("--letters", longest);
      target.hidden = Boolean(result?.solved);
    },
  };
}
