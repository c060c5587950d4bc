// Names and results in words.

import { t, tn } from "./text.js";

export const gameName = (game) =>
  ({ ladder: t("Word Ladder"), survival: t("Anagram Survival"), duel: t("Wordiff Duel") })[game];

export const shortName = (game) =>
  ({ ladder: t("Ladder"), survival: t("Survival"), duel: t("Duel") })[game];

export const sizeName = (size) =>
  ({ short: t("Short"), medium: t("Medium"), long: t("Long") })[size];

export const difficultyName = (level) =>
  ({ easy: t("Easy"), medium: t("Medium"), hard: t("Hard") })[level];

/** A result in a few words. */
export function summary(game, { solved, score, best }) {
  if (game === "survival") {
    return tn("{score} of {count} word", "{score} of {count} words", best, { score });
  }
  if (!solved) return t("Not solved");
  if (game === "duel") return tn("Won in {count} try", "Won in {count} tries", score);
  return tn("{count} move, par {par}", "{count} moves, par {par}", score, { par: best });
}

/** A finished game's summary, with its hints. */
export function fullSummary(game, { result, hints }) {
  const help = hints.length && tn("{count} hint", "{count} hints", hints.length);
  return [summary(game, result), help].filter(Boolean).join(" · ");
}

function squares(game, { solved, score, best, common }) {
  if (game === "survival") {
    const mark = (_, at) => (at >= score ? "⬜" : at < common ? "🟩" : "🟨");
    return Array.from({ length: best }, mark).join("");
  }
  if (!solved) return "⬜";
  if (game === "duel") return `${"🟥".repeat(Math.max(0, score - 1))}🟩`;
  return "🟩".repeat(Math.min(score, best)) + "🟧".repeat(Math.max(0, score - best));
}

/** A result to share. It is made from counts and the rules alone, so it cannot give a word away. */
export function shareText({ title, label, game, keyLetter: letter, record, link }) {
  const rows = squares(game, record.result).replace(/(.{10})(?=.)/gu, "$1\n");
  const heading = t("{title}: {game} {label}", { title, game: gameName(game), label });
  const rule = letter && t("Key letter: {letter}", { letter });
  return [heading, rule, fullSummary(game, record), rows, link].filter(Boolean).join("\n");
}
