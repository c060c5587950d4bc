// The extra games of Anagram Survival: those on offer, and those that the player has begun.

import { letterCount } from "./letters.js";
import { slotOf } from "./saves.js";

const PREFIX = slotOf("survival", { id: "" });

export const isExtra = (slot) => slot.startsWith(PREFIX);

const sizeOf = (start) =>
  ["short", "medium", "long"][[6, 9].filter((most) => letterCount(start) > most).length];

export class Extras {
  /** `offered` has a list of puzzles for each size. */
  constructor(offered, saves, words) {
    Object.assign(this, { saves, words });
    this.sizes = Object.keys(offered);
    this.offered = this.sizes.flatMap((size) => offered[size].map((each) => ({ ...each, size })));
  }

  /** A begun game that is no longer offered has no scores here: its rules work them out. */
  all() {
    const offered = new Set(this.offered.map(({ id }) => id));
    const begun = this.saves.all(isExtra).map(([slot, { chain }]) => {
      const [start = ""] = chain;
      return { id: slot.slice(PREFIX.length), start, size: sizeOf(start) };
    });
    const kept = begun.filter(({ id, start }) => !offered.has(id) && this.words.find(start));
    return [...this.offered, ...kept.sort((one, other) => one.id.localeCompare(other.id))];
  }
}
