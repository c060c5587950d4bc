// Numbers and results in words.

export const GAME_NAMES = { ladder: "Word Ladder", survival: "Anagram Survival" };

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const isPerfect = (result) => result.solved && result.score === result.best;

/** A result in a few words. */
export function summary(game, { solved, score, best }) {
  if (game === "survival") return `${score} of ${counted(best, "word")}`;
  return solved ? `${counted(score, "move")}, par ${best}` : "Not solved";
}

function squares(game, { solved, score, best, common }) {
  if (game === "ladder") {
    return solved
      ? "🟩".repeat(Math.min(score, best)) + "🟧".repeat(Math.max(0, score - best))
      : "⬜";
  }
  const marks = Array.from({ length: best }, (_, at) =>
    at >= score ? "⬜" : at < common ? "🟩" : "🟨",
  );
  return marks.join("").replace(/(.{10})(?=.)/gu, "$1\n");
}

/** A result to share. It is made from counts alone, so it cannot give a word away. */
export function shareText({ title, label, game, result, hints, address }) {
  const help = hints ? `, ${counted(hints, "hint")}` : "";
  const heading = `${title}: ${GAME_NAMES[game]} ${label}`;
  return [heading, summary(game, result) + help, squares(game, result), address].join("\n");
}
