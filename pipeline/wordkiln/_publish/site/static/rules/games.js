// The games that the page can play.

import { Duel } from "./duel.js";
import { Ladder } from "./ladder.js";
import { Session } from "./session.js";
import { Survival } from "./survival.js";

const RULES = { ladder: Ladder, survival: Survival, duel: Duel };

/** Those that these days have a puzzle of, in the page's order. */
export const gamesIn = (days) =>
  Object.keys(RULES).filter((game) => days.some((day) => day.puzzles[game]));

export const openSession = (site, game, puzzle, saved) =>
  new Session(new RULES[game](puzzle, site), saved, site.now);
